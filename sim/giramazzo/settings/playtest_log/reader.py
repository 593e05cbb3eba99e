"""From a log's rows to checked games. A row that is no game is named, and never just dropped."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import at_place, listed, placed
from giramazzo.settings.playtest_log.cell_values import (
    is_nothing,
    minutes_in,
    seats_in,
    text_of,
    usable_text,
    whole_number,
)
from giramazzo.settings.playtest_log.columns import MEASURED, POINTS
from giramazzo.settings.playtest_log.table import LogTable, read_table
from giramazzo.settings.playtest_log.versions import VersionFinder
from giramazzo.settings.rules import Rules, fingerprint, in_force
from giramazzo.settings.sheets.cells import Cell
from giramazzo.translation import _

MOST_ROUNDS, MOST_POINTS, MOST_VERSIONS = 1_000, 100_000, 50
_TOTALS = re.compile(
    r"(tot(al[eis]?)?|somma|sum|medi[ae]|mean|averages?|avg)\b.{0,20}", re.IGNORECASE
)
_Value = TypeVar("_Value")


class RealGame(NamedTuple):
    """What was not written down is None, or empty."""

    row: int
    rules: Rules
    players: int
    minutes: float | None = None
    rounds: int | None = None
    # By seat.
    points: Sequence[int | None] = ()
    # Seats count from 1, and several share a win.
    winners: Sequence[int] = ()
    date: str = ""
    version: str = ""
    notes: str = ""

    @property
    def all_points(self) -> list[int]:
        """The highest first. Empty unless every seat's are known."""
        known = [each for each in self.points if each is not None]
        return sorted(known, reverse=True) if len(known) == self.players else []

    @property
    def winning_seat(self) -> int | None:
        """If one seat won alone, as the log says or as its points show."""
        best = self.all_points[:1]
        seats = self.winners or [n for n, each in enumerate(self.points, 1) if each in best]
        return seats[0] if len(seats) == 1 else None

    @property
    def winning_points(self) -> int | None:
        known = [each for n, each in enumerate(self.points, 1) if n in self.winners]
        return next((each for each in (*self.all_points, *known) if each is not None), None)

    @property
    def margin(self) -> int | None:
        points = self.all_points
        return points[0] - points[1] if points else None


class Log(NamedTuple):
    path: Path
    games: Sequence[RealGame]
    # A sentence for each thing in the file that was not read as a game or as one of its values.
    unread: Sequence[str]


def game_from(
    row: int, cells: Mapping[str, Cell], versions: VersionFinder, place: Callable[[str], str]
) -> RealGame:
    """`place` says where a column's cell is, for a message."""
    given = {name: cell for name, cell in cells.items() if not is_nothing(cell)}

    def value(name: str, read: Callable[[Cell], _Value]) -> _Value | None:
        with at_place(place(name)):
            return read(given[name]) if name in given else None

    if not (players := value("players", partial(whole_number, least=2, most=4))):
        raise placed(place("players"), _("The number of players is missing. Write 2, 3 or 4."))
    version, rules = value("version", lambda cell: versions[usable_text(cell)]) or versions[""]
    with at_place(place("players")):
        in_force(rules, players)
    for name in given.keys() & POINTS[players:]:
        message = _("A game of {players} players has no such seat. Empty this cell, or mend that.")
        raise placed(place(name), message.format(players=players))
    in_points = partial(whole_number, least=0, most=MOST_POINTS)
    points = [value(name, in_points) for name in POINTS[:players]]
    winners = value("winner", partial(seats_in, players=players)) or ()
    with at_place(place("winner")):
        _check_winners(winners, points)
    minutes = value("minutes", minutes_in)
    rounds = value("rounds", partial(whole_number, least=1, most=MOST_ROUNDS))
    date, notes = (text_of(cells.get(name, "")) for name in ("date", "notes"))
    return RealGame(row, rules, players, minutes, rounds, points, winners, date, version, notes)


def _check_winners(winners: Sequence[int], points: Sequence[int | None]) -> None:
    most = max(each or 0 for each in points)
    for seat in winners:
        if (own := points[seat - 1]) is not None and own < most:
            message = _(
                "Seat {seat} cannot have won with {own} points, since seat {best} has {most}. "
                "Mend the winner or the points."
            )
            best = points.index(most) + 1
            raise InputError(message.format(seat=seat, own=own, best=best, most=most))


def _why_no_game(table: LogTable, number: int) -> str | None:
    cells = {name: cell for name, cell in table.cells(number).items() if not is_nothing(cell)}
    # A note, a version or a column of the user's may well start with such a word.
    headed = {at for at in table.grid[table.header] if at != table.columns.get("date")}
    could_be_game = text_of(cells.get("players", "")) in ("2", "3", "4")
    labels = (x for at, x in table.grid[number].items() if not (could_be_game and at in headed))
    if any(_TOTALS.fullmatch(text_of(each)) for each in labels):
        return _("Row {row} is left out, as a row of totals.")
    if not cells.keys() & MEASURED:
        return _("Row {row} is left out, since nothing in it was measured.")
    return None


def read_log(given: str | os.PathLike[str], rules: Rules) -> Log:
    """`rules` are those in force, for a row with no version."""
    table = read_table(given)
    versions, games, unread = VersionFinder(table.path, rules), [], []
    for number in table.body:
        if why := _why_no_game(table, number):
            unread.append(why.format(row=number))
        else:
            place = partial(table.place, number)
            games.append(game_from(number, table.cells(number), versions, place))
    if not games:
        message = _(
            "{path}: This log holds no game yet. A row needs the players, and the minutes, the "
            "rounds, the points or the winner."
        )
        raise InputError(message.format(path=table.path))
    if len(set(map(fingerprint, {each.rules for each in games}))) > MOST_VERSIONS:
        message = _("{path}: A log may hold {most} versions. Move the oldest to another file.")
        raise InputError(message.format(path=table.path, most=MOST_VERSIONS))
    if others := table.other_headings:
        names = listed([f"“{each[:40]}”" for each in others])
        unread.append(_("These columns are not read: {names}.").format(names=names))
    return Log(table.path, games, unread)
