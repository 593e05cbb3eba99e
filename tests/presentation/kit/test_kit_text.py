"""The kit says the rules in force: all of them, and no others."""

import html
import random
import re
from collections import Counter

import pytest

from giramazzo.presentation.kit.example import holding_of, steps_of
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.page import kit_html
from giramazzo.settings import MEANINGS, READINGS, Rules
from giramazzo.translation import speaking
from twin.generated_new_rules import generated_new_rules
from twin.scoring import score_group, score_new_group
from twin.table import Table, cards_of

EVERY_COUNT = (2, 3, 4)
NEW = {
    "new_actions.x": {"right": "any", "takes": "two", "gold": -1, "points": 1},
    "new_events.x": {"cards": 9, "who": "most_gold", "ones": -1, "twos": 1, "gold": 1},
    "new_scoring.x": {"counts": "cards", "at": [7], "gold": [1], "points": [1]},
}
OTHER_VALUES = {
    "new_actions.x": {"right": "one", "left": "any", "supply": "two", "takes": "three"}
    | {"gold": 1, "points": -1, "title": "Other"},
    "new_events.x": {"cards": 10, "decks": "left", "who": "fewest_sets", "ones": 1, "twos": 2}
    | {"threes": -1, "gold": 2, "points": -1, "title": "Other"},
    "new_scoring.x": {"counts": "ones", "at": [9], "pays": "each", "when": "game_end"}
    | {"who": "most_twos", "gold": [2], "points": [-1], "title": "Other"},
}


def kit(changes, counts=EVERY_COUNT, lang="en"):
    with speaking(lang):
        return kit_html(Rules().replace(changes), counts)


def text(markup):
    return " ".join(html.unescape(re.sub(r"</?(b|bdi)>|(<[^>]*>)", _gap, markup)).split())


def _gap(match):
    return " " if match[2] else ""


def rule_text(page):
    """Without the name, the fingerprint, the example and the list of differences."""
    rules = page.partition('id="rule-text">')[2].partition('<div id="differences">')[0]
    return text(re.sub(r'(?s)<div class="example">.*?</div>', "", rules))


def differences(page):
    return text(page.partition('<div id="differences">')[2].partition("</table>")[0])


def for_the_players(page):
    """All but the style and the list of differences."""
    return text(re.sub(r'(?s)<style>.*</style>|<div id="differences">.*?</table>', "", page))


def cards(page):
    return [text(each) for each in re.findall(r'(?s)<div class="card .*?(<h3>.*?)</div>', page)]


def other_values(key):
    value = Rules()[key]
    if key.startswith("readings."):
        return [READINGS[key.removeprefix("readings.")].other]
    if isinstance(value, str):
        return [{"on": "off", "taxes_first": "rewards_first"}[value]]
    if isinstance(value, int):
        return [value - 1 if key == "play.min_deck" else value + 1]
    return [[*value[:at], value[at] + 1, *value[at + 1 :]] for at in range(len(value))]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_each_setting_changes_the_rules_text_and_is_listed_as_a_difference(lang):
    usual = kit({}, lang=lang)
    seen = {rule_text(usual)}
    for key in (key for key in MEANINGS if key != "name"):
        values = [{key: value} for value in other_values(key)]
        if not key.startswith("target."):
            values.append({f"three_players.{key}": other_values(key)[0]})
        for changes in values:
            page = kit(changes, lang=lang)
            assert rule_text(page) not in seen, changes
            assert differences(page) != differences(usual), changes
            seen.add(rule_text(page))


def test_each_key_of_a_new_rule_changes_the_rules_text():
    seen = {rule_text(kit({})), rule_text(kit(NEW))}
    for rule, values in OTHER_VALUES.items():
        for key, value in values.items():
            for players in ("", "two_players."):
                said = rule_text(kit(NEW | {f"{players}{rule}.{key}": value}))
                assert said not in seen, (players, rule, key)
                seen.add(said)


NO_EVENTS = {key: 0 for key in MEANINGS if key.startswith("events.")}
NO_GIFTS = {f"actions.{each}": "off" for each in ("take_two", "take_three", "sell_pair")}
PASSING = "hands their whole deck|does not stay yours|decks (stay where|go to|where)|Pass the"
LEFTWARDS = {"new_events.x": {"cards": 2, "decks": "left"}}


@pytest.mark.parametrize(
    ("base", "off", "words"),
    [
        ({}, {"events.auction": 0}, r"auction|\bbids?\b|opener"),
        ({}, {"actions.sell_hand": "off"}, "Sell the hand|whole hand"),
        ({}, {"events.free_two": 0}, "Free 2|may take a 2"),
        ({}, {"events.no_pass": 0}, "Decks stay|where they are"),
        ({}, NO_EVENTS, "event"),
        (LEFTWARDS, {"play.pass_every": 0}, PASSING),
        (LEFTWARDS, {"play.pass_every": 3, "play.last_round": 3}, PASSING),
        ({}, {"scoring.gold": {"at": [], "pay_points": []}}, "Tax on gold"),
        ({}, {"scoring.twos.points": [0] * 5}, "Reward for 2s"),
        ({}, {"play.last_card_points": 0}, "last card|last 2"),
        ({}, {"effects.unraised_bid_points": 0}, "winning bid is 0"),
        ({}, {"play.last_round": 8}, "abandon"),
        ({"readings.gifts": "set_aside"}, NO_GIFTS, "aside"),
        (
            {"new_events.x": {"cards": 1, "gold": 1, "title": "Fair"}},
            {"new_events.x.cards": 0},
            "Fair",
        ),
    ],
)
def test_what_is_switched_off_is_not_mentioned(base, off, words):
    assert re.search(words, for_the_players(kit(base)), re.IGNORECASE)
    assert not re.search(words, for_the_players(kit(base | off)), re.IGNORECASE)


