"""Answers as numbered actions, and a view as a row of numbers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from giramazzo.env.most_gold import most_gold
from giramazzo.errors import InputError
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy.view import Cards, Events, Opponent
from giramazzo.runner.interactive import decisions
from giramazzo.runner.interactive.decisions import BIDDING, Answer, Decision
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, Catalogue, catalogue_of
from giramazzo.translation import _, number

# Beyond this, the mask alone would be most of a step's work.
MOST_BID = 100_000
# Trained agents rely on the indices of actions and observations, so a new rule's come last.
_PLAIN = (
    *decisions.turn_answers(RULEBOOK_CATALOGUE).values(),
    *(decisions.REFUSE_CARD, decisions.TAKE_CARD, decisions.DO_NOT_OPEN, decisions.DROP_OUT),
)
_PILES = ("hand", "deck", "draw_pile", "discards", "passed_on", "given_left", "given_right")
_EVENTS = Events._fields
_NUMBERS = ("bank", "card", "bid", "round", "lap", "place")


def _highest_bid(settings: Settings) -> int:
    """No player can hold more gold than this."""
    if settings.readings.gold_bank == "limited":
        return settings.tokens.gold
    most = most_gold(settings)
    if most > MOST_BID:
        raise InputError(
            _(
                "With an unlimited bank, these rules allow bids of up to {most} gold, and the "
                "environment has actions for {limit} at most. Lower play.max_rounds, or set "
                "readings.gold_bank to limited."
            ).format(most=number(most), limit=number(MOST_BID))
        )
    return most


class ActionNumbering:
    """The rulebook's answers without a bid, a range from 0 gold up for each with one, new moves."""

    def __init__(self, settings: Settings) -> None:
        self._run = _highest_bid(settings) + 1
        self._bids = range(len(_PLAIN), len(_PLAIN) + len(BIDDING) * self._run)
        moves = decisions.turn_answers(catalogue_of(settings)).values()
        new = [move for move in moves if move not in _PLAIN]
        self._unbid = dict(enumerate(_PLAIN)) | dict(enumerate(new, start=self._bids.stop))
        self._first = {answer: number for number, answer in self._unbid.items()}
        self._first |= dict(zip(BIDDING, self._bids[:: self._run], strict=True))
        self.count = self._bids.stop + len(new)

    def answer(self, action: int) -> Answer:
        if action not in self._bids:
            return self._unbid[action]
        run, bid = divmod(action - len(_PLAIN), self._run)
        return BIDDING[run]._replace(bid=bid)

    def name(self, action: int) -> str:
        answer = self.answer(action)
        fields = zip(Answer._fields[1:], answer[1:], strict=True)
        bids = action in self._bids
        given = [f"{key}={value}" for key, value in fields if value or (key == "bid" and bids)]
        return " ".join([answer.action, *given])

    def mask(self, decision: Decision | None) -> NDArray[np.int8]:
        mask = np.zeros(self.count, np.int8)
        if decision:
            for choice in decision.choices:
                amounts = decision.bids if choice in BIDDING else range(1)
                mask[self._first[choice] + amounts.start : self._first[choice] + amounts.stop] = 1
        return mask


def _of_new_rules(seen: ViewSnapshot, catalogue: Catalogue) -> Iterator[int]:
    """In the order of `_new_names`."""
    yield from seen.event[len(_EVENTS) :]
    yield from seen.events_to_come[len(_EVENTS) :]
    yield from [seen.passed_left] * _decks_can_go_left(catalogue)
    yield from (seen.held(group.counts) for group in catalogue.groups if group.is_new)


def _decks_can_go_left(catalogue: Catalogue) -> bool:
    return any(event.decks == "left" for event in catalogue.events)


def _new_names(catalogue: Catalogue) -> Iterator[str]:
    events = [event.name for event in catalogue.events if event.is_new]
    yield from (f"{key}.{kind}" for key in ("event", "events_to_come") for kind in events)
    yield from ["passed_left"] * _decks_can_go_left(catalogue)
    yield from (f"held.{group.name}" for group in catalogue.groups if group.is_new)


def observation_names(players: int, catalogue: Catalogue) -> Iterator[str]:
    yield from (f"decision.{kind}" for kind in DECISIONS)
    yield from (f"{pile}.{part}" for pile in (*_PILES, "supply") for part in Cards._fields)
    yield from (f"{key}.{kind}" for key in ("event", "events_to_come") for kind in _EVENTS)
    yield from _NUMBERS
    yield from (f"after{turns}.{key}" for turns in range(players) for key in Opponent._fields)
    yield from _new_names(catalogue)


def observation(
    seen: ViewSnapshot, decision: Decision | None, catalogue: Catalogue
) -> NDArray[np.float32]:
    """In the order of `observation_names`. `decision` is None for a seat that is not asked."""
    values: list[int] = [decision is not None and decision.kind == kind for kind in DECISIONS]
    for key in (*_PILES, "supply"):
        values += getattr(seen, key)
    values += (*seen.event[: len(_EVENTS)], *seen.events_to_come[: len(_EVENTS)])
    values += (getattr(seen, key) or 0 for key in _NUMBERS)
    for player in seen.players:
        values += player
    values += _of_new_rules(seen, catalogue)
    return np.array(values, np.float32)
