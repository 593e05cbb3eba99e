"""`Rules`: one version of the game, checked and immutable."""

import hashlib
import json
import operator
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from giramazzo.errors import InputError
from giramazzo.rule_writers import WRITERS
from giramazzo.settings.checks import checked, shortage
from giramazzo.settings.differences import changed_values, own_differences
from giramazzo.settings.draft import Draft, entries, key_in_force, list_in_force, no_such_rule
from giramazzo.settings.error_wording import shortened, warn
from giramazzo.settings.fields import OFF, ON
from giramazzo.settings.formats import SHEETS, holds_sheet, named_path, rules_path
from giramazzo.settings.html_writer import rules_html
from giramazzo.settings.idle_changes import Provenance, hidden_changes, unplayed_changes
from giramazzo.settings.keys import (
    RULEBOOK,
    Key,
    Value,
    in_file_order,
    item_word,
    nested,
    parse_key,
)
from giramazzo.settings.model import Settings
from giramazzo.settings.new_rules import rule_in_force, rules_among
from giramazzo.settings.output_files import check_output, check_suffix, text_bytes, write_output
from giramazzo.settings.said_back import SaidRule, said_rules
from giramazzo.settings.undone_changes import FileChanges
from giramazzo.settings.values import MAX_NAME
from giramazzo.translation import NOT_GIVEN, _, speaking

_RULEBOOK = {Key(setting): value for setting, value in RULEBOOK.items()}


class Rules:
    """One version of the game. `Rules()` is the rulebook, and `replace` makes another from it.

    >>> rules = Rules().replace({"cards.threes": 25, "readings.gifts": "set_aside"})
    >>> rules["cards.threes"]
    25
    """

    __slots__ = ("_in_force", "_provenance", "_values")
    _values: dict[Key, Value]
    _in_force: dict[int, Settings]
    _provenance: Provenance

    def __init__(self) -> None:
        self._adopt(Draft(_RULEBOOK))

    def _adopt(self, draft: Draft) -> None:
        keys = in_file_order(rules_among(draft.values))
        values = {key: draft.values[key] for key in keys if key in draft.values}
        object.__setattr__(self, "_in_force", checked(draft))
        object.__setattr__(self, "_values", values)
        object.__setattr__(self, "_provenance", draft.provenance)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Rules":
        """Read a .toml, .csv or .xlsx file, which need hold only what differs from the rulebook."""
        return read_rules([path], ())

    def save(self, path: str | os.PathLike[str], *, lang: str = NOT_GIVEN) -> None:
        """Write every setting and its meaning to a .toml, .csv or .xlsx file, all or nothing.

        A name that ends in .html gets the kit to print instead.
        An edited rules file at that path is first copied beside it. Any other file is refused.
        """
        from giramazzo.settings.own_rules_files import rules_files
        from giramazzo.settings.sheets.writer import sheet_bytes

        with speaking(lang):
            file, kind = named_path(path), rules_files()
            if writer := WRITERS.get(file.suffix.lower()):
                return writer(self, file)
            check_suffix(file, kind)
            check_output(file, kind)
            if file.suffix.lower() in SHEETS:
                write_output(file, kind, sheet_bytes(file, self._values))
            else:
                write_output(file, kind, text_bytes(rules_text(self)))

    def replace(self, settings: Mapping[str, object]) -> "Rules":
        """These rules with some settings changed, in the order given, and checked after the last.

        A key is as after `--set`: "cards.twos", "scoring.threes.at.tier1" or
        "four_players.setup.extra_points.seat2". It may be in Italian: "carte.due".
        A value is a number, a list or text. A key such as "new_actions.swap.gold" adds or changes
        a new rule, and {"new_actions.swap": "off"} removes it.
        """
        if not isinstance(settings, Mapping):
            raise InputError(
                _(
                    "replace was given {settings}, and needs a dictionary of settings, such "
                    'as {{"cards.twos": 30}}.'
                ).format(settings=shortened(settings))
            )
        draft = Draft(self._values, self._provenance)
        draft.set_together((parse_key(typed), given) for typed, given in entries(settings))
        return _from_draft(draft)

    @property
    def name(self) -> str:
        """What reports call this version of the rules."""
        return str(self._values[Key("name")])

    def to_dict(self) -> dict[str, Any]:
        """Every setting, nested as in the file and ready for JSON. `replace` takes it back."""
        return nested({str(key): value for key, value in self._values.items()})

    def __getitem__(self, setting: str) -> Any:
        """One setting: a number, a word or a tuple. "two_players.…" gives the value in force."""
        key = parse_key(setting)
        if key.rule:
            own = rule_in_force(self._values, key.rule, key.players)
            if key.is_rule:
                return ON if own else OFF
            if key.setting not in own:
                raise InputError(no_such_rule(self._values, key))
            if key.item is None:
                return own[key.setting]
        elif key.item is None:
            return self._values[key_in_force(self._values, key.setting, key.players)]
        value = list_in_force(self._values, key)
        if key.item >= len(value):
            raise InputError(
                _("There is no {key}: {whole} is {values}. Name a tier that it has.").format(
                    key=key.shown, whole=key.whole().shown, values=list(value)
                )
            )
        return value[key.item]

    # Otherwise Python would try rules[0], rules[1] and so on.
    __iter__ = None

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError('Rules never change. Make new ones: rules.replace({"cards.twos": 30})')

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._adopt(Draft(Rules().replace(state)._values))

    def __repr__(self) -> str:
        own = own_settings(self)
        return f"Rules().replace({own})" if own else "Rules()"

    def _repr_html_(self) -> str:
        return rules_html(self._values)


