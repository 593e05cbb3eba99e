"""What a result shows: headings, sentences and tables, as plain text or as escaped HTML."""

import html
import itertools
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

WIDTH = 80
_GAP, _NARROWEST = "  ", 6
_CELL = ' style="text-align:{};padding:.2em .6em"'


@dataclass(frozen=True)
class Line:
    """A `detail` belongs to the sentence before it. A `command` is never wrapped, for copying."""

    text: str
    kind: Literal["heading", "subheading", "sentence", "detail", "command"] = "sentence"


@dataclass(frozen=True)
class TextTable:
    """The first `labels` columns hold words, the rest numbers. A row of one cell heads a group."""

    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


Block = Line | TextTable


def _printable(text: str) -> str:
    """A name that the user chose must not move the terminal's cursor."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def _wrapped(text: str, width: int = WIDTH, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        _printable(text),
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_on_hyphens=False,
    )


def _lined_up(cells: Sequence[str]) -> list[str]:
    """Numbers end in one column, and what follows them in brackets starts in the next."""
    parts = [cell.partition(" (") for cell in cells]
    before = max(len(number) for number, _, _ in parts)
    return [number.rjust(before) + bracket + rest for number, bracket, rest in parts]


def _widths(headers: Sequence[str], columns: Sequence[Sequence[str]], labels: int) -> list[int]:
    """To fit the page, headers wrap first, then labels, and numbers only as a last resort."""
    cells = [max(map(len, column)) for column in columns]
    words = [max(map(len, header.split()), default=1) for header in headers]
    widths = [max(cell, len(header), 1) for cell, header in zip(cells, headers, strict=True)]
    unbroken = list(map(max, cells, words))
    short_labels = [min(width, 12) for width in unbroken[:labels]] + unbroken[labels:]
    for least in (unbroken, short_labels, [_NARROWEST] * len(widths)):
        while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH:
            spare = [width - floor for width, floor in zip(widths, least, strict=True)]
            if max(spare) <= 0:
                break
            widths[spare.index(max(spare))] -= 1
    return widths


def _row(cells: Sequence[str], widths: Sequence[int]) -> Iterator[str]:
    stacks = [
        [_printable(cell)] if len(cell) <= width else _wrapped(cell.strip(), width)
        for cell, width in zip(cells, widths, strict=True)
    ]
    for parts in itertools.zip_longest(*stacks, fillvalue=""):
        yield _GAP.join(map(str.ljust, parts, widths)).rstrip()


def _heads_a_group(table: TextTable, row: Sequence[str]) -> bool:
    return len(row) < len(table.columns)


def _grid(table: TextTable) -> Iterator[str]:
    body = [row for row in table.rows if not _heads_a_group(table, row)]
    if not body:
        return
    columns = [list(column) for column in zip(*body, strict=True)]
    columns[table.labels :] = map(_lined_up, columns[table.labels :])
    if len(body) < len(table.rows):
        columns[0] = [_GAP + cell for cell in columns[0]]
    widths, rows = _widths(table.columns, columns, table.labels), zip(*columns, strict=True)
    yield from _row(table.columns, widths)
    yield _GAP.join("-" * width for width in widths)
    for row in table.rows:
        yield from _wrapped(row[0]) if _heads_a_group(table, row) else _row(next(rows), widths)


def _text_of(block: Block) -> list[str]:
    if isinstance(block, TextTable):
        return ["", *_wrapped(block.title.upper()), *_wrapped(block.note), *_grid(block)]
    match block.kind:
        case "heading":
            lines = _wrapped(block.text)
            return ["", *lines, "=" * max(map(len, lines), default=0)]
        case "subheading":
            return ["", *_wrapped(block.text.upper())]
        case "detail":
            return _wrapped(block.text, first="    ", rest="      ")
        case "command":
            return [f"    {_printable(block.text)}"]
    return _wrapped(block.text)


def as_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    after_table = False
    for block in blocks:
        own = _text_of(block)
        lines += ["", *own] if after_table and own[:1] != [""] else own
        after_table = isinstance(block, TextTable)
    return "\n".join(lines).strip("\n")


def _element(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{html.escape(text)}</{tag}>"


def _html_row(table: TextTable, row: Sequence[str], tag: str) -> str:
    if _heads_a_group(table, row):
        across = f' colspan="{len(table.columns)}"' + _CELL.format("left")
        return f"<tr>{_element('th', row[0], across)}</tr>"
    cells = (
        _element(tag, cell, _CELL.format("left" if place < table.labels else "right"))
        for place, cell in enumerate(row)
    )
    return f"<tr>{''.join(cells)}</tr>"


def _html_of(block: Block) -> str:
    if isinstance(block, Line):
        tag = {"heading": "h3", "subheading": "h4", "command": "pre"}.get(block.kind, "p")
        indent = ' style="margin:0 0 0 2em"' if block.kind == "detail" else ""
        return _element(tag, block.text, indent)
    above = _element("h4", block.title) + (_element("p", block.note) if block.note else "")
    if not block.rows:
        return above
    head = _html_row(block, block.columns, "th")
    body = "".join(_html_row(block, row, "td") for row in block.rows)
    table = f'<table style="margin-left:0"><thead>{head}</thead><tbody>{body}</tbody></table>'
    return above + table


def as_html(blocks: Iterable[Block]) -> str:
    # The classes keep a notebook from reading a name with dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_html_of, blocks))}</div>'
