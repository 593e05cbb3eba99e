"""The twin under a designer's own rules: worked cases, and the rules generated to test them."""

import random
import re
from collections import defaultdict

import pytest

from twin import follow, play
from twin.events import open_next_round
from twin.following import leaks
from twin.generated import RULEBOOK, SWITCHES, generated_rules
from twin.generated_new_rules import generated_new_rules
from twin.new_rules import MEASURES, in_name_order
from twin.pinned import Greedy
from twin.playing import Playing
from twin.scoring import GROUPS, score
from twin.table import EVENTS, PLAYER_COUNTS, Table, cards_of, counted, overridden, rules_for
from twin.turn import ACTIONS, legal_moves, make_move

ALL_OFF = dict.fromkeys(SWITCHES, "off")
NO_EVENTS = dict.fromkeys(EVENTS, 0)
NO_TIERS = {group: {key: [] for key in scale} for group, scale in RULEBOOK["scoring"].items()}
# Nobody can do anything, so that only the rules under test change the position.
STANDSTILL = overridden(RULEBOOK, {"actions": ALL_OFF, "events": NO_EVENTS, "scoring": NO_TIERS})

SWAP = {"supply": "one", "takes": "two", "gold": -1}
SETS = {"counts": "sets", "at": [1], "points": [1], "pays": "each"}
CASH = {"counts": "gold", "at": [3], "points": [1], "pays": "each", "when": "game_end"}


def table_for(players, base=STANDSTILL, supply=None, **changes):
    driver = Playing(["greedy"] * players, random.Random(0), trace=[])
    table = Table(overridden(base, changes), players, driver)
    if supply:
        table.supply = cards_of(*supply)
    return table


def seated(table, seat, deck=(6, 0, 0), gold=0, points=0, hand=()):
    """`deck` is the cards apart from the hand."""
    player = table.players[seat]
    player.draw, player.hand = cards_of(*deck), list(hand)
    player.gold, player.points = gold, points
    return player


def with_event(players, supply=None, play=None, readings=None, **event):
    """A table whose next event is this one."""
    changes = {"new_events": {"it": {"cards": 1, **event}}, "readings": readings or {}}
    return table_for(players, supply=supply, play=play or {}, **changes)


def played(players, **changes):
    trace = []
    rules = overridden(STANDSTILL, changes)
    return play(rules, players, ["greedy"] * players, random.Random(0), trace), trace


def decks(table):
    return [counted(player.deck) for player in table.players]


def points(table):
    return [player.points for player in table.players]


# The worked cases


def test_a_swap_needs_its_card_in_the_hand():
    table = table_for(2, new_actions={"swap": SWAP})
    assert legal_moves(table, seated(table, 0, gold=6, hand=[2, 2, 3])) == {("pass", 0, 0, 0)}
    assert legal_moves(table, seated(table, 0, gold=6, hand=[1, 2, 3])) == {("swap", 0, 0, 1)}


def test_a_card_given_to_the_supply_is_there_when_the_last_card_is_judged():
    table = table_for(2, supply=(5, 1, 5), new_actions={"redo": {"supply": "two", "takes": "two"}})
    player = seated(table, 0, hand=[1, 1, 2])
    assert legal_moves(table, player) == {("redo", 0, 0, 2)}
    make_move(table, player, ("redo", 0, 0, 2))
    assert (counted(table.supply), player.points) == ((5, 1, 5), 0)


def test_an_event_returns_no_card_below_the_least_deck():
    table = with_event(2, supply=(0, 5, 5), ones=-2)
    seated(table, 0, (7, 0, 0))
    open_next_round(table)
    assert (decks(table), counted(table.supply)) == ([(6, 0, 0)] * 2, (1, 5, 5))


def test_tied_leaders_both_pay_what_they_have():
    table = with_event(3, who="most_points", points=-2)
    seated(table, 0, points=1)
    seated(table, 1, points=1)
    open_next_round(table)
    assert points(table) == [0, 0, 0]


def test_each_set_pays():
    table = table_for(2, RULEBOOK, new_scoring={"sets": SETS})
    seated(table, 0, (4, 2, 3))
    tiers = score(table)
    assert (points(table), [seat["sets"] for seat in tiers]) == ([2, 0], [1, 0])


def test_a_group_at_the_end_changes_the_winner_and_not_the_ending():
    result, trace = played(
        2,
        setup={"gold": 0, "extra_gold": [2, 11, 0, 0], "extra_points": [40, 38, 0, 0]},
        target={"two_players": 40},
        new_scoring={"cash": CASH},
    )
    assert (result.points, result.ending, result.winners) == ((40, 41), "target", (1,))
    assert (result.points_by_round, result.thresholds["cash"]) == ([(40, 41)], [1])
    assert [seat["points"] for seat in trace[-2]["state"]["seats"]] == [40, 41]


