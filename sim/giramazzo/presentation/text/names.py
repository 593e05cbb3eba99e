"""What people call things, in the language in force. Each takes the key that JSON uses."""

from collections.abc import Iterable, Sequence

from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, Entry, Group
from giramazzo.settings.error_wording import listed as listed
from giramazzo.settings.keys import RULEBOOK
from giramazzo.translation import _, number, pgettext

# The figures that people read as percentages.
SHARES = {
    *("win_by_seat", "win_by_policy", "seat_gap", "ties", "comebacks", "endings"),
    *("reached", "reached_in_game"),
}


def title_of(entries: Sequence[Entry], name: str) -> str:
    """Among those of its kind. A new rule whose title another has too is told apart by its name."""
    entry = next(each for each in entries if each.name == name)
    is_shared = entry.is_new and [each.title for each in entries].count(entry.title) > 1
    return f"{entry.title} ({name})" if is_shared else entry.title


def quoted(titles: Iterable[str]) -> str:
    return listed([_("“{action}”").format(action=each) for each in titles])


def measure_name(measure: str) -> str:
    """What a scoring group counts."""
    return {
        "gold": _("Gold held"),
        "points": _("Points held"),
        "cards": _("Cards in the deck"),
        "ones": _("1s in the deck"),
        "twos": _("2s in the deck"),
        "threes": _("3s in the deck"),
        "sets": _("Sets in the deck"),
    }[measure]


def extreme_name(who: str) -> str:
    """What the players whom a rule picks have, as in "the most points"."""
    if who == "fewest_gold":
        return _("the least gold")
    end, _mark, measure = who.partition("_")
    things = {
        "gold": pgettext("most", "gold"),
        "points": pgettext("most", "points"),
        "cards": pgettext("most", "cards"),
        "ones": pgettext("most", "1s"),
        "twos": pgettext("most", "2s"),
        "threes": pgettext("most", "3s"),
        "sets": pgettext("most", "1-2-3 sets"),
    }[measure]
    words = _("the most {things}") if end == "most" else _("the fewest {things}")
    return words.format(things=things)


def tier_name(group: Group, tier: int) -> str:
    at = number(group.at[tier])
    return _("every {count}").format(count=at) if group.pays == "each" else f"{at}+"


def figure_name(figure: str) -> str:
    return {
        "win_by_seat": _("Wins by seat"),
        "win_by_policy": _("Wins by policy"),
        "seat_gap": _("Gap between the best and worst seat"),
        "points_by_seat": _("Points at the end"),
        "gold_by_seat": _("Gold at the end"),
        "rounds": _("Rounds"),
        "turns": _("Turns"),
        "minutes": _("Minutes"),
        "rounds_spread": _("Spread of the rounds"),
        "margin": _("Winning margin, in points"),
        "ties": _("Shared wins"),
        "lead_changes": _("Changes of lead"),
        "comebacks": _("The half-time leader loses"),
        "endings": _("How games end"),
        "actions": _("Actions"),
        "events": _("Events"),
        "reached": _("Scorings at this tier or higher"),
        "reached_in_game": _("Games in which anyone reaches it"),
        "thresholds": _("Times a game as the highest tier"),
    }[figure]


def players_name(counts: int | Iterable[int]) -> str:
    """As in "2 and 4 players"."""
    each = [counts] if isinstance(counts, int) else counts
    return _("{counts} players").format(counts=listed([number(count) for count in each]))


def component_name(setting: str, events: Sequence[Entry]) -> str:
    """What a setting counts in the box."""
    named = {
        "cards.ones": _("1s"),
        "cards.twos": _("2s"),
        "cards.threes": _("3s"),
        "tokens.gold": _("gold tokens"),
        "tokens.points": _("point tokens"),
    }
    event = setting.split(".")[1]
    title = next((each.title for each in events if each.name == event), event)
    return named.get(setting) or _("“{event}” cards").format(event=title)


def seat_name(seat: int) -> str:
    """`seat` counts from 0."""
    return _("Seat {seat}").format(seat=number(seat + 1))


def player_name(seat: int) -> str:
    """Whoever sits there, in the story of a game. `seat` counts from 0."""
    return pgettext("a person", "Seat {seat}").format(seat=number(seat + 1))


def rules_name(name: str) -> str:
    return _("Rulebook") if name == RULEBOOK["name"] else name


def tax_name(tax: tuple[str, str]) -> str:
    """One of the rulebook's, by its group and what it is paid in."""
    if tax[0] != "deck":
        return RULEBOOK_CATALOGUE.group(tax[0]).title
    return _("Tax on deck size, in gold") if tax[1] == "gold" else _("Tax on deck size, in points")


def lower_first(text: str) -> str:
    """For the middle of a sentence."""
    return text[:1].lower() + text[1:]


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]
