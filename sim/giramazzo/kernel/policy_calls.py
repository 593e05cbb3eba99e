"""Asking the players. Every answer is checked before it touches a game."""

from giramazzo.kernel.luck import NOISE, luck_at, place_in_game
from giramazzo.kernel.machine.calls import call
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks, lane_of
from giramazzo.kernel.machine.lanes import Lanes, Mask, first_lane, lanes_of, when
from giramazzo.kernel.machine.vectors import WIDEST, WIDTH, round_up
from giramazzo.kernel.new_moves import offer, with_pass_replaced
from giramazzo.kernel.state import ALL_DECISIONS, TURN, Batch

# A reply that no decision allows.
NONSENSE = -1
# A plain policy's loop is given whole 512-bit vectors, so that it needs no scalar remainder loop.
_VECTOR = 16


class PolicyRaised(Exception):
    """The loop of `question.player` failed, in one of the lanes that it was asked."""


class IllegalAnswer(Exception):
    """The answer is illegal in the lane `question.illegal`."""


@inline
def pose(games: Batch, speaker: Lanes) -> None:
    games.question.speaker = speaker
    games.question.answer = 0


@inline
def pose_to_seat(games: Batch, asked: Mask) -> None:
    """Put the question to the seat that acts, in the games where it is `asked`."""
    pose(games, when(asked, games.playing << games.seat))
    games.question.key.low, games.question.key.high = games.key.low, games.key.high


@step
def ask(batch: Batch, decision: int, seats: int, count: int) -> None:
    """Fill in the answers of the first `count` lanes, whose speakers are among `seats`."""
    batch.question.decision = decision
    batch.question.luck_place = place_in_game(batch.round, batch.lap, batch.seat)
    for number in range(batch.player_count):
        player = batch.players[number]
        if not player.seats & seats:
            continue
        shares = player.share_to - player.share_from < ALL_DECISIONS
        for games in blocks(batch, count):
            question = games.question
            asked = (question.speaker & player.seats) != 0
            if shares:
                stream = NOISE + decision
                luck, _ = luck_at(question.key, question.luck_place, stream, question.number)
                luck &= ALL_DECISIONS - 1
                asked &= (luck >= player.share_from) & (luck < player.share_to)
            question.asked = when(asked, 1)
            if decision == TURN:
                offer(games, player.barred)
        batch.question.player = number
        loop, parameters = player.loops[decision], player.parameters[decision]
        if not call(loop, batch, parameters, batch.question.replies, round_up(count, _VECTOR)):
            raise PolicyRaised
        for games in blocks(batch, count):
            question, reply = games.question, games.question.replies.reply
            if decision == TURN and batch.rules.new_action_count:
                reply = with_pass_replaced(games, reply)
            question.answer |= when(question.asked != 0, reply)


@inline
def number_block(games: Batch) -> None:
    """For the log of choices. The numbers count lanes, and a loop starts on a whole record."""
    question = games.question
    question.block = round_up(question.block + 1, WIDTH if lane_of(games) else WIDEST)


@inline
def refuse(games: Batch, illegal: Mask) -> None:
    illegal &= games.question.speaker != 0
    if lanes_of(illegal):
        games.question.illegal = lane_of(games) + first_lane(lanes_of(illegal))
        raise IllegalAnswer
