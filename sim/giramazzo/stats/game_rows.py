"""The kernel's rows as the Arrow table that people read: one row a game, in the games' order."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule
from giramazzo.kernel.entry import FIRST_GAME, GAMES, STRIDE
from giramazzo.kernel.machine.compiling import BARE, compiled, source_digest
from giramazzo.kernel.machine.layout import Memory
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.kernel.state import UNFINISHED
from giramazzo.policy.line_up import LineUp
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import catalogue_of, names_of

WINS = "win_seat"


def copy_in_order(rows: Memory, schedule: Schedule, picked: Memory, block: NDArray[Any]) -> None:
    start = schedule[0, FIRST_GAME]
    for batch in range(len(schedule)):
        first, stride = schedule[batch, FIRST_GAME] - start, schedule[batch, STRIDE]
        for column in range(len(picked)):
            source, target = rows[batch, picked[column]], block[column, first:]
            for game in range(schedule[batch, GAMES]):
                target[np.uint64(game * stride)] = source[game]


@cache
def _compiled_copy(kind: str) -> Callable[..., None]:
    sig = f"void(int32[:, :, ::1], int64[:, ::1], int32[::1], {kind}[:, ::1])"
    version = source_digest("kernel") + source_digest("stats")
    own = FunctionType(copy_in_order.__code__, globals())
    return compiled(own, sig, version=version, variant=kind, **BARE)


def _in_order(
    rows: Memory, schedule: Schedule, sources: dict[str, str], kind: str
) -> dict[str, NDArray[Any]]:
    picked = np.array([ROW_COLUMNS[source] for source in sources.values()], np.int32)
    block = np.empty((len(picked), schedule[:, GAMES].sum()), kind)
    _compiled_copy(kind)(rows, schedule, picked, block)
    return dict(zip(sources, block, strict=True))


def _array(values: NDArray[Any], valid: NDArray[np.bool_] | None = None) -> pa.Array:
    """Null where it is not `valid`. `pa.array` would import pandas, which is slow to start."""
    bitmap = None if valid is None else pa.py_buffer(np.packbits(valid, bitorder="little"))
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [bitmap, pa.py_buffer(values)])


def _categorical(codes: NDArray[Any], names: Sequence[str]) -> pa.Array:
    words = [name.encode(errors="replace") for name in names]
    offsets = np.cumsum([0, *map(len, words)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(words))]
    categories = pa.Array.from_buffers(pa.string(), len(words), buffers)
    return pa.DictionaryArray.from_arrays(_array(codes.astype(np.int8)), categories)


def table_of(columns: Mapping[str, pa.Array]) -> pa.Table:
    """Only the wins can be null, as they are in an unfinished game."""
    fields = [pa.field(name, each.type, name.startswith(WINS)) for name, each in columns.items()]
    return pa.Table.from_arrays(list(columns.values()), schema=pa.schema(fields))


def game_table(rows: Memory, schedule: Schedule, settings: Settings, line_up: LineUp) -> pa.Table:
    """For the consecutive games of a schedule. `docs/stored-runs.md` says what each column is."""
    seats, catalogue = range(len(line_up.typed)), catalogue_of(settings)
    actions, events = names_of(catalogue.actions), names_of(catalogue.events)
    amounts = {f"{x}_seat{seat + 1}": f"{x}.{seat}" for x in ("points", "gold") for seat in seats}
    amounts |= {f"actions_{name}": f"tally.actions.{n}" for n, name in enumerate(actions)}
    # Each of these is at most the players times the rounds, so 16 bits hold it.
    counts = {"rounds": "rounds", "ending": "ending", "lead_changes": "tally.lead_changes"}
    counts |= {f"{WINS}{seat + 1}": f"wins.{seat}" for seat in seats}
    counts |= {f"events_{name}": f"tally.events.{n}" for n, name in enumerate(events)}
    for number, group in enumerate(catalogue.groups):
        for tier in range(len(group.at)):
            counts[f"reached_{group.name}_tier{tier + 1}"] = f"tally.reached.{number}.{tier}"
    wide = _in_order(rows, schedule, amounts, "int32")
    narrow = _in_order(rows, schedule, counts, "int16")

    start, ending = int(schedule[0, FIRST_GAME]), narrow.pop("ending")
    columns = {
        "game": _array(np.arange(start + 1, start + 1 + len(ending), dtype=np.int64)),
        "rounds": _array(narrow.pop("rounds")),
        "ending": _categorical(ending - 1, names_of(catalogue.endings)),
    }
    names = [each.name for each in line_up.contestants]
    in_turn = np.roll(np.array(line_up.seatings, np.int8), -(start % len(line_up.seatings)), 0)
    for seat in seats:
        seated = np.tile(in_turn[:, seat], -(-len(ending) // len(in_turn)))
        columns[f"policy_seat{seat + 1}"] = _categorical(seated[: len(ending)], names)
    for name in (f"{WINS}{seat + 1}" for seat in seats):
        columns[name] = _array(narrow.pop(name) / WHOLE_WIN, ending != UNFINISHED)
    return table_of(columns | {name: _array(each) for name, each in (wide | narrow).items()})
