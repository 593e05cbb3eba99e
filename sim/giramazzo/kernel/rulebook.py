"""The rules in force as the kernel and the policies read them: plain numbers, named as in the file.

A reading is a flag named for its other value: `gifts_set_aside` is 1 under `gifts = "set_aside"`.
"""

from typing import Annotated, Any

from giramazzo.kernel.machine.layout import Layout, Many
from giramazzo.settings import Settings

MOST_PLAYERS, MOST_TIERS = 4, 8
TAXED, REWARDS = ("gold", "points", "deck"), ("twos", "threes")
GROUPS = (*TAXED, *REWARDS)
GROUP_COUNT = len(GROUPS)
# A new kind goes last: its place decides which card a game's luck turns.
EVENTS = (
    *("free_one", "free_two", "free_three", "gain_gold", "pay_gold"),
    *("no_pass", "auction", "blank"),
)
FREE_ONE, FREE_TWO, FREE_THREE, GAIN_GOLD, PAY_GOLD, NO_PASS, AUCTION, BLANK = range(len(EVENTS))
NO_EVENT = EVENT_KINDS = len(EVENTS)

BySeat = Annotated[Many[int], MOST_PLAYERS]
ByTier = Annotated[Many[int], MOST_TIERS]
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


class Actions(Layout):
    three_cost: int
    sell_pair_gold: int
    sell_hand_gold: int


class EventCards(Layout):
    __annotations__ = dict.fromkeys(EVENTS, int)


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
    event_cards: int  # the sum of `events`
    cards: BoxCards
    tokens: Tokens
    setup: Setup
    play: Play
    actions: Actions
    events: EventCards
    effects: Effects
    scoring: Scoring
    readings: Readings

    # Compared by value, so a policy can cache what it makes of them.
    def _bytes(self) -> bytes:
        return self._memory[self._offset :][: self._size].tobytes()

    def __hash__(self) -> int:
        return hash(self._bytes())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and self._bytes() == other._bytes()


def write_rules(rules: Rulebook, settings: Settings, players: int) -> None:
    target = settings.target
    rules.players = players
    rules.target = (target.two_players, target.three_players, target.four_players)[players - 2]
    for table in ("cards", "tokens", "setup", "play", "actions", "events", "effects"):
        for name in getattr(rules, table)._fields:
            _write(getattr(rules, table), name, getattr(getattr(settings, table), name))
    rules.event_cards = sum(getattr(settings.events, kind) for kind in EVENTS)
    for group in GROUPS:
        ladder, given = getattr(rules.scoring, group), getattr(settings.scoring, group)
        ladder.tiers = len(given.at)
        _write(ladder, "at", (*given.at, *[NEVER] * (MOST_TIERS - len(given.at))))
        for name in ("pay_gold", "pay_points", "points"):
            _write(ladder, name, getattr(given, name, ()))
    chosen = {f"{key}_{value}" for key, value in vars(settings.readings).items()}
    for flag in Readings._fields:
        setattr(rules.readings, flag, flag in chosen)


def _write(table: Layout, name: str, value: Any) -> None:
    if isinstance(value, int):
        setattr(table, name, value)
    else:
        numbers = getattr(table, name)
        for index in range(len(numbers)):
            numbers[index] = value[index] if index < len(value) else 0
