"""Blunders and strokes of luck whose worth follows from the rules, whoever plays on."""

import itertools

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.kernel.result_rows import WHOLE_WIN
from giramazzo.runner.interactive.decisions import DROP_OUT, REFUSE_CARD, Answer
from giramazzo.runner.interactive.forks import Endings
from giramazzo.studies.review.playouts import SHORTLIST
from saved_games import saved_game

KINDS = ("free_one", "free_two", "free_three", "gain_gold", "pay_gold", "no_pass", "auction")
NO_EVENTS = {f"events.{kind}": 0 for kind in KINDS}
TAKE_ONE = Answer("take_one")
JACKPOT = NO_EVENTS | {
    "setup.extra_points": [200, 0, 0, 0],
    "target.two_players": 1000,
    "new_events.jackpot": {"cards": 1, "who": "fewest_points", "points": 500},
}


@pytest.fixture
def review(tmp_path):
    def review(rules, **made):
        game = saved_game(tmp_path / "game.json", rules, **made)
        found = gm.replay(saved=tmp_path / "game.json", out=tmp_path / "out", retrain=False)
        return found.to_dict() | {"html": found.page.read_text(encoding="utf-8"), "played": game}

    return review


def test_one_blunder_among_many_moves_is_picked_with_the_better_move(review):
    """The last 2 wins the game. Seat 1 leaves it to seat 2, once."""
    planted = []

    def plant(game):
        seen = game.seen_by(game.decision.seat)
        if (seen.seat, seen.supply.twos, game.decision.kind) == (0, 1, "turn"):
            planted.append((seen.round, seen.lap))
            return TAKE_ONE
        twos = [each for each in game.decision.choices if each.action == "take_two"]
        return twos[0] if twos else None

    found = review(NO_EVENTS | {"play.last_card_points": 500, "cards.twos": 21}, plant=plant)
    assert (planted, found["winners"]) == ([(4, 2)], [2])
    worst, turn = found["mistakes"][0], found["turning_points"][0]
    assert (worst["seat"], worst["round"], worst["lap"]) == (1, 4, 2)
    assert (worst["played"]["action"], worst["better"]["action"]) == ("take_one", "take_two")
    assert worst["better"]["chance"] > 0.7
    assert worst["cost"]["low"] > 0.3
    assert "Your worst move came in round 4, lap 2. You chose “Take a 1”" in found["summary"][2]
    assert "Round 4, lap 2: your move" in found["html"]
    assert (turn["kind"], turn["round"]) == ("choice", 4)


@pytest.mark.parametrize(
    ("event", "blunder", "better"),
    [("free_three", REFUSE_CARD, "take_card"), ("auction", DROP_OUT, "raise")],
)
def test_free_cards_and_bids_are_judged_too(review, event, blunder, better):
    rules = NO_EVENTS | {f"events.{event}": 1, "play.last_card_points": 500, "cards.threes": 1}
    rules |= {f"actions.{each}": "off" for each in ("take_three", "sell_pair", "sell_hand")}
    rules |= {"setup.gold": 1, "setup.extra_gold": [5, 0, 0, 0]}

    def plant(game):
        return blunder if game.decision.seat == 0 and game.decision.allows(blunder) else None

    worst = review(rules, plant=plant)["mistakes"][0]
    assert (worst["seat"], worst["round"], worst["played"]["action"]) == (1, 2, blunder.action)
    assert (worst["better"]["action"], worst["better"]["chance"]) == (better, 1)


def test_a_stroke_of_luck_is_told_as_luck_at_its_true_odds(review, tmp_path):
    """Seat 2 wins if the jackpot is among the two events that are turned, of ten."""
    rules = JACKPOT | {"events.blank": 9, "play.last_round": 3}
    games = (saved_game(tmp_path / "tried.json", rules, seed=seed) for seed in itertools.count())
    seed = next(g.seed for g in games if g.moments()[-1]["state"]["event"] == "jackpot")
    found = review(rules, seed=seed)
    assert found["chances"][0]["by_seat"] == pytest.approx([0.8, 0.2], abs=0.04)
    assert found["chances"][-1]["by_seat"] == [0, 1]
    turn = found["turning_points"][0]
    assert (turn["kind"], turn["round"], turn["after"]) == ("luck", 3, [0, 1])
    assert turn["before"][1] == pytest.approx(1 / 9, abs=0.02)
    assert "The event card was “jackpot”" in turn["text"]
    assert "The winner was not settled until the last round." in found["summary"][0]
    # No move matters here, so whatever seemed worst was noise.
    assert found["mistakes"] == []
    assert {each["kind"] for each in found["turning_points"]} == {"luck"}


