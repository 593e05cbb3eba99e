"""The three things that are most worth doing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giramazzo.presentation.report.findings.aims import aim_of
from giramazzo.presentation.report.findings.remedies import Tried, lead_text
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.report.first_screen.answer import doubt_on_the_players, rows_named
from giramazzo.presentation.text.names import players_name
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.report.findings.needs import Need
from giramazzo.studies.report.scorecard import Cell, Standing
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _

_MOST = 3


class Step(NamedTuple):
    text: str
    # The change that might do it.
    lead: str = ""
    # The id of what the page says about it.
    link: str = ""


def _against_doubts(survey: Survey, cells: Sequence[Cell]) -> Iterator[Step]:
    if doubt_on_the_players(survey):
        yield Step(_("Ask again, with good players who have learnt the rules."))
    if depends := [each for each in cells if each.standing is Standing.DEPENDS]:
        words = _("At a real table, watch {topics}.")
        link = "depends" if any(each.doubts for each in depends) else "events"
        yield Step(words.format(topics=rows_named(depends)), link=link)
    if close := [x for x in cells if x.standing is Standing.TOO_CLOSE or x.lacks is Need.GAMES]:
        yield Step(_("Give more --games, to settle {topics}.").format(topics=rows_named(close)))


def _against_faults(plan: Plan, found: Tried) -> Iterator[Step]:
    """Faults with one aim make one step."""
    places = defaultdict(list)
    for place, (finding, _remedy) in enumerate(found):
        if finding.is_fault:
            places[aim_of(finding, plan)].append(place)
    for aim, own in places.items():
        counts = sorted({players for place in own for players in found[place][0].players})
        text = f"{aim}."
        if counts != plan.player_counts:
            text = _("{aim}, with {players}.").format(aim=aim, players=players_name(counts))
        yield Step(text, lead_text(found, own[0], plan), wording_of(found[own[0]][0]).section)


def next_steps(survey: Survey, found: Tried, cells: Sequence[Cell]) -> list[Step]:
    """The worst faults. Where those are fewer than three, what would settle the doubts."""
    return [*_against_faults(survey.plan, found), *_against_doubts(survey, cells)][:_MOST]
