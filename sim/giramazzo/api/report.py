"""`report`: is the game balanced?"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from giramazzo.api.common.default_folder import default_folder, folder_name
from giramazzo.api.common.option_declarations import BoxedStudyOptions, RulesGiven
from giramazzo.api.common.panel_keys import surveyed_panels
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import REPORT_GAMES, REPORT_LINE_UPS
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.pages.page import Page, WordedFinding
from giramazzo.presentation.report.page import ReportPage, report_page
from giramazzo.presentation.report.terminal import opening_blocks, report_blocks
from giramazzo.presentation.text.blocks import Block, as_html
from giramazzo.settings import Rules
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import action_values
from giramazzo.studies.report.experiments.event_experiments import EFFECTS, events_tried
from giramazzo.studies.report.experiments.game_course import chosen_when_legal
from giramazzo.studies.report.findings.registry import EXPERIMENTS, findings_of, not_judged
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.survey import Survey, survey
from giramazzo.translation import _

# About how many games are played for each one of a matchup.
_WITH_EXPERIMENTS = 4


def _listed(findings: Iterable[WordedFinding]) -> list[dict[str, Any]]:
    return [{"id": each.id, "players": list(each.players), "text": each.text} for each in findings]


def _actions(found: Survey) -> list[dict[str, Any]]:
    """As the witness plays them."""
    return [
        {"players": each.players, "action": each.action}
        | {"chosen": chosen_when_legal(found, each.judge, each.action)._asdict()}
        | {"denied": each.wins._asdict()}
        for each in found.of(action_values)
        if each.name == found.by_players()[each.players][0].name
    ]


def _events(found: Survey) -> list[dict[str, Any]]:
    """What each adds to the witness's games."""
    return [
        {"players": tried.players, "event": kind}
        | {on: effect._asdict() for on, (effect, _verdict) in effects.items()}
        | {"moved": [on for on, (_effect, said) in effects.items() if said is Verdict.MATTERS]}
        for tried, *_others in found.of(events_tried).values()
        for kind in tried.kinds
        for effects in [{on: tried.effect(kind, on) for on in EFFECTS}]
    ]


class Report(StudyResult):
    """`page` is the file that was written, and `games` counts every game but those of learning."""

    page: Path

    def __init__(self, content: ReportPage, games: int, found: Survey) -> None:
        left_out = [
            {"id": finding_id, "players": players, "reason": need.value}
            for (finding_id, need), players in not_judged(found).items()
        ]
        summary = {"games": games, "findings": _listed(content.findings), "not_judged": left_out}
        summary |= {"depends": _listed(content.depends), "panel": surveyed_panels(found)}
        summary |= {"actions": _actions(found), "events": _events(found)}
        answer, scorecard = content.first_screen.answer, content.first_screen.scorecard
        super().__init__(summary | {"verdict": answer._asdict(), "scorecard": scorecard.to_list()})
        self.games, self._made = games, content

    @property
    def verdict(self) -> dict[str, str]:
        """Whether the game is balanced: the `answer` in a word, and its `text`."""
        return dict(self.to_dict()["verdict"])

    @property
    def scorecard(self) -> list[dict[str, Any]]:
        """For each `row` and number of `players`: the `verdict`, its `findings` and its `text`."""
        return list(self.to_dict()["scorecard"])

    @property
    def findings(self) -> list[dict[str, Any]]:
        """Worst first, each with its `id`, its numbers of `players`, and its `text`."""
        return list(self.to_dict()["findings"])

    @property
    def not_judged(self) -> list[dict[str, Any]]:
        """The tests that these games cannot decide, each with its `id`, `players` and `reason`."""
        return list(self.to_dict()["not_judged"])

    @property
    def depends(self) -> list[dict[str, Any]]:
        """As `findings`: the faults that are there or not depending on how people play."""
        return list(self.to_dict()["depends"])

    @property
    def panel(self) -> list[dict[str, Any]]:
        """For each number of `players`, the `judges`, their pooled `figures` and `in_box`."""
        return list(self.to_dict()["panel"])

    def _make_page(self) -> Page:
        return self._made

    def _where(self) -> str:
        return _("The whole report is in {page}").format(page=self._as_typed)

    def _blocks(self) -> Iterator[Block]:
        return report_blocks(self._made)

    def _html(self) -> str:
        return as_html(opening_blocks(self._made)) + self._made.digest_html(self._where())


@public
def report(rules: RulesGiven = None, **options: Unpack[BoxedStudyOptions]) -> Report:
    """Play every matchup, 100,000 times unless told otherwise, and write the balance report.

    `policies` is one line-up, or a list of line-ups of which the first is the witness.
    """
    request = request_for("report", rules, options, REPORT_GAMES, REPORT_LINE_UPS)
    plan = request.plan
    folder = request.folder or default_folder(folder_name(plan.rules), "report")
    request = replace(request, folder=folder)
    with request.holding_folder():
        with request.executor() as executor:
            executor.progress.expect_about(_WITH_EXPERIMENTS * plan.games * len(plan.matchups))
            found = survey(executor, plan, EXPERIMENTS)
            findings = findings_of(found)
            remedies = try_remedies(executor, found, [each.cure for each in findings])
            played = executor.progress.played

        def command(under: Rules) -> str | None:
            return replace(request, plan=replace(plan, rules=under)).command_line()

        tried, cure = list(zip(findings, remedies, strict=True)), replace(request, command="tune")
        page = report_page(found, tried, played, command, cure.command_line())
        result = Report(page, played, found)
        return result._saved(folder, question=request.question())
