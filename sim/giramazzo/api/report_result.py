"""The result of a report."""

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from giramazzo.api.result import Result
from giramazzo.errors import InputError
from giramazzo.presentation.blocks import Block, Line
from giramazzo.presentation.language import _
from giramazzo.presentation.page import Page

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Report(Result):
    """`page` is the file that was written, and `games` counts every game that was played."""

    def __init__(self, content: Page, page: Path, games: int, as_typed: Path) -> None:
        findings = [
            {"id": each.id, "players": list(each.players), "text": each.text}
            for each in content.findings
        ]
        super().__init__({"page": str(page), "games": games, "findings": findings})
        self.page, self.games = page, games
        self._content, self._as_typed = content, as_typed

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Worst first, each with its `id`, its numbers of `players`, and its `text`."""
        return list(self.to_dict()["findings"])

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        """Every table, under the name of its CSV file."""
        return {name: sheet.frame() for name, sheet in self._content.sheets.items()}

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._content.plots)

    def plot(self, name: str) -> "Figure":
        """One of the page's plots, such as "seats_4", as a new figure."""
        if name not in self.plots:
            near = difflib.get_close_matches(str(name), self.plots, 1)
            hint = "".join(f"Did you mean {match}? " for match in near)
            raise InputError(f"There is no plot {name!r}. {hint}The names are in `.plots`.")
        return self._content.plots[name].figure()

    def _where(self) -> str:
        return _("The whole report is in {page}").format(page=self._as_typed)

    def _blocks(self) -> Iterator[Block]:
        content = self._content
        yield from (Line(content.subject, "heading"), Line(content.summary))
        yield Line(_("What stands out"), "subheading")
        for finding in content.findings:
            yield Line(finding.headline)
            yield from (Line(each, "detail") for each in finding.details)
        if not content.findings:
            yield Line(_("None of this page's tests found a fault."))
        yield Line(_("How far to trust it"), "subheading")
        yield from map(Line, content.cautions)

    def __repr__(self) -> str:
        # The path is never wrapped, so that it can be copied.
        return f"{super().__repr__()}\n\n{self._where()}"

    def _repr_html_(self) -> str:
        return self._content.digest_html(self._where())
