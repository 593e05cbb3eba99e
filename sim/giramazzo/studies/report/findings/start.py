"""Do many rounds pass before anybody scores?"""

from collections.abc import Iterator, Sequence

from giramazzo.studies.common.catalogues import rewards_of
from giramazzo.studies.report.experiment_figures import watched
from giramazzo.studies.report.findings.candidate_changes import adjusted, moved, starting_by
from giramazzo.studies.report.findings.finding import MINOR, Finding, Range, holding, judging
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import Change, probed_cure
from giramazzo.studies.report.survey import Survey, Surveyed

# A deck-builder opens with some building. The start is slow when that lasts this part of the game,
# and at least this many rounds.
SLOW_PART, FEWEST_SLOW_ROUNDS = 1 / 3, 3
_ROUNDS_THAT_MATTER = 0.5


def slow_from(rounds: float) -> float:
    """The scoreless rounds that make a slow start, in games of this average length."""
    return max(FEWEST_SLOW_ROUNDS, SLOW_PART * rounds)


def starts_slowly(matchup: Surveyed) -> bool:
    return (matchup.scorings.scoreless_rounds.low or 0) >= slow_from(matchup.mean("rounds"))


def starts_briskly(matchup: Surveyed) -> bool:
    return (matchup.scorings.scoreless_rounds.high or 0) < slow_from(matchup.mean("rounds"))


def _sooner(judges: Sequence[Surveyed]) -> Iterator[Change]:
    """A ladder starts lower, and its other tiers move only as far as even steps need."""
    for group in (each for each in rewards_of(judges[0].catalogue) if each.at):
        first, key = group.at[0], f"scoring.{group.name}.at"
        alike = [each for each in judges if each.tiers(group.name) == group.at]
        for start in sorted({first - 1, first - 2, first // 2, first // 3}, reverse=True):
            for new in starting_by(group.at, start):
                yield adjusted("tiers_lowered", alike, key, new, group=group.name, counts=new)
    yield adjusted("start_with_twos", judges, "setup.twos", lambda old: old + 2)
    yield moved(judges[0].scenario.rules, "play.laps", 1)


def slow_start(survey: Survey) -> Finding | None:
    if not (holds := holding(survey, starts_slowly)):
        return None
    judges = judging(survey, holds)
    goal = 0, min(slow_from(each.mean("rounds")) for each in judges)
    probe = watched("start", lambda found: found.scoreless_rounds)
    cure = probed_cure(judges, probe, goal, list(_sooner(judges)), _ROUNDS_THAT_MATTER)
    return Finding(MINOR + 0.5, holds, judges, cure)


def start_depends(survey: Survey) -> list[Range]:
    found = (Range(each, each.scorings.scoreless_rounds) for each in survey.panels)
    limits = (slow_from(each.mean("rounds")) for each in survey.panels)
    pairs = zip(found, limits, strict=True)
    return [each for each, limit in pairs if hangs_on(each.estimate, limit, _ROUNDS_THAT_MATTER)]
