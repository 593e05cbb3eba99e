"""The form for one version, and for all numbers of players or for one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giramazzo.presentation.text.names import players_name, seat_name
from giramazzo.presentation.text.setting_names import key_name, part_name, setting_name
from giramazzo.settings import Rules
from giramazzo.settings.fields import FIELDS, MOST_NEW_RULES, ON, field_of, settings_of
from giramazzo.settings.keys import PLAYER_TABLES, Key, parse_key
from giramazzo.settings.rules import new_rules_of, own_settings
from giramazzo.settings.said_back import sentences_for
from giramazzo.translation import _
from giramazzo.workbench_app.form import names
from giramazzo.workbench_app.form.differences import value_text
from giramazzo.workbench_app.form.typing_in import applied
from giramazzo.workbench_app.form.units import Texts, is_ladder, keys_of, saved_texts

# Where a setting stands, if not under its own table.
_MOVED = {"tokens": "cards", "effects": "events", "play.scoring_order": "scoring"}
_MOVED |= dict.fromkeys(("play.last_round", "play.max_rounds", "play.last_card_points"), "target")
# By group, the table of its new rules.
_NEW_TABLES = {"actions": "new_actions", "events": "new_events", "scoring": "new_scoring"}


class Input(NamedTuple):
    name: str
    label: str
    text: str
    is_changed: bool


class Unit(NamedTuple):
    key: Key
    # "number", "text", "menu", "reading", "seats" or "ladder".
    kind: str
    label: str
    meaning: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Input]]
    choices: dict[str, str]
    # What a reset would bring back. Empty if it is not changed.
    usual: str
    # Its values for particular numbers of players.
    exceptions: Sequence[str]
    error: str


class NewRule(NamedTuple):
    key: Key
    title: str
    sentences: Sequence[str]
    units: Sequence[Unit]


class Group(NamedTuple):
    id: str
    title: str
    units: Sequence[Unit]
    new_rules: Sequence[NewRule]
    # The table to which a new rule can be added, if there is room.
    adds: str

    @property
    def changes(self) -> int:
        return sum(bool(each.usual or each.exceptions) for each in self.units) + len(self.new_rules)


def _kind(key: Key) -> str:
    field = field_of(key.setting)
    if key.is_list:
        return "ladder" if is_ladder(key) else "seats"
    if field.choices:
        return "reading" if key.setting.startswith("readings.") else "menu"
    return "text" if field.is_text else "number"


def _shown(rules: Rules, unit: Key) -> str:
    return " / ".join(value_text(key, rules[str(key)]) for key in keys_of(unit))


class Form:
    def __init__(self, rules: Rules, typed: Texts, players: int | None) -> None:
        self._rules, self._typed, self._players = rules, typed, players
        self._own, self._errors = own_settings(rules), applied(rules, typed).errors
        self._said = new_rules_of(rules)

    def _is_own(self, unit: Key) -> bool:
        return any(str(key) in self._own for key in keys_of(unit))

    def _usual(self, unit: Key) -> tuple[Rules, Key] | None:
        """Where its value differs from."""
        if not self._is_own(unit) or unit.is_rule:
            return None
        if unit.players and (not unit.rule or self._rules[unit.rule] == ON):
            return self._rules, unit._replace(players=None)
        return None if unit.rule else (Rules(), unit)

    def _rows(self, unit: Key, usual: tuple[Rules, Key] | None) -> list[list[Input]]:
        saved = saved_texts(self._rules, unit)
        before = saved_texts(*usual) if usual else saved
        inputs = [
            Input(name, key_name(parse_key(name)), self._typed.get(name, text), text != old)
            for (name, text), old in zip(saved.items(), before.values(), strict=False)
        ]
        if not is_ladder(unit):
            return [inputs]
        width = len(keys_of(unit))
        rows = [inputs[start : start + width] for start in range(0, len(inputs), width)]
        used = [place for place, row in enumerate(rows) if any(each.text for each in row)]
        return rows[: max(used, default=-1) + 2]

    def _unit(self, setting: str) -> Unit:
        key, field = Key(setting, self._players), field_of(setting)
        usual, kind = self._usual(key), _kind(key)
        rows = self._rows(key, usual)
        columns = [part_name(each.setting) for each in keys_of(key) if kind == "ladder"]
        others = [key._replace(players=each) for each in PLAYER_TABLES if not self._players]
        is_waiting = any(each.name in self._typed for row in rows for each in row)
        return Unit(
            key,
            kind,
            setting_name(setting),
            names.setting_meaning(setting),
            list(map(seat_name, range(len(rows[0])))) if kind == "seats" else columns,
            rows,
            {each: names.choice_name(setting, each) for each in field.choices},
            _shown(*usual) if usual else "",
            [
                f"{players_name(each.players or 0)}: {_shown(self._rules, each)}"
                for each in others
                if self._is_own(each)
            ],
            self._errors.get(key, _("This is not saved yet. Press Enter.") * is_waiting),
        )

    def _units(self, settings: Sequence[str]) -> list[Unit]:
        once = (x for x in settings if x.endswith(".at") or not is_ladder(Key(x)))
        return [self._unit(x) for x in once if not (self._players and x.startswith("target."))]

    def _new_rules(self, table: str) -> Iterator[NewRule]:
        keys = map(parse_key, self._own)
        for rule in dict.fromkeys(x.rule for x in keys if x.rule and x.rule.startswith(table)):
            key, said = Key(rule, self._players), [x for x in self._said if x.rule == rule]
            is_general, is_on = (self._rules[each] == ON for each in (rule, str(key)))
            settings = [rule] * bool(self._players and is_general) + [*settings_of(rule)] * is_on
            title = said[0].entry.title if said else rule.partition(".")[2]
            yield NewRule(key, title, sentences_for(self._said, key), self._units(settings))

    def groups(self) -> Iterator[Group]:
        for name, title in names.table_names().items():
            tables = {each: each.partition(".")[0] for each in FIELDS}
            own = [x for x, at in tables.items() if _MOVED.get(x, _MOVED.get(at, at)) == name]
            own.sort(key=lambda each: tables[each] != name)
            table = _NEW_TABLES.get(name, "")
            new = list(self._new_rules(table)) if table else []
            has_room = len(new) < MOST_NEW_RULES.get(table, 0)
            yield Group(name, title, self._units(own), new, table * has_room)
