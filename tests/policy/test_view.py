"""A view shows what the trace shows, in every decision, and is the same in compiled code."""

import pytest

import giramazzo as gm
import twin
from games import differing, generated_version, in_python, rows_of, scenario_of, trace_of
from giramazzo.kernel.move_masks import MOVES
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy import Bid, Policy, View, any_of, lowest
from giramazzo_policies.random import random
from twin.table import EVENTS, rules_for

KINDS = ("turn", "free_card", "opening", "raise")
FIELDS = [name for name in vars(View) if not name.startswith("_")]
UNTRACED = ("after", "rules", "parameters", "luck")


def cards(*piles):
    ones, twos, threes = map(sum, zip(*piles, strict=True))
    return ones, twos, threes, ones + twos + threes


def deck(seat):
    return cards(seat["draw"], seat["hand"], seat["discards"], seat["set_aside"])


def expected_view(readings, state, moment, high_bidder):
    """From the state before a decision, and the moment that tells of it."""
    kind, seats, seat = moment["kind"], state["seats"], moment["seat"]
    own, players = seats[seat], len(seats)
    still_in = {"opening": range(players), "raise": moment.get("still_in")}.get(kind, ())

    def after(turns):
        number = (seat + turns) % players
        other = seats[number]
        public = other["gold"], other["points"], deck(other)[3]
        declared = other["declared_twos"], other["declared_threes"]
        return *public, *declared, number in still_in, kind == "raise" and number == high_bidder

    legal = {bit: move for bit, move in MOVES.items() if move in moment.get("legal", ())}
    actions = ("take_one", "take_two", "take_three", "sell_pair", "sell_hand", "pass")
    by_action = [sum(b for b, move in legal.items() if move.action == name) for name in actions]
    left = 1 if readings["turn_direction"] == "left" else -1
    return {
        "legal": (sum(legal), *by_action),
        "deck": deck(own),
        "draw_pile": cards(own["draw"]),
        **{name: cards(own[name]) for name in ("hand", "discards", "passed_on")},
        **{name: cards(own[name]) for name in ("given_left", "given_right")},
        "gold": own["gold"],
        "points": own["points"],
        "lead": own["points"] - max(other["points"] for other in seats if other is not own),
        "left": after(left),
        "right": after(-left),
        "after": [after(turns) for turns in range(-1, 6)],
        "supply": cards(state["supply"]),
        "bank": state["bank"],
        "event": tuple(int(state["event"] == each) for each in EVENTS),
        "events_to_come": tuple(state["events_to_come"].values()),
        "card": moment["card"] if kind in ("free_card", "raise") else 0,
        "bid": moment["bid"] - moment["by"] if kind == "raise" else 0,
        "bidders": len(still_in),
        "lowest_bid": own["gold"] if readings["opening_bid"] == "all_gold" else min(own["gold"], 1),
        "must_open": not own["gold"] and readings["broke_opener"] == "must_bid",
        "round": moment["round"],
        "lap": moment["lap"],
        "place": (seat - state["first"]) % players + 1,
    }


def test_every_field_is_what_the_trace_says():
    views, compared = [], dict.fromkeys(KINDS, 0)

    def noting(decide):
        def noted(view):
            fields = {name: getattr(view, name) for name in FIELDS if name not in UNTRACED}
            fields["bank"] = None if view.bank > 10**8 else view.bank
            views.append(fields | {"after": [view.after(turns) for turns in range(-1, 6)]})
            return decide(view)

        return noted

    observer = in_python(**{name: noting(getattr(random, name)) for name in DECISIONS})
    for number in range(45):
        scenario = generated_version(number, observer)
        rules, trace = scenario.rules.to_dict(), trace_of(scenario, number)[1]
        twin.follow(rules, scenario.players, trace)
        readings, card, high_bidder = rules_for(rules, scenario.players)["readings"], 0, None
        every, moved = scenario.settings.play.pass_every, False
        for before, moment in zip(trace, trace[1:], strict=False):  # noqa: RUF007
            if moment["kind"] == "event":
                due = every and (moment["round"] - 1) % every == 0
                moved = bool(due) and moment["event"] != "no_pass"
            if moment["kind"] in KINDS:
                told = {"card": card} | moment
                expected = expected_view(readings, before["state"], told, high_bidder)
                assert views.pop(0) == expected | {"decks_moved": moved, "passed_left": False}
                compared[moment["kind"]] += 1
                if moment["kind"] == "opening" or moment.get("by"):
                    card, high_bidder = told["card"], moment["seat"]
        assert not views
    assert min(compared.values()) > 40


