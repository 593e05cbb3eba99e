"""In `play`, a move can be typed as it is shown."""

import io
import json
import re

import pytest

import giramazzo as gm
from giramazzo.api.typed_moves import NO_BID, moves_named
from giramazzo.policy.line_up import line_up
from giramazzo.presentation import play as shown
from giramazzo.runner.interactive.decisions import BIDDING, Answer
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.scenario import Scenario
from giramazzo.translation import speaking
from twin.table import EVENTS

RICH = gm.Rules().replace({"setup.gold": 9})


@pytest.fixture
def game():
    game = SteppedGame(Scenario(RICH, line_up("random", 3)))
    game.start(0, 1, ())
    yield game
    game.close()


def named(game, typed, chosen=None):
    return moves_named(typed, game.seen_by(0)._replace(card=2), game.scenario.settings, chosen)


@pytest.mark.parametrize(
    ("ways", "move"),
    [
        ("Vendi la mano|sell the hand|SELL HAND!|sell hand for 5", Answer("sell_hand")),
        ("prendi 1|Prendi un 1.|take a 1|take one|prendi un uno", Answer("take_one")),
        ("passa|pass", Answer("pass")),
        ("take 2 give 3|prendi 2, dai un 3 al giocatore 3|take 2 3", Answer("take_two", right=3)),
        ("take 3: give 1 and 2|prendi 3 dai 1 e 2", Answer("take_three", right=1, left=2)),
        ("sell 3 to seat 2 and 1 to the supply", Answer("sell_pair", left=3, supply=1)),
        ("take the card|prendi la carta", Answer("take_card")),
        ("turn it down|refuse|rifiutala|rifiuta", Answer("refuse_card")),
        ("open 3|open on a 3|apri l'asta per un 3|apri 3", Answer("open", card=3, bid=NO_BID)),
        ("open 3, bid 2|bid 2 on a 3|apri per un 3 con 2 oro", Answer("open", card=3, bid=2)),
        ("raise|rilancia", Answer("raise", bid=NO_BID)),
        ("raise to 5|raise 5|bid 5 gold|rilancia a 5|offro 5", Answer("raise", bid=5)),
        ("drop out|drop|ritirati", Answer("drop_out")),
        ("do not open|non aprire", Answer("do_not_open")),
    ],
)
def test_words_name_one_move_in_either_language(game, ways, move):
    for typed in ways.split("|"):
        assert named(game, typed) == {move}, typed


@pytest.mark.parametrize(
    "typed",
    ["", "the", "1", "take 4", "raise by 2", "rilancia di 2", "raise -2", "raise 2.5", "open 7"],
)
def test_nothing_is_guessed(game, typed):
    assert named(game, typed) == set()


def test_a_seat_s_number_is_never_taken_for_a_card(game):
    assert named(game, "take 2 give 3") == {Answer("take_two", right=3)}
    assert named(game, "take 3 give 1 to seat 2") == set()


def test_a_bid_that_is_asked_for_may_have_words(game):
    for typed in ("4 gold", "4 oro", "bid 4", "open for a 3 with a bid of 4"):
        assert named(game, typed, Answer("open", card=3)) == {Answer("open", card=3, bid=4)}


@pytest.mark.parametrize("lang", ["en", "it"])
def test_every_line_and_hint_of_a_game_names_its_own_move(game, lang):
    kinds, settings = set(), game.scenario.settings
    while (decision := game.decision) and len(kinds) < 4:
        seen, answer = game.seen_by(decision.seat), game.policy_answer()
        kinds.add(decision.kind)
        with speaking(lang):
            name = shown.answer_name(answer, seen, settings)
            hint = shown.hint(answer, decision, seen, settings).text.partition(". ")[2]
        plain = answer._replace(bid=0)
        assert moves_named(name, seen, settings) == {
            plain._replace(bid=NO_BID) if plain in BIDDING else plain
        }
        if answer.bid:
            assert moves_named(hint, seen, settings) == {answer}
        game.take(answer)
    assert len(kinds) == 4


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def play(*lines, lang="en"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        gm.play(RICH, players=3, policies="greedy", save=file, lang=lang)
        own = [each for each in json.loads(file.read_text())["decisions"] if each["seat"] == 1]
        return [each["action"] for each in own], capsys.readouterr().out

    return play


@pytest.mark.parametrize("lang", ["en", "it"])
def test_typed_moves_are_made_and_can_be_undone(play, lang):
    assert play("prendi 1", lang=lang)[0] == play("take a 1", lang=lang)[0] == ["take_one"]
    assert play("take 2", "u" if lang == "en" else "a", "1", lang=lang)[0] == ["take_one"]


def test_a_whole_line_is_taken_only_with_its_own_number(play):
    line = re.search(r"2\. Take a 2.*", play()[1])[0]
    assert play(line)[0] == ["take_two"]
    assert play("1" + line[1:])[0] == []


def test_words_that_fit_several_choices_or_none_are_asked_again(play):
    made, said = play("take")
    assert made == []
    assert re.search(r"fits several choices.*\s+1\. Take a 1\s+2\. Take a 2", said)
    made, said = play("pass", "drop out")
    assert (made, said.count("That move is not legal now")) == ([], 2)


def test_a_bid_is_typed_with_its_move_or_after_it(tmp_path, monkeypatch, capsys):
    file = tmp_path / "game.json"
    lines = iter(["raise to 900", "raise", "1000 gold", "4 gold", "quit"])
    asked = []

    def typing(prompt):
        asked.append(capsys.readouterr().out)
        if any("Drop out" in each for each in asked):
            return next(lines)
        return "1"

    monkeypatch.setattr("builtins.input", typing)
    rules = RICH.replace({f"events.{kind}": 0 for kind in EVENTS if kind != "auction"})
    gm.play(rules, players=3, policies="greedy", save=file)
    assert "".join(asked).count("That bid is not legal now") == 2
    made = json.loads(file.read_text())["decisions"]
    assert {"seat": 1, "action": "raise", "bid": 4} in made
