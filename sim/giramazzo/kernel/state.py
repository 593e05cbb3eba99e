"""The state of a batch of games. A `Lanes` field has a number for each game; an `int` is shared.

Seats count from 0. A pile is a word of counts (`piles.py`), and a move is a bit (`move_masks.py`).
"""

from typing import Annotated

from giramazzo.kernel.machine.cursors import LayoutArgument
from giramazzo.kernel.machine.lanes import Lanes
from giramazzo.kernel.machine.layout import Address, Layout, Many
from giramazzo.kernel.move_masks import MOVES
from giramazzo.kernel.rulebook import (
    MOST_ACTIONS,
    MOST_EVENTS,
    MOST_GROUPS,
    MOST_PLAYERS,
    MOST_TIERS,
    Rulebook,
)
from giramazzo.settings.model import MAX_NEW_ACTIONS

DECISIONS = ("turn", "free_card", "opening", "raise_by")
TURN, FREE_CARD, OPENING, RAISE_BY = range(4)
# From 1, in the order of a catalogue's endings.
GOES_ON, TARGET, SUPPLY, UNFINISHED, LAST_ROUND = range(5)
MOST_MOVES = len(MOVES) + 9 * MAX_NEW_ACTIONS
# What a bank holds when it has no limit: more than any game within the limits can take from it.
UNLIMITED = 2**30
# For `+noise`: a decision draws a number below this, and goes to the `Player` whose share has it.
ALL_DECISIONS = 2**30

TierLanes = Annotated[Many[Lanes], MOST_TIERS]
SeatLanes = Annotated[Many[Lanes], MOST_PLAYERS]
NewMoves = Annotated[Many[Lanes], MAX_NEW_ACTIONS]  # a set of moves for each new action


class LuckKey(Layout):
    """The 64-bit key of a game's random numbers, made from the seed and the game's number."""

    low: Lanes  # bits 0 to 31
    high: Lanes  # bits 32 to 63


class ScoringLine(Layout):
    """What one group of a scoring did to one player. Written only for a watcher."""

    held: Lanes  # the amount that the group looks at
    tier: Lanes  # the highest reached, from 1; 0 for none
    gold: Lanes  # the player's, after this group
    points: Lanes  # the player's, after this group


ScoringSheet = Annotated[Many[ScoringLine], MOST_GROUPS]


class Seat(Layout):
    draw: Lanes  # the draw pile; after a scoring, the whole deck
    hand: Lanes  # a pile
    discards: Lanes  # a pile, reshuffled when the draw pile runs out
    set_aside: Lanes  # the pile of gifts received, under the reading `gifts_set_aside`
    gold: Lanes  # held now
    points: Lanes  # held now
    passed_on: Lanes  # the deck that it last passed, as it was then; at first, the starting deck
    given_left: Lanes  # the pile of its gifts to the left since the decks last moved
    given_right: Lanes  # the same, to the right
    declared_twos: Lanes  # the tier of 2s at its last scoring, as a number of cards; 0 for none
    declared_threes: Lanes  # the same, for 3s


class Counters(Layout):
    """What a game counts as it goes."""

    actions: Annotated[Many[Lanes], MOST_ACTIONS]  # turns of each action, by all players
    events: Annotated[Many[Lanes], MOST_EVENTS]  # cards turned, of each kind
    reached: Annotated[Many[TierLanes], MOST_GROUPS]  # scorings at each tier or above
    lead_changes: Lanes  # scorings at which the sole lead went to another seat


class Replies(Layout):
    """All that a policy's loop may write to."""

    reply: Lanes  # what the policy returned, as one word (`policy/reply_encoding.py`)


class Question(Layout):
    """The decision that is open. In an auction its lanes are the lots', not the games'."""

    decision: int  # its index in `DECISIONS`
    luck_place: int  # `luck.place_in_game` of this decision
    number: int  # how many were asked before it in this auction
    player: int  # the one being asked, in `Batch.players`
    illegal: int  # the lane of an illegal answer
    block: int  # the number of the block that is being asked: see `number_block`
    key: LuckKey  # of the lane's game
    speaker: Lanes  # the seat to answer, as a bit; 0 if nobody is to
    legal: Lanes  # a turn's legal moves of the rulebook
    offered: Lanes  # those of them that the player may choose, or else `PASS`
    asked: Lanes  # 1 where the player being asked is to reply
    replies: Replies  # of the player being asked
    answer: Lanes  # the replies of all the players, merged
    new_legal: NewMoves  # as `legal`
    new_offered: NewMoves  # those of them that the player may choose


class Lot(Layout):
    """An auction. Few games hold one, so theirs are packed into the first lanes here."""

    game: Lanes  # the lane of its game
    supply: Lanes  # a copy of its game's
    gold: SeatLanes  # a copy of each seat's
    speaker_gold: Lanes  # that of the seat to answer
    not_offered: Lanes  # the seats, as bits, that have yet to be offered the opening
    still_in: Lanes  # the seats, as bits, that have not dropped out
    high_bidder: Lanes  # a seat, as a bit; 0 until somebody opens
    card: Lanes  # the value of the card put up; 0 until somebody opens
    bid: Lanes  # the high bid
    raised: Lanes  # not 0 once anybody has raised


class Sale(Layout):
    buyer: Lanes  # the seat, as a bit; 0 if nothing is sold
    card: Lanes  # its value
    bid: Lanes  # the price
    raised: Lanes  # not 0 if anybody raised


