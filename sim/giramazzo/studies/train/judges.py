"""The judges: built-in trained players, who learn the rules before they judge them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from giramazzo.kernel.state import TURN
from giramazzo.policy.definition import Policy, parameters_for
from giramazzo.policy.line_up import Contestant, contestant
from giramazzo.policy.lookup import find_policy, widened
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import policies_digest
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.train import settling

JUDGES = ("trained", "trained2", "trained3", "trained4")
_SEARCH = "search"


class Effort(Enum):
    SCREENING = "screening"  # one short stage, to sort many versions
    FULL = "full"  # until the figures stop moving
    GOING_ON = "going_on"  # the same, from like rules that were learnt in full, and for less long


class Learnt(NamedTuple):
    scenario: Scenario
    # The most that any of its judges played to learn; 0 if none had to.
    games: int
    # Whether their figures stopped moving within the limit; None after a screening.
    settled: bool | None


def judge_behind(player: Contestant, players: int) -> str | None:
    """The built-in judge that it is, whatever its modifiers. A user's file may have such a name."""
    name = player.name.partition("+")[0]
    if name not in JUDGES:
        return None
    weights = parameters_for(find_policy(name)[1], players)
    own = [parameters_for(each, players) for each in player.deciders]
    same = all(each.get(key) is value for each in own for key, value in weights.items())
    return name if same else None


def teacher_of(player: Contestant, scenario: Scenario) -> str | None:
    """The judge whose learning it takes up. `search` would not try new rules in its playouts
    unless its guide had learnt them; under any others it stays as it is."""
    is_search = player.deciders[TURN].turn is find_policy(_SEARCH)[1].turn
    if is_search and scenario.catalogue.has_new_rules:
        return JUDGES[0]
    return judge_behind(player, scenario.players)


def pupil_of(judge: str, scenario: Scenario) -> settling.Pupil:
    policy = find_policy(judge)[1]
    policy = widened(policy) if scenario.catalogue.has_new_rules else policy
    return settling.Pupil(policy, scenario.rules, scenario.players, JUDGES.index(judge) + 1)


def _going_on(pupil: settling.Pupil, player: Contestant, table: Scenario) -> settling.Pupil:
    """From what this player has learnt already."""
    is_search = player.deciders[TURN].turn is find_policy(_SEARCH)[1].turn
    policy = player.guides[0] if is_search else player.deciders[TURN]
    return replace(pupil, policy=policy, origin=policies_digest(table))


def _taught(player: Contestant, policy: Policy, players: int) -> Contestant:
    deciders = contestant(policy, players).deciders
    if judge_behind(player, players):
        return replace(player, deciders=deciders)
    return replace(player, deciders=(player.deciders[TURN], *deciders[1:]), guides=(policy,))


def knows(scenario: Scenario) -> bool:
    """Whether its games are those of the rulebook, which the judges were trained on."""
    return in_play(scenario) == in_play(Scenario(Rules(), scenario.line_up))


def _with(scenario: Scenario, pupils: Mapping[int, settling.Pupil], effort: Effort) -> Learnt:
    """`pupils` are by their place among the contestants."""
    if not pupils:
        return Learnt(scenario, 0, True)
    players = list(scenario.line_up.contestants)
    for place, pupil in pupils.items():
        players[place] = _taught(players[place], pupil.policy, scenario.players)
    return Learnt(
        replace(scenario, line_up=replace(scenario.line_up, contestants=tuple(players))),
        max(each.games for each in pupils.values()),
        all(each.settled for each in pupils.values()) if effort is not Effort.SCREENING else None,
    )


def learnt(
    executor: Executor,
    scenarios: Sequence[Scenario],
    effort: Effort = Effort.FULL,
    starts: Sequence[Scenario] = (),
) -> list[Learnt]:
    """Each scenario, with every judge at its table replaced by one who has learnt its rules.

    If the judges know all the scenarios of some number of players, those come back as they are.
    Otherwise they learn the rulebook too, or more practice would pass for an effect of the rules.
    Names, seats, modifiers and other policies stay, so the results pair with each other.
    `starts` are the same line-ups after learning other rules, from which the judges then go on.
    """
    seats = [
        {
            place: (name, each.players, in_play(each))
            for place, player in enumerate(each.line_up.contestants)
            if (name := teacher_of(player, each))
        }
        for each in scenarios
    ]
    seated = list(zip(scenarios, seats, strict=True))
    unknown = {each.players for each, keys in seated if keys and not knows(each)}
    pupils = {
        key: pupil_of(key[0], each)
        for each, keys in seated
        if each.players in unknown
        for key in keys.values()
    }
    for start, keys in reversed(list(zip(starts, seats, strict=False))):
        for place, key in keys.items():
            if key in pupils:
                pupils[key] = _going_on(pupils[key], start.line_up.contestants[place], start)
    stages = {
        Effort.SCREENING: settling.SCREENING,
        Effort.FULL: settling.STAGES,
        Effort.GOING_ON: settling.STAGES[:2],
    }[effort]
    taught = dict(
        zip(pupils, settling.settle(executor, list(pupils.values()), stages), strict=True)
    )
    return [
        _with(each, {place: taught[key] for place, key in keys.items() if key in taught}, effort)
        for each, keys in seated
    ]


def drilled(
    executor: Executor, lessons: Sequence[tuple[Scenario, Scenario, settling.Drill]]
) -> list[Learnt]:
    """Each lesson is a scenario, the same line-up after learning other rules, and a drill. Its
    judges go on from there, even under rules that they know."""
    pupils = [
        {
            place: replace(_going_on(pupil_of(name, each), own, start), drill=drill)
            for place, own in enumerate(start.line_up.contestants)
            if (name := teacher_of(each.line_up.contestants[place], each))
        }
        for each, start, drill in lessons
    ]
    every = [pupil for own in pupils for pupil in own.values()]
    taught = iter(settling.settle(executor, every, settling.SCREENING))
    return [
        _with(each, {place: next(taught) for place in own}, Effort.SCREENING)
        for (each, _start, _drill), own in zip(lessons, pupils, strict=True)
    ]
