"""Writing a rules file in TOML, with comments that make it the place to learn the settings."""

import textwrap
from collections.abc import Mapping

import tomlkit

from giramazzo.settings.checksums import BLANK, with_checksum
from giramazzo.settings.error_wording import listed
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import Key, Value, rulebook_value
from giramazzo.settings.meanings import meaning_of, reading_of
from giramazzo.settings.said_back import said_rules, sentences_for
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


def _new_rules() -> str:
    text = _(
        "A rule of your own is a table under new_actions, new_events or new_scoring. The manual's "
        "page of recipes has more like these:"
    )
    examples = (
        '[new_actions.swap]\nsupply = "one"\ntakes = "two"\ngold = -1',
        '[new_events.leader_pays]\ncards = 3\nwho = "most_points"\npoints = -2',
        '[new_scoring.sets]\ncounts = "sets"\nat = [1]\npoints = [1]\npays = "each"',
    )
    return _comment_block(*textwrap.wrap(text, 88), "", *"\n\n".join(examples).split("\n"))


def _footer() -> str:
    text = _(
        "Any setting but the name and the targets can differ for one number of players, under "
        "two_players, three_players or four_players. That value wins over the general one:"
    )
    return _comment_block(*textwrap.wrap(text, 88), "", "[two_players.cards]", "twos = 25")


def toml_text(values: Mapping[Key, Value]) -> str:
    """Every setting, in the order given, with those that differ from the rulebook marked."""
    blocks, said = [_header()], said_rules(values)
    tables: dict[str, list[Key]] = {}
    for key in values:
        tables.setdefault(str(key).rpartition(".")[0], []).append(key)
    for table, keys in tables.items():
        lines = [f"[{table}]"] if table else []
        if keys[0].rule and not keys[0].is_rule:
            sentences = (textwrap.wrap(each, 98) for each in sentences_for(said, keys[0]))
            lines += [f"# {line}" for sentence in sentences for line in sentence] + [""]
        for key in keys:
            lines += [f"# {comment}" for comment in _comments(key)]
            lines.append(_setting(key, values))
        blocks.append("\n".join(lines) + "\n")
    if not said:
        blocks.append(_new_rules())
    checksum = _("By this mark giramazzo knows whether the file was edited: {mark}")
    blocks += [_footer(), _comment_block(checksum.format(mark=BLANK))]
    return with_checksum("\n".join(blocks).encode()).decode()


def _comments(key: Key) -> list[str]:
    if key.rule and key.players and not key.is_rule:
        return []  # with them, a file of many overrides would be too large to read back
    comments = [meaning_of(key.setting)]
    if key.shown != str(key):
        comments.append(_("Italian name: {key}").format(key=key.shown))
    if reading := reading_of(key.setting):
        comments.append(f'  "{reading.default}": {_(reading.default_means)}')
        comments.append(f'  "{reading.other}": {_(reading.other_means)}')
    elif choices := [f'"{choice}"' for choice in field_of(key.setting).choices]:
        comments += textwrap.wrap(_("Choose {choices}.").format(choices=listed(choices, "or")), 98)
    return comments


def _setting(key: Key, values: Mapping[Key, Value]) -> str:
    line = f"{key.setting.rpartition('.')[2]} = {_written(values[key])}"
    rulebook = rulebook_value(key.setting)
    if key.setting != "name" and rulebook is not None and values[key] != rulebook:
        line += "  # " + _("CHANGED: the rulebook has {value}").format(value=_written(rulebook))
    return line


def _written(value: Value) -> str:
    return tomlkit.item(list(value) if isinstance(value, tuple) else value).as_string()
