"""Does it matter whom I sit next to?"""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.charts import bars, highest
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.phrases import by_players, it_depends
from giramazzo.presentation.text.ranges import ranged, share
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.neighbours import Ring, neighbours
from giramazzo.studies.report.findings.registry import depending
from giramazzo.studies.report.survey import Survey, by_count
from giramazzo.translation import _


def _places(ring: Ring) -> dict[str, str]:
    names = {"left": _("On its left"), "opposite": _("Opposite"), "right": _("On its right")}
    return {place: names[place] for place in ring.places}


def sentence_of(rings: Sequence[Ring]) -> str:
    verdicts = {ring.verdict for ring in rings}
    if verdicts == {Verdict.TOO_SMALL}:
        return _("Sitting next to a strong player makes little difference.")
    if Verdict.DEPENDS in verdicts and Verdict.MATTERS not in verdicts:
        return it_depends()
    if Verdict.MATTERS not in verdicts:
        return common.not_known([ring.games for ring in rings])
    wins = {place: ranged((ring.wins(place) for ring in rings), share) for place in rings[0].places}
    sentence = _(
        "A careless player wins {left} on a strong player's left, and {right} on its right."
    )
    if "opposite" in wins:
        sentence = _(
            "A careless player wins {left} on a strong player's left, {right} on its right, and "
            "{opposite} opposite it."
        )
    return sentence.format(**wins)


def sentences_of(rings: Sequence[Ring]) -> list[str]:
    return by_players({players: sentence_of(own) for players, own in by_count(rings).items()})


def _answer(survey: Survey) -> str:
    doubtful = [each.matchup.players for each in depending("neighbour_matters", survey)]
    return " ".join(sentences_of(survey.without(doubtful).of(neighbours)))


def neighbours_answer(survey: Survey) -> str:
    if not survey.of(neighbours):
        return _("With two players there is only one neighbour.")
    return grounded(survey.without([2]), "neighbours", _answer)


def neighbours_panels(survey: Survey, looks: Looks) -> Panels:
    most = highest(ring.wins(place) for ring in survey.of(neighbours) for place in ring.places)
    plots = []
    for rings in by_count(survey.of(neighbours)).values():
        rows = common.share_rows(_places(rings[0]), rings, looks, Ring.wins)
        chart = bars(rows, _("A careless player's wins"), most)
        plots.append(common.plot_of("neighbours", rings[0].judge, sentence_of(rings), chart))
    return Panels(plots, _("Next to a strong player"))


def neighbours_sheet(survey: Survey, looks: Looks) -> Sheet:
    sheet = common.MatchupSheet("neighbours", _("Wins next to a strong player"), looks, "place")
    for ring in survey.tabled(survey.of(neighbours)):
        for place, name in _places(ring).items():
            sheet.put(ring.judge, [place], name, ring.wins(place), share=True)
    return sheet
