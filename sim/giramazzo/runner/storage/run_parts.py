"""One part of a stored run: a Parquet file of consecutive games, with their sums in its footer."""

import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.fingerprints import digest_of
from giramazzo.settings import Settings
from giramazzo.stats.game_rows import WINS, game_table, table_of
from giramazzo.stats.sums_of_products import Products

# Its first game, and the CRC-32 of its bytes: one rename stores both a part and its checksum.
NAME = re.compile(r"(\d{13})-[0-9a-f]{8}\.parquet")
# Raise it when the columns or the sums change meaning: parts from before are then played again.
_LAYOUT = 1


def name_of(first_game: int, content: bytes) -> str:
    return f"{first_game:013d}-{zlib.crc32(content):08x}.parquet"


def _parquet_of(table: pa.Table, footer: dict[str, Any]) -> bytes:
    """Delta encoding is the quickest to write of the compact ones that every reader knows."""
    whole_numbers = [field.name for field in table.schema if pa.types.is_integer(field.type)]
    with pq.ParquetWriter(
        file := pa.BufferOutputStream(),
        table.schema,
        use_dictionary=[name for name in table.column_names if name not in whole_numbers],
        column_encoding=dict.fromkeys(whole_numbers, "DELTA_BINARY_PACKED"),
        compression="none",
        write_statistics=False,
        write_batch_size=len(table),
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"giramazzo": json.dumps(footer)})
    return bytes(file.getvalue())


class Part(NamedTuple):
    name: str
    content: bytes
    games: int
    sums: NDArray[Any]


def footer_of(content: bytes | None) -> dict[str, Any]:
    """Empty for anything but a part."""
    try:
        notes = pq.read_metadata(pa.BufferReader(content)).metadata
        return dict(json.loads(notes[b"giramazzo"]))
    except (OSError, ValueError, LookupError, TypeError):
        return {}


@dataclass(frozen=True)
class PartTask:
    """The task that plays a part's games, and encodes them."""

    run: str
    seed: int
    settings: Settings
    products: Products

    @cached_property
    def layout(self) -> str:
        """A release with other figures needs other sums."""
        return digest_of([_LAYOUT, list(self.products.index), "nulls"])

    @cached_property
    def nan_layout(self) -> str:
        """The same, but with NaN for the wins of an unfinished game, as release 0.1 wrote them."""
        return digest_of([_LAYOUT, list(self.products.index)])

    def __call__(self, tables: Sequence[SeatedTable], games: range) -> Part:
        (table,) = tables
        schedule = schedule_of(games.start, games.stop, len(table.seatings))
        rows = table.play(self.seed, schedule)
        sums = self.products.of(rows, rows, schedule, len(table.seatings))
        return self._part(game_table(rows, schedule, self.settings, table.line_up), sums)

    def converted(self, content: bytes) -> Part:
        """A part of the `nan_layout` as it would be written now, without playing its games."""
        old = pq.read_table(pa.BufferReader(content))
        columns = {name: old[name].combine_chunks() for name in old.column_names}
        for name in columns:
            if name.startswith(WINS):
                columns[name] = pa.array(columns[name].to_numpy(), from_pandas=True)
        return self._part(table_of(columns), np.array(footer_of(content)["sums"], object))

    def _part(self, table: pa.Table, sums: NDArray[Any]) -> Part:
        footer = {"run": self.run, "layout": self.layout, "sums": sums.tolist()}
        content = _parquet_of(table, footer)
        return Part(name_of(table["game"][0].as_py(), content), content, len(table), sums)
