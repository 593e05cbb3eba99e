"""The report's page, from its parts."""

from collections.abc import Sequence

from giramazzo.presentation.assumed import assumed_section, settings_changed
from giramazzo.presentation.language import _, ngettext, number
from giramazzo.presentation.page import Page
from giramazzo.presentation.phrases import players_name
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.found import HEALTHY, Found
from giramazzo.presentation.report.questions import QUESTIONS
from giramazzo.presentation.report.verdict import finding_of
from giramazzo.presentation.report.who import looks_of
from giramazzo.studies.remedies import Remedy
from giramazzo.studies.survey import Survey


def report_page(
    survey: Survey, found: Sequence[tuple[Found, Remedy | None]], games: int, command: str | None
) -> Page:
    plan, looks = survey.plan, looks_of(survey.plan)
    played = _(
        "Each matchup, which is one line-up at one number of players, played {games} games. The "
        "experiments and the remedies played fewer each, and their tables give the intervals."
    ).format(games=number(plan.games))
    subject = plan.rules.name
    if changed := len(settings_changed(plan.rules)):
        words = ngettext("{name}, with {count} change", "{name}, with {count} changes", changed)
        subject = words.format(name=subject, count=changed)
    return Page(
        title=_("Is the game balanced?"),
        subject=subject,
        summary=_("From {games} simulated games with {players}.").format(
            games=number(games), players=players_name(plan.player_counts)
        ),
        cautions=cautions_of(survey),
        findings=[finding_of(plan, *each) for each in found if each[0].severity > HEALTHY],
        healthy=[each.headline for each, _remedy in found if each.severity == HEALTHY],
        sections=[
            *(question.section(survey, looks) for question in QUESTIONS),
            assumed_section(plan, command, [played]),
        ],
    )
