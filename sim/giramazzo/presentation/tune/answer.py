"""Tuning's answer for a terminal or a notebook."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.effects import value_text
from giramazzo.presentation.text.goals import goal_name, outcome_name
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.panel import line_up_name
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.presentation.tune import sentences
from giramazzo.studies.tune.suggestions import Suggestion, TuneResults
from giramazzo.translation import _


def _rows(found: TuneResults, suggestion: Suggestion) -> Iterator[Sequence[str]]:
    before = {each[:3]: each.estimate.mean for each in found.base.scores}
    checked = [
        s for check in suggestion.checks for s in sentences.check_scores(found, suggestion, check)
    ]
    scores = sorted([*suggestion.scores, *checked], key=lambda each: each.players)
    named = len({each.line_up for each in scores}) > 1
    for goal in found.trials.goals:
        yield [goal_name(goal)]
        for each in (score for score in scores if score.goal == goal):
            label = (
                players_name(each.players) + f", {line_up_name(found.plan, each.line_up)}" * named
            )
            old = value_text(goal.figure, before[each[:3]]) if each[:3] in before else ""
            yield [label, old, sentences.score_text(each), outcome_name(each.outcome)]


def _suggestion(found: TuneResults, place: int, suggestion: Suggestion) -> Iterator[Block]:
    columns = [_("Goal"), _("Before"), _("After (95% interval)"), _("Outcome")]
    yield Line(sentences.title(place, suggestion), "subheading")
    yield from map(Line, sentences.change_sentences(found, suggestion))
    yield TextTable("", "", columns, [*_rows(found, suggestion)])
    yield from map(Line, sentences.doubt_sentences(found, suggestion))
    if moved := sentences.what_else(found, suggestion):
        yield Line(_("What else it moves:"))
        yield from (Line(each, "detail") for each in moved)


def answer_blocks(found: TuneResults) -> Iterator[Block]:
    yield Line(sentences.headline(found), "heading")
    yield from map(Line, [*sentences.obstacle_sentences(found), sentences.summary(found)])
    for place, suggestion in enumerate(found.suggestions, start=1):
        yield from _suggestion(found, place, suggestion)
    yield from trust_blocks(sentences.cautions(found))
