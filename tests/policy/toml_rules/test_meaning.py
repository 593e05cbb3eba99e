"""Policies in TOML: every word means what the view says, and no file plays an illegal move."""

import json
import random
from functools import partial
from operator import attrgetter
from pathlib import Path

import pytest

from giramazzo.kernel.machine.cursors import one, read_only
from giramazzo.kernel.move_masks import MOVES
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy import Bid, Policy, above_tier, giving, lowest, to_next_tier
from giramazzo.policy.toml_rules.vocabulary import GIFTS, TURN_ACTIONS, WORDS
from giramazzo.policy.vectorised_loops import _loops
from giramazzo.policy.view import VIEW_MAKERS
from seating import generated, outcomes, overhear, table_of
from twin.table import EVENTS


@pytest.fixture
def written(tmp_path):
    def write(**keys):
        path = tmp_path / "mine.toml"
        path.write_text("\n".join(f"{k.rstrip('_')} = {json.dumps(v)}" for k, v in keys.items()))
        return str(path)

    return write


def same_games(policy, other, rules=None, players=4, games=60):
    first, second = (
        outcomes(table_of([each, "random"], rules, players), games) for each in (policy, other)
    )
    return first == second


def test_greedy_in_words_plays_the_same_games_as_greedy(written):
    greedy = written(
        turn=["take a 3", "take a 2", "sell a pair", "sell my hand", "take a 1"],
        free_card=["refuse a 1", "take it"],
        opening=["open on a 3", "open on a 2"],
        raise_=["raise by 1 if the bid is less than the card"],
    )
    assert all(same_games(greedy, "greedy", generated(n), 2 + n % 3) for n in range(30))


def test_what_a_file_leaves_out_is_decided_by_the_policy_that_it_is_like(written):
    stingy = Policy(like="miser", raise_by=partial(lambda view: 0))
    assert same_games(written(like="miser", raise_="drop out"), stingy)
    assert not same_games(written(raise_="drop out"), stingy)


def test_an_edited_file_plays_anew_and_compiles_nothing(written):
    before = outcomes(table_of(written(turn="take a 3 if I hold fewer than seven")), 50)
    compiled = len(_loops)
    assert outcomes(table_of(written(turn="take a 1 if I hold fewer than seven")), 50) != before
    assert len(_loops) == compiled


def test_every_kind_of_action_plays_as_its_python_twin(written):
    policy = written(
        turn=["take a 2 if I hold fewer than four", "sell a pair if I have at most 3 gold"],
        give=[
            "give my highest to the left if I take a 3",
            "keep my twos",
            "give a 3 to the supply if the lap is 1",
        ],
        free_card=["take a 1 if my cards < 9", "refuse it if I hold at least 5", "take a 3"],
        opening=["pass if my gold is 1", "bid my gold - 2 on a 2", "bid 4 on a 3"],
        raise_=["drop out if the card is a 1", "raise to 3", "raise by the card"],
    )

    def turn(view):
        legal = view.legal
        moves = (view.deck.twos < 4 and legal.take_two) or (view.gold <= 3 and legal.sell_pair)
        moves = moves or legal.take_three or legal.take_two or legal.sell_pair or legal.sell_hand
        moves = moves or legal.take_one or legal.pass_
        if moves == legal.take_three:
            moves = giving(moves, left=3) or giving(moves, left=2) or moves
        twos = {move: MOVES[move][1:].count(2) for move in MOVES if move & moves}
        moves = sum(move for move in twos if twos[move] == min(twos.values()))
        return lowest((view.lap == 1 and giving(moves, supply=3)) or moves)

    def free_card(view):
        if view.card == 1:
            return view.deck.size < 9
        return view.card == 3 and view.deck.threes < 5

    def opening(view):
        if view.gold > 2 and view.supply.twos:
            return Bid(2, view.gold - 2)
        return Bid(3, 4) if view.gold >= 4 and view.supply.threes else None

    def raise_by(view):
        amounts = [] if view.card == 1 else [3 - view.bid, view.card]
        return next((each for each in amounts if 0 < each <= view.gold - view.bid), 0)

    twin = {each.__name__: partial(each) for each in (turn, free_card, opening, raise_by)}
    assert same_games(policy, Policy(**twin))