def stirred(total, numbers):
    for number in numbers:
        total = (total * 31 + number) % 1_000_003
    return total


def of_opponent(total, other):
    total = stirred(total, (other.gold, other.points, other.deck_size))
    total = stirred(total, (other.declared_twos, other.declared_threes))
    return stirred(total, (other.still_in, other.high_bidder))


def everything(view):
    """A number that depends on all of the view."""
    total = stirred(view.lowest_bid + 2 * view.must_open + view.luck, view.legal)
    for pile in (view.hand, view.deck, view.draw_pile, view.discards, view.supply):
        total = stirred(total, pile)
    for pile in (view.passed_on, view.given_left, view.given_right):
        total = stirred(total, pile)
    for other in (view.left, view.right, view.after(2), view.after(-3)):
        total = of_opponent(total, other)
    total = stirred(stirred(total, view.event), view.events_to_come)
    total = stirred(total, (view.gold, view.points, view.lead, view.bank, view.card, view.bid))
    total = stirred(total, (view.bidders, view.round, view.lap, view.place))
    return stirred(total, (view.rules.target, view.rules.scoring.twos.at[view.place]))


def sensitive_opening(view):
    if view.supply.twos and (view.must_open or everything(view) % 3):
        return Bid(2, view.lowest_bid)
    return Bid(3 if view.supply.threes else 1, view.gold) if view.must_open else None


SENSITIVE = {
    "turn": lambda view: any_of(view.legal.all, everything(view) * 40_503),
    "free_card": lambda view: everything(view) % 2 == 0,
    "opening": sensitive_opening,
    "raise_by": lambda view: everything(view) % (view.gold - view.bid + 1),
}


def test_compiled_code_sees_the_same_view_in_every_lane():
    compiled, plain = Policy(**SENSITIVE), in_python(**SENSITIVE)
    other_readings = {"turn_direction": "right", "first_player": "rotating", "gifts": "set_aside"}
    other_readings |= {"opening_bid": "all_gold", "broke_opener": "must_bid"}
    short = {"play.laps": 2, "play.max_rounds": 5, "scoring.twos.at.tier1": 2, "events.auction": 25}
    for players, readings in [(4, {}), (3, other_readings)]:
        settings = short | {"readings": readings, "target.four_players": 5}
        scenario = scenario_of(settings, players, [compiled, "random"])
        assert not scenario.table().warnings
        slow = scenario_of(settings, players, [plain, "random"])
        assert not differing(rows_of(scenario, 160), rows_of(slow, 160))


def test_the_view_offers_nothing_but_what_a_player_knows():
    seen = []
    trace_of(scenario_of(policies=in_python(raise_by=lambda view: seen.append(view) or 0)))
    names = {name for name in dir(seen[0]) if not name.startswith("_")}
    assert names == {
        *("legal", "hand", "deck", "draw_pile", "discards", "passed_on", "given_left"),
        *("given_right", "gold", "points", "lead", "left", "right", "after", "supply", "bank"),
        *("event", "events_to_come", "card", "bid", "bidders", "lowest_bid", "must_open"),
        *("round", "lap", "place", "rules", "parameters", "luck", "passed_left", "decks_moved"),
    }
    assert not {"hand", "deck", "draw"} & set(dir(seen[0].left))


def peeks(view):
    return view._position.game.seats[0].hand > 0


def test_compiled_code_cannot_look_behind_the_view():
    warnings = scenario_of(policies=Policy(free_card=peeks)).table().warnings
    assert "Unknown attribute '_position'" in warnings["mine"]


def writes_a_rule(view):
    view.rules.actions.three_cost = 0
    return lowest(view.legal.all)


def writes_a_tier(view):
    view.rules.scoring.twos.at[0] = 1
    return lowest(view.legal.all)


def writes_its_gold(view):
    view.gold = 99
    return lowest(view.legal.all)


def remembers(view):
    view.parameters.memory = view.hand.twos
    return lowest(view.legal.all)


@pytest.mark.parametrize("turn", [writes_a_rule, writes_a_tier, writes_its_gold, remembers])
def test_a_policy_can_change_nothing(turn):
    with pytest.raises(gm.RunError, match=r"Policy mine raised .*(read-only|no setter)"):
        gm.run(policies=Policy(turn=turn, parameters={"memory": 0}), games=3)
