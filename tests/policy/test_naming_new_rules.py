"""Policies in Python name new moves and events, and older ones play on."""

from collections import Counter
from functools import partial

import pytest

import giramazzo as gm
from games import EXAMPLES, differing, in_python, rows_of, scenario_of, trace_of
from giramazzo.kernel.machine.cursors import one
from giramazzo.kernel.piles import count
from giramazzo.kernel.state import Start
from giramazzo.policy import (
    Policy,
    any_of,
    branch_free,
    event_is,
    highest,
    lowest,
    new_move,
    preferences,
    to_come,
    where,
)
from giramazzo.policy.determinisation import determinise

BARTER = {"new_actions.barter": {"right": "any", "supply": "any", "takes": "three", "gold": 1}}
RULES = EXAMPLES | BARTER | {"setup.twos": 2, "play.max_rounds": 8}
OFF = {
    f"actions.{name}": "off"
    for name in ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")
}


def turns(rules, policies, games=3):
    traces = (trace_of(scenario_of(rules, 3, policies), game)[1] for game in range(games))
    return [moment for trace in traces for moment in trace if moment["kind"] == "turn"]


def barters(view):
    if event_is(view, "leader_pays") or to_come(view, "leader_pays") < 3:
        return lowest(new_move(view, "swap") or view.legal.all)
    return new_move(view, "barter", supply=2) or new_move(view, "absent") or lowest(view.legal.all)


@branch_free
def barters_without_branches(view):
    late = event_is(view, "leader_pays") | (to_come(view, "leader_pays") < 3)
    move = where(late, new_move(view, "swap"), new_move(view, "barter", 0, 0, 2))
    return where(move != 0, move, lowest(view.legal.all))


def test_a_policy_names_them_alike_compiled_or_not():
    policies = Policy(turn=barters), Policy(turn=barters_without_branches), in_python(turn=barters)
    scenarios = [scenario_of(RULES, 3, policy) for policy in policies]
    assert [bool(each.table().warnings) for each in scenarios] == [False, False, True]
    first, *others = (rows_of(each, 40) for each in scenarios)
    assert [differing(first, each) for each in others] == [[], []]
    assert first["tally.actions.6"].any() and first["tally.actions.7"].any()


def test_a_move_gives_the_card_that_is_named_and_otherwise_the_lowest():
    made = [x for x in turns(RULES, Policy(turn=barters)) if x["move"].action == "barter"]
    assert made
    for turn in made:
        possible = [x for x in turn["legal"] if x.action == "barter" and x.supply == 2]
        assert turn["move"] == min(possible)


def test_the_same_policy_plays_rules_that_lack_them():
    def plain(view):
        return lowest(view.legal.all)

    named, unnamed = (rows_of(scenario_of({}, 3, Policy(turn=x)), 40) for x in (barters, plain))
    assert not differing(named, unnamed)


OLDER = [
    *("miser", "spoiler", "trained"),
    Policy(turn=lambda view: any_of(view.legal.all, view.luck)),
    Policy(turn=lambda view: highest(view.legal.all)),
]


@pytest.mark.parametrize("policy", OLDER)
def test_an_older_policy_makes_a_new_move_only_when_it_must_and_then_as_greedy(policy):
    forced = 0
    for turn in turns(RULES | OFF | {"actions.sell_pair": "on"}, policy):
        new = [move for move in turn["legal"] if move.action in ("barter", "swap")]
        if len(new) == len(turn["legal"]):
            forced += 1
            assert turn["move"] == min(new)
        else:
            assert turn["move"] not in new
    assert forced


def test_without_bars_a_new_action_unless_nothing_else_is_legal():
    def used(rules, policies):
        run = gm.run(gm.Rules().replace(rules), policies=policies, games=200).to_dict()
        return {name: run["actions"][name]["mean"] > 0 for name in ("barter", "swap")}

    stocked = RULES | {"cards.ones": 300}
    assert used(stocked, "random+without=swap") == {"barter": True, "swap": False}
    assert used(stocked | OFF, "random+without=swap")["swap"]
    with pytest.raises(gm.InputError, match="Did you mean swap"):
        used(RULES, "random+without=swop")


def test_an_illegal_new_move_is_named():
    seen = []

    def stubborn(view):
        seen.append(new_move(view, "swap") or seen[-1])
        return seen[-1]

    with pytest.raises(gm.RunError, match=r"illegal move: swap\(supply=1\)"):
        rows_of(scenario_of(EXAMPLES, 3, in_python(turn=stubborn)), 1)


def test_preferences_rank_every_legal_move():
    ranked = []

    def ranks(view):
        ranked.append(preferences(view, "greedy"))
        return ranked[-1][-1]

    played = turns(RULES, Policy(turn=ranks), games=1)
    assert [len(set(each)) for each in ranked] == [len(turn["legal"]) for turn in played]
    assert Counter(turn["move"].action for turn in played)["swap"]


@pytest.mark.parametrize("direction", ["left", "right"])
@pytest.mark.parametrize("decks", ["left", "as_usual"])
def test_a_redeal_follows_the_decks(decks, direction):
    """The one deck that a player knows must go to the neighbour who really has it."""
    rules = {f"events.{kind}": 0 for kind in gm.Rules().to_dict()["events"]}
    rules |= {"new_events.turn": {"cards": 1, "decks": decks, "gold": 1}, "play.max_rounds": 9}
    scenario = scenario_of(rules | {"readings.turn_direction": direction}, 4, "greedy")
    onwards, errors = (1 if (decks == "left") == (direction == "left") else -1), [0, 0]

    def looks(view):
        if view.round > 3 and (view.lap, view.place) == (1, 1):
            start = Start(table.memory.copy(), table.batch.start._offset)
            determinise(view, start)
            for which, seat in enumerate((onwards % 4, -onwards % 4)):
                guessed, passed = start.seats[seat].draw, view.passed_on
                errors[which] += abs(count(guessed, 3) - int(0.7 * passed.threes))
            real = one(table.batch, 0).seats[onwards % 4]
            assert count(real.draw + real.hand + real.discards, 3) >= view.passed_on.threes
        return highest(view.legal.take_three or view.legal.take_two or view.legal.all)

    uneven = [Policy(turn=partial(looks)), "twos", "threes", "miser"]
    table = scenario_of(scenario.rules.to_dict(), 4, uneven, "fixed").table()
    for game in range(8):
        rows_of(scenario, 1, first=game, table=table)
    assert errors[0] < errors[1] / 2