@pytest.mark.parametrize(("order", "after"), [("rewards_first", (10, 1)), ("taxes_first", (10, 2))])
def test_the_order_of_scoring(order, after):
    table = table_for(2, RULEBOOK, play={"scoring_order": order})
    player = seated(table, 0, (1, 5, 0), gold=10)
    score(table)
    assert (player.gold, player.points) == after


# Actions


@pytest.mark.parametrize(
    ("cost", "move"), [("one_cost", ("take_one", 0, 0, 0)), ("two_cost", ("take_two", 1, 0, 0))]
)
def test_a_one_or_a_two_can_have_a_cost(cost, move):
    table = table_for(2, RULEBOOK, actions={cost: 3})
    assert move not in legal_moves(table, seated(table, 0, gold=2, hand=[1, 1, 1]))
    player = seated(table, 0, gold=3, hand=[1, 1, 1])
    assert move in legal_moves(table, player)
    make_move(table, player, move)
    assert player.gold == 0


@pytest.mark.parametrize("action", SWITCHES)
def test_a_switch_bars_its_own_action_only(action):
    table = table_for(2, RULEBOOK, actions={action: "off"})
    legal = legal_moves(table, seated(table, 0, gold=6, hand=[1, 2, 3]))
    assert {move[0] for move in legal} == set(SWITCHES) - {action}


@pytest.mark.parametrize(
    ("action", "is_legal"),
    [
        ({"right": "one", "left": "one", "takes": "one"}, False),  # one 1 for two places
        ({"supply": "three", "takes": "three"}, False),  # the supply's only 3 would be the gift
        ({"takes": "two", "points": -1}, False),  # the last card's point comes too late
        ({"gold": -3, "points": 5}, False),
        ({"gold": -2}, True),
        ({"gold": 10_000}, True),  # more than the bank has
        ({"left": "any"}, True),
        ({"left": "any", "supply": "any"}, False),  # leaves 5 cards
        ({"left": "any", "supply": "any", "takes": "one"}, True),
    ],
)
def test_when_a_new_action_is_legal(action, is_legal):
    table = table_for(2, supply=(5, 1, 0), new_actions={"it": action})
    legal = legal_moves(table, seated(table, 0, (4, 0, 0), gold=2, hand=[1, 2, 3]))
    assert {move[0] for move in legal} == {"it" if is_legal else "pass"}


def test_greedy_falls_back_on_the_first_new_action_by_name_with_its_lowest_cards():
    new_actions = {name: {"right": "any", "left": "one"} for name in ("aa", "a_", "a9", "a10")}
    for switch, move in [("off", ("a10", 2, 1, 0)), ("on", ("take_one", 0, 0, 0))]:
        table = table_for(2, actions={"take_one": switch}, new_actions=new_actions)
        player = seated(table, 0, hand=[3, 2, 1])
        assert Greedy().move(player, legal_moves(table, player)) == move


# Events


@pytest.mark.parametrize(
    ("way", "every", "direction", "holder"),
    [
        ("as_usual", 1, "left", 2),
        ("left", 1, "left", 1),
        ("left", 1, "right", 2),
        ("left", 2, "left", 0),
        ("stay", 1, "left", 0),
    ],
)
def test_who_is_judged_after_the_decks_have_moved(way, every, direction, holder):
    settings = {"play": {"pass_every": every}, "readings": {"turn_direction": direction}}
    table = with_event(3, decks=way, who="most_sets", points=1, **settings)
    giver = seated(table, 0, (1, 2, 3))
    giver.given_left = [1]
    open_next_round(table)
    assert (decks(table).index((1, 2, 3)), points(table).index(1)) == (holder, holder)
    remembered = ((1, 2, 3), []) if holder else ((6, 0, 0), [1])
    assert (counted(giver.passed_on), giver.given_left) == remembered


def test_a_player_returns_then_takes_then_pays_before_the_next_one_starts():
    table = with_event(2, supply=(0, 3, 5), decks="stay", ones=-1, twos=2, threes=-2, points=-1)
    seated(table, 0, (2, 0, 6))
    seated(table, 1, (6, 0, 0))
    open_next_round(table)
    # The second player takes the last 2, and pays with its point.
    assert (decks(table), points(table)) == ([(1, 2, 5), (6, 1, 0)], [0, 0])
    assert table.driver.trace[-1]["state"]["supply"] == (1, 0, 6)


# Scoring and the end


