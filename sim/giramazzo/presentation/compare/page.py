"""A comparison's page."""

from collections.abc import Mapping

from giramazzo.presentation.compare import scorecard, sentences
from giramazzo.presentation.compare.rule_changes import changes_sentence
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Facts, Page, Panels, Section, WordedFinding
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.text.effects import (
    effect_label,
    effect_row,
    figure_label,
    is_share,
    rest_sentences,
    value_text,
)
from giramazzo.presentation.text.names import players_name, seat_name
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.panel import PANEL, line_up_looks, line_up_name, witness_name
from giramazzo.presentation.text.phrases import heading_for
from giramazzo.presentation.text.ranges import share
from giramazzo.runner.measure import Measurement
from giramazzo.stats.figure_definitions import Path, typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import ROUNDS, Effect
from giramazzo.studies.compare.paired_comparison import Compared, CompareResults
from giramazzo.translation import _

_MOST_DRAWN = 6


def _mark(look: Look, effect: Effect, unit: float) -> Mark:
    scaled = Estimate(*(None if end is None else end / unit for end in effect.difference))
    return Mark(look, scaled, value_text(effect.path, effect.difference.mean, signed=True))


def _moved_plot(
    found: CompareResults, variant: int, players: int, looks: Mapping[str, Look]
) -> Plot:
    matchups = found.at(players)
    moves, rows = matchups[0].moves[variant], []
    # The length stands in where nothing moved, since an empty plot says nothing.
    length = [each for each in moves.effects if each.path == ROUNDS]
    for lead in [*moves.moved, *moves.depends, *moves.too_close][:_MOST_DRAWN] or length:
        effects = {each.matchup.name: each.moves[variant].of(lead.path) for each in matchups}
        marks = [_mark(looks[name], each, lead.enough) for name, each in effects.items() if each]
        rows += [ChartRow(effect_label(lead)), ChartRow("", marks)]
    ends = [end or 0 for row in rows for mark in row.marks for end in mark.estimate]
    limits = min(-2.0, *ends), max(2.0, *ends)
    band = Band(-1, 1, _("too small to matter"))
    chart = dots(rows, _("Change, where 1 is the least that matters"), limits, band)
    heading = heading_for(matchups[0].matchup, witness_name(found.plan))
    finding = sentences.largest_sentence(moves)
    return Plot(f"moved_{variant + 1}_{players}", heading, finding, chart)


def _seats_plot(found: CompareResults, compared: Compared, variant: int, most: float) -> Plot:
    players, pair = compared.matchup.players, (compared.base, compared.variants[variant])
    looks = [
        Look(_("Base"), "#9aa4b1", "o", "solid", ""),
        Look(_("Variant"), "#0072b2", "s", "solid", ""),
    ]
    rows = []
    for seat in range(players):
        wins = [each.estimates["win_by_seat", seat] for each in pair]
        texts = [_("not known") if each.mean is None else share(each.mean) for each in wins]
        rows.append(ChartRow(seat_name(seat), list(map(Mark, looks, wins, texts))))
    chart = bars(rows, _("Share of the wins"), most, Band(1 / players, 1 / players, _("fair")))
    heading = heading_for(compared.matchup, witness_name(found.plan))
    finding = sentences.seats_sentence(compared, variant)
    return Plot(f"seats_{variant + 1}_{players}", heading, finding, chart)


def _variant_section(found: CompareResults, variant: int, looks: Mapping[str, Look]) -> Section:
    counts, facts = found.plan.player_counts, []
    for compared in found.witnesses:
        players, moves = compared.matchup.players, compared.moves[variant]
        items = [
            (effect_label(each), _before_and_after(each))
            for lead in moves.moved
            for each in (lead, *moves.along_with(lead))
            if each is lead or each.path == ("seat_gap",)
        ]
        rest = [*rest_sentences(moves), *sentences.disputes_sentences(found, variant, players)]
        title = _("What moved with {players}").format(players=players_name(players))
        facts.append(Facts(title, items + [("", line) for line in rest]))
    most = max(
        estimate.high or 0.5
        for compared in found.witnesses
        for measured in compared.measurements
        for path, estimate in measured.estimates.items()
        if path[0] == "win_by_seat"
    )
    panels = [
        Panels([_moved_plot(found, variant, n, looks) for n in counts], _("The largest changes")),
        Panels(
            [_seats_plot(found, each, variant, most) for each in found.witnesses], _("Wins by seat")
        ),
    ]
    answer, notes = changes_sentence(found, variant), sentences.seats_and_length(found, variant)
    # Whole rules take too long to say, and the answer is repeated in the page's contents.
    if sentences.lone_rules_use(found, variant):
        answer, notes = " ".join(notes), [answer]
    return Section(
        f"variant-{variant + 1}",
        _("What does “{variant}” do?").format(
            variant=sentences.version_name(found, found.variants[variant].name)
        ),
        answer,
        notes,
        panels,
        facts=facts,
    )


def _before_and_after(effect: Effect) -> str:
    _label, before, after, change = effect_row(effect)
    return f"{before} → {after}: {change}"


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


def _tables_section(found: CompareResults) -> Section:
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


def comparison_page(found: CompareResults, command: str | None) -> Page:
    plan, looks, findings, sections = found.plan, line_up_looks(found.plan), [], []
    if found.goals:
        sections.append(scorecard.scorecard_section(found, looks))
        headline, details = scorecard.winners_sentence(found), scorecard.tally_sentences(found)
        findings.append(WordedFinding("goals", plan.player_counts, headline, details, "goals"))
    for place in range(len(found.variants)):
        sections.append(section := _variant_section(found, place, looks))
        headline = sentences.variant_heading(found, place)
        details = sentences.seats_and_length(found, place) + sentences.lone_rules_use(found, place)
        findings.append(WordedFinding("variant", plan.player_counts, headline, details, section.id))
    games = sentences.games_sentence(found)
    return Page(
        title=_("Was my change an improvement?"),
        subject=rules_title(plan.rules),
        summary=sentences.summary_of(found),
        cautions=sentences.cautions_of(found),
        findings=findings,
        sections=[*sections, _tables_section(found), assumed_section(plan, command, [games])],
    )
