"""The result of a report."""

import difflib
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from giramazzo.errors import InputError
from giramazzo.presentation.language import _
from giramazzo.presentation.page import Page

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Report:
    """`page` is the file that was written, and `games` counts every game that was played."""

    def __init__(self, content: Page, page: Path, games: int, as_typed: Path) -> None:
        self.page, self.games = page, games
        self._content, self._as_typed = content, as_typed

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Worst first, each with its `id`, its numbers of `players`, and its `text`."""
        return [
            {"id": each.id, "players": list(each.players), "text": each.text}
            for each in self._content.findings
        ]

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

    def to_dict(self) -> dict[str, Any]:
        """The object that `report --json` prints."""
        return {"page": str(self.page), "games": self.games, "findings": self.findings}

    def _where(self) -> str:
        return _("The whole report is in {page}").format(page=self._as_typed)

    def __repr__(self) -> str:
        content = self._content
        found = [f"{place}. {each.text}" for place, each in enumerate(content.findings, 1)]
        found = found or [_("None of this page's tests found a fault.")]
        paragraphs = [
            textwrap.fill(f"{content.subject}. {content.summary}", 80),
            *(textwrap.fill(each, 80, subsequent_indent="   ") for each in found),
            textwrap.fill(" ".join(content.cautions), 80),
            self._where(),
        ]
        return "\n\n".join(paragraphs)

    def _repr_html_(self) -> str:
        return self._content.digest_html(self._where())
