"""Does it matter whom I sit next to?"""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.charts import ChartRow, bars
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report.changes import moved, other_reading
from giramazzo.presentation.report.found import HEALTHY, MINOR, Found
from giramazzo.presentation.report.marks import highest, not_known, share_mark
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.language import _
from giramazzo.presentation.text.phrases import by_players, players_name, share, span
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.neighbours import GAP_THAT_MATTERS, Ring, neighbours
from giramazzo.studies.report.remedies import Aim, Cure
from giramazzo.studies.report.survey import Survey, by_count


def _place_name(place: str) -> str:
    return {"left": _("On its left"), "opposite": _("Opposite"), "right": _("On its right")}[place]


def _tables(survey: Survey) -> dict[int, list[Ring]]:
    return by_count(survey.of(neighbours), lambda ring: ring.judge)


def _sentence(rings: Sequence[Ring]) -> str:
    verdicts = {ring.verdict for ring in rings}
    if verdicts == {Verdict.TOO_SMALL}:
        return _("Sitting next to a strong player makes little difference.")
    if Verdict.MATTERS not in verdicts:
        return not_known([ring.games for ring in rings])
    wins = {
        place: span((ring.wins(place).mean or 0 for ring in rings), share)
        for place in rings[0].places
    }
    sentence = _(
        "A careless player wins {left} on a strong player's left, and {right} on its right."
    )
    if "opposite" in wins:
        sentence = _(
            "A careless player wins {left} on a strong player's left, {right} on its right, and "
            "{opposite} opposite it."
        )
    return sentence.format(**wins)


def neighbours_answer(survey: Survey) -> str:
    if not (tables := _tables(survey)):
        return _("With two players there is only one neighbour.")
    return " ".join(by_players({players: _sentence(rings) for players, rings in tables.items()}))


def neighbour_matters(survey: Survey) -> Found | None:
    rings = [ring for ring in survey.of(neighbours) if ring.verdict is Verdict.MATTERS]
    if not rings:
        return None
    rules, aims = survey.plan.rules, []
    for ring in rings:
        # Every place is aimed at, or swapping the good and the bad one would pass for a cure.
        average = sum(ring.wins(place).mean or 0 for place in ring.places) / len(ring.places)
        near = average - GAP_THAT_MATTERS / 3, average + GAP_THAT_MATTERS / 3
        aims += [Aim(ring.games, wins, *near) for wins in ring.places.values()]
    changes = [
        *(other_reading(rules, name) for name in ("gifts", "turn_direction", "first_player")),
        moved(rules, "play.pass_every", 1, _("Pass the decks once in {value} rounds.")),
    ]
    cure = Cure(aims, changes, GAP_THAT_MATTERS / 2, _("Wins of the careless players"))
    holds, tables = [ring.judge for ring in rings], _tables(survey)
    details = by_players({each.players: _sentence(tables[each.players]) for each in holds})
    headline = _("It matters whom you sit next to.")
    return Found(
        "neighbour_matters", MINOR + 0.5, holds, headline, details, "seats", "neighbours", cure
    )


def neighbours_even(survey: Survey) -> Found | None:
    rings = survey.of(neighbours)
    if {ring.verdict for ring in rings} != {Verdict.TOO_SMALL}:
        return None
    holds = [ring.judge for ring in rings]
    return Found("neighbours_even", HEALTHY, holds, _sentence(rings), [], "seats", "neighbours")


def neighbours_panels(survey: Survey, looks: Mapping[str, Look]) -> Panels:
    most = highest(ring.wins(place) for ring in survey.of(neighbours) for place in ring.places)
    plots = []
    for players, rings in _tables(survey).items():
        rows = [
            ChartRow(
                _place_name(place), [share_mark(looks[r.judge.name], r.wins(place)) for r in rings]
            )
            for place in rings[0].places
        ]
        chart = bars(rows, _("A careless player's wins"), most)
        plots.append(
            Plot(f"neighbours_{players}", heading(rings[0].judge), _sentence(rings), chart)
        )
    return Panels(plots, _("Next to a strong player"))


def neighbours_sheet(survey: Survey, looks: Mapping[str, Look]) -> Sheet:
    sheet = Sheet("neighbours", _("Wins next to a strong player"), ("players", "line_up", "place"))
    for ring in survey.of(neighbours):
        players, name = ring.judge.players, ring.judge.name
        for place in ring.places:
            sheet.add((players, name, place), ring.wins(place))
            cell = players_name(players), _place_name(place), looks[name].name
            sheet.show(cell, ring.wins(place), share=True)
    return sheet
