"""Warning when one rules file undoes what an earlier one changed."""

from collections.abc import Mapping
from pathlib import Path

from giramazzo.settings.error_wording import listed, warn
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import Key, Value
from giramazzo.translation import _


def _by_item(values: Mapping[Key, Value]) -> dict[Key, Value]:
    """Each seat and tier apart, since two files may change different ones of a list."""
    items: dict[Key, Value] = {}
    for key, value in values.items():
        if isinstance(value, tuple):
            items |= {key._replace(item=item): each for item, each in enumerate(value)}
        elif key.setting != "name":
            items[key] = value
    return items


class FileChanges:
    """Which file gave each value that is not the rulebook's."""

    def __init__(self, rulebook: Mapping[Key, Value]) -> None:
        self._rulebook = self._values = _by_item(rulebook)
        self._files: dict[Key, Path] = {}

    def note(self, path: Path, values: Mapping[Key, Value]) -> None:
        """Given the values as they stand after that file."""
        before, after = self._values, _by_item(values)
        undone = []
        for key in before | after:
            general = key._replace(players=None)
            if after.get(key) == before.get(key, before.get(general)):
                continue
            if earlier := self._files.pop(key, None):
                is_gone = key.rule and not any(each.rule == key.rule for each in after)
                named = Key(str(key.rule)) if is_gone else key.whole()
                undone.append(f"{named.shown} ({earlier})")
            usual = field_of(key.setting).default if key.rule else self._rulebook.get(key)
            if (key.players or after.get(key) != usual) and (key in after or not key.rule):
                self._files[key] = path
        self._values = after
        if undone:
            warning = _(
                "{path} replaces what an earlier file had changed: {settings}. To keep those "
                "changes, give {path} first."
            )
            warn(warning.format(path=path, settings=listed(list(dict.fromkeys(undone)))))
