"""What a policy sees: all that an attentive player would know, and nothing else."""

from typing import Any, NamedTuple

from giramazzo.kernel.auction import lowest_opening, must_open
from giramazzo.kernel.events import free_value, still_to_come
from giramazzo.kernel.hands import deck_of
from giramazzo.kernel.luck import POLICY, luck_at
from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.cursors import read_only, read_only_at
from giramazzo.kernel.machine.lanes import most, popcount, when, word
from giramazzo.kernel.machine.python_overloads import facade, unwraps, wraps
from giramazzo.kernel.move_masks import PASS, SELL_HAND, SELL_PAIR, TAKE_ONE, TAKE_THREE, TAKE_TWO
from giramazzo.kernel.piles import count, size
from giramazzo.kernel.rulebook import (
    AUCTION,
    BLANK,
    FREE_ONE,
    FREE_THREE,
    FREE_TWO,
    GAIN_GOLD,
    MOST_PLAYERS,
    NO_PASS,
    PAY_GOLD,
    Rulebook,
)
from giramazzo.kernel.state import FREE_CARD, RAISE_BY, TURN, Batch, Seat
from giramazzo.kernel.turn_order import left_of, place_of, right_of, seat_after, seat_of


class Cards(NamedTuple):
    ones: int
    twos: int
    threes: int
    size: int


class Legal(NamedTuple):
    """Sets of moves. One that is empty is false, so `a or b` is the first that is not."""

    all: int
    take_one: int
    take_two: int
    take_three: int
    sell_pair: int
    sell_hand: int
    pass_: int


class Events(NamedTuple):
    free_one: int
    free_two: int
    free_three: int
    gain_gold: int
    pay_gold: int
    no_pass: int
    auction: int
    blank: int


class Opponent(NamedTuple):
    """What everybody can see of a player. A declared tier is its number of cards; 0 for none."""

    gold: int
    points: int
    deck_size: int
    declared_twos: int
    declared_threes: int
    still_in: bool
    high_bidder: bool


class Position(NamedTuple):
    """The state that a `View` wraps, hidden information included. Policies cannot reach it."""

    game: Batch  # a read-only cursor at the game, or at a block of games
    question: Any  # in an auction, this is in the lot's lane and not the game's
    parameters: Any
    decision: int  # its index in `DECISIONS`
    seat: int  # the one that decides
    gold: int
    supply: int
    legal: int  # the moves that it is offered
    card: int
    bid: int
    still_in: int  # seats, as bits
    high_bidder: int  # a seat, as a bit


@unwraps
def position_of(view: Any) -> Position:
    position: Position = view._position
    return position


@inline
def _cards(pile: int) -> Cards:
    return Cards(count(pile, 1), count(pile, 2), count(pile, 3), size(pile))


@inline
def _gifts(pile: int) -> Cards:
    """Like `_cards`, but their total may overflow the ten bits that `size` adds in."""
    ones, twos, threes = count(pile, 1), count(pile, 2), count(pile, 3)
    return Cards(ones, twos, threes, word(ones + twos + threes))


@inline
def _own(view: Any) -> Seat:
    return position_of(view).game.seats[position_of(view).seat]


@inline
def _opponent(view: Any, number: int) -> Opponent:
    at = position_of(view)
    seat = at.game.seats[number]
    return Opponent(
        seat.gold,
        seat.points,
        size(deck_of(seat)),
        seat.declared_twos,
        seat.declared_threes,
        word(at.still_in & (1 << number)) != 0,
        at.high_bidder == word(1 << number),
    )