def meanings():
    """Each phrase as a function of the view, worked out apart from the product's table."""
    piles = {
        "my {}": "deck",
        "{} in my hand": "hand",
        "{} in my draw pile": "draw_pile",
        "{} in my discards": "discards",
        "{} in the supply": "supply",
        "{} I passed on": "passed_on",
        "{} I gave left": "given_left",
        "{} I gave right": "given_right",
    }
    paths = {f"my {name}": name for name in ("gold", "points", "lead", "place")}
    paths |= {f"the {name}": name for name in ("round", "lap", "bank", "card", "bid", "bidders")}
    paths |= {"the target": "rules.target", "the players": "rules.players"}
    paths["the lowest bid"] = "lowest_bid"
    for cards in ("ones", "twos", "threes", "cards"):
        for phrase, pile in piles.items():
            paths[phrase.format(cards)] = f"{pile}.{cards.replace('cards', 'size')}"
    for side in ("left", "right"):
        for seen in ("gold", "points", "cards", "declared twos", "declared threes"):
            name = seen.replace(" ", "_").replace("cards", "deck_size")
            paths[f"the {side} player's {seen}"] = f"{side}.{name}"
        paths[f"the {side} player is still in"] = f"{side}.still_in"
        paths[f"the {side} player holds the bid"] = f"{side}.high_bidder"
    for kind in EVENTS:
        paths[f"the event is {kind}"] = f"event.{kind}"
        paths[f"{kind} events to come"] = f"events_to_come.{kind}"
    found = {phrase: attrgetter(path) for phrase, path in paths.items()}
    found["my sets"] = lambda view: min(view.deck[:3])
    found["my turns left"] = lambda view: view.rules.play.laps - view.lap + 1
    found["spare cards in my hand"] = lambda view: (
        view.hand.ones
        + sum(
            min(getattr(view.hand, cards), found[f"my spare {cards}"](view))
            for cards in ("twos", "threes")
        )
    )
    for cards in ("twos", "threes"):
        ladder_and_held = attrgetter(f"rules.scoring.{cards}", f"deck.{cards}")
        found[f"my missing {cards}"] = lambda view, of=ladder_and_held: to_next_tier(*of(view))
        found[f"my spare {cards}"] = lambda view, of=ladder_and_held: above_tier(*of(view))
    return found


def check(policy, decision, expected, rules=None):
    """Compares each compiled answer with `expected(view)`, and returns the distinct answers."""
    rules = {"play.max_rounds": 4, **(rules or {})}
    table, pairs, number = (
        table_of([policy, "random"], rules, 3, "fixed"),
        [],
        DECISIONS.index(decision),
    )

    def compare(kind, asked, answer):
        for lane, given in zip(asked, answer(), strict=True):
            if kind == decision:
                view = VIEW_MAKERS[number](one(table.batch, lane), read_only(table.batch), number)
                pairs.append((given, expected(view)))

    overhear(table, 0, compare)
    outcomes(table, 24)
    assert pairs
    assert [given for given, _ in pairs] == [wanted for _, wanted in pairs]
    return {given for given, _ in pairs}


RICH = {"setup.gold": 500, "tokens.gold": 1600, "play.laps": 2}


@pytest.mark.parametrize(("phrase", "meaning"), meanings().items(), ids=meanings())
def test_a_word_means_what_the_view_says(written, phrase, meaning):
    """The fact is read back from the size of a bid."""
    word = WORDS[phrase]
    if "raise" not in word.lists:
        policy = written(opening=f"bid {phrase} + 1 on a 3")
        check(policy, "opening", lambda view: 4 * (meaning(view) + 1) + 3, RICH)
        return

    shift = -450 if phrase == "my gold" else 20
    rules = f"raise by {phrase} {shift:+}"
    if word.is_statement:
        shift, rules = 1, [f"raise by 1 if not {phrase}", f"raise by 2 if {phrase}"]

    def expected(view):
        amount = meaning(view) + shift
        return amount if 0 < amount <= view.gold - view.bid else 0

    policy = written(raise_=rules)
    assert check(policy, "raise_by", expected, RICH) - {0}


