"""The rules as a notebook shows them: new rules and changes first, and all the rest folded."""

from collections.abc import Mapping, Sequence
from html import escape

from giramazzo.settings.differences import own_differences
from giramazzo.settings.keys import Key, Value, rulebook_value
from giramazzo.settings.meanings import meaning_of
from giramazzo.settings.said_back import said_rules
from giramazzo.translation import _

_NAME = Key("name")


def _row(tag: str, *cells: Value | None) -> str:
    texts = ("" if x is None else str(list(x) if isinstance(x, tuple) else x) for x in cells)
    row = (f'<{tag} style="text-align:left">{escape(text)}</{tag}>' for text in texts)
    return f"<tr>{''.join(row)}</tr>"


def _table(values: Mapping[Key, Value], keys: Sequence[Key]) -> str:
    rows = [_row("th", _("Setting"), _("Value"), _("Rulebook"), _("Meaning"))]
    for key in keys:
        usual = rulebook_value(key.setting)
        rows.append(_row("td", key.shown, values[key], usual, meaning_of(key.setting)))
    return f"<table>{''.join(rows)}</table>"


def rules_html(values: Mapping[Key, Value]) -> str:
    title = f"<strong>{escape(str(values[_NAME]))}</strong>"
    said = "".join(f"<p>{escape(each.titled)}</p>" for each in said_rules(values))
    changed = [key for key in own_differences(values) if key != _NAME]
    same, all_settings = _("Every setting is the rulebook's."), _("All settings")
    summary = _table(values, changed) if changed else f"<p>{same}</p>"
    everything = _table(values, [key for key in values if key != _NAME])
    folded = f"<details><summary>{all_settings}</summary>{everything}</details>"
    return f"<div>{title}{said}{summary}{folded}</div>"
