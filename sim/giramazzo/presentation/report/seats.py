"""Is a seat favoured?"""

from collections.abc import Mapping, Sequence

from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, bars
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report.changes import for_each_count, other_reading
from giramazzo.presentation.report.found import HEALTHY, SERIOUS, Found, holding, judging
from giramazzo.presentation.report.marks import highest, not_known, par, share_mark
from giramazzo.presentation.report.neighbours import (
    neighbours_answer,
    neighbours_panels,
    neighbours_sheet,
)
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.names import figure_name, seat_name
from giramazzo.presentation.text.phrases import by_players, players_name, share, span
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.stats.figures import SEAT_GAP
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import SEAT_GAP_THAT_MATTERS, Survey, Surveyed

# The points or gold of a head start, for a seat that would win every game less than the best.
_POINTS, _GOLD = (12, 25, 50), (20,)


def _uneven(matchup: Surveyed) -> bool:
    return matchup.seat_verdict is Verdict.MATTERS


def _even(matchup: Surveyed) -> bool:
    return matchup.seat_verdict is Verdict.TOO_SMALL


def _sentence(judges: Sequence[Surveyed]) -> str:
    if not judges[0].seats_are_comparable:
        return _("The policies kept their seats, so skill and seat cannot be told apart.")
    if all(map(_even, judges)):
        return _("The seats are close to even.")
    if not any(map(_uneven, judges)):
        return not_known(judges)
    best, *_between, worst = next(filter(_uneven, judges)).seats_by_wins
    return _("Seat {best} wins {most} of the games, and seat {worst} wins {least}.").format(
        best=number(best + 1),
        most=span((each.mean("win_by_seat", best) for each in judges), share),
        worst=number(worst + 1),
        least=span((each.mean("win_by_seat", worst) for each in judges), share),
    )


def _disagree(one: Surveyed, other: Surveyed) -> bool:
    """Both find a favoured seat, and clearly not the same one."""
    theirs, own = (other.estimate("win_by_seat", m.seats_by_wins[0]) for m in (one, other))
    apart = (own.low or 0) - (theirs.high or 0) >= WINS_THAT_MATTER
    return _uneven(one) and _uneven(other) and apart


def _dissent(survey: Survey) -> list[str]:
    tables = survey.by_players().values()
    if any(_disagree(witness, other) for witness, *others in tables for other in others):
        return [_("Which seat is best depends on who is playing.")]
    return []


def _head_start(judges: Sequence[Surveyed], setting: str, scale: int, words: str) -> Change:
    """For each seat, in step with how far it falls behind, on top of what it has already."""
    starts = {}
    for players in sorted({each.players for each in judges}):
        own = [each for each in judges if each.players == players]
        now = getattr(own[0].scenario.settings.setup, setting)
        wanted = [
            now[seat] - scale * sum(each.mean("win_by_seat", seat) for each in own) / len(own)
            for seat in range(players)
        ]
        starts[players] = [round(each - min(wanted)) for each in wanted]
    lists = for_each_count({n: ", ".join(map(number, each)) for n, each in starts.items()})
    settings = {
        f"{PLAYER_TABLES[players]}.setup.{setting}": each + [0] * (MOST_PLAYERS - players)
        for players, each in starts.items()
    }
    return Change(words.format(lists=lists), settings)


def seat_favoured(survey: Survey) -> Found | None:
    if not (holds := holding(survey, _uneven)):
        return None
    judges, rules = judging(survey, holds), survey.plan.rules
    points = _("Give a head start in points, from seat 1 on: {lists}.")
    gold = _("Give a head start in gold, from seat 1 on: {lists}.")
    changes = [
        other_reading(rules, "first_player"),
        other_reading(rules, "turn_direction"),
        *(_head_start(judges, "extra_points", scale, points) for scale in _POINTS),
        *(_head_start(judges, "extra_gold", scale, gold) for scale in _GOLD),
    ]
    aims = [Aim(each, SEAT_GAP, high=SEAT_GAP_THAT_MATTERS) for each in judges]
    cure = Cure(aims, changes, WINS_THAT_MATTER, figure_name("seat_gap"))
    said = by_players({each.players: _sentence(survey.judges(each.players)) for each in judges})
    headline, details = _("A seat is favoured."), [*said, *_dissent(survey)]
    return Found("seat_favoured", SERIOUS + 0.5, holds, headline, details, "seats", "seats", cure)


