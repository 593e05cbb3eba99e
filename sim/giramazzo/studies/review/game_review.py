"""The review of one game, finished or not."""

from dataclasses import dataclass

from giramazzo.kernel.trace import Moment
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.review.chances import (
    DEALS,
    Reading,
    TurningPoint,
    readings_of,
    with_turning_points,
)
from giramazzo.studies.review.mistakes import Mistake, mistakes_in
from giramazzo.studies.review.playouts import CHANCES, Playouts, playouts_for
from giramazzo.studies.review.steps import Step, spread, steps_of


@dataclass(frozen=True)
class GameReview:
    judges: Scenario
    # The seat of the person who played it, if one did.
    reader: int | None
    moments: list[Moment]
    readings: list[Reading]
    turning_points: list[TurningPoint]
    # The reader's come first.
    mistakes: list[Mistake]
    # The playouts behind a reading, and whether the game had more decisions than were looked at.
    deals: int
    is_thinned: bool

    @property
    def end(self) -> Moment | None:
        """None if the game may go on. Then all is seen from the reader's seat."""
        return self.moments[-1] if self.moments[-1]["kind"] == "end" else None


def _open_to_review(game: SteppedGame, reader: int | None) -> tuple[list[int], list[int]]:
    """The numbers of the reader's decisions, and of the others' unless the game may go on."""
    seats = [each.seat for each in game.made] + ([game.decision.seat] if game.decision else [])
    own = [number for number, seat in enumerate(seats) if seat == reader]
    return own, [] if game.decision else [n for n, seat in enumerate(seats) if seat != reader]


def _prepared(
    executor: Executor, judges: Scenario, game: SteppedGame, reader: int | None
) -> tuple[Playouts, list[Step]]:
    """The decisions to look at. In a game too long for all, the reader's come first."""
    own, others = _open_to_review(game, reader)
    playouts = playouts_for(executor, judges, len(own) + len(others))
    own = spread(own, playouts.decisions)
    wanted = {*own, *spread(others, playouts.decisions - len(own)), *others[:1], *others[-1:]}
    return playouts, steps_of(game, wanted)


def review_of(
    executor: Executor, judges: Scenario, game: SteppedGame, reader: int | None
) -> GameReview:
    """`game` is traced, and stands where it ended or was left. `judges` seats one policy."""
    playouts, steps = _prepared(executor, judges, game, reader)
    readings = readings_of(playouts, steps, face_up=not game.decision)
    readings, turning_points = with_turning_points(playouts, readings, reader)
    own = [step for step in steps if step.decision.seat == reader]
    others = [step for step in steps if step.decision.seat != reader]
    mistakes = mistakes_in(playouts, own, most=4, deals=272)
    mistakes += mistakes_in(playouts, others, *((4, 136) if reader is None else (2, 68)))
    deals, every = playouts.count(CHANCES, DEALS), sum(map(len, _open_to_review(game, reader)))
    return GameReview(
        judges,
        reader,
        game.moments(),
        readings,
        turning_points,
        mistakes,
        deals,
        len(steps) < every,
    )
