"""`explain`: how do good players play, and why does the game come out as it does?"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from giramazzo.api.common.default_folder import default_folder, folder_name
from giramazzo.api.common.option_declarations import BoxedStudyOptions, RulesGiven
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import REPORT_GAMES, REPORT_LINE_UPS
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.explain.causes import causes_listed
from giramazzo.presentation.explain.guide.sections import guide_file, guide_files
from giramazzo.presentation.explain.page import ExplainPage, explain_page
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block
from giramazzo.studies.explain.explained import Explained, explained

# About how many games are played for each one of a matchup.
_IN_ALL = 50


class Explanation(StudyResult):
    """`page` is the file that was written."""

    page: Path

    def __init__(self, content: ExplainPage, found: Explained, folder: Path) -> None:
        guides = [
            {"players": each.players, "file": str(folder / guide_file(each))}
            | {"wins": {field: wins._asdict() for field, wins in each.wins.items()}}
            | {"trick": each.has_trick}
            for each in found.guides
        ]
        super().__init__({"guides": guides, "causes": causes_listed(found.survey, found.causes)})
        self._made = content

    @property
    def guides(self) -> list[dict[str, Any]]:
        """For each number of `players`: the `file`, its `wins`, and whether there is a `trick`."""
        return list(self.to_dict()["guides"])

    @property
    def causes(self) -> list[dict[str, Any]]:
        """For each `finding` and number of `players`, the `text` that says why it is there."""
        return list(self.to_dict()["causes"])

    def _make_page(self) -> Page:
        return self._made

    def _blocks(self) -> Iterator[Block]:
        return self._made.blocks()


@public
def explain(rules: RulesGiven = None, **options: Unpack[BoxedStudyOptions]) -> Explanation:
    """Write a guide to good play, the course of a game, the causes of its faults, and its luck.

    `games` is for each matchup, as in `report`, and all the other work grows with it.
    """
    request = request_for("explain", rules, options, REPORT_GAMES, REPORT_LINE_UPS)
    plan = request.plan
    folder = request.folder or default_folder(f"{folder_name(plan.rules)}-explain", "explain")
    request = replace(request, folder=folder)
    with request.holding_folder():
        with request.executor() as executor:
            executor.progress.expect_about(_IN_ALL * plan.games * len(plan.matchups))
            found = explained(executor, plan)
        page = explain_page(found, request.command_line())
        result = Explanation(page, found, folder.path)
        return result._saved(folder, guide_files(found.guides), request.question())
