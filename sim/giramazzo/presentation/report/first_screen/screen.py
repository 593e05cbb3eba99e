"""The first screen as a whole, and as a terminal or a notebook shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from giramazzo.presentation.report.findings.remedies import Tried
from giramazzo.presentation.report.first_screen.answer import Answer, answer_of
from giramazzo.presentation.report.first_screen.next_steps import Step, next_steps
from giramazzo.presentation.report.first_screen.scorecard import Scorecard, scorecard_of
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _


@dataclass(frozen=True)
class FirstScreen:
    answer: Answer
    scorecard: Scorecard
    steps: Sequence[Step]
    # The sentence on the cure, and its command, which is empty if there is none to give.
    cure: str
    command: str

    def blocks(self) -> Iterator[Block]:
        yield Line(_("Is the game balanced?"), "subheading")
        yield Line(self.answer.text)
        yield self.scorecard.text_table()
        if self.steps:
            yield Line(_("What to do next"), "subheading")
        for place, step in enumerate(self.steps, start=1):
            yield Line(f"{place}. {step.text}")
            if step.lead:
                yield Line(step.lead, "detail")
        yield from self.cure_blocks(_("The cure"))

    def cure_blocks(self, heading: str) -> Iterator[Block]:
        yield Line(heading, "subheading")
        yield Line(self.cure)
        if self.command:
            yield Line(self.command, "command")


def first_screen(survey: Survey, found: Tried, cure_command: str | None) -> FirstScreen:
    """There is no `cure_command` for a policy that exists only in Python."""
    findings = [finding for finding, _remedy in found]
    card = scorecard_of(survey, findings)
    cure = _("To find a few changes that cure these faults together, run:")
    if not any(each.is_fault for each in findings):
        cure, cure_command = _("No fault was found, so there is nothing to cure."), ""
    elif cure_command is None:
        cure = _(
            "To find a few changes that cure these faults, call gm.tune with the same options."
        )
    answer, steps = answer_of(survey, findings, card.cells), next_steps(survey, found, card.cells)
    return FirstScreen(answer, card, steps, cure, cure_command or "")