@pytest.mark.parametrize(
    ("last", "rounds"),
    [
        (0, "rounds 2, 4 and so on."),
        (3, "round 2."),
        (6, "rounds 2 and 4."),
        (7, "rounds 2, 4 and 6."),
        (20, "rounds 2, 4 and so on, up to 18."),
    ],
)
def test_the_decks_are_not_passed_after_the_last_round(last, rounds):
    assert f"only after {rounds}" in rule_text(kit({"play.pass_every": 2, "play.last_round": last}))


def test_taxes_that_add_up_are_separate_payments_under_each_table_and_on_the_aid():
    adding, skipping = {"readings.penalty_tiers": "cumulative"}, "Skip only what you cannot pay"
    said = for_the_players(kit(adding | {"readings.short_payment": "nothing"}))
    assert said.count(f"on its own, lowest first. {skipping}") == 2 * 3
    assert skipping not in for_the_players(kit(adding))


def test_a_card_that_moves_the_decks_says_that_the_rest_comes_after_and_always():
    event = {"cards": 1, "decks": "left", "who": "most_cards", "gold": 2}
    card = cards(kit({"new_events.x": event, "play.pass_every": 2}))[-1]
    assert "go left instead of right. After that, whether or not they were due, whoever" in card


def test_a_group_at_the_end_is_all_that_is_added_in_the_rules_and_on_the_aid():
    group = {"counts": "gold", "at": [3], "points": [1], "pays": "each", "when": "game_end"}
    said = for_the_players(kit({"new_scoring.x": group}))
    assert "the round's scoring is not repeated" in said
    assert said.count("Round down. Counting gold does not spend it.") == 2


def test_what_differs_by_players_is_shown_with_its_numbers():
    changes = {"two_players.play.laps": 4, "two_players.events.auction": 0}
    said = rule_text(kit(changes))
    assert "With 2 players Play 4 laps" in said and "With 3 or 4 players Play 3 laps" in said
    assert "An auction With 3 or 4 players" in said
    for_two = for_the_players(kit(changes, [2]))
    assert "Play 4 laps" in for_two and "at least 60 points" in for_two
    assert not re.search("With . |uction|50 points|Play 3 laps", for_two)


def test_the_cards_are_as_many_as_any_number_of_players_needs():
    changes = {"events.free_one": 100, "events.no_pass": 0, "two_players.events.auction": 12}
    made = cards(kit(changes | {"three_players.events.auction": 3, "effects.pay_gold": 4}))
    titles = Counter(" ".join(each.split()[:2]) for each in made)
    assert titles == {"Free 1": 100, "Auction Before": 12} | dict.fromkeys(
        ("Free 2", "Free 3", "Gain gold", "Pay gold"), 5
    )
    only = Counter(re.findall("Use only with (.*?) players", " ".join(made)))
    assert only == {"2 or 4": 7, "2": 2}
    assert sum("pays 4 gold" in each for each in made) == 5


def test_the_differences_name_the_rules_and_the_components():
    changes = {"cards.threes": 25, "events.auction": 0, "tokens.gold": 90, "play.laps": 4}
    changes |= {"actions.sell_hand": "off", "scoring.twos": {"at": [2, 4], "points": [1, 3]}}
    said = differences(kit(changes | NEW | {"two_players.cards.twos": 20}))
    for part in (
        "Laps in a round: 4, instead of 3.",
        "New actions: “x”.",
        "There is no “Sell the hand” action.",
        "“Reward for 2s” has a new table: 2–3 (+1 point); 4+ (+3 points).",
        "3s in the box: 25 instead of 30, so remove 5.",
        "With 2 players 2s in the box: 20 instead of 35, so remove 15.",
        "Gold tokens: 90 instead of 80, so add 10.",
        "“Auction” cards: Remove all of them.",
        "“x” cards: Add 9.",
    ):
        assert part in said
    assert "Nothing" in differences(kit({"two_players.cards.twos": 20}, [3, 4]))


def test_the_example_is_scored_as_the_twin_scores_it():
    short = compared = 0
    for seed in range(40):
        given = generated_new_rules(random.Random(seed))
        rules, players = Rules().replace(given), 2 + seed % 3
        game, table = Game(rules, players), Table(given, players, None)
        held, (player, *others) = holding_of(game), table.players
        for each in others:
            each.gold = each.points = 0
        player.draw, player.gold, player.points = cards_of(*held[:3]), held.gold, held.points
        if table.bank is not None:
            table.bank = game.settings.tokens.gold - held.gold
        table.players = [player]
        table.in_turn_order = lambda player=player: [player]
        for step in steps_of(game, held):
            if step.group.is_new:
                score_new_group(table, table.new_scoring[step.group.name])
            else:
                score_group(table, player, step.group.name)
            assert (step.after.gold, step.after.points) == (player.gold, player.points), seed
            short, compared = short + step.is_short, compared + 1
    assert compared > 100 and short > 5