def test_a_group_reads_everybody_before_it_pays_and_groups_go_by_name():
    first = {"counts": "points", "who": "fewest_points", "at": [0, 3], "points": [4, 9]}
    second = {"counts": "points", "at": [4, 5], "gold": [1, 2]}
    table = table_for(3, new_scoring={"a_": second, "a1": first})
    seated(table, 2, points=3)
    tiers = score(table)
    assert [(seat["a1"], seat["a_"]) for seat in tiers] == [(1, 1), (1, 1), (0, 0)]
    assert [(player.gold, player.points) for player in table.players] == [(7, 4), (7, 4), (0, 3)]


def test_each_is_one_payment():
    upkeep = {"counts": "ones", "at": [2], "gold": [-1], "pays": "each"}
    table = table_for(2, readings={"short_payment": "nothing"}, new_scoring={"upkeep": upkeep})
    short, able = seated(table, 0, (7, 0, 0), gold=2), seated(table, 1, (7, 0, 0), gold=3)
    score(table)
    assert (short.gold, able.gold) == (2, 0)


@pytest.mark.parametrize(
    ("last_round", "rounds", "ending"),
    [(2, 2, "last_round"), (3, 3, "last_round"), (4, 3, "unfinished"), (0, 3, "unfinished")],
)
def test_the_last_round(last_round, rounds, ending):
    limits = {"max_rounds": 3, "last_round": last_round}
    result, trace = played(2, play=limits, new_scoring={"cash": CASH})
    finished = ending != "unfinished"
    assert (result.rounds, result.ending) == (rounds, ending)
    assert (result.points, result.winners) == (((2, 2), (0, 1)) if finished else ((0, 0), ()))
    scored = ["cash" in moment["tiers"][0] for moment in trace if moment["kind"] == "scoring"]
    assert scored == [False] * (rounds - 1) + [finished]


def test_an_empty_supply_comes_before_the_last_round():
    result, _ = played(2, cards={"twos": 0, "threes": 0}, play={"last_round": 1})
    assert result.ending == "supply"


def test_new_names_follow_the_rulebooks_in_order():
    result, trace = played(
        2,
        play={"last_round": 1},
        new_actions={"b": SWAP, "a": SWAP},
        new_events={"b": {"cards": 0, "gold": 1}, "a": {"cards": 2, "gold": 1}},
        new_scoring={"b": SETS, "a": CASH},
    )
    assert list(result.actions) == [*ACTIONS, "a", "b"]
    assert list(result.events) == list(trace[0]["state"]["events_to_come"]) == [*EVENTS, "a", "b"]
    assert list(result.thresholds) == [*GROUPS, "a", "b"]


def test_new_rules_are_merged_key_by_key_for_a_number_of_players():
    changes = {
        "new_actions": {"swap": SWAP},
        "two_players": {"new_actions": {"swap": {"gold": -2}}, "new_scoring": {"sets": SETS}},
    }
    two, three = table_for(2, **changes), table_for(3, **changes)
    assert two.new_actions["swap"] == {**three.new_actions["swap"], "gold": -2}
    assert (list(two.new_scoring), list(three.new_scoring)) == (["sets"], [])


# Generated rules

LIMITS = {"new_actions": 4, "new_events": 8, "new_scoring": 4}
WHO = {"everyone"} | {f"{end}_{name}" for end in ("most", "fewest") for name in MEASURES}
GIFTS = {"none", "any", "one", "two", "three"}
# Every value that these keys can have.
CHOICES = {
    "new_actions": {"right": GIFTS, "left": GIFTS, "supply": GIFTS, "takes": GIFTS - {"any"}},
    "new_events": {
        "decks": {"as_usual", "stay", "left"},
        "who": WHO,
        **{name: set(range(-6, 7)) for name in ("ones", "twos", "threes")},
    },
    "new_scoring": {
        "counts": set(MEASURES),
        "pays": {"highest", "each"},
        "who": WHO,
        "when": {"every_round", "game_end"},
    },
}


@pytest.fixture(scope="module")
def generated():
    return [generated_new_rules(random.Random(seed)) for seed in range(400)]


def versions(generated):
    return [rules_for(general, players) for general in generated for players in PLAYER_COUNTS]


def all_rules(generated, section):
    return [
        rule for rules in versions(generated) for rule in in_name_order(rules, section).values()
    ]


def test_the_plain_generator_leaves_the_new_settings_alone():
    for rules in versions(generated_rules(random.Random(seed)) for seed in range(50)):
        assert not rules.keys() & LIMITS.keys()
        assert (rules["play"]["last_round"], rules["play"]["scoring_order"]) == (0, "taxes_first")
        assert (rules["actions"]["one_cost"], rules["actions"]["two_cost"]) == (0, 0)
        assert {rules["actions"][action] for action in SWITCHES} == {"on"}


