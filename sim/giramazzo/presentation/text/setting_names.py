"""A short name for each setting, in place of the keys of a rules file."""

from giramazzo.presentation.text.names import players_name, seat_name
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE
from giramazzo.settings.keys import PLAYER_TABLES, Key, item_word
from giramazzo.translation import _, number, pgettext


def _own_names() -> dict[str, str]:
    return {
        "cards.ones": _("1s in the box"),
        "cards.twos": _("2s in the box"),
        "cards.threes": _("3s in the box"),
        "tokens.gold": _("Gold in the box"),
        "tokens.points": _("Points in the box"),
        "setup.ones": _("Starting 1s"),
        "setup.twos": _("Starting 2s"),
        "setup.threes": _("Starting 3s"),
        "setup.gold": _("Starting gold"),
        "setup.extra_gold": _("Head start in gold"),
        "setup.extra_points": _("Head start in points"),
        "play.hand_size": _("Cards in a hand"),
        "play.laps": _("Laps in a round"),
        "play.min_deck": _("Smallest deck"),
        "play.last_card_points": _("Points for the last card"),
        "play.pass_every": _("Passing the decks"),
        "play.max_rounds": _("Round limit of the simulation"),
        "play.last_round": _("Last round"),
        "play.scoring_order": _("Order of the scoring"),
        "actions.one_cost": _("Price of a 1"),
        "actions.two_cost": _("Price of a 2"),
        "actions.three_cost": _("Price of a 3"),
        "actions.sell_pair_gold": _("Gold for two cards"),
        "actions.sell_hand_gold": _("Gold for the hand"),
        "effects.gain_gold": _("Gold that an event gives"),
        "effects.pay_gold": _("Gold that an event takes"),
        "effects.unraised_bid_points": _("Points for a bid of 0"),
        "readings.reward_tiers": _("Tiers of the rewards"),
        "readings.penalty_tiers": _("Tiers of the taxes"),
        "readings.short_payment": _("Not enough to pay"),
        "readings.turn_direction": _("Direction of play"),
        "readings.first_player": _("First player"),
        "readings.free_card": _("The free card"),
        "readings.auctions": _("Auctions in a round"),
        "readings.opening_bid": _("Opening bid"),
        "readings.broke_opener": _("Opening with no gold"),
        "readings.auction_point": _("A bid that nobody raises"),
        "readings.last_card": _("The last card"),
        "readings.supply_end": _("Empty piles"),
        "readings.gold_bank": _("The bank's gold"),
        "readings.point_bank": _("The bank's points"),
        "readings.gifts": _("Cards received"),
    }


def part_name(setting: str) -> str:
    """Of a new rule's key, or a ladder's column."""
    return {
        "title": _("Title"),
        "right": _("Give to the right"),
        "left": _("Give to the left"),
        "supply": _("Return to the supply"),
        "takes": _("Take from the supply"),
        "gold": _("Gold earned"),
        "points": _("Points earned"),
        "cards": _("Event cards"),
        "decks": _("The decks"),
        "who": _("For whom"),
        "ones": _("1s taken"),
        "twos": _("2s taken"),
        "threes": _("3s taken"),
        "counts": _("What is counted"),
        "pays": _("How it pays"),
        "when": _("When it is scored"),
        "at": pgettext("a tier starts", "From"),
        "pay_gold": _("Gold paid"),
        "pay_points": _("Points paid"),
    }[setting.rpartition(".")[2]]


def setting_name(setting: str) -> str:
    """A list of a ladder goes by the ladder's name."""
    table, name, *parts = setting.split(".")
    if setting in (names := _own_names()):
        return names[setting]
    if table == "target":
        players = next(count for count, word in PLAYER_TABLES.items() if word == name)
        return _("Target with {players}").format(players=players_name(players))
    if table == "events":
        return _("“{event}” cards").format(event=RULEBOOK_CATALOGUE.event(name).title)
    if table == "actions":
        return RULEBOOK_CATALOGUE.action(name).title
    if table == "scoring":
        return RULEBOOK_CATALOGUE.group(name).title
    if not parts:
        return _("In the game")
    return _("Tiers") if item_word(setting) else part_name(setting)


def key_name(key: Key) -> str:
    """In full, for where it stands alone."""
    words, item = [setting_name(key.setting)], item_word(key.setting)
    if item == "tier":
        words.append(part_name(key.setting).lower())
    if key.item is not None:
        tier = _("Tier {tier}").format(tier=number(key.item + 1))
        words.append((tier if item == "tier" else seat_name(key.item)).lower())
    return ", ".join([*words, *([players_name(key.players)] if key.players else [])])
