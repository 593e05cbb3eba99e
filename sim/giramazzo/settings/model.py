"""Every setting, under its name in the rules file, with the rulebook's value and its limits."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_CARDS = 300
MAX_EVENT_CARDS = 100
MAX_AMOUNT = 10_000
MAX_ROUNDS = 1_000
MAX_TIERS = 8
SEATS = 4
MAX_NEW_ACTIONS, MAX_NEW_EVENTS, MAX_NEW_GROUPS = 4, 8, 4

CardCount = Annotated[int, Field(ge=0, le=MAX_CARDS)]
EventCount = Annotated[int, Field(ge=0, le=MAX_EVENT_CARDS)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
BySeat = tuple[Amount, ...]
ByTier = tuple[Amount, ...]
Thresholds = tuple[Annotated[int, Field(ge=1, le=MAX_AMOUNT)], ...]
Switch = Literal["on", "off"]
# Earned if it is positive, and paid if it is negative.
Signed = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
SignedCards = Annotated[int, Field(ge=-6, le=6)]
Gift = Literal["none", "any", "one", "two", "three"]
Measure = Literal["ones", "twos", "threes", "cards", "sets", "gold", "points"]
Who = Literal[
    "everyone",
    "most_ones",
    "most_twos",
    "most_threes",
    "most_cards",
    "most_sets",
    "most_gold",
    "most_points",
    "fewest_ones",
    "fewest_twos",
    "fewest_threes",
    "fewest_cards",
    "fewest_sets",
    "fewest_gold",
    "fewest_points",
]


class SettingsGroup(BaseModel):
    # Only `Settings` is ever validated, so start-up need not build a validator for each table.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class CardSettings(SettingsGroup):
    ones: CardCount = 55
    twos: CardCount = 35
    threes: CardCount = 30


class TokenSettings(SettingsGroup):
    gold: Amount = 80
    points: Amount = 200


class SetupSettings(SettingsGroup):
    ones: CardCount = 6
    twos: CardCount = 0
    threes: CardCount = 0
    gold: Amount = 6
    extra_gold: BySeat = (0, 0, 0, 0)
    extra_points: BySeat = (0, 0, 0, 0)


class PlaySettings(SettingsGroup):
    hand_size: Annotated[int, Field(ge=2, le=6)] = 3
    laps: Annotated[int, Field(ge=1, le=12)] = 3
    min_deck: Annotated[int, Field(ge=2, le=3 * MAX_CARDS)] = 6
    last_card_points: Amount = 1
    pass_every: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] = 1
    max_rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 100
    last_round: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] = 0
    scoring_order: Literal["taxes_first", "rewards_first"] = "taxes_first"


class ActionSettings(SettingsGroup):
    three_cost: Amount = 2
    sell_pair_gold: Amount = 3
    sell_hand_gold: Amount = 5
    one_cost: Amount = 0
    two_cost: Amount = 0
    take_one: Switch = "on"
    take_two: Switch = "on"
    take_three: Switch = "on"
    sell_pair: Switch = "on"
    sell_hand: Switch = "on"


class EventSettings(SettingsGroup):
    free_one: EventCount = 5
    free_two: EventCount = 5
    free_three: EventCount = 5
    gain_gold: EventCount = 5
    pay_gold: EventCount = 5
    no_pass: EventCount = 5
    auction: EventCount = 10
    blank: EventCount = 0


class EffectSettings(SettingsGroup):
    gain_gold: Amount = 3
    pay_gold: Amount = 2
    unraised_bid_points: Amount = 1


class TargetSettings(SettingsGroup):
    two_players: Amount = 60
    three_players: Amount = 50
    four_players: Amount = 40


class GoldTax(SettingsGroup):
    at: Thresholds = (10, 20, 30)
    pay_points: ByTier = (1, 3, 5)


class PointsTax(SettingsGroup):
    at: Thresholds = (10, 20, 30)
    pay_gold: ByTier = (1, 3, 5)


class DeckTax(SettingsGroup):
    at: Thresholds = (10, 20, 30)
    pay_gold: ByTier = (1, 3, 5)
    pay_points: ByTier = (1, 3, 5)


class Reward(SettingsGroup):
    at: Thresholds = (5, 7, 10, 12, 15)
    points: ByTier


class ScoringSettings(SettingsGroup):
    gold: GoldTax = GoldTax.model_construct()
    points: PointsTax = PointsTax.model_construct()
    deck: DeckTax = DeckTax.model_construct()
    twos: Reward = Reward.model_construct(points=(2, 3, 4, 5, 7))
    threes: Reward = Reward.model_construct(points=(5, 6, 7, 8, 10))


class ReadingSettings(SettingsGroup):
    reward_tiers: Literal["highest", "cumulative"] = "highest"
    penalty_tiers: Literal["highest", "cumulative"] = "highest"
    short_payment: Literal["what_you_have", "nothing"] = "what_you_have"
    turn_direction: Literal["left", "right"] = "left"
    first_player: Literal["fixed", "rotating"] = "fixed"
    free_card: Literal["once", "every_lap"] = "once"
    auctions: Literal["every_lap", "once"] = "every_lap"
    opening_bid: Literal["any_amount", "all_gold"] = "any_amount"
    broke_opener: Literal["may_pass", "must_bid"] = "may_pass"
    auction_point: Literal["zero_bid", "any_unraised"] = "zero_bid"
    last_card: Literal["each_pile", "both_piles"] = "each_pile"
    supply_end: Literal["both_piles", "either_pile"] = "both_piles"
    gold_bank: Literal["limited", "unlimited"] = "limited"
    point_bank: Literal["unlimited", "limited"] = "unlimited"
    gifts: Literal["discards", "set_aside"] = "discards"


class NewRule(SettingsGroup):
    # The last part of its table's key, and no setting of its own.
    name: str
    title: str = ""


class NewAction(NewRule):
    right: Gift = "none"
    left: Gift = "none"
    supply: Gift = "none"
    takes: Literal["none", "one", "two", "three"] = "none"
    gold: Signed = 0
    points: Signed = 0


class NewEvent(NewRule):
    cards: EventCount
    decks: Literal["as_usual", "stay", "left"] = "as_usual"
    who: Who = "everyone"
    ones: SignedCards = 0
    twos: SignedCards = 0
    threes: SignedCards = 0
    gold: Signed = 0
    points: Signed = 0


class NewGroup(NewRule):
    counts: Measure
    at: tuple[Amount, ...]
    # A list that is empty pays nothing at any tier.
    gold: tuple[Signed, ...] = ()
    points: tuple[Signed, ...] = ()
    pays: Literal["highest", "each"] = "highest"
    who: Who = "everyone"
    when: Literal["every_round", "game_end"] = "every_round"


class Settings(SettingsGroup):
    """The settings in force for one number of players. New rules are sorted by name."""

    name: str = "Rulebook"
    cards: CardSettings = CardSettings.model_construct()
    tokens: TokenSettings = TokenSettings.model_construct()
    setup: SetupSettings = SetupSettings.model_construct()
    play: PlaySettings = PlaySettings.model_construct()
    actions: ActionSettings = ActionSettings.model_construct()
    events: EventSettings = EventSettings.model_construct()
    effects: EffectSettings = EffectSettings.model_construct()
    target: TargetSettings = TargetSettings.model_construct()
    scoring: ScoringSettings = ScoringSettings.model_construct()
    readings: ReadingSettings = ReadingSettings.model_construct()
    new_actions: tuple[NewAction, ...] = ()
    new_events: tuple[NewEvent, ...] = ()
    new_scoring: tuple[NewGroup, ...] = ()
