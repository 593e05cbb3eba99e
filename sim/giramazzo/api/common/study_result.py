"""The result of a study: a short answer, and a page that is built only if someone asks for it."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from giramazzo.api.common.result import PlottedResult
from giramazzo.presentation.pages.page import PAGE, Page
from giramazzo.presentation.plots.notebook_html import plots_html
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.text.blocks import Line, as_html
from giramazzo.runner.storage.study_folder import Question, StudyFolder
from giramazzo.translation import _, speaking

if TYPE_CHECKING:
    import pandas as pd


class StudyResult(PlottedResult):
    """A subclass gives `_blocks`, the answer, and `_make_page`. Its function ends in `_saved`.

    `page` is the file that was written, or None.
    """

    def __init__(self, summary: dict[str, Any]) -> None:
        super().__init__({"page": None, **summary})
        self.page: Path | None = None
        self._as_typed: Path | None = None

    @abstractmethod
    def _make_page(self) -> Page: ...

    @cached_property
    def _content(self) -> Page:
        with speaking(self._lang):
            return self._make_page()

    def _saved(
        self,
        to: StudyFolder | None,
        files: Mapping[str, bytes] | None = None,
        question: Question | None = None,
    ) -> Self:
        """Write the page, its tables and any other `files`, if a folder was asked for."""
        if to is not None:
            to.write({**(files or {}), **self._content.files()}, question)
            self.page, self._as_typed = to.path / PAGE, to.as_typed / PAGE
            self._summary["page"] = str(self.page)
        return self

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table, under the name of its CSV file."""
        return {name: sheet.frame() for name, sheet in self._content.sheets.items()}

    def _plots(self) -> Mapping[str, Plot]:
        return self._content.plots

    def _where(self) -> str:
        return _("The page, with plots and tables, is in {page}").format(page=self._as_typed)

    def _text(self) -> str:
        # The path is never wrapped, so that it can be copied.
        return super()._text() + (f"\n\n{self._where()}" if self.page else "")

    def _html(self) -> str:
        # A page opens with its main plots.
        every = ((each, panels) for each in self._content.sections for panels in each.panels)
        shown = as_html(self._blocks())
        for section, panels in [pair for pair in every if pair[1].plots][:1]:
            titles = (Line(each, "subheading") for each in (section.question, panels.title) if each)
            shown += as_html(titles) + plots_html(panels.plots)
        return shown + (as_html([Line(self._where())]) if self.page else "")


def headline_of(result: StudyResult) -> str:
    """Its answer in a sentence. Where a page has one of its own, that comes before a section's."""
    page = result._content
    own = [result._summary.get("verdict", {}).get("text"), getattr(page, "answer", "")]
    own += [*getattr(page, "lead", ()), *(each.answer for each in page.sections), page.summary]
    return str(next(filter(None, own)))
