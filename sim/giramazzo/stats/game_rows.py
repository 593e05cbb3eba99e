"""The kernel's rows as the columns that people read: one row a game, in the games' order."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.entry import FIRST_GAME, GAMES, STRIDE
from giramazzo.kernel.machine.compiling import BARE, compiled, source_digest
from giramazzo.kernel.machine.layout import Memory
from giramazzo.kernel.moves import ACTIONS
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.kernel.rulebook import EVENTS, GROUPS
from giramazzo.kernel.state import ENDINGS, UNFINISHED
from giramazzo.kernel.table import Schedule
from giramazzo.policy.line_up import LineUp
from giramazzo.settings import Settings

if TYPE_CHECKING:
    from pandas import DataFrame

# By twelfths won, and then for a game that is unfinished.
_SHARES = np.append(np.arange(WHOLE_WIN + 1) / WHOLE_WIN, np.nan)


class Coded(NamedTuple):
    """A column of a few different values, and for each game the place of its own among them."""

    codes: NDArray[Any]
    values: list[str] | NDArray[Any]


GameColumns = dict[str, range | Coded | NDArray[Any]]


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


def game_columns(
    rows: Memory, schedule: Schedule, settings: Settings, line_up: LineUp
) -> GameColumns:
    """For the consecutive games of a schedule. `docs/stored-runs.md` says what each column is."""
    seats = range(len(line_up.typed))
    amounts = {f"{x}_seat{seat + 1}": f"{x}.{seat}" for x in ("points", "gold") for seat in seats}
    amounts |= {f"actions_{name}": f"tally.actions.{n}" for n, name in enumerate(ACTIONS)}
    # Each of these is at most the players times the rounds, so 16 bits hold it.
    counts = {"rounds": "rounds", "ending": "ending", "lead_changes": "tally.lead_changes"}
    counts |= {f"win_seat{seat + 1}": f"wins.{seat}" for seat in seats}
    counts |= {f"events_{name}": f"tally.events.{n}" for n, name in enumerate(EVENTS)}
    for number, group in enumerate(GROUPS):
        for tier in range(len(getattr(settings.scoring, group).at)):
            counts[f"reached_{group}_tier{tier + 1}"] = f"tally.reached.{number}.{tier}"
    wide = _in_order(rows, schedule, amounts, "int32")
    narrow = _in_order(rows, schedule, counts, "int16")

    start, ending = int(schedule[0, FIRST_GAME]), narrow.pop("ending")
    columns: GameColumns = {
        "game": range(start + 1, start + 1 + len(ending)),
        "rounds": narrow.pop("rounds"),
        "ending": Coded(ending - 1, list(ENDINGS)),
    }
    names = [each.name for each in line_up.contestants]
    in_turn = np.roll(np.array(line_up.seatings, np.int8), -(start % len(line_up.seatings)), 0)
    for seat in seats:
        seated = np.tile(in_turn[:, seat], -(-len(ending) // len(in_turn)))
        columns[f"policy_seat{seat + 1}"] = Coded(seated[: len(ending)], names)
    unfinished = np.flatnonzero(ending == UNFINISHED)
    for seat in seats:
        twelfths = narrow.pop(f"win_seat{seat + 1}")
        twelfths[unfinished] = WHOLE_WIN + 1
        columns[f"win_seat{seat + 1}"] = Coded(twelfths, _SHARES)
    return columns | wide | narrow


def game_frame(columns: GameColumns) -> "DataFrame":
    """As pandas reads the same games from a stored run."""
    import pandas as pd

    def decoded(column: Coded) -> Any:
        if isinstance(column.values, list):
            return pd.Categorical.from_codes(column.codes, pd.Index(column.values))
        return column.values[column.codes]

    return pd.DataFrame({k: decoded(v) if isinstance(v, Coded) else v for k, v in columns.items()})