@pytest.mark.parametrize(
    ("section", "barred"),
    [("new_actions", ACTIONS), ("new_events", EVENTS), ("new_scoring", GROUPS)],
)
def test_generated_names_are_valid_and_few_enough(generated, section, barred):
    counts = set()
    for general in generated:
        names = {name for rules in versions([general]) for name in rules.get(section, {})}
        assert all(re.fullmatch("[a-z][a-z0-9_]{0,23}", name) for name in names)
        assert not names & set(barred)
        counts.add(len(names))
    assert counts == set(range(LIMITS[section] + 1))


def test_no_generated_rule_is_one_to_refuse(generated):
    for action in all_rules(generated, "new_actions"):
        assert "none" in (action["right"], action["left"], action["supply"])
        assert {action[key] for key in action if key != "title"} - {"none", 0}
    for event in all_rules(generated, "new_events"):
        amounts = [event[key] for key in ("ones", "twos", "threes", "gold", "points")]
        assert any(amounts) or event["decks"] != "as_usual"
    for group in all_rules(generated, "new_scoring"):
        assert group["at"] == sorted(set(group["at"]))
        assert len(group["at"]) == len(group["gold"]) == len(group["points"])
        assert any(group["gold"]) or any(group["points"])
        assert group["pays"] == "highest" or (len(group["at"]) == 1 and group["at"][0] >= 1)


@pytest.mark.parametrize("section", LIMITS)
def test_generated_rules_reach_every_key_and_value(generated, section):
    seen = defaultdict(set)
    for rule in all_rules(generated, section):
        for key, value in rule.items():
            seen[key].update(value if isinstance(value, list) else [value])
    assert {key: seen.pop(key) for key in CHOICES[section]} == CHOICES[section]
    assert seen.pop("title")
    ranges = {"gold": (-10_000, 10_000), "points": (-10_000, 10_000)}
    ranges |= {"new_events": {"cards": (0, 100)}, "new_scoring": {"at": (0, 10_000)}}.get(
        section, {}
    )
    assert {key: (min(values), max(values)) for key, values in seen.items()} == ranges


def test_generated_groups_have_one_to_eight_tiers(generated):
    assert {len(group["at"]) for group in all_rules(generated, "new_scoring")} == set(range(1, 9))


@pytest.mark.parametrize(
    ("section", "required"),
    [("new_actions", set()), ("new_events", {"cards"}), ("new_scoring", {"counts", "at"})],
)
def test_generated_rules_leave_keys_out_and_differ_by_number_of_players(
    generated, section, required
):
    written = [rule for rules in versions(generated) for rule in rules.get(section, {}).values()]
    assert set.intersection(*map(set, written)) == required
    for key in PLAYER_COUNTS.values():
        is_general_too = {
            name in general.get(section, {})
            for general in generated
            for name in general.get(key, {}).get(section, {})
        }
        assert is_general_too == {True, False}


def test_generated_rules_reach_every_new_setting(generated):
    actions = [rules["actions"] for rules in versions(generated)]
    plays = [rules["play"] for rules in versions(generated)]
    assert {sum(each[key] == "off" for key in SWITCHES) for each in actions} == set(range(6))
    for cost in ("one_cost", "two_cost"):
        assert {each[cost] for each in actions} >= {0, 1, 9}
    assert {each["scoring_order"] for each in plays} == {"taxes_first", "rewards_first"}
    assert {each["last_round"] for each in plays} >= {0, 1, 1000}
    gaps = {each["last_round"] - each["max_rounds"] for each in plays if each["last_round"]}
    assert gaps >= {-1, 0, 1}


def test_the_twin_follows_its_own_games_under_new_rules(generated):
    endings, happened = set(), set()
    for seed, general in enumerate(generated[:300]):
        rng, players, trace = random.Random(seed), 2 + seed % 3, []
        rules = rules_for(general, players)
        policies = rng.choices(["random", "greedy"], k=players)
        result = play(general, players, policies, rng, trace)
        assert follow(general, players, trace, policies) == result
        assert not [leak for moment in trace for leak in leaks(moment["state"], rules)]

        endings.add(result.ending)
        reached = {name: sum(tiers) for name, tiers in result.thresholds.items()}
        for section, tally in zip(LIMITS, (result.actions, result.events, reached), strict=True):
            for name, rule in in_name_order(rules, section).items():
                if tally[name]:
                    happened |= {(section, key, rule[key]) for key in CHOICES[section]}
    assert endings == {"target", "supply", "last_round", "unfinished"}
    # Every choice was not merely written down, but had its part in a game.
    assert happened == {
        (section, key, value)
        for section, keys in CHOICES.items()
        for key, values in keys.items()
        for value in values
    }
