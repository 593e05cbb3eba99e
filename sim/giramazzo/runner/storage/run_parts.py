"""One part of a stored run: a Parquet file of consecutive games, with their sums in its footer."""

import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pyarrow as pa
from numpy.typing import NDArray

from giramazzo.kernel.table import schedule_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.storage.checkpoints import digest_of
from giramazzo.runner.storage.parquet import parquet_of
from giramazzo.settings import Settings
from giramazzo.stats.game_rows import game_columns
from giramazzo.stats.sums_of_products import Products

# Its first game, and the CRC-32 of its bytes. One rename then stores a part, and its proof with it.
NAME = re.compile(r"(\d{13})-[0-9a-f]{8}\.parquet")
# Raise it when the columns or the sums change meaning: parts from before are then played again.
_LAYOUT = 1


def name_of(first_game: int, content: bytes) -> str:
    return f"{first_game:013d}-{zlib.crc32(content):08x}.parquet"


class Part(NamedTuple):
    name: str
    content: bytes
    games: int
    sums: NDArray[Any]


def footer_of(content: bytes | None) -> dict[str, Any]:
    """Empty for anything but a part."""
    import pyarrow.parquet as pq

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
        return digest_of([_LAYOUT, list(self.products.index)])

    def __call__(self, tables: Sequence[SeatedTable], games: range) -> Part:
        (table,) = tables
        schedule = schedule_of(games.start, games.stop, len(table.seatings))
        rows = table.play(self.seed, schedule)
        sums = self.products.of(rows, rows, schedule, len(table.seatings))
        footer = {"run": self.run, "layout": self.layout, "sums": sums.tolist()}
        columns = game_columns(rows, schedule, self.settings, table.line_up)
        content = parquet_of(columns, len(games), {"giramazzo": json.dumps(footer)})
        return Part(name_of(games.start + 1, content), content, len(games), sums)
