"""The section on what causes the report's faults."""

from collections.abc import Sequence
from itertools import groupby

from giramazzo.presentation.explain.causes import seats, sentences
from giramazzo.presentation.explain.causes.suspect_words import suspect_label, suspect_name
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Facts, Panels, Section
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots, highest
from giramazzo.presentation.plots.style import Plot, first_look, looks_for
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.phrases import by_players
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.explain.causes import Causes
from giramazzo.studies.explain.causes.inquiry import LEAST_PART, Inquiry
from giramazzo.studies.explain.causes.seat_edge import SeatEdge
from giramazzo.studies.explain.causes.suspects import Kind
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, percent


def _by_fault(causes: Causes) -> list[tuple[str, list[Inquiry]]]:
    """Each with the report's headline."""
    groups = (list(own) for _id, own in groupby(causes.inquiries, lambda each: each.fault.id))
    return [(wording_of(own[0].fault).headline, own) for own in groups]


def _by_its_place(inquiry: Inquiry, edge: SeatEdge) -> list[str]:
    """Where a seat wins by its place in every round, that says more than a list of names. The
    surest cause with a mechanism follows."""
    kinds = [each.suspect.kind for each in inquiry.causes]
    is_own = any(each.suspect.is_own for each in inquiry.causes)
    if is_own or Kind.ORDER not in kinds or edge.goes_with != "rounds":
        return []
    told = (x for x in inquiry.causes if x.suspect.kind is not Kind.ORDER)
    how = [
        (sentences.mechanism(inquiry, each), sentences.effect(inquiry, each))
        for each in sorted(told, key=lambda each: -(each.gone.low or 0))
    ]
    return [seats.place_verdict(edge), *next(filter(all, how), ()), seats.source_sentence(edge)]


def _in_short(inquiry: Inquiry) -> list[str]:
    said, causes = [sentences.verdict(inquiry)], inquiry.causes
    if len(causes) == 1:
        said.append(sentences.mechanism(inquiry, causes[0]))
    return said + [sentences.effect(inquiry, each) for each in causes[:1]]


def _answer(causes: Causes) -> str:
    """The worst fault, with the first number of players that has a cause."""
    if not causes.inquiries:
        return _("The report finds no fault, so there is none to explain.")
    headline, own = _by_fault(causes)[0]
    inquiry = next((each for each in own if each.causes), own[0])
    is_a_seat = inquiry.fault.id == "seat_favoured"
    by_place = _by_its_place(inquiry, causes.edges[inquiry.players]) if is_a_seat else []
    first, *rest = by_place or _in_short(inquiry)
    return " ".join([headline, *by_players({inquiry.players: first}), *filter(None, rest)])


def _plot(inquiry: Inquiry) -> Plot:
    name, text, is_share = sentences.figure_of(inquiry)
    first, catalogue = inquiry.trials[0], inquiry.shown_by.catalogue
    aim, named = first.aim, [each.suspect for each in inquiry.causes]
    labels = _("a cause"), _("your rules"), _("not shown to be a cause")
    guilty, own, cleared = looks_for(labels).values()
    marks = [(_("As the rules are"), own, first.before)]
    for each in [*inquiry.causes, *(x for x in inquiry.trials if x.suspect not in named)]:
        label = _("Without {cause}").format(cause=suspect_name(each.suspect, catalogue))
        marks.append((label, guilty if each.suspect in named else cleared, each.after))
    rows, values = [], [games.estimates[aim.figure] for _label, _look, games in marks]
    if is_share:
        values = [Estimate(*(min(end or 0, 1) for end in each)) for each in values]
    for (label, look, _games), value in zip(marks, values, strict=True):
        rows.append(ChartRow(label, [Mark(look, value, text(value.mean or 0))]))
    # The nearer end. On fresh games the figure may even lie inside, and the other end be infinite.
    limit = min(aim.low, aim.high, key=lambda end: abs(end - (values[0].mean or 0)))
    band = Band(limit, limit, _("the aim: {value}").format(value=text(limit)))
    most = highest(values, limit)
    chart = bars(rows, name, most, band) if is_share else dots(rows, name, (0, most), band)
    plot = f"cause_{inquiry.fault.id}"
    return common.plot_of(plot, inquiry.shown_by, sentences.verdict(inquiry), chart)


def _sheets(inquiries: Sequence[Inquiry]) -> list[Sheet]:
    keys = "finding", "players", "suspect"
    trials = Sheet("causes", _("The part of each fault that goes"), (*keys, "verdict"))
    sifted = Sheet("suspects", _("Every suspect, before any learning"), (*keys, "verdict"))
    for inquiry in inquiries:
        part, column = wording_of(inquiry.fault).headline, players_name(inquiry.players)
        named = [each.suspect for each in inquiry.causes]
        for sheet, own in ((trials, inquiry.trials), (sifted, inquiry.sifted)):
            for each in own:
                row, verdict = suspect_label(each.suspect, inquiry.shown_by.catalogue), "not_shown"
                if each.suspect in named:
                    verdict = "cause"
                elif each.is_another_game:
                    row, verdict = _("{name} (another game)").format(name=row), "another_game"
                sheet.add((inquiry.fault.id, inquiry.players, each.suspect.id, verdict), each.gone)
                sheet.show((part, row, column), each.gone, share=True)
    return [trials, sifted]


def _notes(survey: Survey, causes: Causes) -> list[str]:
    if not causes.inquiries:
        return []
    method = _(
        "Each rule in force is switched off in turn, and the likeliest are tried again on new "
        "deals. A rule is a cause if the fault is clearly smaller without it, by {share} or more "
        "on average, and the game is still much the same game. Causes work together, so their "
        "parts need not add up. To name a cause is not to advise dropping that rule."
    ).format(share=percent(LEAST_PART))
    tried = sorted((x for x in causes.inquiries if x.trials), key=lambda each: -each.learnt)
    return [
        method,
        *(sentences.practice_note(survey.plan, x.shown_by, x.learnt) for x in tried[:1]),
    ]


def faults_section(survey: Survey, causes: Causes) -> Section:
    panels, facts, look = list[Panels](), list[Facts](), first_look()
    for headline, own in _by_fault(causes):
        panels.append(Panels([_plot(each) for each in own if each.trials], headline))
        if own[0].fault.id == "seat_favoured":
            panels += seats.edge_panels(causes.edges, look)
        for each in own:
            title = f"{headline.removesuffix('.')} · {players_name(each.players)}"
            items = sentences.inquiry_items(survey, causes, each)
            facts.append(Facts(title, items, folded=each is not own[0]))
    sheets = [*_sheets(causes.inquiries), *seats.edge_sheets(causes.edges)]
    return Section(
        "causes",
        _("What causes the report's faults?"),
        _answer(causes),
        _notes(survey, causes),
        [each for each in panels if each.plots],
        [each for each in sheets if each.rows],
        facts,
    )
