"""All that the kernel knows about a batch of games. A `Lanes` field is one number for each game."""

from typing import Annotated

from giramazzo.kernel.machine.cursors import LayoutArgument
from giramazzo.kernel.machine.lanes import Lanes
from giramazzo.kernel.machine.layout import Address, Layout, Many
from giramazzo.kernel.moves import ACTIONS, MOVES
from giramazzo.kernel.rulebook import EVENTS, GROUPS, MOST_PLAYERS, MOST_TIERS, Rulebook

DECISIONS = ("turn", "free_card", "opening", "raise_by")
TURN, FREE_CARD, OPENING, RAISE_BY = range(4)
ENDINGS = ("target", "supply", "unfinished")
GOES_ON, TARGET, SUPPLY, UNFINISHED = range(4)
# What a bank holds when it has no limit: more than any game within the limits can take from it.
UNLIMITED = 2**30
# A player's share of its seats' decisions is a range of the numbers below this.
ALL_DECISIONS = 2**30

ByTier = Annotated[Many[Lanes], MOST_TIERS]
SeatLanes = Annotated[Many[Lanes], MOST_PLAYERS]


class LuckKey(Layout):
    """The 64 bits from which all of a game's luck comes."""

    low: Lanes
    high: Lanes


class ScoringLine(Layout):
    """What one group of a scoring did to one player. Written only for a watcher."""

    held: Lanes
    tier: Lanes
    gold: Lanes
    points: Lanes


class Seat(Layout):
    draw: Lanes
    hand: Lanes
    discards: Lanes
    set_aside: Lanes
    gold: Lanes
    points: Lanes
    passed_on: Lanes
    given_left: Lanes
    given_right: Lanes
    declared_twos: Lanes
    declared_threes: Lanes


class Counters(Layout):
    """What a game counts as it goes."""

    actions: Annotated[Many[Lanes], len(ACTIONS)]
    events: Annotated[Many[Lanes], len(EVENTS)]
    reached: Annotated[Many[ByTier], len(GROUPS)]
    lead_changes: Lanes


class Replies(Layout):
    reply: Lanes


class Question(Layout):
    """The decision that is open. In an auction its lanes are the lots', not the games'."""

    decision: int
    luck_place: int  # in the game
    number: int  # how many were asked before it in this auction
    player: int  # the one being asked
    illegal: int  # the lane of an illegal answer
    key: LuckKey
    speaker: Lanes  # the seat to answer, as a bit; 0 if nobody is to
    legal: Lanes  # a turn's moves
    offered: Lanes  # those of them that the player may choose
    asked: Lanes
    replies: Replies
    answer: Lanes


class Lot(Layout):
    """An auction. Few games hold one, so theirs are packed into the first lanes here."""

    game: Lanes  # the lane of its game
    supply: Lanes
    gold: SeatLanes
    speaker_gold: Lanes
    not_offered: Lanes  # seats, as bits, like the next two
    still_in: Lanes
    high_bidder: Lanes
    card: Lanes
    bid: Lanes
    raised: Lanes


class Sale(Layout):
    buyer: Lanes  # the seat, as a bit; 0 if nothing is sold
    card: Lanes
    bid: Lanes
    raised: Lanes


class Player(Layout):
    """A compiled policy, which makes a share of the decisions of the seats that it plays."""

    loops: Annotated[Many[Address], len(DECISIONS)]
    parameters: Annotated[Many[Address], len(DECISIONS)]
    policy: int  # its number in the line-up
    seats: int
    share_from: int
    share_to: int
    barred: int  # moves that it makes only when no other is legal


class KnownSeat(Layout):
    """A `Seat` as it is in every playout, before it is dealt its unseen cards."""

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
    unseen_cards: int


class Start(Layout):
    """The turn at which playouts start. Without moves, games start at the set-up."""

    move_count: int
    moves: Annotated[Many[int], len(MOVES)]
    round: int
    lap: int
    place: int
    supply: int
    bank: int
    point_bank: int
    event: int
    to_come: Annotated[Many[int], len(EVENTS)]
    unseen: int
    seats: Annotated[Many[KnownSeat], MOST_PLAYERS]


class Batch(Layout):
    # What all the games share.
    rules: Rulebook
    players: Annotated[Many[Player], 2 * MOST_PLAYERS]
    player_count: int
    start: Start
    event_deck: Annotated[Many[int], len(EVENTS)]  # `rules.events`, by number
    muted_events: int  # kinds, as bits, that are turned and do nothing
    muted_round: int  # the round whose event does nothing; 0 for none
    watcher: Address
    watched: int  # the moments that the watcher wants, as bits
    stop: int
    number: int  # in the schedule
    live: int  # the games still going fill this many lanes
    round: int
    lap: int
    first: int  # the round's first player
    place: int  # in turn order
    seat: int  # the one that acts
    shuffles: int  # of the event cards
    lots: int  # auctions under way
    # Each game's own.
    key: LuckKey
    slot: Lanes  # its row
    playing: Lanes
    supply: Lanes
    bank: Lanes
    point_bank: Lanes
    event: Lanes
    leader: Lanes  # the last sole leader, as a bit
    seats: Annotated[Many[Seat], MOST_PLAYERS]
    tally: Counters
    # Used within a round.
    question: Question
    lot: Lot
    sale: Sale
    sheets: Annotated[Many[Annotated[Many[ScoringLine], len(GROUPS)]], MOST_PLAYERS]
    leading: Lanes  # the sole leader now, as a bit; 0 in a tie
    ending: Lanes
    first_move: Lanes  # of a playout
    listed: Lanes  # a list of lanes
    listed_slot: Lanes
    replacement: Lanes  # for each listed lane


class Row(Layout):
    """A game that is over. Seats, policies and endings have a column each."""

    one: Lanes
    rounds: Lanes
    rounds_squared: Lanes
    ending: Lanes
    ended: Annotated[Many[Lanes], len(ENDINGS)]
    finished: Lanes
    points: SeatLanes
    gold: SeatLanes
    deck: SeatLanes
    wins: SeatLanes  # in twelfths, which any tie divides
    policy_wins: SeatLanes
    tie: Lanes
    margin: Lanes
    half_time_leader: Lanes
    led_at_half_time: Lanes
    comeback: Lanes
    ever_reached: Annotated[Many[ByTier], len(GROUPS)]
    tally: Counters


BATCH, ROW = LayoutArgument(Batch), LayoutArgument(Row)
