"""The result of a study: a short answer, and a page that is built only if someone asks for it."""

import difflib
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from giramazzo.api.result import Result
from giramazzo.api.studying import Destination
from giramazzo.errors import InputError
from giramazzo.presentation.blocks import Line, as_html
from giramazzo.presentation.language import _, speaking
from giramazzo.presentation.page import PAGE, Page

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class StudyResult(Result):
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

    def _saved(self, to: Destination | None, files: Mapping[str, bytes] | None = None) -> Self:
        """Write the page, its tables and any other `files`, if a folder was asked for."""
        if to is not None:
            to.folder.write({**(files or {}), **self._content.files()})
            self.page, self._as_typed = to.folder.path / PAGE, to.as_typed / PAGE
            self._summary["page"] = str(self.page)
        return self

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table, under the name of its CSV file."""
        return {name: sheet.frame() for name, sheet in self._content.sheets.items()}

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._content.plots)

    def plot(self, name: str) -> "Figure":
        """One of the page's plots, as a new figure."""
        if name not in self.plots:
            near = difflib.get_close_matches(str(name), self.plots, 1)
            hint = "".join(f"Did you mean {match}? " for match in near)
            raise InputError(f"There is no plot {name!r}. {hint}The names are in `.plots`.")
        with speaking(self._lang):
            return self._content.plots[name].figure()

    def _where(self) -> str:
        return _("The page, with plots and tables, is in {page}").format(page=self._as_typed)

    def _text(self) -> str:
        # The path is never wrapped, so that it can be copied.
        return super()._text() + (f"\n\n{self._where()}" if self.page else "")

    def _html(self) -> str:
        return as_html([*self._blocks(), *([Line(self._where())] if self.page else [])])
