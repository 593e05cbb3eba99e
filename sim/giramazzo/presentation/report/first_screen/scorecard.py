"""The scorecard in words: for a page, a terminal, the JSON and a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.report.first_screen.cell_figures import figure_of
from giramazzo.presentation.text.blocks import TextTable
from giramazzo.presentation.text.names import players_name
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.scorecard import ROWS, Cell, Standing, cells_of
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, ngettext, number

_MARKS = {
    Standing.FINE: "✓",
    Standing.FAULT: "✗",
    Standing.DEPENDS: "~",
    Standing.TOO_CLOSE: "?",
    Standing.NOT_JUDGED: "–",
}
# Where a section of the report is not named as its row is.
_SECTIONS = {"comebacks": "race", "cards": "skill", "thresholds": "tiers"}


def row_label(row: str) -> str:
    return {
        "seats": _("Seats"),
        "length": _("Length"),
        "skill": _("Skill"),
        "comebacks": _("Comebacks"),
        "actions": _("Actions"),
        "cards": _("Cards"),
        "events": _("Events"),
        "thresholds": _("Thresholds"),
        "box": _("The box"),
    }[row]


def _word(cell: Cell) -> str:
    if (count := len(cell.faults)) > 1:
        return ngettext("{count} fault", "{count} faults", count).format(count=number(count))
    return {
        Standing.FINE: _("Fine"),
        Standing.FAULT: _("Fault"),
        Standing.DEPENDS: _("Depends on play"),
        Standing.TOO_CLOSE: _("Too close to call"),
        Standing.NOT_JUDGED: _("Not judged"),
    }[cell.standing]


class WordedCell(NamedTuple):
    of: Cell
    mark: str
    word: str
    # Or why it is not judged.
    figure: str


class WordedRow(NamedTuple):
    label: str
    # The id of its section in a report.
    section: str
    cells: Sequence[WordedCell]


@dataclass(frozen=True)
class Scorecard:
    """A page shows it with the macro in scorecard.html, and the style in scorecard.css."""

    columns: Sequence[str]
    rows: Sequence[WordedRow]

    @property
    def cells(self) -> list[Cell]:
        return [each.of for row in self.rows for each in row.cells]

    def text_table(self, title: str = "") -> TextTable:
        lines = []
        for label, _section, cells in self.rows:
            lines.append([label, *(f"{each.mark} {each.word}" for each in cells)])
            lines.append(["", *(each.figure for each in cells)])
        columns = ["", *self.columns]
        return TextTable(title or _("Scorecard"), "", columns, lines, labels=len(columns))

    def to_list(self) -> list[dict[str, Any]]:
        return [
            {"row": cell.row, "players": cell.players, "verdict": cell.standing.value}
            | {"findings": cell.ids, "text": figure}
            for row in self.rows
            for cell, _mark, _verdict, figure in row.cells
        ]

    def sheet(self) -> Sheet:
        """Without the figures' words, since a table is the same in every language."""
        sheet = Sheet("scorecard", _("Scorecard"), ("players", "row", "verdict", "findings"))
        for each in sorted(self.cells, key=lambda cell: cell.players):
            keys = each.players, each.row, each.standing.value, " ".join(each.ids)
            sheet.add(keys, Estimate(None, None, None))
        return sheet


def _section(row: str, cells: Sequence[WordedCell]) -> str:
    """The one that shows its worst fault, or else its usual figure."""
    if faults := [fault for each in cells for fault in each.of.faults]:
        return wording_of(max(faults, key=lambda each: each.severity)).section
    return _SECTIONS.get(row, row)


def scorecard_of(survey: Survey, findings: Sequence[Finding]) -> Scorecard:
    """`survey` has played all the report's experiments, and `findings` are its own, worst first."""
    cells = [
        WordedCell(each, _MARKS[each.standing], _word(each), figure_of(each, survey))
        for each in cells_of(survey, findings)
    ]
    by_row = {row: [each for each in cells if each.of.row == row] for row in ROWS}
    rows = [WordedRow(row_label(row), _section(row, own), own) for row, own in by_row.items()]
    return Scorecard(list(map(players_name, survey.plan.player_counts)), rows)
