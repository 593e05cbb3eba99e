"""One side for a jury or a publisher. Its figures, verdicts and plots are the report's own."""

import itertools
import unicodedata
from collections.abc import Container, Sequence
from typing import NamedTuple

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Form, either_count, merged
from giramazzo.presentation.kit.setting_up import idea
from giramazzo.presentation.pages.assumptions import only_a_table_sentence, seed_sentence
from giramazzo.presentation.pages.page import Section
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.first_screen.scorecard import Scorecard
from giramazzo.presentation.text.new_rules import new_rules_named
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.settings.rules import fingerprint
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, ngettext, number

JURY_SHEET = "sheet.html"
# In the order of preference.
_PLOTS = ("seats", "length", "leader", "skill", "endings")
_FEWEST_PLOTS, _MOST_PLOTS = 2, 3
# Only the user's own names and titles make a text longer than these, and then it is cut short.
_LONGEST_CAUTION, _LONGEST_LIST, _LONGEST_CELL = 450, 250, 160


class JurySheet(NamedTuple):
    fingerprint: str
    players: str
    idea: Sequence[Sequence[Form]]
    new_rules: Sequence[str]
    scorecard: Scorecard
    length: Section
    plots: Sequence[Plot]
    method: Sequence[str]
    real_games: str


def _width(letter: str) -> float:
    """Roughly, where the average letter of a sentence has a little under 1."""
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW@":
        return 2.3
    if letter.isupper() or letter in "mw":
        return 1.6
    return 0.55 if letter in " .,:;'fijlrt()" else 1


def _cut(text: str, longest: int) -> str:
    """To the room of `longest` average letters."""
    ends = itertools.accumulate(map(_width, text[:longest]))
    room = sum(end <= 1.15 * longest for end in ends)
    return text if len(text) <= room else text[: room - 1] + "…"


def _fitted(card: Scorecard) -> Scorecard:
    rows = [
        row._replace(cells=[x._replace(figure=_cut(x.figure, _LONGEST_CELL)) for x in row.cells])
        for row in card.rows
    ]
    return Scorecard(card.columns, rows)


def _plots(sections: Sequence[Section], players: int, groundless: Container[str]) -> list[Plot]:
    """One that shows nothing is taken only for want of others, and its caption says so."""
    every = {x.name: x for section in sections for each in section.panels for x in each.plots}
    names = [name for kind in _PLOTS if (name := f"{kind}_{players}") in every]
    sound = sum(name not in groundless for name in names)
    names.sort(key=lambda name: name in groundless)
    return [every[name] for name in names[: min(max(sound, _FEWEST_PLOTS), _MOST_PLOTS)]]


def _real_games(pace: Pace) -> str:
    said = _("No real game stands behind these figures: they all come from simulation.")
    if pace.games:
        said = ngettext(
            "{count} real game stands behind the pace, and so behind the minutes. Every other "
            "figure comes from simulation alone.",
            "{count} real games stand behind the pace, and so behind the minutes. Every other "
            "figure comes from simulation alone.",
            pace.games,
        ).format(count=number(pace.games))
    return f"{said} {pace_sentence(pace)}"


def jury_sheet(
    survey: Survey,
    scorecard: Scorecard,
    sections: Sequence[Section],
    groundless: Container[str],
    played: str,
) -> JurySheet:
    plan, counts = survey.plan, survey.plan.player_counts
    cautions = cautions_of(survey, only_a_table_sentence())
    return JurySheet(
        fingerprint(plan.rules),
        either_count(counts),
        list(merged([Game(plan.rules, players) for players in counts], idea).values()),
        [_cut(each, _LONGEST_LIST) for each in new_rules_named(plan.catalogue)],
        _fitted(scorecard),
        next(each for each in sections if each.id == "length"),
        _plots(sections, max(counts), groundless),
        [played, *(_cut(each, _LONGEST_CAUTION) for each in cautions), seed_sentence(plan.seed)],
        _real_games(plan.pace),
    )
