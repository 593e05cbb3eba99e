"""Writing columns of small numbers as plain, uncompressed Parquet.

pyarrow reads these files, but does not write them: its cheapest encoding that is also compact took
over a third as long as playing `greedy`. A small number is its own place in the dictionary
0, 1, 2..., so here encoding a column is little more than dropping its unused bits.
The field numbers and constants are those of the format's `parquet.thrift`.
"""

import base64
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from giramazzo.runner.storage.bit_packing import bit_packed
from giramazzo.stats.game_rows import Coded

_MAGIC = b"PAR1"
_PLAIN, _RLE, _DELTAS, _DICTIONARY = 0, 3, 5, 8
_DATA_PAGE, _DICTIONARY_PAGE = 0, 2
# By pyarrow's name for a type: how it is stored, and what it is to be read as, if not as that.
_TYPES = {
    "int16": (1, 16),
    "int32": (1, None),
    "int64": (2, None),
    "float64": (5, None),
    "string": (6, 0),
}

# A value in Thrift's compact protocol: its type's number, and its bytes.
_Value = tuple[int, bytes]


def _varint(number: int) -> bytes:
    found = bytearray()
    while number > 127:
        found.append(number & 127 | 128)
        number >>= 7
    found.append(number)
    return bytes(found)


@lru_cache(maxsize=1024)
def _int(number: int) -> _Value:
    return 5, _varint(2 * number)


def _long(number: int) -> _Value:
    return 6, _varint(2 * number)


def _text(text: str) -> _Value:
    return 8, _varint(len(encoded := text.encode())) + encoded


def _list(*items: _Value) -> _Value:
    kind, count = items[0][0], len(items)
    head = bytes([count << 4 | kind]) if count < 15 else bytes([0xF0 | kind]) + _varint(count)
    return 9, head + b"".join([content for _, content in items])


def _struct(*fields: _Value | None) -> _Value:
    """Fields are numbered from 1, and None leaves one out."""
    found, last = bytearray(), 0
    for number, field in enumerate(fields, start=1):
        if field:
            found.append(number - last << 4 | field[0])
            found += field[1]
            last = number
    return 12, bytes(found) + b"\0"


@lru_cache(maxsize=1024)
def _page_header(is_dictionary: bool, size: int, count: int, encoding: int) -> bytes:
    if is_dictionary:
        kind, own = _DICTIONARY_PAGE, [None, None, _struct(_int(count), _int(encoding))]
    else:
        kind, own = _DATA_PAGE, [_struct(_int(count), _int(encoding), _int(_RLE), _int(_RLE))]
    return _struct(_int(kind), _int(size), _int(size), None, *own)[1]


def _packed(codes: NDArray[Any], choices: int) -> bytes:
    """As one run: of the only choice, or bit-packed."""
    if choices == 1:
        return b"\1" + _varint(len(codes) << 1) + b"\0"
    width = (choices - 1).bit_length() if choices <= 256 else 16
    return bytes([width]) + _varint(-(-len(codes) // 8) << 1 | 1) + bit_packed(codes, width)


def _plain(values: Sequence[str] | NDArray[Any]) -> bytes:
    if isinstance(values, np.ndarray):
        return values.astype(f"<{values.dtype.kind}{max(values.itemsize, 4)}").tobytes()
    words = [word.encode(errors="replace") for word in values]
    return b"".join(len(word).to_bytes(4, "little") + word for word in words)


class _Chunk(NamedTuple):
    kind: str
    encoding: int
    data: bytes
    dictionary: bytes = b""


def _chunk(column: range | Coded | NDArray[Any]) -> _Chunk:
    if isinstance(column, range):
        # Blocks of 128 in 4 pieces, in each of which every step is the least one: 1.
        head = b"".join(map(_varint, (128, 4, len(column), 2 * column.start)))
        return _Chunk("int64", _DELTAS, head + b"\2\0\0\0\0" * -(-(len(column) - 1) // 128))
    if not isinstance(column, Coded):
        # Read without its sign, a negative number is a large one.
        most = int(column.view(f"u{column.itemsize}").max())
        if most >= 2**12:
            return _Chunk(column.dtype.name, _PLAIN, _plain(column))
        column = Coded(column, np.arange(most + 1, dtype=column.dtype))
    codes, values = column
    kind = values.dtype.name if isinstance(values, np.ndarray) else "string"
    listed = _plain(values)
    dictionary = _page_header(True, len(listed), len(values), _PLAIN) + listed
    return _Chunk(kind, _DICTIONARY, _packed(codes, len(values)), dictionary)


@lru_cache(maxsize=8)
def _schemas(kinds: tuple[tuple[str, str], ...]) -> tuple[_Value, str]:
    """Parquet's own, and Arrow's, by which pandas reads the words as categories."""
    elements, fields = [_struct(None, None, None, _text("schema"), _int(len(kinds)))], []
    for name, kind in kinds:
        stored, meant = _TYPES[kind]
        read_as = None if meant is None else _int(meant)
        elements.append(_struct(_int(stored), None, _int(0), _text(name), None, read_as))
        arrow = pa.dictionary(pa.int8(), pa.string()) if kind == "string" else kind
        fields.append(pa.field(name, arrow, nullable=False))
    return _list(*elements), base64.b64encode(pa.schema(fields).serialize()).decode()


def parquet_of(
    columns: Mapping[str, range | Coded | NDArray[Any]], rows: int, notes: Mapping[str, str]
) -> bytes:
    """One row group, with one page for each column, and `notes` in the footer."""
    pieces, end, kinds, described, count = [_MAGIC], len(_MAGIC), [], [], _long(rows)
    for name, column in columns.items():
        kind, encoding, data, dictionary = _chunk(column)
        header = _page_header(False, len(data), rows, encoding)
        pieces += [dictionary, header, data]
        start, end = end, end + len(dictionary) + len(header) + len(data)
        encodings = _list(*map(_int, {encoding, _PLAIN if dictionary else encoding}))
        what = _int(_TYPES[kind][0]), encodings, _list(_text(name)), _int(0), count
        size, first_page = _long(end - start), _long(start) if dictionary else None
        where = size, size, None, _long(start + len(dictionary)), None, first_page
        described.append(_struct(None, _long(0), _struct(*what, *where)))
        kinds.append((name, kind))
    schema, for_arrow = _schemas(tuple(kinds))
    group = _struct(_list(*described), _long(end - len(_MAGIC)), count)
    pairs = [_struct(*map(_text, pair)) for pair in [*notes.items(), ("ARROW:schema", for_arrow)]]
    _, footer = _struct(_int(1), schema, count, _list(group), _list(*pairs), _text("giramazzo"))
    return b"".join([*pieces, footer, len(footer).to_bytes(4, "little"), _MAGIC])
