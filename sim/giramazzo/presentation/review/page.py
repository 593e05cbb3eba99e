"""A game's review: its short answer, and its page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from giramazzo.presentation.pages.page import Facts, Page, Panels, Section
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.review import moves, sentences
from giramazzo.presentation.review.chart import chances_chart
from giramazzo.presentation.text.blocks import Block, Line, as_html
from giramazzo.presentation.text.matchup import rules_blocks
from giramazzo.presentation.text.new_rules import rules_title
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.studies.review.chances import LEAST_SWING, TurningPoint
from giramazzo.studies.review.game_review import GameReview
from giramazzo.translation import _, percent


class Telling(NamedTuple):
    """What a review says besides its own findings."""

    which_game: str
    story: Sequence[Line]
    has_learnt: bool
    learning: Sequence[Line]
    command: str  # that tells the game again, if one can


@dataclass(frozen=True)
class ReviewPage(Page):
    template: ClassVar[str] = "review.html"
    lead: Sequence[str]
    # A heading, and as HTML the position and the two moves.
    mistakes: Sequence[tuple[str, str, str]]
    rules_html: str
    story_html: str


def review_blocks(review: GameReview, telling: Telling) -> Iterator[Block]:
    yield Line(telling.which_game, "heading")
    yield from map(Line, sentences.summary(review))
    yield from trust_blocks(sentences.cautions(review, telling.has_learnt))
    yield from telling.learning


def _chances(review: GameReview, numbered: dict[int, TurningPoint]) -> Section:
    question, answer = _("Who was winning, and when?"), " ".join(sentences.course(review))
    note = _("The numbers mark the turning points: a circle for luck, and a square for a choice.")
    heading = _("Each player's chance of winning, with all the cards face up")
    if not review.end:
        heading = _("Each player's chance of winning, as seen from your seat")
    plot = Plot("chances", heading, "", chances_chart(review, numbered))
    return Section("course", question, answer, [note] * bool(numbered), [Panels([plot])])


def _turning_points(review: GameReview, numbered: dict[int, TurningPoint]) -> Section:
    titles = {"luck": _("Luck"), "choice": _("Choice"), "mixed": _("Luck and moves together")}
    none = _("None changed a chance by as much as {least}.").format(least=percent(LEAST_SWING))
    lists = []
    for kind, title in titles.items():
        items = [
            (f"{label}. {sentences.when(point)}", sentences.turning_point(review, point))
            for label, point in numbered.items()
            if point.kind == kind
        ]
        # Where luck is not told apart, it cannot be said to have changed nothing.
        if items or (kind != "mixed" and review.end and not review.is_thinned):
            lists.append(Facts(title, items or [("", none)]))
    note = _(
        "Luck is an event card, or the cards that somebody drew. A choice is set against what a "
        "good player would have done there. One that turned out badly need not be a mistake, "
        "since its player could not see all the cards."
    )
    question = _("Was it luck, or a choice?")
    return Section("turning_points", question, sentences.largest_turn(review), [note], facts=lists)


def _mistakes(review: GameReview) -> Section:
    note = _(
        "Every turn, bid and free card is judged on what its player could see, with the hidden "
        "cards dealt anew many times. So these chances can differ from the plot's. The moves that "
        "seemed worst were measured again, and are shown only if the difference was clear."
    )
    answer = moves.worst_move(review, in_full=False)
    return Section("mistakes", _("Which moves were the worst?"), answer, [note])


def review_page(review: GameReview, telling: Telling) -> ReviewPage:
    numbered = dict(enumerate(sorted(review.turning_points, key=lambda p: p.place), start=1))
    told = [moves.told(review, each) for each in review.mistakes]
    again = [Facts(_("To have this game told again"), [], code=telling.command)]
    question = _("What happened, turn by turn?")
    sections = [Section("story", question, "", facts=again * bool(telling.command))]
    if review.readings:
        sections[:0] = (
            _chances(review, numbered),
            _turning_points(review, numbered),
            _mistakes(review),
        )
    cautions = sentences.cautions(review, telling.has_learnt)
    return ReviewPage(
        title=_("What decided this game?"),
        subject=rules_title(review.judges.rules),
        summary=telling.which_game,
        cautions=[*cautions, *(line.text for line in telling.learning)],
        findings=[],
        sections=sections,
        lead=sentences.summary(review),
        mistakes=[(heading, as_html(position), as_html(both)) for heading, position, both in told],
        rules_html=as_html(rules_blocks(review.judges.rules, review.judges.players)),
        story_html=as_html(telling.story),
    )
