"""What a cure is for: findings that are to go, and figures that are to lie in a range."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from giramazzo.errors import InputError
from giramazzo.runner.measure import Measurement
from giramazzo.settings.error_wording import at_place, did_you_mean, listed, one_line, shortened
from giramazzo.settings.keys import PLAYER_TABLES, canonical, tidy
from giramazzo.studies.common.effects import enough
from giramazzo.studies.common.goal_parser import GoalsGiven, goals_from, not_played
from giramazzo.studies.common.goals import Goal, judged
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.repeatable import each_of
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.report.findings.registry import FAULTS, ids_of
from giramazzo.translation import _

# By a finding's id, the numbers of players.
Faults = Mapping[str, Sequence[int]]
# The room that a typed goal leaves for the panel's interval, in least changes that matter.
_ROOM = 2


@dataclass(frozen=True)
class Aims:
    """With none typed, they are the report's findings, and that no new one appears."""

    findings: Faults = field(default_factory=dict)
    figures: Sequence[Goal] = ()
    # The line-ups that the figures hold for.
    line_ups: Sequence[str] = ()

    @property
    def are_typed(self) -> bool:
        return bool(self.findings or self.figures)

    def typed(self, plan: Plan) -> list[str]:
        found = []
        for finding, counts in self.findings.items():
            is_general = list(counts) == plan.player_counts
            found += [finding] if is_general else [f"{PLAYER_TABLES[n]}.{finding}" for n in counts]
        return [*found, *map(str, self.figures)]

    def gauges(self, name: str, measured: Measurement) -> Iterator[Gauge]:
        """For the figures, in one line-up's games."""
        for goal, estimate, _outcome in judged(self.figures, measured) * (name in self.line_ups):
            (low, high), least = goal.limits, enough(goal.figure, measured)
            margin = min(_ROOM * least, (high - max(low, 0)) / 2.5) or least
            key = "goal", f"{goal} {name}", measured.scenario.players
            yield Gauge(key, [str(goal)], estimate, margin, low, high, goal.is_share)


def _finding(typed: str, plan: Plan) -> tuple[str, list[int]]:
    table, _mark, name = tidy(typed).rpartition(".")
    counts = [n for n, each in PLAYER_TABLES.items() if canonical(table) in ("", each)]
    if name not in (ids := ids_of(FAULTS, plan)) or not counts:
        raise InputError(
            _(
                "{typed} is no finding's id.{hint} A goal is a figure with a range, such as "
                "rounds=8..10 or seat_gap=..5%, or one of these: {ids}."
            ).format(
                typed=shortened(typed),
                hint=did_you_mean(name[:100], ids),
                ids=listed(list(FAULTS), "or"),
            )
        )
    if not (played := [each for each in counts if each in plan.player_counts]):
        raise not_played(counts[0])
    return name, played


def _names_a_finding(each: Any) -> bool:
    """Anything with a sign of a range is taken for a figure, and gets that message."""
    return isinstance(each, str) and not any(sign in each for sign in ("=", "<", ">", ".."))


def are_all_figures(given: GoalsGiven) -> bool:
    """Whether there are goals, and none of them is a finding."""
    return given not in (None, [], (), {}) and not any(map(_names_a_finding, each_of(given)))


def aims_from(given: GoalsGiven, plan: Plan, judges: Sequence[Matchup]) -> Aims:
    every = each_of(given)
    findings: dict[str, list[int]] = {}
    for typed in filter(_names_a_finding, every):
        with at_place(f"--goal {one_line(typed)}"):
            name, counts = _finding(typed, plan)
        findings[name] = sorted({*findings.get(name, ()), *counts})
    rest = given if isinstance(given, Mapping) else [x for x in every if not _names_a_finding(x)]
    figures = goals_from(rest, [each.scenario for each in judges])
    return Aims(findings, figures, sorted({each.name for each in judges}))