@facade
class View:
    """What a player knows at a decision. `legal`, `card` and `bid` are 0 where there is none."""

    __slots__ = ("_position",)

    def __init__(self, position: Position) -> None:
        self._position = position

    @property
    def legal(self) -> Legal:
        """In a turn: the legal moves of the rulebook's actions. `new_move` gives the others.

        If only new actions are legal, `pass_` stands for the first of them.
        """
        moves = position_of(self).legal
        return Legal(
            moves,
            word(moves & TAKE_ONE),
            word(moves & TAKE_TWO),
            word(moves & TAKE_THREE),
            word(moves & SELL_PAIR),
            word(moves & SELL_HAND),
            word(moves & PASS),
        )

    @property
    def hand(self) -> Cards:
        return _cards(_own(self).hand)

    @property
    def deck(self) -> Cards:
        """All the player's cards, the hand included."""
        return _cards(deck_of(_own(self)))

    @property
    def draw_pile(self) -> Cards:
        return _cards(_own(self).draw)

    @property
    def discards(self) -> Cards:
        return _cards(_own(self).discards)

    @property
    def passed_on(self) -> Cards:
        """The deck that the player last passed on, as it was then."""
        return _cards(_own(self).passed_on)

    @property
    def passed_left(self) -> bool:
        """Whether that deck went to the left, as a new event can have it."""
        return position_of(self).game.passed_left != 0

    @property
    def decks_moved(self) -> bool:
        """Whether they did just before this round."""
        return position_of(self).game.decks_moved != 0

    @property
    def given_left(self) -> Cards:
        """The cards given to the left since the decks last moved."""
        return _gifts(_own(self).given_left)

    @property
    def given_right(self) -> Cards:
        return _gifts(_own(self).given_right)

    @property
    def gold(self) -> int:
        return position_of(self).gold

    @property
    def points(self) -> int:
        return _own(self).points

    @property
    def lead(self) -> int:
        """The player's points less those of the best opponent."""
        at = position_of(self)
        best = word(0)
        for seat in range(MOST_PLAYERS):
            other = (seat < at.game.rules.players) & (seat != at.seat)
            best = most(best, when(other, at.game.seats[seat].points))
        return word(_own(self).points - best)

    @property
    def left(self) -> Opponent:
        """The neighbour whose deck the player will get."""
        return _opponent(self, left_of(position_of(self).game.rules, position_of(self).seat))

    @property
    def right(self) -> Opponent:
        """The neighbour who will get the player's deck."""
        return _opponent(self, right_of(position_of(self).game.rules, position_of(self).seat))

    def after(self, turns: int) -> Opponent:
        """Whoever plays this many turns after the player; 0 is the player."""
        rules = position_of(self).game.rules
        return _opponent(self, seat_after(rules, position_of(self).seat, turns % rules.players))

    @property
    def supply(self) -> Cards:
        return _cards(position_of(self).supply)

    @property
    def bank(self) -> int:
        """Its gold; about a billion where it is unlimited."""
        return position_of(self).game.bank

    @property
    def event(self) -> Events:
        """1 for this round's event, and 0 for the other kinds."""
        event = position_of(self).game.event
        return Events(
            word(event == FREE_ONE),
            word(event == FREE_TWO),
            word(event == FREE_THREE),
            word(event == GAIN_GOLD),
            word(event == PAY_GOLD),
            word(event == NO_PASS),
            word(event == AUCTION),
            word(event == BLANK),
        )

    @property
    def events_to_come(self) -> Events:
        game = position_of(self).game
        return Events(
            still_to_come(game, FREE_ONE),
            still_to_come(game, FREE_TWO),
            still_to_come(game, FREE_THREE),
            still_to_come(game, GAIN_GOLD),
            still_to_come(game, PAY_GOLD),
            still_to_come(game, NO_PASS),
            still_to_come(game, AUCTION),
            still_to_come(game, BLANK),
        )

    @property
    def card(self) -> int:
        """The value of the free card, or of the card being auctioned."""
        return position_of(self).card

    @property
    def bid(self) -> int:
        """The high bid."""
        return position_of(self).bid

    @property
    def bidders(self) -> int:
        """How many are still in the auction, the player included."""
        return popcount(position_of(self).still_in)

    @property
    def lowest_bid(self) -> int:
        """The least that the player may open with."""
        return lowest_opening(position_of(self).game.rules, position_of(self).gold)

    @property
    def must_open(self) -> bool:
        return must_open(position_of(self).game.rules, position_of(self).gold)

    @property
    def round(self) -> int:
        return position_of(self).game.round

    @property
    def lap(self) -> int:
        return position_of(self).game.lap

    @property
    def place(self) -> int:
        """In this round's turn order, from 1."""
        return word(place_of(position_of(self).game, position_of(self).seat) + 1)

    @property
    def rules(self) -> Rulebook:
        return position_of(self).game.rules

    @property
    def parameters(self) -> Any:
        return position_of(self).parameters

    @property
    def luck(self) -> int:
        """32 random bits for this decision, for `roll` and `any_of`."""
        question = position_of(self).question
        purpose = POLICY + position_of(self).decision
        return luck_at(question.key, question.luck_place, purpose, question.number)[0]


@wraps
def view_of(position: Position) -> View:
    return View(position)


@inline
def view_at_table(asked: Batch, parameters: Any, decision: int) -> View:
    """For a turn or a free card, where the same seat decides in every game."""
    game, none = read_only(asked), word(0)
    return view_of(
        Position(
            game,
            game.question,
            read_only(parameters),
            word(decision),
            game.seat,
            game.seats[game.seat].gold,
            game.supply,
            when(decision == TURN, game.question.offered),
            when(decision == FREE_CARD, free_value(game)),
            none,
            none,
            none,
        )
    )


@inline
def view_at_auction(asked: Batch, parameters: Any, decision: int) -> View:
    packed = read_only(asked)
    lot = packed.lot
    return view_of(
        Position(
            read_only_at(asked, lot.game),
            packed.question,
            read_only(parameters),
            word(decision),
            seat_of(packed.question.speaker),
            lot.speaker_gold,
            lot.supply,
            word(0),
            when(decision == RAISE_BY, lot.card),
            lot.bid,
            lot.still_in,
            lot.high_bidder,
        )
    )


# By decision.
VIEW_MAKERS = (view_at_table, view_at_table, view_at_auction, view_at_auction)
