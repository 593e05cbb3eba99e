"""The suspects come from the rules in force."""

from games import EXAMPLES, scenario_of
from giramazzo.presentation.explain.causes.suspect_words import suspect_label, without_sentence
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.explain.causes.suspects import Kind, suspects_of
from surveys import plan_for


def suspects(settings, players=2):
    return {each.id: each for each in suspects_of(scenario_of(settings, players))}


def own(settings, players=2):
    return {name for name, each in suspects(settings, players).items() if each.is_own}


def test_what_is_out_of_the_game_is_no_suspect():
    off = {f"actions.{name}": "off" for name in ("take_two", "take_three", "sell_pair")}
    off |= {"events.auction": 0, "play.pass_every": 0, "readings.first_player": "rotating"}
    gone = {"action.take_two", "gold_of.take_three", "event.auction", "passing", "order_of_play"}
    gone |= {"gifts", "last_gifts"}
    assert gone <= suspects({}).keys()
    assert not gone & suspects(off).keys()


def test_the_designers_rules_and_changes_are_suspects_of_his_own():
    assert own({}) == set()
    assert own(EXAMPLES | {"cards.threes": 25}) == {
        *("action.swap", "gold_of.swap", "event.leader_pays", "scoring.sets"),
        *("change.cards.threes", "changes"),
    }


def test_a_change_for_three_players_is_no_suspect_with_two():
    change = {"three_players.setup.gold": 9}
    assert (own(change, 2), own(change, 3)) == (set(), {"change.setup.gold"})
    assert suspects(change, 3)["change.setup.gold"].rules["three_players.setup.gold"] == 6


def test_blank_cards_stand_in_for_an_event():
    rules = suspects({"events.blank": 2})["event.auction"].rules
    assert (rules["two_players.events.auction"], rules["two_players.events.blank"]) == (0, 12)


def test_each_suspect_is_another_game_with_words_of_its_own():
    changes = {"scoring.gold.at": [8, 20, 30], "setup.extra_gold": [1, 0, 0, 0]}
    scenario = scenario_of(EXAMPLES | changes | {"new_actions.swap.points": 1}, 3)
    found, plan = suspects_of(scenario), plan_for(scenario.rules, scenario.players)
    games = {(in_play(scenario), None)}
    for each in found:
        without = scenario_of(each.rules.to_dict(), scenario.players)
        games.add((in_play(without), each.intervention))
        assert "OUTCOME" in without_sentence(each, scenario.catalogue, plan, "OUTCOME")
    assert len(games) == len(found) + 1
    assert len({suspect_label(each, scenario.catalogue) for each in found}) == len(found)
    assert {each.kind for each in found} == set(Kind)
