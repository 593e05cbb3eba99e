"""What one of the report's tests returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.report.remedies import Cure
from giramazzo.studies.report.survey import Survey, Surveyed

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


def holding(
    survey: Survey, test: Callable[..., bool], how_many: Callable[[Iterable[bool]], bool] = any
) -> list[Surveyed]:
    """The matchups that pass `test`, at the numbers of players at which `how_many` judges do."""
    return [
        each
        for players, matchups in survey.by_players().items()
        if how_many(map(test, survey.judges(players)))
        for each in matchups
        if test(each)
    ]


def judging(survey: Survey, holds: Sequence[Matchup]) -> list[Surveyed]:
    """Whose numbers a finding gives: every judge, at the numbers of players at which it holds."""
    counts = {each.players for each in holds}
    return [each for each in survey.all_judges if each.players in counts]
