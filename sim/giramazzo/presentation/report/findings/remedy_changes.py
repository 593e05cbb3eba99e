"""The change that a remedy makes, in words."""

from typing import Any, cast

from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.names import listed, tax_name, title_of
from giramazzo.presentation.text.new_rules import rule_titled
from giramazzo.presentation.text.phrases import for_each_count
from giramazzo.presentation.text.ranges import tenths
from giramazzo.settings.catalogue import Catalogue
from giramazzo.settings.keys import Value
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.report.remedies import Change
from giramazzo.translation import _, ngettext, number


def _sentences() -> dict[str, str]:
    """By `Change.kind`."""
    return {
        "undo": _("Go back to the rulebook. {change}"),
        "undo_table": _("Go back to the rulebook for {table}."),
        "other_reading": _("Read one rule the other way. {change}"),
        "remove_rule": _("Take “{rule}” out of the game."),
        "rule_pays_more": _("Make “{rule}” better for the player by {amount}."),
        "rule_pays_less": _("Make “{rule}” worse for the player by {amount}."),
        "last_rounds": _("Set the last round to {rounds}."),
        "actions.one_cost": _("Let a 1 cost {value} gold."),
        "actions.two_cost": _("Let a 2 cost {value} gold."),
        "targets": _("Set the target to {targets}."),
        "actions.sell_hand_gold": _("Pay {value} gold for selling the hand."),
        "actions.sell_pair_gold": _("Pay {value} gold for selling two cards."),
        "actions.three_cost": _("Let a 3 cost {value} gold."),
        "cards.ones": _("Set the number of 1s in the box to {value}."),
        "cards.twos": _("Set the number of 2s in the box to {value}."),
        "play.laps": _("Set the turns for each player in a round to {value}."),
        "play.min_deck": _("Set the smallest deck to {value} cards."),
        "play.pass_every": _("Pass the decks once in {value} rounds."),
        "scoring.deck.at": _("Tax decks from {value} cards."),
        "scoring.points.at": _("Tax points from {value}."),
        "scoring.points.pay_gold": _("Tax points at {value} gold."),
        "scoring.threes.at": _("Reward the 3s from {value} cards."),
        "scoring.threes.points": _("Let the 3s pay {value} points."),
        "scoring.twos.at": _("Reward the 2s from {value} cards."),
        "scoring.twos.points": _("Let the 2s pay {value} points."),
        "setup.extra_gold": _("Give a head start in gold, from seat 1 on: {lists}."),
        "setup.extra_points": _("Give a head start in points, from seat 1 on: {lists}."),
        "tiers_lowered": _("Move the tiers of “{group}” to {counts}."),
        "ladder_in_order": _("Put the amounts of “{group}” in order."),
        "start_with_twos": _("Add two 2s to each starting deck."),
        "pay_in_part": _("Let a player who is short pay what they have."),
        "tax_halved": _("Halve “{tax}”."),
        "tax_later": _("Start each tier of “{tax}” 5 higher."),
        "sell_for_more": _("Pay 2 more gold for selling two cards."),
        "start_with_more": _("Start every player with 5 more points."),
        "event_gold": _("Make “{event}” move 3 more gold."),
        "event_doubled": _("Put twice as many “{event}” cards in the box."),
        "free_every_lap": _("Offer a free card before every lap of its round."),
        "any_opening_bid": _("Let the opener bid any amount."),
        "fine_zero_bids": _("Fine only an unraised bid of 0."),
        "no_fine": _("Drop the fine for an unraised bid."),
        "one_auction": _("Hold one auction in its round, not one every lap."),
        "broke_opener_bids": _("Make a player with no gold open."),
        "pass_after_every_round": _("Pass the decks after every round."),
        "pass_every_round": _("Pass the decks every round."),
        "no_pass_halved": _("Take out half of the cards that stop the decks."),
        "more_ones": _("Add {count} more 1s."),
        "more_twos": _("Add {count} more 2s."),
        "more_threes": _("Add {count} more 3s."),
        "more_gold": _("Add {count} gold tokens."),
        "more_points": _("Add tokens worth {count} points."),
    }


def _table_name(table: str) -> str:
    return {
        "cards": _("the number of cards in the box"),
        "tokens": _("the number of tokens in the box"),
        "events": _("the number of event cards"),
        "effects": _("what the events do"),
        "setup": _("what the players start with"),
        "play": _("how a round is played"),
        "actions": _("all the actions"),
        "scoring": _("all the rewards and taxes"),
        "target": _("all the targets"),
        "readings": _("all the readings"),
    }[table]


def _field_text(name: str, value: Any, catalogue: Catalogue) -> str:
    match name, value:
        case "table", _:
            return _table_name(value)
        case "rule", _:
            return rule_titled(catalogue, value)
        case "amount", ("gold", count):
            return _("{amount} gold").format(amount=number(count))
        case "amount", (_coin, count):
            return ngettext("{amount} point", "{amount} points", count).format(amount=number(count))
        case "event", _:
            return title_of(catalogue.events, value)
        case "group" | "tax", str():
            return title_of(catalogue.groups, value)
        case "tax", _:
            return tax_name(value)
        case "counts", _:
            return listed(list(map(number, value)))
        case _, dict():
            return for_each_count(
                {n: _field_text(name, each, catalogue) for n, each in value.items()}
            )
        case _, list():
            # Where the comma marks decimals, "6, 0" reads as one number.
            return ("; " if "," in tenths(0) else ", ").join(map(number, value))
    return value if isinstance(value, str) else number(value)


def spelt_out(change: Change, plan: Plan) -> str:
    """A reading is set for every number of players alike, so it is said once."""
    keys = list(change.settings)[: 1 if change.kind == "other_reading" else None]
    return changes_text(plan, tuple((key, cast(Value, change.settings[key])) for key in keys))


def change_text(change: Change, plan: Plan) -> str:
    if change.kind == "undo":
        return _sentences()["undo"].format(change=spelt_out(change, plan))
    if change.kind == "other_reading":
        said = spelt_out(change, plan)
        is_plain = "readings.first_player" in change.settings
        return said if is_plain else _sentences()[change.kind].format(change=said)
    fields = {name: _field_text(name, each, plan.catalogue) for name, each in change.fields.items()}
    return _sentences()[change.kind].format(**fields)
