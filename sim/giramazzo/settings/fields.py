"""What a setting may hold, read from the model: its choices or limits, and a new rule's default."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from giramazzo.settings.model import (
    MAX_NEW_ACTIONS,
    MAX_NEW_EVENTS,
    MAX_NEW_GROUPS,
    NewAction,
    NewEvent,
    NewGroup,
    NewRule,
    Settings,
    SettingsGroup,
)

Value = int | str | tuple[int, ...]

NEW_TABLES: dict[str, type[NewRule]] = {
    "new_actions": NewAction,
    "new_events": NewEvent,
    "new_scoring": NewGroup,
}
MOST_NEW_RULES = {
    "new_actions": MAX_NEW_ACTIONS,
    "new_events": MAX_NEW_EVENTS,
    "new_scoring": MAX_NEW_GROUPS,
}
ON, OFF = "on", "off"


class Field(NamedTuple):
    default: Value | None  # None if it has to be given
    choices: tuple[str, ...] = ()
    # Of a number, or of each number in a list.
    limits: tuple[int, int] | None = None
    is_list: bool = False

    @property
    def is_text(self) -> bool:
        """Whether it holds the user's own words."""
        return not self.choices and not self.limits


def _field(hint: Any, default: Value | None) -> Field:
    if get_origin(hint) is tuple:
        return _field(get_args(hint)[0], default or ())._replace(is_list=True)
    if get_origin(hint) is Annotated:
        least, most = get_args(hint)[1].metadata
        return Field(default, limits=(least.ge, most.le))
    return Field(default, get_args(hint) if get_origin(hint) is Literal else ())


def _fields(table: SettingsGroup, prefix: str = "") -> Iterator[tuple[str, Field]]:
    hints = get_type_hints(type(table), include_extras=True)
    for name in type(table).model_fields:
        value = getattr(table, name, None)
        if isinstance(value, SettingsGroup):
            yield from _fields(value, f"{prefix}{name}.")
        elif name not in NEW_TABLES:
            yield prefix + name, _field(hints[name], value)


# The settings that every rule set has.
FIELDS = dict(_fields(Settings.model_construct()))
# The keys of a new rule, by its table.
NEW_FIELDS = {
    table: {name: each for name, each in _fields(model.model_construct()) if name != "name"}
    for table, model in NEW_TABLES.items()
}
# A new rule's own key, such as new_actions.swap, says whether the rule is there.
_WHOLE_RULE = Field(None, (ON, OFF))


def rule_of(setting: str) -> str | None:
    """As new_actions.swap for new_actions.swap.gold. None for a setting of the rulebook."""
    parts = setting.split(".")
    return ".".join(parts[:2]) if parts[0] in NEW_TABLES and parts[1:] else None


def field_of(setting: str) -> Field:
    """Raises KeyError if there is no such setting."""
    if not rule_of(setting):
        return FIELDS[setting]
    table, _name, *key = setting.split(".", 2)
    return NEW_FIELDS[table][key[0]] if key else _WHOLE_RULE


def settings_of(rule: str) -> dict[str, Field]:
    """Those of a new rule, such as new_actions.swap."""
    return {f"{rule}.{key}": each for key, each in NEW_FIELDS[rule.partition(".")[0]].items()}
