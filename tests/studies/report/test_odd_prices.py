"""Steps that pay less for more, and actions that another beats."""

import pytest

from games import scenario_of
from giramazzo.presentation.report.findings.wording import worded
from giramazzo.presentation.report.sections.prices import answer
from giramazzo.studies.report.experiments.game_course import courses
from giramazzo.studies.report.findings.registry import depending, find
from giramazzo.studies.report.oddities import OddStep, oddities
from planted_judges import ALIKE, plant
from surveys import remedy_for, surveyed, text_of

DIP, CHEAP_HAND = {"scoring.twos.points": [2, 5, 3, 6, 7]}, {"actions.sell_hand_gold": 3}


def group(counts="ones", at=(2, 4, 6), **amounts):
    keys = {"counts": counts, "at": at, **amounts}
    return {f"new_scoring.x.{key}": value for key, value in keys.items()}


def action(**keys):
    return {f"new_actions.x.{key}": value for key, value in keys.items()}


def named(oddity):
    if isinstance(oddity, OddStep):
        return f"{oddity.group.name} {oddity.group.at[oddity.tier]}"
    return f"{oddity.action.name} {'?' if oddity.is_arguable else '<'} {oddity.better.name}"


@pytest.mark.parametrize(
    ("changes", "odd"),
    [
        ({}, []),
        (DIP, ["twos 10"]),
        (DIP | {"readings.reward_tiers": "cumulative"}, []),
        ({"scoring.twos.points": [2, 2, 2, 2, 2]}, []),
        ({"scoring.twos.at": [], "scoring.twos.points": []}, []),
        ({"scoring.gold.pay_points": [1, 3, 2]}, ["gold 30"]),
        ({"scoring.gold.pay_points": [1, 3, 2], "readings.penalty_tiers": "cumulative"}, []),
        ({"scoring.deck.pay_gold": [3, 1, 5]}, []),
        ({"scoring.deck.pay_gold": [3, 1, 5], "scoring.deck.pay_points": [3, 3, 5]}, ["deck 20"]),
        (group(points=[3, 2, 4]), ["x 4"]),
        (group(points=[3, 2, 4]) | {"readings.reward_tiers": "cumulative"}, ["x 4"]),
        (group(gold=[-1, -4, -2]), ["x 6"]),
        (group(gold=[-1, -2, -3], points=[1, 2, 2]), ["x 6"]),
        (group("points", [0, 10, 20], gold=[3, 1, 0]), []),
        (group("cards", [6, 10, 20], points=[3, 1, 0]), []),
        (group(at=[0, 2, 4], points=[-2, 0, 2]), []),
        (group(at=[3], points=[1], pays="each"), []),
        (CHEAP_HAND, ["sell_hand ? sell_pair"]),
        (CHEAP_HAND | {"actions.sell_pair": "off"}, []),
        ({"actions.sell_hand_gold": 4}, []),
        ({"actions.one_cost": 1}, ["take_one ? take_two"]),
        ({"actions.one_cost": 1, "actions.two_cost": 1}, []),
        ({"actions.one_cost": 1, "cards.twos": 0}, []),
        ({"actions.three_cost": 0}, []),
        (action(right="one", takes="two", gold=-1), ["x < take_two"]),
        (action(right="any", takes="two"), ["x < take_two"]),
        (action(right="any", takes="two", points=1), ["take_one ? x", "take_two < x"]),
        (action(right="one", takes="two", gold=1), []),
        (action(left="any", takes="two"), []),
        (action(gold=1), []),
    ],
)
def test_what_the_rules_alone_show(changes, odd):
    assert list(map(named, oddities(scenario_of(changes, 2, "greedy")))) == odd


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (DIP, "“Reward for 2s” pays 3 points at 10, but pays 5 points at 7."),
        ({"scoring.points.pay_gold": [3, 1, 5]}, "takes less. “Tax on points” costs 1 gold at 20"),
        (group(gold=[-1, -4, -2]), "“x” costs 2 gold at 6, but costs 4 gold at 4."),
        (action(right="one", takes="two", gold=-1), "“x” costs 1 gold, while “Take a 2” can move"),
    ],
)
def test_it_is_a_fault_whoever_plays_and_has_a_remedy(changes, words):
    played = surveyed(changes, games=100)
    found = find("odd_prices", played)
    assert words in text_of(found)
    remedy = remedy_for(played, found)
    assert remedy.cures and remedy.is_promising
    assert "may be the players" not in worded(played.plan, found, None, repr).text


def test_it_names_the_numbers_of_players_that_have_it():
    assert find("odd_prices", surveyed({}, games=100)) is None
    played = surveyed(
        {"three_players.scoring.twos.points": [2, 5, 3, 6, 7]}, players="2,3", games=100
    )
    found = find("odd_prices", played)
    assert found.players == [3]
    assert answer(played).startswith("Yes. With 3 players: “Reward for 2s”")
    assert remedy_for(played, found).rules["three_players.scoring.twos.points"] == (2, 3, 5, 6, 7)


def test_where_cards_make_it_arguable_good_players_have_to_confirm_it(monkeypatch):
    def played_by(judges, policies="trained"):
        plant(monkeypatch, judges)
        return surveyed({"actions.one_cost": 1}, courses, policies=policies, games=400)

    played = played_by(ALIKE)
    found = find("odd_prices", played)
    assert "“Take a 1” costs 1 gold, while “Take a 2” brings a higher card" in text_of(found)
    assert remedy_for(played, found).cures
    assert find("odd_prices", played_by(ALIKE, "greedy")) is None

    keen = [f"{each}+without=take_two+without=take_three" for each in ALIKE]
    assert answer(played_by(keen)).startswith("On paper")
    divided = played_by([*ALIKE[:2], *keen[2:]])
    assert depending("odd_prices", divided)
    assert find("odd_prices", divided) is None
