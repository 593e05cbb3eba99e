"""Policies in TOML under a designer's own rules."""

import json
import random
from functools import partial

import pytest

import giramazzo as gm
from games import scenario_of, trace_of
from giramazzo.policy import Policy, event_is, giving, lowest, new_move, to_come
from giramazzo.policy.function_snapshots import version_of
from giramazzo.policy.lookup import find_policy
from giramazzo.policy.toml_rules.action_grammar import parse_rule
from giramazzo.policy.toml_rules.rule_tables import names_in
from giramazzo.policy.toml_rules.vocabulary import GIFTS, TURN_ACTIONS
from seating import EXAMPLES, outcomes, table_of
from twin.generated_new_rules import NAMES, generated_new_rules

RULES = {
    "play.max_rounds": 6,
    "actions.one_cost": 1,
    "actions.sell_hand": "off",
    "new_actions.swap": {"supply": "one", "takes": "two", "gold": -1},
    "new_actions.gift": {"right": "any", "supply": "any", "takes": "three", "gold": 1},
    "new_events.auction_two": {"cards": 12, "gold": 2, "twos": 1},
    "new_events.rain": {"cards": 9, "decks": "left"},
}


@pytest.fixture
def written(tmp_path):
    def write(file="mine.toml", **keys):
        text = "\n".join(f"{key} = {json.dumps(value)}" for key, value in keys.items())
        (tmp_path / file).write_text(text)
        return str(tmp_path / file)

    return write


def games(policy, rules=RULES):
    return outcomes(table_of([policy, "random"], rules, 3), 30)


def test_the_words_for_new_rules_play_as_their_python_twin(written):
    policy = written(
        turn=[
            "use swap if the event is auction_two and my gold > 2 - new_actions.swap.gold",
            "Use the GIFT if rain events to come > 7 + actions.one_cost or my sets is 1",
            "take a 2 if actions.sell_hand is off and my gold > new_events.auction_two.twos",
            "take a 1 if play.scoring_order is rewards_first or actions.take_one is off",
            "take a 3",
            "use gift",
        ],
        give=["give my highest to the supply if I use gift", "keep my ones if not I take a 2"],
    )

    def turn(view):
        legal = view.legal
        gifts = [
            new_move(view, "gift", right, 0, supply) for supply in (3, 2, 1) for right in (2, 3, 1)
        ]
        gift = next(filter(None, gifts), 0)
        move = event_is(view, "auction_two") and view.gold > 3 and new_move(view, "swap")
        move = move or ((to_come(view, "rain") > 8 or min(view.deck[:3]) == 1) and gift)
        move = move or (view.gold > 1 and lowest(legal.take_two))
        if not move and legal.take_three:
            gives = [(right, left) for right in (1, 2, 3) for left in (1, 2, 3)]
            gives.sort(key=lambda cards: cards.count(1))
            return next(filter(None, (giving(legal.take_three, *cards) for cards in gives)))
        return move or gift or lowest(legal.take_two or legal.take_one or legal.all)

    rules = RULES | {"actions.sell_pair": "off"}
    played = games(policy, rules)
    assert played == games(Policy(turn=partial(turn)), rules)
    assert sum(played["tally.actions.6"]) and sum(played["tally.actions.7"])


def test_an_older_policy_makes_a_new_move_only_when_it_must_and_with_its_lowest_cards(written):
    policy = written(turn="take a 3", give="give my highest to the right")
    off = {f"actions.{each}": "off" for each in ("take_one", "take_two", "sell_pair")}
    _, trace = trace_of(scenario_of(RULES | off | {"actions.three_cost": 4}, 3, policy))
    turns = [moment for moment in trace if moment["kind"] == "turn"]
    forced = [each for each in turns if all(x.action != "take_three" for x in each["legal"])]
    assert all(each["move"].action == "take_three" for each in turns if each not in forced)
    assert all(each["move"] == min(each["legal"]) for each in forced)
    assert any(len(each["legal"]) > 2 for each in forced)


def test_rules_that_are_absent_never_apply_and_each_is_warned_of_once(written, capsys):
    policy = written(
        turn=[
            "use swap",
            "take a 1 if the event is auctoin or auctoin events to come > 0",
            "take a 1 if new_actions.swap.gold is not 0",
            "sell a pair",
        ],
        give="give my highest to the left if I use swap",
    )
    options = {"players": 3, "games": 3000, "threads": 2}
    run = gm.run(policies=policy, **options).to_dict()
    warnings = [line for line in capsys.readouterr().err.splitlines() if "Warning" in line]
    assert len(warnings) == 2
    assert "mine.toml, line 1: Some or all of the games have no new_actions.swap." in warnings[0]
    assert "new_events.auctoin. Did you mean auction?" in warnings[1]
    plain = gm.run(policies=written("plain.toml", turn="sell a pair"), **options).to_dict()
    assert run["actions"] == plain["actions"]
    games(written(turn="use swap if the event is rain"))
    assert "Warning" not in capsys.readouterr().err


@pytest.mark.parametrize(
    "name", [*NAMES, "the", "the_end", "not", "not_me", "if", "one", "my_gold"]
)
def test_any_name_can_be_written(name):
    turn = parse_rule(
        "turn", f"use {name} if {name} events to come > 0 and not the event is {name}"
    )
    assert list(names_in(turn)) == [("new_actions", name), *[("new_events", name)] * 2]
    give = parse_rule("give", f"keep my twos if (I use {name}) or I use {name}")
    assert list(names_in(give)) == [("new_actions", name)] * 2


@pytest.mark.parametrize("spelt", ["no pass", "free 1", "Free_One", "the auction"])
def test_the_rulebook_s_events_keep_their_spellings(spelt):
    rule = parse_rule("turn", f"take a 1 if the event is {spelt} or {spelt} events to come > 1")
    assert list(names_in(rule)) == []


def test_digests_are_those_that_stored_runs_hold(written):
    def digest(path):
        return version_of(find_policy(str(path))[1].prepare)

    older = written(
        turn=[
            "take a 3 if the event is no_pass or auction events to come > play.laps",
            "sell a pair",
        ],
        give=["keep my twos if I sell a pair", "give my highest to the left"],
        **{"raise": "raise by 1 if readings.gifts is discards and my missing twos is 1"},
    )
    assert (digest(older), digest(EXAMPLES / "twos_first.toml")) == ("2f3b48e91c", "7750d9def2")
    swap = digest(written(turn="use swap"))
    assert swap == digest(written("moved.toml", name="moved", turn="use swap"))
    assert swap != digest(written(turn="use gift"))


def test_no_file_makes_an_illegal_move_under_generated_rules(written):
    for number in range(60):
        rng = random.Random(number)
        rules = generated_new_rules(rng)
        actions = [*TURN_ACTIONS, *(f"use {name}" for name in [*rules.get("new_actions", ()), "x"])]
        policy = written(turn=rng.sample(actions, 5), give=rng.sample(list(GIFTS), 4))
        assert sum(outcomes(table_of(policy, rules, 2 + number % 3), 32)["one"]) == 32
