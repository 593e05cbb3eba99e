"""The cures: on a page, and as a terminal or a notebook shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from giramazzo.presentation.cure import sentences
from giramazzo.presentation.cure.components import components_sentence
from giramazzo.presentation.cure.figures import figure_panels, figures_sheet, figures_table
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Page, Section
from giramazzo.presentation.report.first_screen.answer import answer_of
from giramazzo.presentation.report.first_screen.scorecard import Scorecard, scorecard_of
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.presentation.tune.sentences import file_name
from giramazzo.studies.cure.cures import Cure, CureResults
from giramazzo.studies.cure.goal_rows import goal_rows
from giramazzo.translation import _


@dataclass(frozen=True)
class WordedCure:
    title: str
    # Each change, and what it is there for.
    changes: Sequence[tuple[str, str]]
    # What it cures, and what the box needs for it.
    gains: Sequence[str]
    # The report's answer on it, and its faults.
    verdict: str
    remains: Sequence[str]
    depends: Sequence[str]
    scorecard: Scorecard
    files: tuple[str, str]
    # For the report on it. Empty if a policy exists only in Python.
    command: str

    def blocks(self) -> Iterator[Block]:
        yield Line(self.title, "subheading")
        for place, (change, purpose) in enumerate(self.changes, start=1):
            yield from (Line(f"{place}. {change}"), Line(purpose, "detail"))
        yield from map(Line, self.gains)
        yield Line(self.verdict)
        yield from (Line(each, "detail") for each in self.remains)
        if self.depends:
            yield Line(_("To watch at a real table:"))
            yield from (Line(each, "detail") for each in self.depends)


@dataclass(frozen=True)
class CurePage(Page):
    template: ClassVar[str] = "cure.html"
    answer: str
    goals: str
    obstacles: Sequence[str]
    cures: Sequence[WordedCure]


def _worded(found: CureResults, place: int, cure: Cure, command: str | None) -> WordedCure:
    plan, card = found.plan, scorecard_of(cure.own.survey, cure.own.findings)
    answer = answer_of(cure.own.survey, cure.own.findings, card.cells)
    firsts = [each.changes for each in found.cures[0].purposes] * (place > 1)
    shared = [each.changes for each in cure.purposes if each.changes in firsts]
    changes = [
        (changes_text(plan, each.changes), sentences.purpose_text(found, each))
        for each in cure.purposes
        if each.changes not in shared
    ]
    changes += [(changes_text(plan, each), _("As in cure 1.")) for each in shared]
    # Ranges of --vary may leave out a value of the base.
    if rest := tuple(x for x in cure.own.version if all(x not in y.changes for y in cure.purposes)):
        changes.append((changes_text(plan, rest), _("Your ranges leave out the present value.")))
    gains = sentences.cured_sentence(found, cure), components_sentence(plan, cure.own.version)
    return WordedCure(
        sentences.title(place, cure),
        changes,
        list(filter(None, gains)),
        _("Is it balanced now? {answer}").format(answer=answer.text),
        list(sentences.remaining(found, cure)),
        list(sentences.left_open(found, cure)),
        card,
        (file_name(place), file_name(place, ".xlsx")),
        command or "",
    )


def _goals_sheet(found: CureResults) -> Sheet:
    sheet = Sheet("goals", _("Goals"), ["suggestion", "goal", "players", "line_up", "outcome"])
    for place, cure in enumerate([found.base, *found.cures]):
        for row in goal_rows(cure):
            sheet.add([place, row.goal, row.players, row.line_up, row.outcome.value], row.estimate)
    return sheet


def cure_page(
    found: CureResults, command: str | None, reports: Sequence[str | None], has_ranges: bool
) -> CurePage:
    """`reports` are the commands for the report on each cure."""
    advice = sentences.advice(found, has_ranges)
    numbered = enumerate(zip(found.cures, reports, strict=True), start=1)
    note = _(
        "Each dot is an average, with its 95% interval. A fault is reported only if it holds "
        "across the whole interval."
    )
    figures = Section(
        "goals",
        _("Before and after"),
        _("The figures that were aimed at."),
        [note],
        figure_panels(found),
        [figures_sheet(found), _goals_sheet(found)],
    )
    return CurePage(
        title=_("Which few changes cure the game?"),
        subject=rules_title(found.plan.rules),
        summary=sentences.summary(found),
        cautions=list(sentences.cautions(found)),
        findings=[],
        sections=[figures, assumed_section(found.plan, command, [sentences.summary(found)])],
        answer=sentences.headline(found),
        goals=sentences.goals_sentence(found),
        obstacles=[sentences.obstacle_text(found, each) for each in found.obstacles] + advice,
        cures=[_worded(found, n, *each) for n, each in numbered if each[0].own.version],
    )


def answer_blocks(found: CureResults, page: CurePage) -> Iterator[Block]:
    yield Line(page.answer, "heading")
    yield from map(Line, filter(None, [page.goals, page.summary]))
    if page.obstacles:
        yield Line(_("What stands in the way"), "subheading")
        yield from map(Line, page.obstacles)
    for cure in page.cures:
        yield from cure.blocks()
    if (table := figures_table(found)).rows:
        yield table
    yield from trust_blocks(page.cautions)
    if page.cures and page.cures[0].command:
        yield Line(_("What to do next"), "subheading")
        yield Line(_("For the report on cure 1, run:"))
        yield Line(page.cures[0].command, "command")
