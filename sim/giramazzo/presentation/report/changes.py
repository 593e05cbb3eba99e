"""Small changes to the rules in force, each with its words, for a finding to try as a remedy."""

from collections.abc import Iterator, Mapping

from giramazzo.presentation.pages.assumptions import settings_changed
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.phrases import players_name
from giramazzo.settings import READINGS, Rules
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, parse_key
from giramazzo.settings.variants import typed_value
from giramazzo.studies.report.remedies import Change

_MOST_UNDONE = 4


def everywhere(rules: Rules, setting: str, value: object) -> dict[str, object]:
    """Also where a number of players has a value of its own, which would hide the general one."""
    own = [key for key in settings_changed(rules) if parse_key(key).setting == setting]
    return dict.fromkeys([setting, *own], value)


def moved(rules: Rules, setting: str, by: int, words: str) -> Change:
    """A number or a whole ladder. `words` has a place for the new {value}."""
    now = rules[setting]
    value = [each + by for each in now] if isinstance(now, tuple) else now + by
    text = ", ".join(map(number, value)) if isinstance(value, list) else number(value)
    return Change(words.format(value=text), everywhere(rules, setting, value))


def other_reading(rules: Rules, name: str) -> Change:
    reading, setting = READINGS[name], f"readings.{name}"
    value, means = reading.default, reading.default_means
    if rules[setting] == reading.default:
        value, means = reading.other, reading.other_means
    words = _("Read one rule the other way. {meaning}").format(meaning=_(means))
    return Change(words, everywhere(rules, setting, value))


def for_each_count(values: Mapping[int, str]) -> str:
    """As in "50 (2 players); 45 (3 players)"."""
    return "; ".join(f"{text} ({players_name(players)})" for players, text in values.items())


def targets_times(rules: Rules, factors: Mapping[int, float]) -> Change:
    """In round numbers, as a box would print them."""
    targets = {}
    for players, factor in factors.items():
        wanted = rules[f"target.{PLAYER_TABLES[players]}"] * factor
        targets[players] = 5 * round(wanted / 5) if wanted > 20 else max(round(wanted), 1)
    words = _("Set the target to {targets}.").format(
        targets=for_each_count({players: number(each) for players, each in targets.items()})
    )
    return Change(words, {f"target.{PLAYER_TABLES[n]}": each for n, each in targets.items()})


def rewards_raised(rules: Rules, group: str) -> list[Change]:
    pays, starts = {
        "twos": (_("Let the 2s pay {value} points."), _("Reward the 2s from {value} cards.")),
        "threes": (_("Let the 3s pay {value} points."), _("Reward the 3s from {value} cards.")),
    }[group]
    return [
        *(moved(rules, f"scoring.{group}.at", by, starts) for by in (-1, -2)),
        *(moved(rules, f"scoring.{group}.points", by, pays) for by in (1, 3)),
    ]


def undone(rules: Rules) -> Iterator[Change]:
    """A fault may have come in with one of the designer's own changes."""
    for key in list(settings_changed(rules))[:_MOST_UNDONE]:
        value = RULEBOOK[parse_key(key).setting]
        words = _("Put {setting} back to the rulebook's {value}.")
        yield Change(words.format(setting=key, value=typed_value(value)), {key: value})
