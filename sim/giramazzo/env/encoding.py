"""Answers as numbered actions, and a view as a row of numbers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from giramazzo.errors import InputError
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy.view import Cards, Events, Opponent
from giramazzo.runner.interactive import decisions
from giramazzo.runner.interactive.decisions import BIDDING, Answer, Decision
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings import Settings
from giramazzo.translation import _, number

# Beyond this, the mask alone would be most of a step's work.
MOST_BID = 100_000
_PLAIN = (
    *decisions.TURN_ANSWERS.values(),
    *(decisions.REFUSE_CARD, decisions.TAKE_CARD, decisions.DO_NOT_OPEN, decisions.DROP_OUT),
)
_PILES = ("hand", "deck", "draw_pile", "discards", "passed_on", "given_left", "given_right")
# Trained agents rely on an observation's indices, so a new event needs a new environment.
_EVENTS = Events._fields[:8]
_NUMBERS = ("bank", "card", "bid", "round", "lap", "place")


def _highest_bid(settings: Settings) -> int:
    """No player can hold more gold than this."""
    if settings.readings.gold_bank == "limited":
        return settings.tokens.gold
    sale = max(settings.actions.sell_pair_gold, settings.actions.sell_hand_gold)
    a_round = settings.play.laps * sale + settings.effects.gain_gold
    most = settings.setup.gold + max(settings.setup.extra_gold) + settings.play.max_rounds * a_round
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
    """The answers without a bid come first. Then each with a bid has a range, from 0 gold up."""

    def __init__(self, settings: Settings) -> None:
        self._run = _highest_bid(settings) + 1
        self._first = {answer: number for number, answer in enumerate(_PLAIN)}
        self._first |= {answer: len(_PLAIN) + k * self._run for k, answer in enumerate(BIDDING)}
        self.count = len(_PLAIN) + len(BIDDING) * self._run

    def answer(self, action: int) -> Answer:
        if action < len(_PLAIN):
            return _PLAIN[action]
        run, bid = divmod(action - len(_PLAIN), self._run)
        return BIDDING[run]._replace(bid=bid)

    def name(self, action: int) -> str:
        answer = self.answer(action)
        fields = zip(Answer._fields[1:], answer[1:], strict=True)
        bids = action >= len(_PLAIN)
        given = [f"{key}={value}" for key, value in fields if value or (key == "bid" and bids)]
        return " ".join([answer.action, *given])

    def mask(self, decision: Decision | None) -> NDArray[np.int8]:
        mask = np.zeros(self.count, np.int8)
        if decision:
            for choice in decision.choices:
                amounts = decision.bids if choice in BIDDING else range(1)
                mask[self._first[choice] + amounts.start : self._first[choice] + amounts.stop] = 1
        return mask


def observation_names(players: int) -> Iterator[str]:
    yield from (f"decision.{kind}" for kind in DECISIONS)
    yield from (f"{pile}.{part}" for pile in (*_PILES, "supply") for part in Cards._fields)
    yield from (f"{key}.{kind}" for key in ("event", "events_to_come") for kind in _EVENTS)
    yield from _NUMBERS
    yield from (f"after{turns}.{key}" for turns in range(players) for key in Opponent._fields)


def observation(seen: ViewSnapshot, decision: Decision | None) -> NDArray[np.float32]:
    """In the order of `observation_names`. `decision` is None for a seat that is not asked."""
    values: list[int] = [decision is not None and decision.kind == kind for kind in DECISIONS]
    for key in (*_PILES, "supply"):
        values += getattr(seen, key)
    values += (*seen.event[: len(_EVENTS)], *seen.events_to_come[: len(_EVENTS)])
    values += (getattr(seen, key) or 0 for key in _NUMBERS)
    for player in seen.players:
        values += player
    return np.array(values, np.float32)
