"""Error messages for a policy's fault: what it did, and the position that it was in."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from giramazzo.kernel.move_masks import MOVES, Move
from giramazzo.kernel.state import FREE_CARD, OPENING, RAISE_BY, TURN
from giramazzo.policy.new_rules import moves_on_offer
from giramazzo.policy.view import Cards, View
from giramazzo.settings.error_wording import did_you_mean
from giramazzo.translation import _

_ENGINE = Path(__file__).parents[1]


def line_of_file(path: Path | str, line: int | None) -> str:
    return _("{path}, line {line}").format(path=path, line=line)


def _move(move: Move) -> str:
    cards = [
        f"{place}={getattr(move, place)}" for place in Move._fields[1:] if getattr(move, place)
    ]
    return move.action + (f"({', '.join(cards)})" if cards else "")


def _cards(cards: Cards) -> str:
    return _("{ones} 1s, {twos} 2s and {threes} 3s").format(
        ones=cards.ones, twos=cards.twos, threes=cards.threes
    )


def _describe_move(answer: Any, moves: Mapping[int, Move]) -> str:
    is_set = isinstance(answer, int) and answer > 0 and (answer & sum(MOVES)) == answer
    if isinstance(answer, int) and answer in moves:
        return _("made an illegal move: {move}.").format(move=_move(moves[answer]))
    if is_set:
        return _("returned several moves at once. Choose one with lowest, highest or any_of.")
    if answer is None or (isinstance(answer, int) and answer == 0):
        return _(
            "returned no move: none of the kind that it chose is legal, or a return is missing."
        )
    return _(
        "returned {answer}, which is not a move. Return one such as lowest(view.legal.all)."
    ).format(answer=repr(answer))


def describe_answer(decision: int, answer: Any, view: View, moves: Mapping[int, Move]) -> str:
    if decision == TURN:
        return _describe_move(answer, moves)
    opening = _(
        "an opening is a Bid of {least} to {most} gold, in whole numbers, "
        "on a card that the supply has"
    ).format(least=view.lowest_bid, most=view.gold)
    allowed = {
        FREE_CARD: _("a free card is answered with True or False"),
        OPENING: opening if view.must_open else _("{bid}, or None to pass").format(bid=opening),
        RAISE_BY: _("a raise is a whole number from 0, to drop out, to {most}").format(
            most=view.gold - view.bid
        ),
    }
    return _("gave an illegal answer, {answer}: {allowed}.").format(
        answer=repr(answer), allowed=allowed[decision]
    )


def describe_error(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_ENGINE)]
    hint = ""
    if isinstance(error, AttributeError) and error.name:
        known = [name for name in dir(error.obj) if not name.startswith("_")]
        hint = did_you_mean(error.name, known)
    kind = type(error).__name__
    if not own:
        return _("raised {kind}: {error}.").format(kind=kind, error=error) + hint
    place = line_of_file(own[-1].filename, own[-1].lineno)
    return (
        _("raised {kind} at {place}: {error}.").format(kind=kind, place=place, error=error) + hint
    )


def describe_position(decision: int, seat: int, view: View, moves: Mapping[int, Move]) -> str:
    legal = ", ".join(_move(moves[move]) for move in moves_on_offer(view))
    hand = " ".join("1" * view.hand.ones + "2" * view.hand.twos + "3" * view.hand.threes)
    asked = {
        TURN: _("The legal moves were {legal}.").format(legal=legal),
        FREE_CARD: _("It was offered a free {card}.").format(card=view.card),
        OPENING: _("It was offered the opening of an auction."),
        RAISE_BY: _("The high bid was {bid} for a {card}.").format(bid=view.bid, card=view.card),
    }
    place = _("round {round}, lap {lap}, seat {seat}.").format(
        round=view.round, lap=view.lap, seat=seat + 1
    )
    held = _(
        "It had {gold} gold, {points} points, the hand {hand} and a deck of {deck}. "
        "The supply had {supply}."
    ).format(
        gold=view.gold,
        points=view.points,
        hand=hand or _("(not yet drawn)"),
        deck=_cards(view.deck),
        supply=_cards(view.supply),
    )
    return f"{place}\n{held}\n{asked[decision]}"