class Player(Layout):
    """A compiled policy, which makes a share of the decisions of the seats that it plays."""

    loops: Annotated[Many[Address], len(DECISIONS)]  # the code of each decision
    parameters: Annotated[Many[Address], len(DECISIONS)]  # what each of those reads
    policy: int  # its number in the line-up
    seats: int  # those that it plays in this batch, as bits
    share_from: int  # its share of `ALL_DECISIONS` starts here
    share_to: int  # and stops before this
    barred: int  # moves, and new actions, that it makes only when no other is legal


class KnownSeat(Layout):
    """The fields of a `Seat` as every playout starts, before it is dealt its unseen cards."""

    draw: int
    hand: int
    discards: int
    set_aside: int
    gold: int
    points: int
    passed_on: int
    given_left: int
    given_right: int
    declared_twos: int
    declared_threes: int
    unseen_cards: int  # how many it is dealt from `Start.unseen`


class Start(Layout):
    """The turn at which playouts start. Fields named as in `Batch` give those their values."""

    move_count: int  # 0 if the games are no playouts, and start at the set-up
    moves: Annotated[Many[int], MOST_MOVES]  # the first moves to try
    round: int
    lap: int
    place: int
    supply: int
    bank: int
    point_bank: int
    event: int
    decks_moved: int
    passed_left: int
    to_come: Annotated[Many[int], MOST_EVENTS]  # event cards not yet turned, of each kind
    unseen: int  # the pile that each playout deals anew
    seats: Annotated[Many[KnownSeat], MOST_PLAYERS]  # from this round's first player


class Batch(Layout):
    # What all the games share.
    rules: Rulebook  # the rules in force
    players: Annotated[Many[Player], 2 * MOST_PLAYERS]  # the policies, then their stand-ins
    player_count: int  # how many of those are in use
    start: Start  # for playouts
    muted_events: int  # kinds, as bits, that are turned and do nothing
    muted_round: int  # the round whose event does nothing; 0 for none
    watcher: Address  # a callback to Python, or compiled code
    watcher_memory: Address  # what a compiled watcher reads
    watched: int  # the moments that the watcher wants, as bits
    shown: int  # how many of them it has seen in this batch
    stop: int  # set by another thread, to interrupt the batch
    number: int  # this batch's line in the schedule
    live: int  # the games still going fill this many lanes
    round: int  # from 1; 0 at the set-up
    lap: int  # from 1
    first: int  # the seat of the round's first player
    place: int  # of the turn, in turn order, from 0
    seat: int  # the one that acts
    shuffles: int  # of the event cards so far, the first included
    lots: int  # auctions under way
    # Each game's own.
    key: LuckKey  # for its luck
    slot: Lanes  # the lane that it started in, and that of its `Row`
    playing: Lanes  # 1; 0 in a lane that only fills up the last block
    supply: Lanes  # a pile
    bank: Lanes  # its gold
    point_bank: Lanes  # its points; kept up only under the reading `point_bank_limited`
    event: Lanes  # this round's, as an index in `rules.event_kinds`; or `NO_EVENT`
    decks_moved: Lanes  # 1 if they did before this round
    passed_left: Lanes  # 1 if they went to the left when they last moved
    leader: Lanes  # the last sole leader, as a bit
    seats: Annotated[Many[Seat], MOST_PLAYERS]  # the first `rules.players` are in use
    tally: Counters  # for its `Row`
    # Used within a round.
    question: Question  # the open decision
    lot: Lot  # the auctions under way
    affected: Lanes  # for a watcher: the seats, as bits, that this round's event meant
    sale: Sale  # how this game's auction ended
    sheets: Annotated[Many[ScoringSheet], MOST_PLAYERS]  # the last scoring, by seat and group
    leading: Lanes  # the sole leader now, as a bit; 0 in a tie
    ending: Lanes  # `GOES_ON`, or how the game has ended
    first_move: Lanes  # the move that a playout tries
    listed: Lanes  # scratch: a list of lanes (`lane_lists.py`)
    listed_slot: Lanes  # scratch: the `slot` of each listed lane
    replacement: Lanes  # scratch: the lane that moves into each listed lane, or its reply


class Row(Layout):
    """The result of a game that is over. `stats/` sums these columns."""

    one: Lanes  # always 1, so that its sum counts games
    rounds: Lanes  # how many were played
    rounds_squared: Lanes  # for the variance
    ending: Lanes  # `TARGET`, `SUPPLY`, `UNFINISHED` or `LAST_ROUND`
    ended: Annotated[Many[Lanes], LAST_ROUND]  # the same, one-hot
    finished: Lanes  # 0 if it was stopped at `max_rounds`, and otherwise 1
    points: SeatLanes  # of each seat, at the end
    gold: SeatLanes  # of each seat, at the end
    deck: SeatLanes  # each seat's last, as a pile
    wins: SeatLanes  # each seat's share of the win in twelfths, which any tie divides
    policy_wins: SeatLanes  # the same, by policy of the line-up
    tie: Lanes  # 1 if the win is shared
    margin: Lanes  # the most points less the second most; 0 if unfinished
    half_time_leader: Lanes  # the sole leader after half its rounds, as a bit; 0 for none
    led_at_half_time: Lanes  # 1 if it had such a leader, and finished
    comeback: Lanes  # 1 if that leader then did not win
    ever_reached: Annotated[Many[TierLanes], MOST_GROUPS]  # 1 if anybody ever did
    tally: Counters  # as the game left it


BATCH, ROW = LayoutArgument(Batch), LayoutArgument(Row)