def test_an_unfinished_game_names_the_event_that_turned_it(review):
    """Between two of the reader's decisions, only the event is known for certain."""
    rules = JACKPOT | {"events.blank": 1, "play.last_round": 2}
    made = {"seat": 1, "most": 8, "plant": lambda game: TAKE_ONE}
    turn = review(rules, **made)["turning_points"][0]
    assert (turn["kind"], turn["round"]) == ("mixed", 2)
    assert turn["text"].startswith("The event card was")


def test_the_luckiest_of_many_equal_moves_is_no_better_one(review, monkeypatch):
    """Here a coin decides each playout, and gives the same again only for the same deal."""

    def tossed(table, fork, replies, seed, deals, *, face_up):
        coins = [np.random.default_rng([*fork.clock.values(), x + 1, deals.start]) for x in replies]
        first = np.array([coin.integers(2, size=len(deals)) for coin in coins]).T
        wins = WHOLE_WIN * np.stack([first, 1 - first], axis=2)
        return Endings(wins, wins, wins)

    monkeypatch.setattr("giramazzo.studies.review.playouts.play_on", tossed)
    assert review({})["mistakes"] == []
    monkeypatch.setattr("giramazzo.studies.review.mistakes.VERDICT", SHORTLIST)
    monkeypatch.setattr("giramazzo.studies.review.mistakes._VERDICT_DEALS", 816)
    monkeypatch.setattr("giramazzo.studies.review.playouts._CLEAR", 0)
    assert review({})["mistakes"] != []


@pytest.mark.parametrize(("head_start", "is_tied"), [("gold", True), ("points", False)])
def test_a_win_on_equal_points_is_explained(review, head_start, is_tied):
    rules = {"play.last_round": 1, f"setup.extra_{head_start}": [0, 2, 0, 0]}
    found = review(rules, plant=lambda game: TAKE_ONE)
    assert found["winners"] == [2]
    assert ("tie-break" in found["summary"][0]) == is_tied


HIDDEN = {"setup.ones": 2, "setup.twos": 4, "play.laps": 1, "setup.extra_points": [1, 0, 1, 0]}


def with_a_hidden_gift(review, card, rules):
    """Seat 2 gives seat 1 a card that seat 3 does not see. Five 2s score."""
    script = [TAKE_ONE, Answer("take_two", right=card), TAKE_ONE]
    made = {"players": 3, "seat": 2, "seed": 1, "most": 3}
    return review(HIDDEN | rules, plant=lambda game: script[len(game.made)], **made)


def test_a_move_is_judged_on_what_its_player_could_see(review):
    one, two = (with_a_hidden_gift(review, card, {"play.last_round": 1}) for card in (1, 2))
    assert one["winners"] != two["winners"]
    assert one["mistakes"][0]["seat"] == 3
    assert one["mistakes"][0] == two["mistakes"][0]
    # With the cards face up, the better move wins in one game and not in the other.
    assert 0.1 < one["mistakes"][0]["better"]["chance"] < 0.95


def test_an_unfinished_game_gives_away_no_hidden_card(review):
    one, two = (with_a_hidden_gift(review, card, {"play.laps": 3}) for card in (1, 2))
    assert one["played"].moments() != two["played"].moments()
    assert one | {"played": None} == two | {"played": None}
    assert (one["ending"], one["winners"]) == (None, [])


def test_nor_the_luck_to_come(review):
    """The first hands of the rulebook are alike under any seed."""
    one, two = (review({}, seed=seed, most=2, plant=lambda game: TAKE_ONE) for seed in (1, 2))
    assert len(one["chances"]) == 3
    assert (one["chances"], one["mistakes"]) == (two["chances"], two["mistakes"])
