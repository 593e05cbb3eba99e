"""A comparison's tables: every figure of every version, and every difference."""

from collections.abc import Mapping

from giramazzo.presentation.compare import sentences
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Section
from giramazzo.presentation.text.effects import figure_label, is_share
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.panel import PANEL, line_up_name
from giramazzo.runner.measure import Measurement
from giramazzo.stats.figure_definitions import Path, typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.compare.paired_comparison import Compared, CompareResults
from giramazzo.translation import _


def _rows(found: CompareResults) -> list[tuple[str, Compared]]:
    """Under its name in a file, each line-up and judge for itself, and then the panels."""
    own = [(each.matchup.name, each) for each in found.one_by_one]
    return own + [(PANEL, each) for each in found.panels]


def _differences(found: CompareResults) -> Sheet:
    keys = ["variant", "players", "line_up", "figure", "verdict"]
    sheet = Sheet("differences", _("Each variant less the base"), keys)
    for line_up, compared in _rows(found):
        for place, (name, _rules) in enumerate(found.variants):
            verdicts = {each.path: each.verdict.value for each in compared.moves[place].effects}
            differences = compared.variants[place].differences
            for path in dict.fromkeys([*verdicts, *differences]):
                row = name, compared.matchup.players, line_up, typed_name(path)
                sheet.add([*row, verdicts.get(path, "")], differences[path])
    for compared in found.matchups:
        for name, moves, measured in zip(
            found.names[1:], compared.moves, compared.variants, strict=True
        ):
            paths = dict.fromkeys([*(each.path for each in moves.effects), *measured.differences])
            shown = {at: measured.differences[at] for at in paths}
            _show(found, sheet, compared, name, shown, compared.base, measured)
    return sheet


def _show(
    found: CompareResults,
    sheet: Sheet,
    compared: Compared,
    version: str,
    estimates: Mapping[Path, Estimate],
    *sides: Measurement,
) -> None:
    """It leaves out an action that is switched off on all the `sides` that `estimates` are of."""
    catalogues = [each.scenario.catalogue for each in sides]
    on = {each.name for own in catalogues for each in own.actions if each.is_on}
    part = f"{sentences.version_name(found, version)}, {players_name(compared.matchup.players)}"
    column = line_up_name(found.plan, compared.matchup.name)
    for path, estimate in estimates.items():
        if path[0] != "actions" or path[1] in on:
            row = figure_label(path, catalogues[-1])
            sheet.show((part, row, column), estimate, share=is_share(path))


def _figures(found: CompareResults) -> Sheet:
    keys = ["variant", "players", "line_up", "figure"]
    sheet = Sheet("figures", _("Each version's own figures"), keys)
    for line_up, compared in _rows(found):
        for name, measured in zip(found.names, compared.measurements, strict=True):
            for path, estimate in measured.estimates.items():
                sheet.add([name, compared.matchup.players, line_up, typed_name(path)], estimate)
    for compared in found.matchups:
        for name, measured in zip(found.names, compared.measurements, strict=True):
            _show(found, sheet, compared, name, measured.estimates, measured)
    return sheet


def tables_section(found: CompareResults) -> Section:
    note = _(
        "A figure has moved when its change is both large enough to matter and more than luck "
        "explains, given how many figures were looked at. The change of a share is in games of "
        "100: from 20% to 25% is +5%. In brackets is its 95% interval."
    )
    answer = _("Every figure of every version, and every difference, for each line-up.")
    sheets = [_differences(found), _figures(found)]
    of_judges = _(
        "For the judges, it must also go the same way across that whole interval. If it does not, "
        "but matters to one of them or on average, it depends on how people play. The CSV files "
        "have each judge's own figures."
    )
    notes = [note, of_judges] if found.panels else [note]
    return Section("figures", _("What are the numbers?"), answer, notes, sheets=sheets)