def test_no_word_goes_untested_or_undocumented():
    others = {
        phrase for phrase in WORDS if phrase.startswith(("readings.", "actions.", "play.", "I "))
    }
    assert set(WORDS) - others == set(meanings())
    page = (Path(__file__).parents[3] / "docs" / "policies.md").read_text(encoding="utf-8")
    alike = ("ones", "threes", "cards", "right", "event")
    shown = [phrase for phrase in meanings() if not any(part in phrase for part in alike)]
    assert [phrase for phrase in (*shown, *TURN_ACTIONS) if f"`{phrase}`" not in page] == []


CONDITIONS = {
    "my gold > 3 or my twos > 2 and the card is 1": lambda v: (
        v.gold > 3 or (v.deck.twos > 2 and v.card == 1)
    ),
    "(my gold > 3 or my twos > 2) and the card = 1": lambda v: (
        (v.gold > 3 or v.deck.twos > 2) and v.card == 1
    ),
    "not my gold >= 3 and not (card != 2)": lambda v: v.gold < 3 and v.card == 2,
    "my gold - (my twos - the card) <= -1 + 3": lambda v: v.gold - v.deck.twos + v.card <= 2,
    "My 2s are not fewer than THREE": lambda v: v.deck.twos >= 3,
    "I hold exactly 2": lambda v: v.deck[v.card - 1] == 2,
    "I hold more than my gold minus 1 twos": lambda v: v.deck.twos >= v.gold,
    "my_gold is at least actions.three_cost": lambda v: v.gold >= 4,
    "my twos < scoring.twos.at.tier1 + events.blank": lambda v: v.deck.twos < 3,
    "my gold < 3 or my twos >= scoring.twos.at.tier8": lambda v: v.gold < 3,
    "my gold < 3 and bank + bank + bank > 1000000": lambda v: v.gold < 3,
    "my gold < 3 and readings.gold_bank is unlimited": lambda v: v.gold < 3,
    "my gold < 3 or readings.gold_bank is limited": lambda v: v.gold < 3,
    "my gold < 3 and readings.gifts is discards": lambda v: v.gold < 3,
    "1>2 or 1<2 and (" * 8 + "1>2 or 1<2 and my gold < 3" + ")" * 8: lambda v: v.gold < 3,
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_holds_when_it_should(written, condition):
    rules = {
        "actions.three_cost": 4,
        "scoring.twos.at.tier1": 2,
        "events.blank": 1,
        "readings.gold_bank": "unlimited",
        "play.max_rounds": 8,
    }
    policy = written(free_card=f"take it if {condition}")
    assert check(policy, "free_card", CONDITIONS[condition], rules) == {0, 1}


def test_no_file_makes_an_illegal_move(written):
    rng = random.Random(0)

    def rules(list_name, actions):
        numbers = [p for p, w in WORDS.items() if list_name in w.lists and not w.is_statement]

        def amount():
            return rng.choice([str(rng.randint(0, 4)), " - ".join(rng.sample(numbers, 2))])

        return [
            f"{rng.choice(actions).format(amount())} if {amount()} < {amount()} + {number}"
            for number in range(5)
        ]

    for number in range(120):
        policy = written(
            turn=rules("turn", list(TURN_ACTIONS)),
            give=rules("give", list(GIFTS)),
            free_card=rules("free_card", ["take it", "refuse a 2"]),
            opening=rules("opening", ["pass", "open on a 1", "bid {} on a 2", "bid {} on a 3"]),
            raise_=rules("raise", ["raise by {}", "raise to {}", "drop out"]),
        )
        table = table_of(policy, generated(number), 2 + number % 3)
        assert not table.warnings
        assert sum(outcomes(table, 32)["one"]) == 32
