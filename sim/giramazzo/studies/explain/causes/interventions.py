"""Changes to a game that no setting can make: to the gifts, the order of play, and one player."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import array
from giramazzo.kernel.move_masks import MOVES, PASS, Move, moves_in
from giramazzo.kernel.new_moves import moves_by_word
from giramazzo.kernel.piles import card_of, count
from giramazzo.kernel.rulebook import FIRST_NEW_ACTION
from giramazzo.kernel.state import Batch
from giramazzo.kernel.turn_order import left_of, right_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.settings.catalogue import Catalogue

Array = NDArray[Any]
Ask = Callable[[], None]


def _moves_by_bit(catalogue: Catalogue) -> list[Mapping[int, Move]]:
    """For each set that a turn offers: the rulebook's moves, and then each new action's."""
    new = map(moves_in, catalogue.actions[FIRST_NEW_ACTION:])
    return [MOVES, *({1 << bit: move for bit, move in enumerate(own)} for own in new)]


def _offered(games: Batch) -> list[Array]:
    new = list(games.question.new_offered)[: games.rules.new_action_count]
    return [array(each) for each in (games.question.offered, *new)]


def _offer(games: Batch, sets: Sequence[Any]) -> None:
    games.question.offered = sets[0] | PASS * (sets[0] == 0)
    for number, moves in enumerate(sets[1:]):
        games.question.new_offered[number] = moves


@dataclass(frozen=True)
class GiftsToSupply:
    """A card that is given to a neighbour goes back to the supply instead."""

    only_in_last_lap: bool = False

    def __call__(self, table: SeatedTable) -> None:
        moves, rules = moves_by_word(table.catalogue), table.batch.rules
        words = np.array(sorted(moves))
        cards = np.array([[card_of(value) for value in moves[word][1:3]] for word in words]).T
        pile = "set_aside" if rules.readings.gifts_set_aside else "discards"

        def referee(games: Batch, ask: Ask) -> None:
            ask()
            if self.only_in_last_lap and games.lap < rules.play.laps:
                return
            made = np.searchsorted(words, array(games.question.replies.reply))
            right, left = cards.take(made, axis=1, mode="clip") * array(games.question.asked)
            # Taken away in advance: piles add like numbers, so the gift then makes it up.
            for beside, card in ((right_of, right), (left_of, left)):
                neighbour = games.seats[beside(rules, games.seat)]
                setattr(neighbour, pile, getattr(neighbour, pile) - card)
            games.seats[games.seat].given_right -= right
            games.seats[games.seat].given_left -= left
            games.supply += right + left

        table.around_turns(referee)


@dataclass(frozen=True)
class OtherFirstPlayer:
    """This seat plays first from round `start` until before round `stop`. It takes the watcher."""

    seat: int
    start: int
    stop: int

    def __call__(self, table: SeatedTable) -> None:
        def before_a_round(_moment: str, games: Batch) -> None:
            games.first = self.seat * (self.start <= games.round + 1 < self.stop)

        table.watch(["set_up", "scoring"], before_a_round)


def _lowest_of(moves: Mapping[int, Move]) -> tuple[int, Array]:
    """One action's first bit, and for each set of its moves, those that give the least."""
    given, first = [sum(move[1:]) for move in moves.values()], min(moves).bit_length() - 1
    has = np.arange(1 << len(given))[:, None] >> np.arange(len(given)) & 1
    least = np.where(has, given, max(given)).min(axis=1, keepdims=True)
    return first, (has & (least == given)) @ list(moves)


@dataclass(frozen=True)
class NoSpoiling:
    """Whatever action contestant 0 takes, it parts with the lowest cards that will do."""

    def __call__(self, table: SeatedTable) -> None:
        by_set = [
            [
                _lowest_of({bit: move for bit, move in moves.items() if move.action == action})
                for action in {move.action for move in moves.values()}
            ]
            for moves in _moves_by_bit(table.catalogue)
        ]

        def referee(games: Batch, ask: Ask) -> None:
            kept = [
                sum(lowest[moves >> first & len(lowest) - 1] for first, lowest in actions)
                for moves, actions in zip(_offered(games), by_set, strict=True)
            ]
            _offer(games, kept)
            ask()

        table.around_turns(referee, only=0)


@dataclass(frozen=True)
class NoHoldingBack:
    """Once contestant 0 could use up the supply in a round, it takes of it whenever it can."""

    def __call__(self, table: SeatedTable) -> None:
        catalogue, rules = table.catalogue, table.batch.rules
        taking = [
            [
                sum(bit for bit, x in moves.items() if catalogue.action(x.action).takes == value)
                for value in (2, 3)
            ]
            for moves in _moves_by_bit(catalogue)
        ]

        def referee(games: Batch, ask: Ask) -> None:
            left = np.array([count(games.supply, value) for value in (2, 3)])
            if not rules.readings.supply_end_either_pile:
                left[:] = left.sum(axis=0)
            if (are_last := (left > 0) & (left <= rules.play.laps)).any():
                offered = np.array(_offered(games))
                takes = offered & (np.array(taking) @ are_last)
                _offer(games, list(np.where(takes.any(axis=0), takes, offered)))
            ask()

        table.around_turns(referee, only=0)


@dataclass(frozen=True)
class Dragging:
    """Contestant 0 leaves as many 2s and 3s in the supply as it can: it takes none, and puts its
    own back."""

    only_when_behind: bool = False

    def __call__(self, table: SeatedTable) -> None:
        def returned(move: Move) -> int:
            action = table.catalogue.action(move.action)
            return (move.supply > 1) - (action.takes > 1)

        # For each number of 2s and 3s that a move returns, the fewest first: each set's such moves.
        levels = [
            [
                [sum(bit for bit, move in moves.items() if returned(move) == cards)]
                for moves in _moves_by_bit(table.catalogue)
            ]
            for cards in (-1, 0, 1)
        ]

        def referee(games: Batch, ask: Ask) -> None:
            kept = offered = np.array(_offered(games))
            for level in levels:
                kept = np.where((offered & level).any(axis=0), offered & level, kept)
            if self.only_when_behind:
                points = np.array([games.seats[seat].points for seat in range(table.players)])
                kept = np.where(points[games.seat] < points.max(axis=0), kept, offered)
            _offer(games, list(kept))
            ask()

        table.around_turns(referee, only=0)
