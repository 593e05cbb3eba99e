"""Is a seat favoured?"""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import bars, highest
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks, heading
from giramazzo.presentation.report.sections import common, neighbours
from giramazzo.presentation.text.names import figure_name, players_name, seat_name
from giramazzo.presentation.text.phrases import by_players, it_depends
from giramazzo.presentation.text.ranges import in_a_hundred, ranged, share
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.findings.finding import holding, judging
from giramazzo.studies.report.findings.registry import depending
from giramazzo.studies.report.findings.seats import best_seat_is_disputed, is_even, is_uneven
from giramazzo.studies.report.survey import (
    SEAT_GAP_THAT_MATTERS,
    Survey,
    Surveyed,
    by_count,
    player_counts,
)
from giramazzo.translation import _, number


def _sentence(judges: Sequence[Surveyed]) -> str:
    if not judges[0].seats_are_comparable:
        return _("The policies kept their seats, so skill and seat cannot be told apart.")
    if all(map(is_even, judges)):
        return _("The seats are close to even.")
    if not any(map(is_uneven, judges)):
        if any(each.seat_verdict is Verdict.DEPENDS for each in judges):
            return it_depends()
        return common.not_known(judges)
    best, *_between, worst = next(filter(is_uneven, judges)).seats_by_wins
    return _("Seat {best} wins {most} of the games, and seat {worst} wins {least}.").format(
        best=number(best + 1),
        most=ranged((each.estimate("win_by_seat", best) for each in judges), share),
        worst=number(worst + 1),
        least=ranged((each.estimate("win_by_seat", worst) for each in judges), share),
    )


def sentences_of(judges: Sequence[Surveyed]) -> list[str]:
    return by_players({players: _sentence(own) for players, own in by_count(judges).items()})


def dispute_sentence(disputed: bool) -> list[str]:
    return [_("Which seat is best depends on who is playing.")] if disputed else []


def _verdict(survey: Survey) -> str:
    if not (judges := judging(survey, holding(survey, is_uneven))):
        doubtful = [each.matchup.players for each in depending("seat_favoured", survey)]
        return " ".join(sentences_of(survey.without(doubtful).all_judges))
    return _(
        "Yes, with {players}: the best seat wins {gap} more games in a hundred than the worst."
    ).format(
        players=players_name(player_counts(judges)),
        gap=ranged((each.estimate(*SEAT_GAP) for each in judges), in_a_hundred),
    )


def _answer(survey: Survey) -> str:
    return " ".join([_verdict(survey), *dispute_sentence(best_seat_is_disputed(survey))]).strip()


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    wins = common.MatchupSheet("win_by_seat", figure_name("win_by_seat"), looks, "seat")
    gaps = common.MatchupSheet("seat_gap", figure_name("seat_gap"), looks)
    for each in survey.tabled(survey.matchups):
        for seat in range(each.players):
            estimate = each.estimate("win_by_seat", seat)
            wins.put(each, [seat + 1], seat_name(seat), estimate, share=True)
        gaps.put(each, [], _("Gap"), each.estimate(*SEAT_GAP), share=True)
    return [wins, gaps]


def _plots(name: str, tables: Sequence[Sequence[Surveyed]], looks: Looks) -> list[Plot]:
    """Each plot's title speaks of its first line-up, and of those at the same level."""
    every = (m.estimate("win_by_seat", m.seats_by_wins[0]) for table in tables for m in table)
    most, plots = highest(every, 1 / tables[0][0].players), []
    for table in tables:
        players, alike = table[0].players, [m for m in table if heading(m) == heading(table[0])]
        seats = {seat: seat_name(seat) for seat in range(players)}
        rows = common.share_rows(
            seats, table, looks, lambda m, seat: m.estimate("win_by_seat", seat)
        )
        chart = bars(rows, _("Share of the finished games won"), most, fair_share(players))
        plots.append(common.plot_of(name, table[0], _sentence(alike), chart))
    return plots


def seats_section(survey: Survey, looks: Looks) -> Section:
    judges = [survey.judges(players) for players in survey.plan.player_counts]
    others = [survey.others(players) for players in survey.plan.player_counts]
    panels = [Panels(_plots("seats", judges, looks)), neighbours.neighbours_panels(survey, looks)]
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
        grounded(survey, "seats", _answer),
        notes,
        panels,
        [*_sheets(survey, looks), neighbours.neighbours_sheet(survey, looks)],
        also=[(_("Does it matter whom I sit next to?"), neighbours.neighbours_answer(survey))],
    )
