"""A seat's view, copied out of the kernel as plain data. In Python, reading a view is slow."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from giramazzo.kernel.events import still_to_come
from giramazzo.kernel.machine.compiling import BARE, compiled, inline, source_digest
from giramazzo.kernel.machine.cursors import laid_over, one
from giramazzo.kernel.machine.lanes import word
from giramazzo.kernel.machine.layout import Memory
from giramazzo.kernel.rulebook import MOST_EVENTS
from giramazzo.kernel.state import BATCH, OPENING
from giramazzo.kernel.turn_order import left_of, right_of
from giramazzo.policy.view import (
    Cards,
    Opponent,
    Position,
    View,
    position_of,
    view_at_auction,
    view_at_table,
    view_of,
)


class ViewSnapshot(NamedTuple):
    """Named as in `View`. Its luck is left out, since that would give away the game's."""

    seat: int
    left_seat: int
    right_seat: int
    bank: int | None  # None where it is unlimited
    card: int
    bid: int
    round: int
    lap: int
    place: int
    passed_left: int
    hand: Cards
    deck: Cards
    draw_pile: Cards
    discards: Cards
    passed_on: Cards
    given_left: Cards
    given_right: Cards
    supply: Cards
    # For every kind in the rule set's catalogue.
    event: tuple[int, ...]
    events_to_come: tuple[int, ...]
    players: tuple[Opponent, ...]  # from this seat on, in the order of play

    def held(self, measure: str) -> int:
        """What a scoring group that counts this would find for the seat."""
        own, deck = self.players[0], self.deck
        others = {"cards": deck.size, "sets": min(deck[:3]), "gold": own.gold, "points": own.points}
        return int((deck._asdict() | others)[measure])


_PILES, _EVENTS, _PLAYERS = slice(1, 9), slice(9, 11), slice(11, None)
# Compiled code checks no bounds, so a line must have room for every kind of event.
_LINES, _LONGEST = 15, MOST_EVENTS


@inline
def _put(lines: Memory, line: int, values: Any) -> None:
    for place in range(len(values)):
        lines[line, place] = values[place]


@inline
def _copy(asked: View, seat: int, lines: Memory) -> None:
    at, none = position_of(asked), word(0)
    rules, gold = at.game.rules, at.game.seats[seat].gold
    view = view_of(
        Position(
            at.game,
            at.question,
            at.parameters,
            at.decision,
            seat,
            gold,
            at.supply,
            none,
            at.card,
            at.bid,
            at.still_in,
            at.high_bidder,
        )
    )
    bank = word(-1 if rules.readings.gold_bank_unlimited else view.bank)
    sides = left_of(rules, seat), right_of(rules, seat)
    _put(lines, 0, (*sides, bank, view.card, view.bid, view.round, view.lap, view.place))
    lines[0, 8], lines[0, 9] = view.passed_left, rules.event_kind_count
    piles = view.hand, view.deck, view.draw_pile, view.discards
    remembered = view.passed_on, view.given_left, view.given_right
    for line, pile in enumerate((*piles, *remembered, view.supply)):
        _put(lines, 1 + line, pile)
    for kind in range(rules.event_kind_count):
        lines[9, kind], lines[10, kind] = at.game.event == kind, still_to_come(at.game, kind)
    for turns in range(rules.players):
        other = view.after(turns)
        _put(lines, 11 + turns, other[:5])
        lines[11 + turns, 5], lines[11 + turns, 6] = other.still_in, other.high_bidder


def copy_view(memory: Memory, seat: int, decision: int, lines: Memory) -> int:
    """Fills the lines in the order of `ViewSnapshot`, and returns the number of players."""
    game = one(laid_over(BATCH, memory), 0)
    if decision >= OPENING:
        _copy(view_at_auction(game, game, decision), seat, lines)
    else:
        _copy(view_at_table(game, game, decision), seat, lines)
    return int(game.rules.players)


@cache
def _copier() -> Callable[..., int]:
    version = "".join(map(source_digest, ("kernel", "policy", "runner")))
    signature = "int64(int32[::1], int32, int32, int32[:, ::1])"
    return compiled(copy_view, signature, version=version, **BARE)


def snapshot_of(memory: Memory, seat: int, decision: int) -> ViewSnapshot:
    """What `seat` sees of a batch's one game, while somebody is asked for `decision`."""
    written = np.zeros((_LINES, _LONGEST), np.int32)
    players = _copier()(memory, seat, decision, written)
    lines = written.tolist()
    left, right, bank, *numbers, kinds = lines[0][:10]
    return ViewSnapshot._make(
        [
            *(seat, left, right, None if bank < 0 else bank, *numbers),
            *(Cards._make(line[:4]) for line in lines[_PILES]),
            *(tuple(line[:kinds]) for line in lines[_EVENTS]),
            tuple(Opponent._make(line[:7]) for line in lines[_PLAYERS][:players]),
        ]
    )
