"""A game's decisions, each with the position in which it was made."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from giramazzo.runner.interactive.decisions import Answer, Decision
from giramazzo.runner.interactive.forks import Fork
from giramazzo.runner.interactive.stepped_game import SeatAnswer, SteppedGame
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot


class Step(NamedTuple):
    number: int  # among the game's decisions, from 0
    decision: Decision
    answer: Answer | None  # None for the one at which an unfinished game waits
    seen: ViewSnapshot
    fork: Fork

    @property
    def is_a_choice(self) -> bool:
        return self.answer is not None and len(self.decision.choices) + len(self.decision.bids) > 1


def spread(numbers: Sequence[int], most: int) -> list[int]:
    """Evenly, from the first to the last."""
    if len(numbers) <= most:
        return list(numbers)
    return [numbers[place * (len(numbers) - 1) // max(most - 1, 1)] for place in range(most)]


def step_in(game: SteppedGame, answer: Answer | None) -> Step:
    """Of the open decision, before it is given the answer."""
    assert game.decision
    return Step(
        len(game.made), game.decision, answer, game.seen_by(game.decision.seat), game.fork()
    )


def steps_of(game: SteppedGame, wanted: Collection[int]) -> list[Step]:
    """Plays the game again, and leaves it as it was."""
    made: list[SeatAnswer | None] = [*game.made, None]
    steps = []
    game.start(game.seed, game.game)
    for number, each in enumerate(made):
        if number in wanted:
            steps.append(step_in(game, each.answer if each else None))
        if each:
            game.take(each.answer)
    return steps
