"""A finding as plain data, and the ways in which the tests poll the judges."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import Cure
from giramazzo.studies.report.survey import Counted, Survey, Surveyed, by_count, player_counts

# The game does not work; a player would notice; a designer would want to know; it passed.
GRAVE, SERIOUS, MINOR, HEALTHY = 3.0, 2.0, 1.0, 0.0


@dataclass(frozen=True)
class Finding:
    severity: float
    # Every matchup for which it holds.
    holds: Sequence[Matchup]
    # The measurements that its wording quotes. Each test has its own type.
    evidence: Any = None
    cure: Cure | None = None
    # The test's key in the registry, which fills it in.
    id: str = field(default="", kw_only=True)
    # It follows from the rules alone, whoever plays.
    needs_no_games: bool = field(default=False, kw_only=True)

    @property
    def players(self) -> list[int]:
        return player_counts(self.holds)

    @property
    def is_fault(self) -> bool:
        return self.severity > HEALTHY

    @property
    def may_be_the_players(self) -> bool:
        """Only weak players show it. A grave fault counts whoever plays."""
        is_clear = self.needs_no_games or credible(self.holds)
        return HEALTHY < self.severity < GRAVE and not is_clear


class Range(NamedTuple):
    """A panel's figure that lies across a finding's limit, whatever the number of games."""

    matchup: Matchup
    estimate: Estimate
    # Which tier, tax or the like, for a finding that is about several.
    subject: Any = None


def ranges_across(
    survey: Survey, figure: Callable[[Surveyed], Estimate], limit: float, enough: float
) -> list[Range]:
    return [Range(m, figure(m)) for m in survey.panels if hangs_on(figure(m), limit, enough)]


def credible(matchups: Iterable[Matchup]) -> bool:
    """Whether any of them plays well enough for its results to be blamed on the rules."""
    return not all(map(is_weak, matchups))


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
    """Every judge, at the numbers of players at which a finding holds."""
    return [each for each in survey.all_judges if each.players in player_counts(holds)]


def healthy_where(survey: Survey, test: Callable[[Surveyed], bool]) -> Finding | None:
    """A healthy sign, at the numbers of players at which every judge passes `test`."""
    holds = holding(survey, test, all)
    return Finding(HEALTHY, holds, judging(survey, holds)) if holds else None


def unanimous(results: Iterable[Counted], test: Callable[[Counted], bool]) -> list[Counted]:
    """The results at the numbers of players at which all of them pass `test`."""
    return [each for own in by_count(results).values() if all(map(test, own)) for each in own]
