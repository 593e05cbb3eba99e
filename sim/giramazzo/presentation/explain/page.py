"""The page of `explain`, from its parts, and its short answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from giramazzo.presentation.explain.causes import causes_sections
from giramazzo.presentation.explain.course import course_sections
from giramazzo.presentation.explain.guide.sections import (
    ShownGuide,
    guide_sections,
    shown_guide,
    trick_sentences,
)
from giramazzo.presentation.explain.luck import luck_section
from giramazzo.presentation.pages.assumptions import assumed_section
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import new_rules_named, rules_title
from giramazzo.presentation.text.phrases import trust_blocks
from giramazzo.studies.explain.explained import Explained
from giramazzo.translation import _, number


@dataclass(frozen=True)
class ExplainPage(Page):
    template: ClassVar[str] = "explain.html"
    tricks: Sequence[str]
    guides: Sequence[ShownGuide]

    def blocks(self) -> Iterator[Block]:
        yield from (Line(self.subject, "heading"), Line(self.summary))
        yield from map(Line, self.tricks)
        for section in self.sections[:-1]:
            yield from (Line(section.question, "subheading"), Line(section.answer))
        yield from trust_blocks(self.cautions)


def explain_page(found: Explained, command: str | None) -> ExplainPage:
    survey, plan = found.survey, found.survey.plan
    played = _("From simulated games with {players}.").format(
        players=players_name(plan.player_counts)
    )
    caution = _(
        "A guide, a trick or a cause is the best that a search found. People may find a better one."
    )
    faults = _("The faults are those of the report, from up to {games} games for each matchup.")
    return ExplainPage(
        title=_("Why does the game come out as it does?"),
        subject=rules_title(plan.rules),
        summary=" ".join([played, *new_rules_named(plan.catalogue)]),
        cautions=cautions_of(survey, caution),
        findings=[],
        tricks=trick_sentences(found.guides),
        guides=[shown_guide(each) for each in found.guides],
        sections=[
            *guide_sections(found.guides),
            *course_sections(survey, found.courses),
            *causes_sections(survey, found.causes),
            luck_section(survey, found.luck),
            assumed_section(plan, command, [faults.format(games=number(plan.games))]),
        ],
    )
