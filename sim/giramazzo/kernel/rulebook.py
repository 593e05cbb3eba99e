"""The rules in force as the kernel and the policies read them: plain numbers, named as in the file.

A reading is a flag named for its other value: `gifts_set_aside` is 1 under `gifts = "set_aside"`.
A field that starts with an underscore is not promised to the authors of policies.
"""

from typing import Annotated, get_args

from giramazzo.kernel.machine.layout import Layout, Many
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.settings.model import MAX_NEW_ACTIONS, MAX_NEW_EVENTS, MAX_NEW_GROUPS, Measure

MOST_PLAYERS, MOST_TIERS = 4, 8
_EVENTS = names_of(RULEBOOK_CATALOGUE.events)
FREE_ONE, FREE_TWO, FREE_THREE, GAIN_GOLD, PAY_GOLD, NO_PASS, AUCTION, BLANK = range(len(_EVENTS))
# Room is kept for the most that a rule set may have. Its new entries come after the rulebook's.
FIRST_NEW_ACTION, FIRST_NEW_GROUP = len(RULEBOOK_CATALOGUE.actions), len(RULEBOOK_CATALOGUE.groups)
MOST_ACTIONS, MOST_GROUPS = FIRST_NEW_ACTION + MAX_NEW_ACTIONS, FIRST_NEW_GROUP + MAX_NEW_GROUPS
NO_EVENT = MOST_EVENTS = len(_EVENTS) + MAX_NEW_EVENTS
MEASURES: tuple[str, ...] = get_args(Measure)

BySeat = Annotated[Many[int], MOST_PLAYERS]
ByTier = Annotated[Many[int], MOST_TIERS]
ByValue = Annotated[Many[int], 3]  # for the 1s, the 2s and the 3s
# The `at` of a tier that the rules do not have.
NEVER = 2**30


class BoxCards(Layout):
    ones: int
    twos: int
    threes: int


class Tokens(Layout):
    gold: int
    points: int


class Setup(Layout):
    ones: int
    twos: int
    threes: int
    gold: int
    extra_gold: BySeat
    extra_points: BySeat


class Play(Layout):
    hand_size: int
    laps: int
    min_deck: int
    last_card_points: int
    pass_every: int
    max_rounds: int
    last_round: int
    scoring_order_rewards_first: int


class Actions(Layout):
    three_cost: int
    sell_pair_gold: int
    sell_hand_gold: int
    one_cost: int
    two_cost: int
    take_one: int  # 1 if it is on, and 0 if it is off
    take_two: int
    take_three: int
    sell_pair: int
    sell_hand: int


class EventCards(Layout):
    __annotations__ = dict.fromkeys(_EVENTS, int)


class Effects(Layout):
    gain_gold: int
    pay_gold: int
    unraised_bid_points: int


class Ladder(Layout):
    tiers: int  # how many the rules have. The rest of `at` is `NEVER`, and of the others 0
    at: ByTier  # the amount from which each tier applies
    pay_gold: ByTier  # a tax; all 0 on the ladders of 2s and 3s
    pay_points: ByTier  # the same
    points: ByTier  # a reward; all 0 on the ladders of taxes


class Scoring(Layout):
    gold: Ladder
    points: Ladder
    deck: Ladder
    twos: Ladder
    threes: Ladder


class MoveMasks(Layout):
    """Sets of one new action's moves, which have a word of their own: see `new_moves.py`."""

    moves: int  # all of them
    to_right: ByValue  # those that give such a card there
    to_left: ByValue
    to_supply: ByValue
    gives_a_card: ByValue  # those that give one anywhere
    gives_a_pair: ByValue


class ActionRule(Layout):
    """A new action."""

    _name: int  # as `name_code` gives it
    right: int  # the value of the card that goes there; 0 for none, -1 for any
    left: int
    supply: int
    takes: int  # the value of the card; 0 for none
    gold: int  # earned, or paid if negative
    points: int
    shrinks: int  # by how many cards it makes the deck smaller
    _masks: MoveMasks


class Who(Layout):
    side: int  # 1 for those with most, -1 for those with fewest, 0 for everyone
    measure: int  # its index in `MEASURES`


class EventRule(Layout):
    """A kind of event, the rulebook's or new."""

    _name: int
    cards: int
    _acts: int  # 1 if any of the amounts below is not 0
    who: Who
    takes: ByValue  # from the supply, or returned to it if negative
    gold: int  # earned, or paid if negative
    points: int


class GroupRule(Layout):
    """A new scoring group."""

    counts: int  # its index in `MEASURES`
    who: Who
    at_game_end: int  # 0 if it is scored in every round
    _each: int  # 0 if the highest tier pays once; otherwise (2³² - 1) // at[0], to divide with
    tiers: int
    at: ByTier
    gold: ByTier  # earned, or paid if negative
    points: ByTier


class Readings(Layout):
    reward_tiers_cumulative: int
    penalty_tiers_cumulative: int
    short_payment_nothing: int
    turn_direction_right: int
    first_player_rotating: int
    free_card_every_lap: int
    auctions_once: int
    opening_bid_all_gold: int
    broke_opener_must_bid: int
    auction_point_any_unraised: int
    last_card_both_piles: int
    supply_end_either_pile: int
    gold_bank_unlimited: int
    point_bank_limited: int
    gifts_set_aside: int


class Rulebook(Layout):
    players: int  # at this table
    target: int  # for this number of players
    event_cards: int  # of all kinds
    cards: BoxCards
    tokens: Tokens
    setup: Setup
    play: Play
    actions: Actions
    events: EventCards
    effects: Effects
    scoring: Scoring
    readings: Readings
    _moves_on: int  # those of the rulebook's actions that are not switched off
    new_action_count: int
    new_actions: Annotated[Many[ActionRule], MAX_NEW_ACTIONS]
    event_kind_count: int
    event_kinds: Annotated[Many[EventRule], MOST_EVENTS]
    decks_stay: int  # the kinds, as bits, under which they do
    decks_go_left: int
    new_group_count: int
    new_groups: Annotated[Many[GroupRule], MAX_NEW_GROUPS]

    # Compared by value, so a policy can cache what it makes of them.
    def _bytes(self) -> bytes:
        return self._memory[self._offset :][: self._size].tobytes()

    def __hash__(self) -> int:
        return hash(self._bytes())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and self._bytes() == other._bytes()
