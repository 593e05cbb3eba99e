"""What a player is told does not depend on the cards that they cannot see."""

import copy
import random
import re

import pytest

from games import scenario_of, trace_of
from giramazzo.presentation.narration import narrate, news
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import as_text


def told(scenario, moments, listener):
    names = scenario.line_up.names
    return as_text(news(Scene(scenario.settings, names, moments, 0, listener), None))


def with_other_hidden_cards(scenario, moments, listener):
    """The 1s, 2s and 3s of the others change places, but for those that they show."""
    moments, luck = copy.deepcopy(moments), random.Random(0)
    scene = Scene(scenario.settings, scenario.line_up.names, moments, 0)
    others = [seat for seat in range(scenario.players) if seat != listener]
    for moment, following in zip(moments, [*moments[1:], {}], strict=True):
        move = following.get("move")
        for seat in others:
            piles = moment["state"]["seats"][seat]
            sold = move and move.action == "sell_hand" and following["seat"] == seat
            # The narrator reads the decks on both sides of an event.
            compared = "event" in (moment["kind"], following.get("kind"))
            decides_a_tie = moment["kind"] == "end"
            for pile in ("hand",) * (not sold) + ("draw",) * (not compared and not decides_a_tie):
                piles[pile] = tuple(luck.sample(piles[pile], 3))
            if moment["kind"] == "scoring":
                for group in ("twos", "threes"):
                    moment["sheets"][seat][group]["held"] += 1
        if moment["kind"] == "turn" and moment["seat"] != listener:
            for side in ("left", "right"):
                card = getattr(moment["move"], side)
                if card and scene.neighbour(moment["seat"], side) != listener:
                    moment["move"] = moment["move"]._replace(**{side: card % 3 + 1})
    return moments


@pytest.mark.parametrize(("players", "listener"), [(2, 0), (3, 2), (4, 1)])
def test_the_story_is_the_same_whatever_the_others_hold(players, listener):
    scenario = scenario_of({"play.max_rounds": 8}, players, "random")
    _, moments = trace_of(scenario)
    changed = with_other_hidden_cards(scenario, moments, listener)
    story = told(scenario, moments, listener)
    assert story == told(scenario, changed, listener)
    assert told(scenario, moments, None) != told(scenario, changed, None)
    # What the test above leaves unchanged is shown for the listener alone.
    lines = story.splitlines()
    decks = [line for line in lines if "gets the deck" in line or "3s in the deck" in line]
    assert len(decks) > 1
    assert all(line.strip().startswith(f"Seat {listener + 1} ") for line in decks)
    scored = [line for line in lines if " has " in line and "points and" in line and "(1s" in line]
    assert {line[:6] for line in scored} == {f"Seat {listener + 1}"}


def test_a_gift_is_shown_to_whoever_gets_it():
    scenario = scenario_of(policies="greedy")
    _, moments = trace_of(scenario)
    assert "Seat 1 gives a 1 to Seat 4, and takes a 2." in told(scenario, moments, 3)
    assert "Seat 1 gives a card to Seat 4, and takes a 2." in told(scenario, moments, 1)


def test_a_new_rule_gives_away_no_hidden_card():
    rules = {
        "play.max_rounds": 3,
        "actions.take_three": "off",
        "new_actions.gift": {"right": "any", "left": "one", "takes": "three"},
        "new_scoring.ones": {"counts": "ones", "at": [1], "gold": [-3], "pays": "each"},
        "new_scoring.thick": {"counts": "cards", "at": [1], "points": [1]},
    }
    scenario = scenario_of(rules, 4, "random")
    _, moments = trace_of(scenario)
    story, whole = (" ".join(told(scenario, moments, each).split()) for each in (2, None))
    gifts = set(
        re.findall(r"Seat [12] uses “gift”: gives a (\w+) to Seat \d, gives a (\w+)", story)
    )
    assert gifts == {("card", "1")}
    for counted in (r"Seat (\d) has \d+ cards? of value 1", r"Seat (\d) owes"):
        assert set(re.findall(counted, story)) == {"3"}
        assert len(set(re.findall(counted, whole))) == 4
    assert len(set(re.findall(r"Seat (\d) has \d+ cards, which is tier 1", story))) == 4


def test_a_spectator_hears_the_replay():
    scenario = scenario_of({"play.max_rounds": 3})
    names, moments = trace_of(scenario)
    assert told(scenario, moments, None) == as_text(narrate(scenario.settings, names, moments))
