"""Each player's chance of winning as a game went, and where it changed most.

It is read after every decision and after every stroke of luck, so each change has one cause.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from giramazzo.runner.interactive.forks import OWN_CHOICE, Fork
from giramazzo.studies.review.playouts import (
    CHANCES,
    TURNING_POINTS,
    Playouts,
    Shares,
    Trial,
    is_clear,
    wins_in,
)
from giramazzo.studies.review.steps import Step

# `mixed` is all that happened between two readings that are further apart.
Cause = Literal["start", "choice", "event", "deal", "draw", "mixed"]
_KINDS = {"choice": "choice", "event": "luck", "deal": "luck", "draw": "luck", "mixed": "mixed"}
DEALS, _MORE_DEALS = 1088, 4352
# Of each kind: how many are measured again, and how many are kept.
_CANDIDATES, _KEPT = 4, 3
LEAST_SWING = 0.05


class Reading(NamedTuple):
    """The chances by seat, after the `cause`. Luck is read at the `step` that follows it."""

    step: Step
    cause: Cause
    trial: Trial
    chances: Shares


class TurningPoint(NamedTuple):
    kind: str  # luck, choice or mixed
    place: int  # of its reading
    cause: Cause
    step: Step  # the choice, the turn that ended with the draw, or else the next decision
    seat: int  # whose chance shows it best
    before: Shares
    after: Shares

    @property
    def size(self) -> float:
        return float(np.abs(self.after - self.before).max())


def _luck_before(step: Step, last: Step | None, laps: int) -> Iterator[tuple[Cause, Fork]]:
    if last is None:
        yield "start", step.fork
    elif step.number > last.number + 1:
        yield "mixed", step.fork
    elif step.seen.round > last.seen.round:
        yield (
            "event",
            step.fork if step.decision.kind == "free_card" else step.fork.before_the_deal(),
        )
        if step.decision.kind != "free_card":
            yield "deal", step.fork
    elif step.seen.hand.size and not last.seen.hand.size:
        yield "deal", step.fork
    elif last.decision.kind == "turn" and last.seen.lap < laps:
        yield "draw", step.fork


def _trials(steps: Sequence[Step], laps: int, face_up: bool) -> Iterator[tuple[Step, Cause, Trial]]:
    for last, step in zip([None, *steps], steps, strict=False):
        for cause, fork in _luck_before(step, last, laps):
            yield step, cause, Trial(fork, [OWN_CHOICE], face_up)
        if step.answer and step.is_a_choice:
            yield step, "choice", Trial(step.fork, [step.decision.reply_for(step.answer)], face_up)


def _candidates(readings: Sequence[Reading]) -> Iterator[int]:
    def size(place: int) -> float:
        return float(np.abs(readings[place].chances - readings[place - 1].chances).max())

    moved = [place for place in range(1, len(readings)) if size(place) > LEAST_SWING / 2]
    for kind in dict.fromkeys(_KINDS.values()):
        of_kind = [place for place in moved if _KINDS[readings[place].cause] == kind]
        yield from sorted(of_kind, key=size, reverse=True)[:_CANDIDATES]


def _turning_point(
    readings: Sequence[Reading], place: int, changes: Shares, reader: int | None
) -> TurningPoint | None:
    (step, cause, _trial, after), earlier = readings[place], readings[place - 1]
    step = earlier.step if cause == "draw" else step
    change = changes.mean(axis=0)
    # Whom a reader thinks of first: the player that it befell, himself, and whoever gained.
    own = step.decision.seat if cause in ("choice", "draw") else None
    largest = int(np.abs(change).argmax())
    seats = [each for each in (own, reader, int(change.argmax()), largest) if each is not None]
    seat = next(each for each in seats if abs(change[each]) >= 0.7 * abs(change[largest]))
    if not is_clear(changes[:, largest] * np.sign(change[largest]), LEAST_SWING):
        return None
    return TurningPoint(_KINDS[cause], place, cause, step, seat, earlier.chances, after)


def readings_of(playouts: Playouts, steps: Sequence[Step], *, face_up: bool) -> list[Reading]:
    planned = list(_trials(steps, playouts.judges.settings.play.laps, face_up))
    played = playouts.of([trial for _step, _cause, trial in planned], CHANCES, DEALS)
    return [
        Reading(*each, wins_in(endings)[:, 0].mean(axis=0))
        for each, endings in zip(planned, played, strict=True)
    ]


def with_turning_points(
    playouts: Playouts, first: Sequence[Reading], reader: int | None
) -> tuple[list[Reading], list[TurningPoint]]:
    """The largest first. Their readings are made again, and replace the `first` ones."""
    readings = list(first)
    candidates = list(_candidates(readings))
    places = sorted({each for place in candidates for each in (place - 1, place)})
    again = playouts.of([readings[place].trial for place in places], TURNING_POINTS, _MORE_DEALS)
    wins = {place: wins_in(endings)[:, 0] for place, endings in zip(places, again, strict=True)}
    for place in places:
        readings[place] = readings[place]._replace(chances=wins[place].mean(axis=0))
    found = (_turning_point(readings, at, wins[at] - wins[at - 1], reader) for at in candidates)
    kept: list[TurningPoint] = []
    for point in sorted(filter(None, found), key=lambda each: -each.size):
        if sum(each.kind == point.kind for each in kept) < _KEPT:
            kept.append(point)
    return readings, kept
