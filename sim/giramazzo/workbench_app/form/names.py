"""What the form calls each setting and choice, in place of the keys of a rules file."""

import re

from giramazzo.errors import InputError
from giramazzo.presentation.text.names import extreme_name, measure_name, seat_name
from giramazzo.presentation.text.phrases import players_name
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE
from giramazzo.settings.keys import PLAYER_TABLES, Key, item_word, parse_key
from giramazzo.settings.meanings import meaning_of, reading_of
from giramazzo.translation import _, number, pgettext


def table_names() -> dict[str, str]:
    """In the rulebook's order. A table that has no name goes with the one before it."""
    return {
        "cards": _("The box"),
        "setup": _("Set-up"),
        "play": _("A round"),
        "actions": _("Actions"),
        "scoring": _("Scoring"),
        "events": _("Events"),
        "target": _("The end"),
        "readings": _("Unclear rules"),
    }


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


def setting_meaning(setting: str) -> str:
    """As in a rules file, but where that speaks of words which a menu spares him."""
    own = {
        "effects.gain_gold": _("What each player gets when that event is turned."),
        "effects.pay_gold": _("What each player pays when that event is turned."),
        "who": _("All who tie are included."),
        "pays": _("With multiples, there is one tier: if it is at 3, whoever has 7 is paid twice."),
    }
    return own.get(setting) or own.get(setting.split(".")[-1]) or with_names(meaning_of(setting))


def key_name(key: Key) -> str:
    """In full, for where it stands alone."""
    words, item = [setting_name(key.setting)], item_word(key.setting)
    if item == "tier":
        words.append(part_name(key.setting).lower())
    if key.item is not None:
        tier = _("Tier {tier}").format(tier=number(key.item + 1))
        words.append((tier if item == "tier" else seat_name(key.item)).lower())
    return ", ".join([*words, *([players_name(key.players)] if key.players else [])])


def choice_name(setting: str, choice: str) -> str:
    if reading := reading_of(setting):
        return _(reading.default_means if choice == reading.default else reading.other_means)
    if setting.endswith(".counts"):
        return measure_name(choice)
    if choice.startswith(("most_", "fewest_")):
        return _("Whoever has {most}").format(most=extreme_name(choice))
    return {
        "on": _("Allowed"),
        "off": _("Not in the game"),
        "taxes_first": _("Taxes first"),
        "rewards_first": _("Rewards first"),
        "none": _("No card"),
        "any": _("Any card"),
        "one": _("A {value}").format(value=1),
        "two": _("A {value}").format(value=2),
        "three": _("A {value}").format(value=3),
        "as_usual": _("Move as usual"),
        "stay": _("Stay where they are"),
        "left": _("Go to the left"),
        "everyone": _("Everyone"),
        "highest": _("Once, at the highest tier"),
        "each": _("For every multiple"),
        "every_round": _("After every round"),
        "game_end": _("At the end of the game"),
    }[choice]


def with_names(message: str) -> str:
    """A message about a rules file, with the form's names in place of its keys."""

    def named(match: re.Match[str]) -> str:
        try:
            key = parse_key(match[0])
        except InputError:
            return match[0]
        return _("This rule") if key.is_rule else _("“{action}”").format(action=key_name(key))

    return re.sub(r"\b[a-z_]+(\.[a-z0-9_]+)+", named, message)
