"""The trace of one game: each moment, with the whole state after it, as plain data.

Seats count from 0, rounds and laps from 1, and a pile is (1s, 2s, 3s).
"""

from typing import Any

from giramazzo.kernel.auction import PER_GOLD
from giramazzo.kernel.events import free_value, still_to_come
from giramazzo.kernel.machine.cursors import one
from giramazzo.kernel.new_moves import listed_moves, moves_by_word
from giramazzo.kernel.piles import count
from giramazzo.kernel.rulebook import NO_EVENT
from giramazzo.kernel.state import GOES_ON, UNFINISHED, Batch, Row, ScoringLine, Seat
from giramazzo.kernel.turn_order import seat_of
from giramazzo.kernel.watchers import MOMENTS
from giramazzo.settings.catalogue import Catalogue, names_of

Moment = dict[str, Any]
_PILES = ("draw", "hand", "discards", "set_aside", "passed_on", "given_left", "given_right")


def _pile(pile: int) -> tuple[int, int, int]:
    return count(pile, 1), count(pile, 2), count(pile, 3)


def _seat(seat: Seat) -> dict[str, Any]:
    values = {name: getattr(seat, name) for name in Seat._fields}
    return {name: _pile(value) if name in _PILES else value for name, value in values.items()}


def _seats_in(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(bits.bit_length()) if (bits >> seat) & 1)


def state_of(game: Batch, catalogue: Catalogue) -> dict[str, Any]:
    events = names_of(catalogue.events)
    return {
        "supply": _pile(game.supply),
        "bank": None if game.rules.readings.gold_bank_unlimited else game.bank,
        "first": game.first,
        "event": None if game.event == NO_EVENT else events[game.event],
        "events_to_come": {name: still_to_come(game, kind) for kind, name in enumerate(events)},
        "seats": [_seat(game.seats[seat]) for seat in range(game.rules.players)],
    }


def _event(game: Batch, catalogue: Catalogue) -> dict[str, Any]:
    """`affected` are the seats that its amounts were for, if it has any."""
    turned = game.event != NO_EVENT
    acted = turned and game.rules.event_kinds[game.event]._acts
    return {
        "event": catalogue.events[game.event].name if turned else None,
        "decks_went": ("left" if game.passed_left else "right") if game.decks_moved else None,
        "affected": _seats_in(game.affected) if acted else (),
    }


def _scoring(game: Batch, catalogue: Catalogue) -> dict[str, Any]:
    """The groups that were scored, in that order."""
    is_last = game.ending not in (GOES_ON, UNFINISHED)
    numbers = {
        group.name: catalogue.groups.index(group)
        for group in catalogue.scored
        if is_last or group.when == "every_round"
    }
    sheets = [
        {
            group: {
                name: getattr(game.sheets[scorer][number], name) for name in ScoringLine._fields
            }
            for group, number in numbers.items()
        }
        for scorer in range(game.rules.players)
    ]
    tiers = [{group: line["tier"] for group, line in sheet.items()} for sheet in sheets]
    return {"tiers": tiers, "sheets": sheets}


def _details(kind: str, game: Batch, catalogue: Catalogue) -> dict[str, Any] | None:
    """What happened, or None if this game had no part in the moment."""
    question, seat = game.question, seat_of(game.question.speaker)
    match kind:
        case "event":
            return _event(game, catalogue)
        case "free_card":
            taken = {"seat": seat, "card": free_value(game), "taken": bool(question.answer)}
            return taken if question.speaker else None
        case "opening":
            bid, card = divmod(question.answer, PER_GOLD)
            return {"seat": seat, "card": card, "bid": bid}
        case "raise":
            still_in = _seats_in(game.lot.still_in | question.speaker)
            return {"seat": seat, "by": question.answer, "bid": game.lot.bid, "still_in": still_in}
        case "sale":
            sale = {"seat": seat_of(game.sale.buyer), "card": game.sale.card, "bid": game.sale.bid}
            return sale if game.sale.buyer else None
        case "turn":
            moves = moves_by_word(catalogue)
            legal = {moves[word] for word in listed_moves(question.legal, question.new_legal)}
            return {"seat": seat, "legal": legal, "move": moves[question.answer]}
        case "scoring":
            return _scoring(game, catalogue)
    return {}


class Trace:
    """A watcher for a batch of one game."""

    watched = MOMENTS

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.moments: list[Moment] = []

    def __call__(self, kind: str, games: Batch) -> None:
        game = one(games, 0)
        details = _details(kind, game, self._catalogue)
        if details is not None:
            moment = {"kind": kind, "round": game.round, "lap": game.lap}
            self.moments.append(moment | details | {"state": state_of(game, self._catalogue)})

    def close(self, row: Row) -> list[Moment]:
        last = self.moments[-1]
        winners = tuple(seat for seat in range(len(last["state"]["seats"])) if row.wins[seat])
        ending = self._catalogue.endings[row.ending - 1].name
        end = {"kind": "end", "ending": ending, "winners": winners}
        return [*self.moments, {key: last[key] for key in ("round", "lap", "state")} | end]
