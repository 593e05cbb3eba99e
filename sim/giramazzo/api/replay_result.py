"""What `replay` returns: a game's story, or its review."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from giramazzo.api.common.result import Result
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.review import moves, sentences
from giramazzo.presentation.review.page import Telling, review_blocks, review_page
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.matchup import learning_lines, rules_blocks
from giramazzo.runner.interactive.saved_games import answer_as_data
from giramazzo.settings import Rules
from giramazzo.studies.review.game_review import GameReview
from giramazzo.studies.review.mistakes import Outlook
from giramazzo.studies.review.steps import Step
from giramazzo.translation import _, number


def _which_game(told: Mapping[str, Any]) -> str:
    title = _("Game {game} of {players} players, seed {seed}")
    if "seat" in told:
        title = _("Your game in seat {seat} of {players} players, seed {seed}")
    return title.format(**{**told, "game": number(told["game"])})


class Replay(Result):
    """One game, told turn by turn or reviewed. Print it, or leave it last in a notebook's cell.

    `page` is the review's page, or None.
    """

    page: Path | None = None

    def _blocks(self) -> Iterator[Block]:
        told = self._summary
        yield Line(_which_game(told), "heading")
        yield from rules_blocks(Rules().replace(told["rules"]), told["players"])
        yield from learning_lines(told)
        yield from (Line(**line) for line in told["lines"])


def _when(step: Step) -> dict[str, int]:
    return {"round": step.seen.round, "lap": step.seen.lap}


def _move(outlook: Outlook) -> dict[str, Any]:
    return answer_as_data(outlook.answer) | {"chance": outlook.chance}


def _as_data(review: GameReview) -> dict[str, Any]:
    return {
        "summary": sentences.summary(review),
        "chances": [_when(x.step) | {"by_seat": x.chances.tolist()} for x in review.readings],
        "turning_points": [
            _when(each.step)
            | {"kind": each.kind, "before": each.before.tolist(), "after": each.after.tolist()}
            | {"text": sentences.turning_point(review, each)}
            for each in review.turning_points
        ],
        "mistakes": [
            _when(each.step)
            | {"seat": each.step.decision.seat + 1, "cost": each.cost._asdict()}
            | {"played": _move(each.played), "better": _move(each.better)}
            | {"text": moves.verdict(review, each)}
            for each in review.mistakes
        ],
    }


class ReviewedReplay(StudyResult, Replay):
    def __init__(
        self, told: dict[str, Any], review: GameReview, has_learnt: bool, command: str
    ) -> None:
        super().__init__(told | _as_data(review))
        story, learning = [Line(**line) for line in told["lines"]], list(learning_lines(told))
        self._review = review
        self._telling = Telling(_which_game(told), story, has_learnt, learning, command)

    def _blocks(self) -> Iterator[Block]:
        return review_blocks(self._review, self._telling)

    def _make_page(self) -> Page:
        return review_page(self._review, self._telling)

    def _where(self) -> str:
        return _("The whole review is in {page}").format(page=self._as_typed)