def _from_draft(draft: Draft) -> Rules:
    rules = Rules.__new__(Rules)
    rules._adopt(draft)
    return rules


def read_rules(files: Sequence[str | os.PathLike[str]], sets: Sequence[str]) -> Rules:
    """The rulebook, then each rules file, then each KEY=VALUE, checked after the last."""
    from giramazzo.settings.sheets.reader import read_sheet
    from giramazzo.settings.toml_reader import read_toml

    draft, changed = Draft(_RULEBOOK), FileChanges(_RULEBOOK)
    for path in map(rules_path, files):
        (read_sheet if holds_sheet(path) else read_toml)(path, draft)
        changed.note(path, draft.values)
        draft.provenance.files += (path,)
    draft.set_typed(sets, "--set")
    return _from_draft(draft)


def own_settings(rules: Rules) -> dict[str, Any]:
    """Ready for JSON. `Rules().replace` makes just these rules of them, idle overrides included."""
    own = own_differences(rules._values).items()
    return {str(key): list(x) if isinstance(x, tuple) else x for key, x in own}


def files_of(rules: Rules) -> tuple[Path, ...]:
    """Those that `read_rules` was given. The rules, or the files, may have changed since."""
    return rules._provenance.files


def with_typed(rules: Rules, typed: str) -> Rules:
    """With settings in one piece of text, such as "cards.twos=30 cards.threes=25"."""
    draft = Draft(rules._values, rules._provenance)
    draft.set_typed([typed])
    return _from_draft(draft)


def read_versions(path: str | os.PathLike[str], base: Rules) -> list[Rules]:
    """Each version in a rules file, on top of the base: one for each column of a sheet's values.

    A version takes its column's header as its name, or else its `name`, or else the file's.
    Where one of several columns is headed Base, the others apply on top of that one.
    """
    from giramazzo.settings.sheets.reader import sheet_drafts
    from giramazzo.settings.toml_reader import read_toml

    file = rules_path(path)
    draft = Draft(base._values, base._provenance)
    with suppress(InputError):  # not every file's name can be a version's
        draft.set(Key("name"), file.stem[:MAX_NAME])
    if holds_sheet(file):
        return [_from_draft(version) for version in sheet_drafts(file, draft)]
    read_toml(file, draft)
    return [_from_draft(draft)]


