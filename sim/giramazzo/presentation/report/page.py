"""The report's page, from its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from giramazzo.presentation.pages.assumptions import settings_changed
from giramazzo.presentation.pages.page import Page, WordedFinding
from giramazzo.presentation.report.appendix import appendix
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.found import HEALTHY, Found
from giramazzo.presentation.report.questions import QUESTIONS
from giramazzo.presentation.report.verdict import ReportCommand, finding_of
from giramazzo.presentation.report.who import looks_of
from giramazzo.presentation.text.language import _, ngettext, number
from giramazzo.presentation.text.names import rules_name
from giramazzo.presentation.text.phrases import players_name
from giramazzo.studies.report.remedies import Remedy
from giramazzo.studies.report.survey import Survey

_FIRST_SCREEN, _FEWEST_HEALTHY = 8, 2


@dataclass(frozen=True)
class ReportPage(Page):
    template: ClassVar[str] = "report.html"
    # `healthy`, with all that a finding has.
    strengths: Sequence[WordedFinding]

    @property
    def foremost(self) -> tuple[Sequence[WordedFinding], Sequence[WordedFinding]]:
        """The faults and the healthy signs of the first screen. The rest is folded."""
        faults = self.findings[: _FIRST_SCREEN - min(len(self.strengths), _FEWEST_HEALTHY)]
        return faults, self.strengths[: _FIRST_SCREEN - len(faults)]


def report_page(
    survey: Survey, found: Sequence[tuple[Found, Remedy | None]], games: int, command: ReportCommand
) -> ReportPage:
    plan, looks = survey.plan, looks_of(survey.plan)
    played = _(
        "Each matchup, which is one line-up at one number of players, played {games} games. The "
        "experiments and the remedies played fewer each, and their tables give the intervals."
    ).format(games=number(plan.games))
    subject = rules_name(plan.rules.name)
    if changed := len(settings_changed(plan.rules)):
        words = ngettext("{name}, with {count} change", "{name}, with {count} changes", changed)
        subject = words.format(name=subject, count=changed)
    faults = [finding_of(plan, *each, command) for each in found if each[0].severity > HEALTHY]
    healthy = [finding_of(plan, *each, command) for each in found if each[0].severity == HEALTHY]
    sections = [question.section(survey, looks) for question in QUESTIONS]
    linked = {each.section for each, _remedy in found}
    assert linked <= {each.id for each in sections}, f"{linked} names a section that is not there"
    return ReportPage(
        title=_("Is the game balanced?"),
        subject=subject,
        summary=_("From {games} simulated games with {players}.").format(
            games=number(games), players=players_name(plan.player_counts)
        ),
        cautions=cautions_of(survey),
        findings=faults,
        healthy=[f"{each.headline} ({each.scope[0]})" for each in healthy],
        strengths=healthy,
        sections=[*sections, appendix(survey, command(plan.rules), [played])],
    )
