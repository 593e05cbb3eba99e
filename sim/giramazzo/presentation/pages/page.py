"""A study's page: findings first, then one section a question. It loads nothing from outside."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.rendering import WORKBOOK, rendered
from giramazzo.presentation.pages.workbook import tables_workbook
from giramazzo.presentation.plots.style import Plot

PAGE = "index.html"


@dataclass(frozen=True)
class WordedFinding:
    # Its kind and direction, the same in every language.
    id: str
    players: Sequence[int]
    headline: str
    details: Sequence[str]
    # The id of the section that shows it.
    section: str
    # The name of the plot that shows it, where one does.
    plot: str = ""
    # For whom it holds, as a few labels.
    scope: Sequence[str] = ()
    # What was tried against it, and the command that shows the effect.
    remedy: str = ""
    command: str = ""

    @property
    def text(self) -> str:
        return " ".join([self.headline, *self.details])

    @property
    def as_goal(self) -> str:
        return f"--goal {self.id}"


@dataclass(frozen=True)
class Panels:
    """Plots that are read together."""

    plots: Sequence[Plot]
    title: str = ""


@dataclass(frozen=True)
class Facts:
    """A list under a title. Each item is a term, which may be empty, and a text."""

    title: str
    items: Sequence[tuple[str, str]]
    folded: bool = False
    # A command to copy.
    code: str = ""


@dataclass(frozen=True)
class Section:
    id: str
    question: str
    answer: str
    # How to read it, and what it cannot know.
    notes: Sequence[str] = ()
    panels: Sequence[Panels] = ()
    sheets: Sequence[Sheet] = ()
    facts: Sequence[Facts] = ()
    # Smaller questions, each with its answer.
    also: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Page:
    template: ClassVar[str] = "page.html"
    title: str
    # The rules' name, and a line on what was played.
    subject: str
    summary: str
    # How far to trust it.
    cautions: Sequence[str]
    findings: Sequence[WordedFinding]
    sections: Sequence[Section]

    @cached_property
    def plots(self) -> dict[str, Plot]:
        every = (panels for section in self.sections for panels in section.panels)
        return {plot.name: plot for panels in every for plot in panels.plots}

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        return {sheet.name: sheet for section in self.sections for sheet in section.sheets}

    def files(self) -> dict[str, bytes]:
        page = rendered(self.template, page=self)
        tables = {f"{name}.csv": sheet.csv() for name, sheet in self.sheets.items()}
        if tables:
            tables[WORKBOOK] = tables_workbook(self.sheets.values())
        return tables | {PAGE: page.encode(errors="replace")}