def rules_text(rules: Rules) -> str:
    """The rules as a commented TOML file, with changes from the rulebook marked."""
    from giramazzo.settings.toml_writer import toml_text  # tomlkit is slow to import

    return toml_text(rules._values)


def marked_workbook(rules: Rules, base: Rules) -> bytes:
    """The rules as .xlsx, with the cells that differ from the base marked."""
    from giramazzo.settings.sheets.writer import sheet_bytes

    return sheet_bytes(Path("rules.xlsx"), rules._values, base._values)


def new_rules_of(rules: Rules) -> list[SaidRule]:
    """Each new action, event and scoring group, with the numbers of players that have it."""
    return said_rules(rules._values)


def has_rule(rules: Rules, rule: str) -> bool:
    """Whether any number of players has keys of a new rule such as new_actions.swap."""
    return rule in rules_among(rules._values)


def in_force(rules: Rules, players: int) -> Settings:
    """The settings for this number of players, if the box can set them up."""
    try:
        settings = rules._in_force[operator.index(players)]
    except (KeyError, TypeError):
        raise InputError(
            _("The number of players cannot be {players}. Choose 2, 3 or 4.").format(
                players=shortened(players)
            )
        ) from None
    if problem := shortage_of(rules, players):
        raise InputError(problem)
    return settings


def shortage_of(rules: Rules, players: int) -> str:
    """Why the box cannot set up 2, 3 or 4 players. Empty if it can."""
    return str(shortage(rules._values, rules._in_force[players], players) or "")


def values_in_force(rules: Rules, players: int) -> dict[str, Value]:
    """What `in_force` holds, by setting, with every key of each new rule that they have."""
    in_force(rules, players)
    values = rules._values
    found = {setting: values[key_in_force(values, setting, players)] for setting in RULEBOOK}
    for rule in rules_among(values):
        found |= rule_in_force(values, rule, players)
    return found


def idle_changes(rules: Rules, counts: Collection[int]) -> list[str]:
    """A sentence for each change that games of these numbers of players would not meet."""
    return [
        *hidden_changes(rules._values, rules._provenance, counts),
        *unplayed_changes(rules._provenance.typed, counts),
    ]


def warn_of_idle_changes(rules: Rules, counts: Collection[int]) -> None:
    for sentence in idle_changes(rules, counts):
        warn(sentence)


def key_that_counts(rules: Rules, key: Key, players: int) -> Key:
    """Their own key, where this number of players has an override that hides the general one."""
    own = Key(key.setting, players) in rules._values
    if key.rule and not own:  # a rule that only some numbers of players have
        only_theirs = not rule_in_force(rules._values, key.rule, None)
        own = only_theirs and bool(rule_in_force(rules._values, key.rule, players))
    return key._replace(players=players) if own else key


def replaced_for(rules: Rules, settings: Mapping[str, object], players: int) -> Rules:
    """As `replace`, but only games of this number of players change."""
    whole, theirs = rules.replace(settings), {}
    for key in map(parse_key, settings):
        own = key if key.setting.startswith("target.") else key.whole()._replace(players=players)
        value = whole[str(own)]
        theirs[str(own)] = value[:players] if item_word(key.setting) == "seat" else value
    return rules.replace(theirs)


def changes(rules: Rules, base: Rules | None = None) -> dict[str, Value]:
    """The keys, `name` among them, that differ from the base, which by default is the rulebook.

    `base.replace(changes(rules, base))` plays exactly as `rules` does. A new rule that the base
    lacks is given by its keys, and one that only the base has is "off".
    """
    found = changed_values(_RULEBOOK if base is None else base._values, rules._values)
    return {str(key): value for key, value in found.items()}


def fingerprint(rules: Rules) -> str:
    """Six letters and digits that tell versions apart by their settings, whatever their names.

    It is printed on paper, so it must not change: a new setting at its default leaves it alone."""
    changed = {key: value for key, value in changes(rules).items() if key != "name"}
    return hashlib.sha256(json.dumps(changed, sort_keys=True).encode()).hexdigest()[:6].upper()
