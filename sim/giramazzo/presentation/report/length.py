"""How long games last, and how they end."""

import math
from collections.abc import Mapping, Sequence

from giramazzo.kernel.state import ENDINGS
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, bars, curves
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report.changes import (
    for_each_count,
)
from giramazzo.presentation.report.duration import (
    BOX,
    LONGEST_MINUTES,
    MINUTES,
    SHORTEST_MINUTES,
    are_unlike,
    average_sentence,
    fits_the_box,
    lengths_sentence,
    minutes_between,
    stall_answer,
    too_long,
    too_short,
)
from giramazzo.presentation.report.marks import share_mark
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.estimates import plain_number
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.names import ending_name, figure_name
from giramazzo.presentation.text.phrases import players_name, share, span
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.studies.report.experiments.game_course import course_of
from giramazzo.studies.report.survey import Survey, Surveyed


def _targets_answer(survey: Survey) -> str:
    judges = survey.witnesses
    if len(judges) == 1:
        return _("Only one number of players was played.")
    if any(math.isinf(minutes_between(each)[1]) for each in judges):
        return _("Too few games were finished to say.")
    return " ".join(
        [_("No.") if are_unlike(judges) else _("Roughly, yes."), lengths_sentence(survey)]
    )


def _ending_sentence(judges: Sequence[Surveyed]) -> str:
    return _(
        "Someone reaches the target in {target} of the games, and the supply runs out in {supply}."
    ).format(**{end: span((m.mean("endings", end) for m in judges), share) for end in ENDINGS})


def _spread_sentence(survey: Survey, matchup: Surveyed) -> str:
    low, high = map(course_of(survey, matchup).rounds.quantile, (0.05, 0.95))
    sentence = _("At least nine games in ten last {low} to {high} rounds.")
    if low == high:
        sentence = _("At least nine games in ten stop in round {low}.")
    return sentence.format(low=number(low), high=number(high))


def _promised(matchup: Surveyed) -> Band | None:
    """The box's minutes, in rounds."""
    minutes = matchup.mean(*MINUTES) / matchup.mean("rounds")
    label = _("{low}–{high} min").format(**BOX)
    return Band(SHORTEST_MINUTES / minutes, LONGEST_MINUTES / minutes, label) if minutes else None


def _answer(survey: Survey) -> str:
    average, fitting = average_sentence(survey.all_judges), fits_the_box(survey)
    if off := [
        n for found in (too_short(survey), too_long(survey)) if found for n in found.players
    ]:
        return " ".join(
            [_("Not with {players}.").format(players=players_name(sorted({*off}))), average]
        )
    fits = fitting and fitting.players == survey.plan.player_counts
    return " ".join([_("Yes."), average]) if fits else average


def _sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    means = Sheet("length", _("Average length"), ("players", "line_up", "unit"))
    spread = Sheet("rounds", _("Games of each length"), ("players", "line_up", "rounds"))
    endings = Sheet("endings", figure_name("endings"), ("players", "line_up", "ending"))
    for each in survey.matchups:
        part, keys = players_name(each.players), (each.players, each.name)
        for unit in ("rounds", "turns", "minutes"):
            means.add((*keys, unit), each.estimate(unit))
            means.show((part, figure_name(unit), looks[each.name].name), each.estimate(unit))
        for ending in ENDINGS:
            estimate = each.estimate("endings", ending)
            endings.add((*keys, ending), estimate)
            endings.show((part, ending_name(ending), looks[each.name].name), estimate, share=True)
        for rounds, estimate in course_of(survey, each).rounds.exactly().items():
            spread.add((*keys, rounds), estimate)
    for players, matchups in survey.by_players().items():
        lengths = {looks[each.name].name: course_of(survey, each).rounds for each in matchups}
        spread.show_tails(players_name(players), lengths)
    return [means, spread, endings]


def _panels(survey: Survey, looks: Mapping[str, Look]) -> list[Panels]:
    longest = max(course_of(survey, each).rounds.quantile(0.99) for each in survey.witnesses)
    lengths, endings = [], []
    for players, matchups in survey.by_players().items():
        witness, judges = matchups[0], survey.judges(players)
        shown = [witness, *survey.others(players)]
        rounds = {looks[witness.name]: course_of(survey, witness).rounds}
        labels = _("Rounds"), _("Share of the games")
        chart = curves(rounds, labels, (1, longest + 1), band=_promised(witness))
        finding = _spread_sentence(survey, witness)
        lengths.append(Plot(f"length_{players}", heading(witness), finding, chart))
        rows = [
            ChartRow(
                ending_name(e), [share_mark(looks[m.name], m.estimate("endings", e)) for m in shown]
            )
            for e in ENDINGS
        ]
        chart = bars(rows, _("Share of the games"), 1.1)
        endings.append(
            Plot(f"endings_{players}", heading(witness), _ending_sentence(judges), chart)
        )
    return [Panels(lengths), Panels(endings, figure_name("endings"))]


def length_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    pace, rules, counts = survey.plan.pace, survey.plan.rules, survey.plan.player_counts
    note = _(
        "Minutes are an assumption: {turn} seconds for a turn and {scoring} for a scoring. Time a "
        "real game, and give your own with --seconds-per-turn."
    ).format(turn=plain_number(pace.turn), scoring=plain_number(pace.scoring))
    targets = _("The targets are {targets}.").format(
        targets=for_each_count({n: number(rules[f"target.{PLAYER_TABLES[n]}"]) for n in counts})
    )
    return Section(
        "length",
        _("Does it take the {low} to {high} minutes on the box?").format(**BOX),
        _answer(survey),
        [note, targets],
        _panels(survey, looks),
        _sheets(survey, looks),
        also=[
            (_("How does it end?"), _ending_sentence(survey.all_judges)),
            (_("Can it stall?"), stall_answer(survey)),
            (_("Do the targets give games of like length?"), _targets_answer(survey)),
        ],
    )
