"""The result of a report."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.language import _


class Report(StudyResult):
    """`page` is the file that was written, and `games` counts every game that was played."""

    page: Path

    def __init__(self, content: Page, games: int) -> None:
        findings = [
            {"id": each.id, "players": list(each.players), "text": each.text}
            for each in content.findings
        ]
        super().__init__({"games": games, "findings": findings})
        self.games, self._made = games, content

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Worst first, each with its `id`, its numbers of `players`, and its `text`."""
        return list(self.to_dict()["findings"])

    def _make_page(self) -> Page:
        return self._made

    def _where(self) -> str:
        return _("The whole report is in {page}").format(page=self._as_typed)

    def _blocks(self) -> Iterator[Block]:
        content = self._content
        yield from (Line(content.subject, "heading"), Line(content.summary))
        yield Line(_("What stands out"), "subheading")
        for finding in content.findings:
            yield Line(finding.headline)
            yield from (Line(each, "detail") for each in finding.details)
            yield Line(" · ".join(finding.scope), "detail")
            yield Line(_("Remedy: {text}").format(text=finding.remedy), "detail")
        if not content.findings:
            yield Line(_("None of this page's tests found a fault."))
        if content.healthy:
            yield Line(_("What looks healthy"), "subheading")
            yield from map(Line, content.healthy)
        yield Line(_("How far to trust it"), "subheading")
        yield from map(Line, content.cautions)

    def _html(self) -> str:
        return self._content.digest_html(self._where())
