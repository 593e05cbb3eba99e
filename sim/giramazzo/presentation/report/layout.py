"""The report's page, from its parts."""

from giramazzo.presentation.assumed import assumed_section, settings_changed
from giramazzo.presentation.language import _, ngettext, number
from giramazzo.presentation.page import Page
from giramazzo.presentation.phrases import players_name
from giramazzo.presentation.plots import looks_for
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.events import events_section
from giramazzo.presentation.report.findings import findings_of, healthy_of
from giramazzo.presentation.report.holdings import holdings_section
from giramazzo.presentation.report.length import length_section
from giramazzo.presentation.report.seats import policies_section, seats_section
from giramazzo.presentation.report.tiers import tiers_section
from giramazzo.studies.survey import Survey

_SECTIONS = (
    seats_section,
    policies_section,
    length_section,
    events_section,
    tiers_section,
    holdings_section,
)


def report_page(survey: Survey, command: str | None) -> Page:
    plan = survey.plan
    looks = looks_for([*plan.line_ups, *plan.policies])
    games = _(
        "Each matchup, which is one line-up at one number of players, played {games} games. The "
        "spread of lengths, first rounds and what players hold come from the first {watched}."
    ).format(games=number(plan.games), watched=number(survey.watched))
    subject = plan.rules.name
    if changed := len(settings_changed(plan.rules)):
        words = ngettext("{name}, with {count} change", "{name}, with {count} changes", changed)
        subject = words.format(name=subject, count=changed)
    return Page(
        title=_("Is the game balanced?"),
        subject=subject,
        summary=_("From {games} simulated games with {players}.").format(
            games=number(survey.games), players=players_name(plan.player_counts)
        ),
        cautions=cautions_of(survey),
        findings=findings_of(survey),
        healthy=healthy_of(survey),
        sections=[
            *(section(survey, looks) for section in _SECTIONS),
            assumed_section(plan, command, [games]),
        ],
    )
