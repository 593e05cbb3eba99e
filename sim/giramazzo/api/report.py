"""`report`: is the game balanced?"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from giramazzo.api.common.default_folder import folder_name
from giramazzo.api.common.option_declarations import RulesGiven, StudyOptions
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import DEFAULT_LINE_UPS
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.report.page import ReportPage, report_page
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.runner.storage.study_folder import StudyFolder
from giramazzo.settings import Rules
from giramazzo.studies.report.findings.needs import Need
from giramazzo.studies.report.findings.registry import EXPERIMENTS, findings_of, not_judged
from giramazzo.studies.report.remedies import try_remedies
from giramazzo.studies.report.survey import survey
from giramazzo.translation import _

# The report also hears the second training, to show what rests on one training alone.
_LINE_UPS = (DEFAULT_LINE_UPS[0], "trained2", *DEFAULT_LINE_UPS[1:])
# About how many games are played for each one of a matchup.
_WITH_EXPERIMENTS = 4


class Report(StudyResult):
    """`page` is the file that was written, and `games` counts every game that was played."""

    page: Path

    def __init__(
        self, content: ReportPage, games: int, unmet: Mapping[tuple[str, Need], list[int]]
    ) -> None:
        findings = [
            {"id": each.id, "players": list(each.players), "text": each.text}
            for each in content.findings
        ]
        left_out = [
            {"id": finding_id, "players": players, "reason": need.value}
            for (finding_id, need), players in unmet.items()
        ]
        super().__init__({"games": games, "findings": findings, "not_judged": left_out})
        self.games, self._made = games, content

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Worst first, each with its `id`, its numbers of `players`, and its `text`."""
        return list(self.to_dict()["findings"])

    @property
    def not_judged(self) -> list[dict[str, Any]]:
        """The tests that these games cannot decide, each with its `id`, `players` and `reason`."""
        return list(self.to_dict()["not_judged"])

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
        if self._made.not_judged:
            yield Line(_("What cannot be judged"), "subheading")
            yield from map(Line, self._made.not_judged)
        yield Line(_("How far to trust it"), "subheading")
        yield from map(Line, content.cautions)

    def _html(self) -> str:
        return self._content.digest_html(self._where())


@public
def report(rules: RulesGiven = None, **options: Unpack[StudyOptions]) -> Report:
    """Play every matchup, 100,000 times unless told otherwise, and write the balance report.

    `policies` is one line-up, or a list of line-ups of which the first is the witness.
    """
    request = request_for("report", rules, options, 100_000, _LINE_UPS)
    plan = request.plan
    if request.folder is None:
        place = Path("reports", folder_name(plan.rules))
        request = replace(request, folder=StudyFolder(place, "report", by_default=True))
    with request.holding_folder():
        with request.executor() as executor:
            executor.progress.expect_about(_WITH_EXPERIMENTS * plan.games * len(plan.matchups))
            found = survey(executor, plan, EXPERIMENTS)
            findings = [
                (each, try_remedies(executor, found, each.cure) if each.cure else None)
                for each in findings_of(found)
            ]
            played = executor.progress.played

        def command(under: Rules) -> str | None:
            return replace(request, plan=replace(plan, rules=under)).command_line()

        page = report_page(found, findings, played, command)
        result = Report(page, played, not_judged(found))
        return result._saved(request.folder, question=request.question())
