"""What one of the report's tests returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from giramazzo.studies.plan import Matchup
from giramazzo.studies.remedies import Cure
from giramazzo.studies.survey import Survey

# The game does not work; a player would notice; a designer would want to know; it passed.
GRAVE, SERIOUS, MINOR, HEALTHY = 3.0, 2.0, 1.0, 0.0


@dataclass(frozen=True)
class Found:
    # Its kind and direction, the same in every language.
    id: str
    severity: float
    # Every matchup for which it holds. The page names their numbers of players and their skill,
    # so the sentences need not.
    holds: Sequence[Matchup]
    headline: str
    # A sentence or two with its numbers. Where `survey.judges` differ, they give the range.
    details: Sequence[str]
    section: str
    # The plot's name without its number of players: "seats" for seats_4.
    plot: str = ""
    cure: Cure | None = None

    @property
    def players(self) -> list[int]:
        return sorted({each.players for each in self.holds})


Test = Callable[[Survey], Found | None]


def holding(survey: Survey, test: Callable[..., bool]) -> list[Matchup]:
    """The matchups that pass `test`, at the numbers of players at which one of the judges does."""
    return [
        each
        for players, matchups in survey.by_players().items()
        if any(map(test, survey.judges(players)))
        for each in matchups
        if test(each)
    ]
