"""A table with `trained` at it, once for each of the judges."""

from dataclasses import replace

from giramazzo.policy.line_up import Contestant, contestant
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.train.judges import JUDGES, judge_behind

_FIRST = JUDGES[0]


def judges_at(scenario: Scenario) -> set[str]:
    found = (judge_behind(each, scenario.players) for each in scenario.line_up.contestants)
    return set(filter(None, found))


def has_panel(scenario: Scenario) -> bool:
    """Whoever names another judge wants to hear that one."""
    return judges_at(scenario) == {_FIRST}


def played_by(judge: str, scenario: Scenario) -> Scenario:
    """With this judge in the place of `trained`. Modifiers, seats and other players stay."""
    deciders = contestant(judge, scenario.players).deciders

    def swapped(player: Contestant) -> Contestant:
        if judge_behind(player, scenario.players) != _FIRST:
            return player
        return replace(player, name=judge + player.name.removeprefix(_FIRST), deciders=deciders)

    players = tuple(map(swapped, scenario.line_up.contestants))
    return replace(scenario, line_up=replace(scenario.line_up, contestants=players))


def _renamed(line_up: str, judge: str) -> str:
    parts = (each.strip().partition("+") for each in line_up.split(","))
    return ",".join((judge if name == _FIRST else name) + plus + rest for name, plus, rest in parts)


def panel_of(matchup: Matchup) -> list[Matchup]:
    """One matchup for each judge, beginning with this one; or this one alone."""
    others = JUDGES[1:] if has_panel(matchup.scenario) else ()
    return [matchup] + [
        Matchup(
            _renamed(matchup.name, judge),
            played_by(judge, matchup.scenario),
            typed=matchup.typed and _renamed(matchup.typed, judge),
        )
        for judge in others
    ]


def further_judges(plan: Plan) -> dict[int, str]:
    """The witness's line-up under each judge, by place in the panel, unless the plan has it."""
    names = (each.name for each in panel_of(plan.matchups[0]))
    return {place: name for place, name in enumerate(names) if name not in plan.line_ups}
