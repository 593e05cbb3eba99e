"""What the tests on scoring, events and the box share: whose word counts, and their remedies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from giramazzo.settings import changes
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.report.probes import PROBED, Probe, ProbedScenario
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed


def credible(matchups: Iterable[Matchup]) -> bool:
    """Whether something may be called dead on their word."""
    return not all(map(is_weak, matchups))


def judges_among(survey: Survey, holds: Sequence[Matchup]) -> list[Surveyed]:
    return [each for each in survey.all_judges if any(each is other for other in holds)]


def setting(matchups: Iterable[Matchup], key: str, new: Callable[[Any], Any]) -> dict[str, Any]:
    """One setting's new value, from its old one. A number of players that has its own keeps so."""
    found = {}
    for each in matchups:
        rules, own = each.scenario.rules, f"{PLAYER_TABLES[each.players]}.{key}"
        found[own if own in changes(rules) else key] = new(rules[own])
    return found


def probed_cure(
    matchups: Sequence[Matchup],
    probe: Probe,
    goal: tuple[float, float],
    tried: Sequence[tuple[str, Mapping[str, Any]]],
    label: str,
    *,
    enough: float = 0.05,
    is_share: bool = True,
) -> Cure:
    """For a figure that `compare` does not show, so that the report's command is offered.

    It aims at the first of `matchups` for each number of players.
    """
    aims: dict[int, Aim] = {}
    for each in matchups:
        plain = each.scenario
        scenario = ProbedScenario(plain.rules, plain.line_up, pace=plain.pace, probe=probe)
        aims.setdefault(each.players, Aim(Matchup(each.name, scenario), PROBED, *goal))
    worded = [Change(*each) for each in tried]
    return Cure(list(aims.values()), worded, enough, label, is_share)