def seats_even(survey: Survey) -> Found | None:
    if not (holds := holding(survey, _even, all)):
        return None
    detail = _("The gap between the best and the worst seat is {gap} of the games.").format(
        gap=span((each.mean(*SEAT_GAP) for each in judging(survey, holds)), share)
    )
    headline = _("The seats are close to even.")
    return Found("seats_even", HEALTHY, holds, headline, [detail], "seats", "seats")


def _answer(survey: Survey) -> str:
    if not (judges := judging(survey, holding(survey, _uneven))):
        counts = survey.plan.player_counts
        return " ".join(by_players({n: _sentence(survey.judges(n)) for n in counts}))
    return _(
        "Yes, with {players}: the best seat wins {gap} more games in a hundred than the worst."
    ).format(
        players=players_name(sorted({each.players for each in judges})),
        gap=span(100 * each.mean(*SEAT_GAP) for each in judges),
    )


def _sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    wins = Sheet("win_by_seat", figure_name("win_by_seat"), ("players", "line_up", "seat"))
    gaps = Sheet("seat_gap", figure_name("seat_gap"), ("players", "line_up"))
    for each in survey.matchups:
        part, column = players_name(each.players), looks[each.name].name
        for seat in range(each.players):
            estimate = each.estimate("win_by_seat", seat)
            wins.add((each.players, each.name, seat + 1), estimate)
            wins.show((part, seat_name(seat), column), estimate, share=True)
        gaps.add((each.players, each.name), each.estimate(*SEAT_GAP))
        gaps.show((part, _("Gap"), column), each.estimate(*SEAT_GAP), share=True)
    return [wins, gaps]


def _plots(
    name: str, tables: Sequence[Sequence[Surveyed]], looks: Mapping[str, Look]
) -> list[Plot]:
    """Each plot's title speaks of its first line-up, and of those at the same level."""
    every = (m.estimate("win_by_seat", m.seats_by_wins[0]) for table in tables for m in table)
    most, plots = highest(every, 1 / tables[0][0].players), []
    for table in tables:
        players, alike = table[0].players, [m for m in table if heading(m) == heading(table[0])]
        rows = [
            ChartRow(
                seat_name(seat),
                [share_mark(looks[m.name], m.estimate("win_by_seat", seat)) for m in table],
            )
            for seat in range(players)
        ]
        chart = bars(rows, _("Share of the finished games won"), most, par(players))
        plots.append(Plot(f"{name}_{players}", heading(table[0]), _sentence(alike), chart))
    return plots


def seats_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    judges = [survey.judges(players) for players in survey.plan.player_counts]
    others = [survey.others(players) for players in survey.plan.player_counts]
    panels = [Panels(_plots("seats", judges, looks)), neighbours_panels(survey, looks)]
    if all(others):
        panels.append(Panels(_plots("seats_others", others, looks), _("Seats, for other players")))
    notes = [
        _("Seat 1 plays first. A gap of less than {gap} games in a hundred counts as even.").format(
            gap=number(100 * SEAT_GAP_THAT_MATTERS)
        ),
        _(
            "For the neighbours, one strong player sits among careless copies of itself, and all "
            "move round the seats together, so that the seats cancel out."
        ),
    ]
    return Section(
        "seats",
        _("Is a seat favoured?"),
        " ".join([_answer(survey), *_dissent(survey)]),
        notes,
        panels,
        [*_sheets(survey, looks), neighbours_sheet(survey, looks)],
        also=[(_("Does it matter whom I sit next to?"), neighbours_answer(survey))],
    )
