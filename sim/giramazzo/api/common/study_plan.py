"""The options that studies share, made into a plan before any work."""

from collections.abc import Sequence
from typing import Any

from giramazzo.api.common.option_checks import playable_counts, player_counts_from
from giramazzo.api.common.option_declarations import LineUps, PlayerCounts
from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.policy.definition import Policy
from giramazzo.policy.line_up import LineUp, Policies, line_up
from giramazzo.runner.scenario import Scenario, new_actions_in
from giramazzo.settings import Rules
from giramazzo.settings.error_wording import unused_name
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.plan import BoxMinutes, Matchup, Plan
from giramazzo.translation import _

# The witness, whose games the sentences describe, then those that it is checked against.
DEFAULT_LINE_UPS = ("trained", "trained+noise=0.2", "greedy")
# `trained2` plays as one of the panel. Naming it keeps its place in the tables.
REPORT_LINE_UPS = (DEFAULT_LINE_UPS[0], "trained2", *DEFAULT_LINE_UPS[1:])
# For each matchup. Whatever repeats a part of one of these studies plays as many.
REPORT_GAMES, COMPARE_GAMES = 100_000, 1_000_000
# As many as a plot can tell apart.
MOST_LINE_UPS = 6


def line_ups_from(policies: LineUps) -> list[Policies]:
    """Each item of a list is a line-up, like each --policies."""
    if policies is None:
        return list(DEFAULT_LINE_UPS)
    given: list[Any] = list(policies) if isinstance(policies, list | tuple) else [policies]
    distinct = [each for place, each in enumerate(given) if each not in given[:place]]
    if not 0 < len(distinct) <= MOST_LINE_UPS:
        raise InputError(
            for_caller(_("--policies has {count} line-ups. Give 1 to {most}.")).format(
                count=len(distinct), most=MOST_LINE_UPS
            )
        )
    return distinct


def _name(seated: LineUp, taken: Sequence[str]) -> str:
    names = seated.names
    while len(names) > 1 and names[-1] == names[-2]:
        names.pop()
    return unused_name(",".join(names), taken)


def _typed(given: Policies) -> str | None:
    entries = [given] if isinstance(given, str | Policy) else given
    in_words = all(isinstance(entry, str) for entry in entries)
    return ",".join(map(str, entries)) if in_words else None


def plan_from(
    rules: Rules,
    players: PlayerCounts,
    policies: LineUps,
    seating: str,
    games: int,
    seed: int,
    pace: Pace,
) -> Plan:
    counts, left_out = playable_counts(rules, players)
    line_ups, found = line_ups_from(policies), list[Matchup]()
    for count in counts:
        for given in line_ups:
            seated = line_up(given, count, seating, new_actions_in(rules, counts))
            name = _name(seated, [each.name for each in found if each.players == count])
            found.append(Matchup(name, Scenario(rules, seated, pace=pace), typed=_typed(given)))
    return Plan(rules, tuple(found), left_out, games, seed, pace)


def typed_options(plan: Plan, policies: LineUps, seating: str) -> list[tuple[str, object]] | None:
    """The command line's options for this plan. None if a policy exists only in Python."""
    typed: list[tuple[str, object]] = []
    if len(plan.player_counts) + len(plan.left_out) < len(player_counts_from(None)):
        typed.append(("players", ",".join(map(str, plan.player_counts))))
    for given in [] if policies is None else line_ups_from(policies):
        if _typed(given) is None:
            return None
        typed.append(("policies", _typed(given)))
    if seating != "all":
        typed.append(("seating", seating))
    typed += plan.pace.typed()
    if plan.box != BoxMinutes():
        typed.append(("box-minutes", plan.box))
    if plan.retrain is not None:
        typed.append(("retrain" if plan.retrain else "no-retrain", True))
    if plan.games_are_given:
        typed.append(("games", plan.games))
    return [*typed, ("seed", plan.seed)]
