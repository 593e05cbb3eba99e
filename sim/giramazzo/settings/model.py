"""Every setting, under its name in the rules file, with the rulebook's value and its limits."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_CARDS = 300
MAX_EVENT_CARDS = 100
MAX_AMOUNT = 10_000
MAX_ROUNDS = 1_000
MAX_TIERS = 8
SEATS = 4

CardCount = Annotated[int, Field(ge=0, le=MAX_CARDS)]
EventCount = Annotated[int, Field(ge=0, le=MAX_EVENT_CARDS)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
BySeat = tuple[Amount, ...]
ByTier = tuple[Amount, ...]
Thresholds = tuple[Annotated[int, Field(ge=1, le=MAX_AMOUNT)], ...]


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


class ActionSettings(SettingsGroup):
    three_cost: Amount = 2
    sell_pair_gold: Amount = 3
    sell_hand_gold: Amount = 5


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


class Settings(SettingsGroup):
    """The settings in force for one number of players."""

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
