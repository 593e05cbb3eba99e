"""Error messages for a policy's fault: what it did, and the position that it was in."""

import traceback
from pathlib import Path
from typing import Any

from giramazzo.kernel.moves import MOVES, Move
from giramazzo.kernel.state import FREE_CARD, OPENING, RAISE_BY, TURN
from giramazzo.policy.view import Cards, View
from giramazzo.settings.error_wording import did_you_mean

_ENGINE = Path(__file__).parents[1]


def _move(move: Move) -> str:
    cards = [
        f"{place}={getattr(move, place)}" for place in Move._fields[1:] if getattr(move, place)
    ]
    return move.action + (f"({', '.join(cards)})" if cards else "")


def _cards(cards: Cards) -> str:
    return f"{cards.ones} 1s, {cards.twos} 2s and {cards.threes} 3s"


def _describe_move(answer: Any) -> str:
    is_set = isinstance(answer, int) and answer > 0 and (answer & sum(MOVES)) == answer
    if is_set and answer in MOVES:
        return f"made an illegal move: {_move(MOVES[answer])}."
    if is_set:
        return "returned several moves at once. Choose one with lowest, highest or any_of."
    if answer is None or (isinstance(answer, int) and answer == 0):
        return "returned no move: none of the kind that it chose is legal, or a return is missing."
    return f"returned {answer!r}, which is not a move. Return one such as lowest(view.legal.all)."


def describe_answer(decision: int, answer: Any, view: View) -> str:
    if decision == TURN:
        return _describe_move(answer)
    allowed = {
        FREE_CARD: "a free card is answered with True or False",
        OPENING: f"an opening is a Bid of {view.lowest_bid} to {view.gold} gold, in whole numbers, "
        f"on a card that the supply has{'' if view.must_open else ', or None to pass'}",
        RAISE_BY: f"a raise is a whole number from 0, to drop out, to {view.gold - view.bid}",
    }
    return f"gave an illegal answer, {answer!r}: {allowed[decision]}."


def describe_error(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_ENGINE)]
    place = f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
    hint = ""
    if isinstance(error, AttributeError) and error.name:
        known = [name for name in dir(error.obj) if not name.startswith("_")]
        hint = did_you_mean(error.name, known)
    return f"raised {type(error).__name__}{place}: {error}.{hint}"


def describe_position(decision: int, seat: int, view: View) -> str:
    legal = ", ".join(_move(move) for bit, move in MOVES.items() if bit & view.legal.all)
    hand = " ".join("1" * view.hand.ones + "2" * view.hand.twos + "3" * view.hand.threes)
    asked = {
        TURN: f"The legal moves were {legal}.",
        FREE_CARD: f"It was offered a free {view.card}.",
        OPENING: "It was offered the opening of an auction.",
        RAISE_BY: f"The high bid was {view.bid} for a {view.card}.",
    }
    return (
        f"round {view.round}, lap {view.lap}, seat {seat + 1}.\n"
        f"It had {view.gold} gold, {view.points} points, the hand {hand or '(not yet drawn)'} and "
        f"a deck of {_cards(view.deck)}. The supply had {_cards(view.supply)}.\n{asked[decision]}"
    )
