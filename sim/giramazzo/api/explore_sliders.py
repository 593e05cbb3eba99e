"""The settings that `explore` was given, each as a control."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings import Rules, meaning_of
from giramazzo.settings.error_wording import listed, shortened
from giramazzo.settings.fields import OFF, field_of
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import PLAYER_TABLES, Key, item_word, parse_key
from giramazzo.settings.rules import key_that_counts
from giramazzo.settings.values import parse_value
from giramazzo.translation import ENGLISH, _, language

SettingsGiven = str | Sequence[str] | Mapping[str, Iterable[int | str] | None]


def _example() -> str:
    return listed(
        ['["cards.threes", "readings.gifts"]', '{"cards.threes": range(20, 41, 5)}'], "or"
    )


def _keys(typed: str, rules: Rules, players: int) -> Iterator[Key]:
    """One for each tier or seat of a list."""
    key, table = parse_key(typed), PLAYER_TABLES[players]
    if key.setting == "name":
        raise InputError(_("The name changes no game. Choose a setting such as cards.threes."))
    if field_of(key.setting).is_text:
        raise InputError(_("A title changes no game. Vary another key of the rule instead."))
    target = key.setting.startswith("target.")
    if key.players not in (None, players) or (target and key.setting != f"target.{table}"):
        raise InputError(
            _(
                "{key} changes no game of {players} players. Give players= the number that it is "
                "for."
            ).format(key=key.shown, players=players)
        )
    if key.rule and rules[f"{table}.{key.rule}"] == OFF:
        raise InputError(
            _(
                "Games of {players} players have no {rule} in these rules. Add the rule, or "
                "choose another setting."
            ).format(players=players, rule=Key(key.rule).shown)
        )
    key = key_that_counts(rules, key, players)
    value = rules[str(key)]
    if key.rule and value == ():  # a list that is left out pays 0 at each tier
        value = rules[f"{table}.{key.rule}.at"]
    if not isinstance(value, tuple):
        yield key
        return
    if not value:
        raise InputError(
            _("{key} has no tiers in these rules. Give it some, or choose another.").format(
                key=key.shown
            )
        )
    places = len(value) if item_word(key.setting) == "tier" else min(len(value), players)
    yield from (key._replace(item=item) for item in range(places))


def _control(widgets: ModuleType, key: Key, base: Any, given: Any) -> Any:
    look = {
        "description": key.shown,
        "tooltip": meaning_of(key.setting),
        "value": base,
        "style": {"description_width": "19em"},
        "layout": {"width": "42em", "max_width": "100%"},
    }
    if given is not None:
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise InputError(
                _("{key} needs a list of values, not {value}: {example}.").format(
                    key=key.shown, value=shortened(given), example=_example()
                )
            )
        given = sorted({base, *(parse_value(key, value) for value in given)})
    field = field_of(key.setting)
    if field.choices:
        words = given or list(field.choices)
        labelled = [(localised(word), word) for word in words]
        return widgets.Dropdown(options=words if language() == ENGLISH else labelled, **look)
    # Games are played when the slider is let go, not at every step on the way.
    if given:
        return widgets.SelectionSlider(options=given, continuous_update=False, **look)
    low, high = 0, max(2 * base, base + 5)
    if key.rule and field.limits:
        reach = max(abs(base), 5)
        low, high = max(field.limits[0], min(0, base - reach)), min(field.limits[1], base + reach)
    return widgets.IntSlider(min=low, max=high, continuous_update=False, **look)


def controls_for(
    widgets: ModuleType, settings: SettingsGiven, rules: Rules, players: int
) -> dict[str, Any]:
    given: Any = settings.split(",") if isinstance(settings, str) else settings
    if not given or not isinstance(given, Iterable):
        raise InputError(
            _("explore needs the settings to move, such as {example}.").format(example=_example())
        )
    values = given.items() if isinstance(given, Mapping) else [(each, None) for each in given]
    return {
        str(key): _control(widgets, key, rules[str(key)], own)
        for typed, own in values
        for key in _keys(typed, rules, players)
    }
