"""Who wins: by seat, and by policy."""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.charts import Band, Mark, Row, bars
from giramazzo.presentation.language import _, number, percent
from giramazzo.presentation.names import figure_name, listed, seat_name
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import by_players, heading_for, players_name, share, span
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.report.found import SERIOUS, Found, holding
from giramazzo.presentation.sheets import Sheet
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.remedies import Aim, Change, Cure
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


def dissent(survey: Survey) -> list[str]:
    """What each line-up that disagrees with the witness finds."""
    lines = []
    for name in survey.plan.line_ups[1:]:
        disputed = {
            players: seat_sentence(check)
            for players, (witness, *checks) in survey.by_players().items()
            for check in checks
            if check.name == name and disputes_seats(witness, check)
        }
        sentence = _("It is different when {name} plays. {sentences}")
        sentences = " ".join(by_players(disputed))
        lines += [sentence.format(name=name, sentences=sentences)] * bool(disputed)
    return lines


def _seats_answer(survey: Survey) -> str:
    uneven = [each for each in survey.witnesses if each.seat_verdict is Verdict.MATTERS]
    if not uneven:
        return " ".join(by_players({m.players: seat_sentence(m) for m in survey.witnesses}))
    return _(
        "Yes, with {players}: when {name} plays, the best seat wins {gap} more games in a hundred "
        "than the worst."
    ).format(
        players=players_name(each.players for each in uneven),
        name=uneven[0].name,
        gap=span(100 * each.mean("seat_gap") for each in uneven),
    )


def seats_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    wins = Sheet("win_by_seat", figure_name("win_by_seat"), ("players", "line_up", "seat"))
    gaps = Sheet("seat_gap", figure_name("seat_gap"), ("players", "line_up"))
    for each in survey.matchups:
        part = players_name(each.players)
        for seat in range(each.players):
            estimate = each.estimate("win_by_seat", seat)
            wins.add((each.players, each.name, seat + 1), estimate)
            wins.show((part, seat_name(seat), each.name), estimate, share=True)
        gaps.add((each.players, each.name), each.estimate("seat_gap"))
        gaps.show((part, _("Gap"), each.name), each.estimate("seat_gap"), share=True)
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
        heading, finding = heading_for(matchups[0]), seat_sentence(matchups[0])
        plots.append(Plot(f"seats_{players}", heading, finding, chart))
    notes = dissent(survey)
    notes.append(
        _("Seat 1 plays first. A gap of less than {gap} games in a hundred counts as even.").format(
            gap=number(100 * SEAT_GAP_THAT_MATTERS)
        )
    )
    return Section(
        "seats",
        _("Is a seat favoured?"),
        _seats_answer(survey),
        notes,
        [Panels(plots)],
        [wins, gaps],
    )


def _policies(contest: Played) -> dict[str, Estimate]:
    names = contest.version.line_up.names
    return {name: contest.estimate("win_by_policy", name) for name in names}


def _best_policy(contest: Played) -> tuple[str, Verdict]:
    wins, par = _policies(contest), 1 / contest.players
    best = max(wins, key=lambda name: wins[name].mean or 0)
    lead = Estimate(*((value or 0) - par for value in wins[best]))
    return best, judge(lead, _LEAD_THAT_MATTERS, contest.finished, len(wins))


def _policy_sentence(contest: Played) -> str:
    if not contest.finished:
        return _("No game finished, so nobody won.")
    best, verdict = _best_policy(contest)
    return {
        Verdict.MATTERS: _("One {name} player wins {share} of the games."),
        Verdict.TOO_SMALL: _("The policies are evenly matched."),
        Verdict.TOO_CLOSE: _("It is too close to call without more games."),
    }[verdict].format(name=best, share=share(contest.mean("win_by_policy", best)))


def _policies_answer(contests: Sequence[Played]) -> str:
    """Of the first mixed line-up."""
    first = [each for each in contests if each.name == contests[0].name]
    (best, verdict), *others = set(map(_best_policy, first))
    if others or verdict is not Verdict.MATTERS or not first[0].seats_are_comparable:
        return " ".join(by_players({each.players: _policy_sentence(each) for each in first}))
    return _("Yes: against {others}, one {name} player wins {share} of the games.").format(
        others=listed([name for name in _policies(first[0]) if name != best]),
        name=best,
        share=span((each.mean("win_by_policy", best) for each in first), share),
    )


def policies_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    question = _("Does it matter how you play?")
    sheet = Sheet("win_by_policy", figure_name("win_by_policy"), ("players", "line_up", "policy"))
    contests: Sequence[Played] = [m for m in survey.matchups if m.is_mixed]
    if not contests:
        answer = _(
            "This report cannot tell, since no table mixed two policies. "
            "Add one, as in --policies greedy,random."
        )
        return Section("policies", question, answer, sheets=[sheet])
    most = max(wins.high or 0.5 for each in contests for wins in _policies(each).values())
    plots: list[Plot] = []
    for each in contests:
        part, rows = players_name(each.players), []
        for name, wins in _policies(each).items():
            sheet.add((each.players, each.name, name), wins)
            sheet.show((part, name, each.name), wins, share=True)
            rows.append(Row(name, [_mark(looks[name], wins)]))
        chart = bars(rows, _("Games won by one player"), most, _par(each.players), keyed=False)
        heading = f"{part}: {', '.join(each.version.line_up.names)}"
        order = sum(plot.name.startswith(f"policies_{each.players}") for plot in plots)
        name = f"policies_{each.players}" + f"_{order + 1}" * bool(order)
        plots.append(Plot(name, heading, _policy_sentence(each), chart))
    note = _("A policy is a way of playing. They sat in every order in turn, so seats cancel out.")
    if not all(each.seats_are_comparable for each in contests):
        note = _("The policies kept their seats, so skill and seat cannot be told apart.")
    return Section(
        "policies", question, _policies_answer(contests), [note], [Panels(plots)], [sheet]
    )


def seat_favoured(survey: Survey) -> Found | None:
    holds = holding(survey, lambda each: each.seat_verdict is Verdict.MATTERS)
    if not holds:
        return None
    uneven = [each for each in survey.witnesses if each.players in {m.players for m in holds}]
    rotate = Change(_("Pass the first turn on each round."), {"readings.first_player": "rotating"})
    aims = [Aim(each, ("seat_gap",), high=0.02) for each in uneven]
    cure = Cure(aims, [rotate], 0.02, figure_name("seat_gap"))
    details = by_players({each.players: seat_sentence(each) for each in uneven})
    headline = _("A seat is favoured.")
    return Found("seat_favoured", SERIOUS, holds, headline, details, "seats", "seats", cure)
