"""Tuning's answer for a terminal or a notebook."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.blocks import Block, Line, Table
from giramazzo.presentation.digits import estimate_text
from giramazzo.presentation.effects import value_text
from giramazzo.presentation.goals import goal_name, outcome_name
from giramazzo.presentation.language import _
from giramazzo.presentation.phrases import players_name
from giramazzo.presentation.tune import words
from giramazzo.studies.tuning import Score, Suggestion, Tuned


def score_text(score: Score) -> str:
    share = score.goal.is_share
    return estimate_text(score.estimate._asdict(), share=share, most_decimals=1 if share else 2)


def _rows(found: Tuned, suggestion: Suggestion) -> Iterator[Sequence[str]]:
    before = {each[:3]: each.estimate.mean for each in found.base.scores}
    checked = [
        s for check in suggestion.checks for s in words.check_scores(found, suggestion, check)
    ]
    scores = sorted([*suggestion.scores, *checked], key=lambda each: each.players)
    named = len({each.line_up for each in scores}) > 1
    for goal in found.trials.goals:
        yield [goal_name(goal)]
        for each in (score for score in scores if score.goal == goal):
            label = players_name(each.players) + f", {each.line_up}" * named
            old = value_text(goal.figure, before[each[:3]]) if each[:3] in before else ""
            yield [label, old, score_text(each), outcome_name(each.outcome)]


def _suggestion(found: Tuned, place: int, suggestion: Suggestion) -> Iterator[Block]:
    columns = [_("Goal"), _("Before"), _("After (95% interval)"), _("Outcome")]
    yield Line(words.title(place, suggestion), "subheading")
    yield from map(Line, words.change_sentences(found, suggestion))
    yield Table("", "", columns, [*_rows(found, suggestion)])
    yield from map(Line, words.doubt_sentences(found, suggestion))
    if moved := words.what_else(found, suggestion):
        yield Line(_("What else it moves:"))
        yield from (Line(each, "detail") for each in moved)


def answer_blocks(found: Tuned) -> Iterator[Block]:
    yield Line(words.headline(found), "heading")
    yield from map(Line, [*words.obstacle_sentences(found), words.summary(found)])
    for place, suggestion in enumerate(found.suggestions, start=1):
        yield from _suggestion(found, place, suggestion)
    yield Line(_("How far to trust it"), "subheading")
    yield from map(Line, words.cautions(found))
