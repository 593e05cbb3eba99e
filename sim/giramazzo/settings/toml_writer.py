"""Writing a rules file in TOML, with comments that make it the place to learn the settings."""

import textwrap
from collections.abc import Mapping
from itertools import groupby

import tomlkit

from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.keys import Key, Value, rulebook_value
from giramazzo.settings.meanings import meaning_of, reading_of
from giramazzo.translation import _


def _comment_block(*lines: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)


def _header() -> str:
    return _comment_block(
        _("Giramazzo's rules. Change any value, save the file, and use it with --rules FILE."),
        _(
            "A setting that you leave out keeps the rulebook's value. "
            "Text after a # sign is a comment."
        ),
    )


def _footer() -> str:
    text = _(
        "Any setting but the name and the targets can differ for one number of players, under "
        "two_players, three_players or four_players. That value wins over the general one:"
    )
    return _comment_block(*textwrap.wrap(text, 88), "", "[two_players.cards]", "twos = 25")


def toml_text(values: Mapping[Key, Value]) -> str:
    """Every setting, in the order given, with those that differ from the rulebook marked."""
    blocks = [_header()]
    for table, keys in groupby(values, key=lambda key: str(key).rpartition(".")[0]):
        lines = [f"[{table}]"] if table else []
        for key in keys:
            lines += [f"# {comment}" for comment in _comments(key)]
            lines.append(_setting(key, values))
        blocks.append("\n".join(lines) + "\n")
    checksum = _("By this mark giramazzo knows whether the file was edited: {mark}")
    blocks += [_footer(), _comment_block(checksum.format(mark=BLANK))]
    return with_checksum("\n".join(blocks).encode()).decode()


def _comments(key: Key) -> list[str]:
    comments = [meaning_of(key.setting)]
    if key.shown != str(key):
        comments.append(_("Italian name: {key}").format(key=key.shown))
    if reading := reading_of(key.setting):
        comments.append(f'  "{reading.default}": {_(reading.default_means)}')
        comments.append(f'  "{reading.other}": {_(reading.other_means)}')
    return comments


def _setting(key: Key, values: Mapping[Key, Value]) -> str:
    line = f"{key.setting.rpartition('.')[2]} = {_written(values[key])}"
    rulebook = rulebook_value(key.setting)
    if key.setting != "name" and rulebook is not None and values[key] != rulebook:
        line += "  # " + _("CHANGED: the rulebook has {value}").format(value=_written(rulebook))
    return line


def _written(value: Value) -> str:
    return tomlkit.item(list(value) if isinstance(value, tuple) else value).as_string()
