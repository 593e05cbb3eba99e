"""A sweep's page: a section for each figure, with its plots and its table."""

import itertools

from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Facts, Page, Section, WordedFinding
from giramazzo.presentation.sweep import sentences
from giramazzo.presentation.sweep.answer import thinned
from giramazzo.presentation.sweep.plots import figure_id, figure_panels
from giramazzo.presentation.text.effects import is_share
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.panel import PANEL, PANEL_SCREENED, line_up_name
from giramazzo.presentation.text.phrases import by_players
from giramazzo.settings.variants import typed_value
from giramazzo.stats.figure_definitions import SEAT_GAP, Path, typed_name
from giramazzo.studies.sweep.grid import Grid
from giramazzo.studies.sweep.trends import Trend
from giramazzo.translation import _

_MOST_ROWS, _MOST_FINDINGS = 125, 3


def _sheet(grid: Grid, figure: Path) -> Sheet:
    """The wins of each seat stand beside the gap between them."""
    columns = [axis.name + "+=" * axis.is_shift for axis in grid.axes]
    keys = [*columns, "players", "line_up", "figure", "impossible"]
    sheet, shown = (
        Sheet(figure_id(grid, figure), sentences.label(grid, figure), keys),
        thinned(grid, _MOST_ROWS),
    )
    seats = [path for path in grid.kept if path[0] == "win_by_seat" and figure == SEAT_GAP]
    tables: list[tuple[int, int | None, str]] = [(n, j, m.name) for n, j, m in grid.one_by_one()]
    tables += [(number, None, PANEL) for number in grid.by_judge]
    for point, places in enumerate(grid.points):
        values = [axis.values[at] for axis, at in zip(grid.axes, places, strict=True)]
        typed = [each if isinstance(each, int) else typed_value(each) for each in values]
        for number, judge, name in tables:
            players = grid.plan.matchups[number].players
            reason = grid.impossible.get((point, players), "")
            line_up = PANEL_SCREENED if judge is None and grid.is_screened(point, number) else name
            for path in (each for each in (figure, *seats) if (number, each) in grid.enough):
                row = [*typed, players, line_up, typed_name(path), reason]
                sheet.add(row, grid.estimate(point, number, path, judge))
    for point, (number, matchup) in itertools.product(shown, enumerate(grid.plan.matchups)):
        if (number, figure) in grid.enough:
            label = sentences.marked_name(grid, point, number)
            part, column = players_name(matchup.players), line_up_name(grid.plan, matchup.name)
            estimate = grid.estimate(point, number, figure)
            sheet.show((part, label, column), estimate, share=is_share(figure))
            if (point, matchup.players) in grid.impossible:
                sheet.show_text((part, label, column), _("impossible"))
    return sheet


def _section(grid: Grid, figure: Path) -> Section:
    notes = sentences.dissent_sentences(grid, figure)
    if len(grid.axes) == 2 and figure == grid.figures[0]:
        notes.append(_("Each map has its own colours. Where it holds the base, that is in bold."))
    if len(grid.axes) == 1 and grid.screened and figure == grid.figures[0]:
        notes.append(_("The lines are the screening. The large marks were judged in full."))
    if len(grid.points) > _MOST_ROWS:
        notes.append(_("The table shows some of the versions. Its CSV file holds them all."))
    answer = " ".join(sentences.figure_sentences(grid, figure))
    panels, sheets = figure_panels(grid, figure), [_sheet(grid, figure)]
    return Section(
        figure_id(grid, figure), sentences.label(grid, figure), answer, notes, panels, sheets
    )


def _findings(grid: Grid) -> list[WordedFinding]:
    """The figures that respond most, each where it does, and then where the players disagree."""
    counts, largest = grid.plan.player_counts, []
    for figure in grid.figures:
        moving = [each for each in sentences.responses(grid, figure).values() if each.trend.moves]
        if moving:
            largest.append(max(moving, key=lambda each: each.size))
    found = []
    for each in sorted(largest, key=lambda each: -each.size)[:_MOST_FINDINGS]:
        players, label = (
            grid.plan.matchups[each.matchup].players,
            sentences.label(grid, each.figure),
        )
        details = by_players({players: sentences.response_sentence(grid, each)})
        found.append(
            WordedFinding("responds", [players], label, details, figure_id(grid, each.figure))
        )
    if not found:
        headline = _("No figure clearly responds.")
        found.append(
            WordedFinding("no_response", counts, headline, [], figure_id(grid, grid.figures[0]))
        )
    for figure in grid.figures:
        open_ = {
            n: r for n, r in sentences.responses(grid, figure).items() if r.trend is Trend.DEPENDS
        }
        if open_:
            details = by_players(
                {n: sentences.response_sentence(grid, r) for n, r in open_.items()}
            )
            label, section = sentences.label(grid, figure), figure_id(grid, figure)
            found.append(WordedFinding("depends", list(open_), label, details, section))
    if disputed := [each for each in grid.figures if sentences.dissent_sentences(grid, each)]:
        headline = _("The answer depends on who is playing")
        labels = "; ".join(sentences.label(grid, each) for each in disputed)
        details = [_("See: {figures}.").format(figures=labels)]
        found.append(
            WordedFinding(
                "players_disagree", counts, headline, details, figure_id(grid, disputed[0])
            )
        )
    return found


def sweep_page(grid: Grid, command: str | None) -> Page:
    sections = [_section(grid, figure) for figure in grid.figures]
    if impossible := sentences.impossible_points(grid):
        question, answer = _("Which rules are impossible?"), _("These versions were not played.")
        facts = [Facts(sentences.varied(grid), impossible, folded=len(impossible) > 10)]
        sections.append(Section("impossible", question, answer, facts=facts))
    return Page(
        title=_("How does the game respond to {settings}?").format(settings=sentences.varied(grid)),
        subject=rules_title(grid.plan.rules),
        summary=sentences.summary(grid),
        cautions=list(sentences.cautions(grid)),
        findings=_findings(grid),
        sections=[*sections, assumed_section(grid.plan, command, [sentences.summary(grid)])],
    )
