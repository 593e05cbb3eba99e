"""Who wins: by seat, and by policy."""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.charts import Band, Mark, Row, bars
from giramazzo.presentation.language import _, number, percent
from giramazzo.presentation.names import figure_name, seat_name
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import by_players, fine_share, players_name, share
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.sheets import Sheet
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.survey import SEAT_GAP_THAT_MATTERS, Played, Survey, Surveyed
from giramazzo.studies.verdicts import Verdict, judge

_LEAD_THAT_MATTERS = 0.02


def _par(players: int) -> Band:
    return Band(1 / players, 1 / players, _("fair: {share}").format(share=percent(1 / players)))


def _mark(look: Look, wins: Estimate) -> Mark:
    return Mark(look, wins, _("not known") if wins.mean is None else share(wins.mean))


def seat_sentence(matchup: Surveyed) -> str:
    if not matchup.finished:
        return _("No game finished, so nobody won.")
    if not matchup.seats_are_comparable:
        return _("The policies kept their seats, so skill and seat cannot be told apart.")
    if matchup.seat_verdict is Verdict.TOO_CLOSE:
        return _("It is too close to call without more games.")
    if matchup.seat_verdict is Verdict.TOO_SMALL:
        return _("The seats are close to even.")
    best, *_between, worst = matchup.seats_by_wins
    return _("Seat {best} wins {most} of the games, and seat {worst} only {least}.").format(
        best=number(best + 1),
        most=share(matchup.mean("win_by_seat", best)),
        worst=number(worst + 1),
        least=share(matchup.mean("win_by_seat", worst)),
    )


def disputes_seats(witness: Surveyed, check: Surveyed) -> bool:
    """One finds the seats even and the other does not, or they clearly favour different ones."""
    verdicts = {witness.seat_verdict, check.seat_verdict}
    if verdicts != {Verdict.MATTERS}:
        return verdicts == {Verdict.MATTERS, Verdict.TOO_SMALL}
    theirs, own = (check.estimate("win_by_seat", m.seats_by_wins[0]) for m in (witness, check))
    return (own.low or 0) - (theirs.high or 0) >= _LEAD_THAT_MATTERS


def seats_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    wins = Sheet("win_by_seat", figure_name("win_by_seat"), ("players", "line_up", "seat"))
    gaps = Sheet("seat_gap", figure_name("seat_gap"), ("players", "line_up"))
    for each in survey.matchups:
        part = players_name(each.players)
        for seat in range(each.players):
            estimate = each.estimate("win_by_seat", seat)
            wins.add((each.players, each.name, seat + 1), estimate)
            wins.show((part, seat_name(seat), each.name), estimate, fine_share)
        gaps.add((each.players, each.name), each.estimate("seat_gap"))
        gaps.show((part, _("Gap"), each.name), each.estimate("seat_gap"), fine_share)
    highs = [m.estimate("win_by_seat", m.seats_by_wins[0]).high for m in survey.matchups]
    most, plots = max(high or 0.5 for high in highs), []
    for players, matchups in survey.by_players().items():
        rows = [
            Row(
                seat_name(s), [_mark(looks[m.name], m.estimate("win_by_seat", s)) for m in matchups]
            )
            for s in range(players)
        ]
        chart = bars(rows, _("Share of the finished games won"), most, _par(players))
        heading, finding = players_name(players), seat_sentence(matchups[0])
        plots.append(Plot(f"seats_{players}", heading, finding, chart))
    answer = by_players({n: seat_sentence(each[0]) for n, each in survey.by_players().items()})
    notes = [
        _("{name} disagrees. {sentences}").format(name=name, sentences=by_players(disputed))
        for name in survey.plan.line_ups[1:]
        if (
            disputed := {
                players: seat_sentence(check)
                for players, (witness, *checks) in survey.by_players().items()
                for check in checks
                if check.name == name and disputes_seats(witness, check)
            }
        )
    ]
    notes.append(
        _(
            "Seat 1 plays first. A seat counts as favoured when it wins at least {gap} more games "
            "in a hundred than the worst seat."
        ).format(gap=number(100 * SEAT_GAP_THAT_MATTERS))
    )
    return Section("seats", _("Is a seat favoured?"), answer, notes, [Panels(plots)], [wins, gaps])


def _policies(contest: Played) -> dict[str, Estimate]:
    names = contest.version.line_up.names
    return {name: contest.estimate("win_by_policy", name) for name in names}


def _policy_sentence(contest: Played) -> str:
    if not contest.finished:
        return _("No game finished, so nobody won.")
    wins, par = _policies(contest), 1 / contest.players
    best = max(wins, key=lambda name: wins[name].mean or 0)
    lead = Estimate(*((value or 0) - par for value in wins[best]))
    return {
        Verdict.MATTERS: _("One {name} player wins {share} of the games."),
        Verdict.TOO_SMALL: _("The policies are evenly matched."),
        Verdict.TOO_CLOSE: _("It is too close to call without more games."),
    }[judge(lead, _LEAD_THAT_MATTERS, contest.finished, len(wins))].format(
        name=best, share=share(wins[best].mean or 0)
    )


def policies_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    question = _("Does it matter how you play?")
    sheet = Sheet("win_by_policy", figure_name("win_by_policy"), ("players", "line_up", "policy"))
    contests: Sequence[Played] = [m for m in (*survey.matchups, *survey.contests) if m.is_mixed]
    if not contests:
        answer = _(
            "This report cannot tell, since no table mixed two policies. "
            "Add one, as in --policies greedy,random."
        )
        return Section("policies", question, answer, sheets=[sheet])
    most = max(wins.high or 0.5 for each in contests for wins in _policies(each).values())
    plots, sentences = [], dict[int, str]()
    for each in contests:
        part, rows = players_name(each.players), []
        for name, wins in _policies(each).items():
            sheet.add((each.players, each.name, name), wins)
            sheet.show((part, name, each.name), wins, fine_share)
            rows.append(Row(name, [_mark(looks[name], wins)]))
        chart = bars(rows, _("Games won by one player"), most, _par(each.players), keyed=False)
        heading = f"{part}: {', '.join(each.version.line_up.names)}"
        order = sum(plot.name.startswith(f"policies_{each.players}") for plot in plots)
        name = f"policies_{each.players}" + f"_{order + 1}" * bool(order)
        plots.append(Plot(name, heading, _policy_sentence(each), chart))
        sentences.setdefault(each.players, _policy_sentence(each))
    note = _("A policy is a way of playing. They sat in every order in turn, so seats cancel out.")
    if not all(each.seats_are_comparable for each in contests):
        note = _("The policies kept their seats, so skill and seat cannot be told apart.")
    return Section("policies", question, by_players(sentences), [note], [Panels(plots)], [sheet])
