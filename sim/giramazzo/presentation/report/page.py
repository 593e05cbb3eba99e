"""The report's page, from its parts."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Page, Section, WordedFinding
from giramazzo.presentation.pages.rendering import rendered
from giramazzo.presentation.plots.notebook_html import plots_html
from giramazzo.presentation.report import grounds
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.findings.depends import what_depends
from giramazzo.presentation.report.findings.remedies import ReportCommand, Tried, conflict_text
from giramazzo.presentation.report.findings.wording import worded
from giramazzo.presentation.report.first_screen.screen import FirstScreen, first_screen
from giramazzo.presentation.report.jury_sheet import JURY_SHEET, JurySheet, jury_sheet
from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.sections.actions import actions_section
from giramazzo.presentation.report.sections.appendix import appendix
from giramazzo.presentation.report.sections.box import box_section
from giramazzo.presentation.report.sections.events import events_section
from giramazzo.presentation.report.sections.length import length_section
from giramazzo.presentation.report.sections.race import race_section
from giramazzo.presentation.report.sections.seats import seats_section
from giramazzo.presentation.report.sections.skill import skill_section
from giramazzo.presentation.report.sections.stakes import stakes_section
from giramazzo.presentation.report.sections.tiers import tiers_section
from giramazzo.presentation.report.sections.twist import twist_section
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import new_rules_named, rules_title
from giramazzo.presentation.text.ranges import span
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number

# The page shows a section's answer, `also`, first panels and first note, and folds all else.
_SECTIONS = (
    seats_section,
    length_section,
    skill_section,
    actions_section,
    race_section,
    tiers_section,
    stakes_section,
    events_section,
    twist_section,
    box_section,
)


@dataclass(frozen=True)
class ReportPage(Page):
    template: ClassVar[str] = "report.html"
    first_screen: FirstScreen
    # The healthy signs: what was tested, and passed.
    strengths: Sequence[WordedFinding]
    # The faults that are there or not depending on how people play.
    depends: Sequence[WordedFinding]
    # What cannot be judged, and why.
    not_judged: Sequence[str]
    # The names of the plots from which nothing can be concluded.
    groundless: Container[str]
    jury_sheet: JurySheet
    jury_file: ClassVar[str] = JURY_SHEET

    def files(self) -> dict[str, bytes]:
        sheet = rendered("jury_sheet.html", page=self).encode(errors="replace")
        return {JURY_SHEET: sheet} | super().files()

    def digest_html(self, where: str) -> str:
        """For a notebook's cell: the findings, the first plots, and no style that would leak."""
        plots = plots_html(self.sections[0].panels[0].plots)
        return rendered("digest.html", page=self, plots=plots, where=where)

    def unfolded(self, section: Section) -> int:
        """How many of its panels are shown at once: the first, unless it shows nothing."""
        first = next((each.plots for each in section.panels if each.plots), ())
        return int(not first or any(plot.name not in self.groundless for plot in first))

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        scorecard = self.first_screen.scorecard.sheet()
        return super().sheets | {scorecard.name: scorecard}


def _games_played(survey: Survey) -> list[str]:
    games = number(survey.plan.games)
    said = _(
        "Each matchup, which is one line-up at one number of players, played {games} games. The "
        "experiments and the remedies played fewer each, and their tables give the intervals."
    )
    own = span([judge.measured.games for each in survey.witnesses for judge in each.heard])
    if own != games:
        said = _(
            "Each judge played {own} games with each number of players: at most {games}, and "
            "fewer once more would not have narrowed the ranges. Every other line-up played "
            "{games}. The experiments and the remedies played fewer each, shared among the judges."
        )
    tables = _(
        "The CSV tables also have each judge's own figures, and the pooled ones as “{name}”."
    )
    pooled = [tables.format(name=each.name) for each in survey.panels[:1]]
    return [said.format(own=own, games=games), *pooled]


def _worded(plan: Plan, found: Tried, place: int, command: ReportCommand) -> WordedFinding:
    alone = worded(plan, *found[place], command)
    return replace(alone, remedy=f"{alone.remedy} {conflict_text(found, place, plan)}".strip())


def report_page(
    survey: Survey, found: Tried, games: int, command: ReportCommand, cure_command: str | None
) -> ReportPage:
    plan, looks = survey.plan, looks_of(survey)
    faults = [_worded(plan, found, n, command) for n, x in enumerate(found) if x[0].is_fault]
    healthy = [worded(plan, *each, command) for each in found if not each[0].is_fault]
    depends = what_depends(survey)
    captions = grounds.groundless_captions(survey)
    sections = [grounds.recaptioned(section(survey, looks), captions) for section in _SECTIONS]
    linked = {each.section for each in (*faults, *healthy, *depends)}
    assert linked <= {each.id for each in sections}, f"{linked} names a section that is not there"
    played = _("From {games} simulated games with {players}.").format(
        games=number(games), players=players_name(plan.player_counts)
    )
    screen = first_screen(survey, found, cure_command)
    return ReportPage(
        title=_("Is the game balanced?"),
        subject=rules_title(plan.rules),
        summary=" ".join([played, *new_rules_named(plan.catalogue)]),
        first_screen=screen,
        cautions=cautions_of(survey),
        findings=faults,
        strengths=healthy,
        depends=depends,
        not_judged=grounds.not_judged_sentences(survey),
        groundless=set(captions),
        jury_sheet=jury_sheet(survey, screen.scorecard, sections, captions, played),
        sections=[*sections, appendix(survey, command(plan.rules), _games_played(survey))],
    )
