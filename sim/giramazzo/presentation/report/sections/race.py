"""Does the leader run away?"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import bars
from giramazzo.presentation.plots.histogram import curves
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import FAINT, INK, Look, Plot
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.names import SHARES, figure_name, players_name
from giramazzo.presentation.text.ranges import ranged, share, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.report.experiments.game_course import STAGES, course_of
from giramazzo.studies.report.findings import start
from giramazzo.studies.report.findings.needs import PLAYED_OUT
from giramazzo.studies.report.findings.race import COMEBACKS, RUNS_AWAY, can_be_caught, runs_away
from giramazzo.studies.report.findings.registry import depending, find
from giramazzo.studies.report.scoring_sample import usual_round
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.translation import _, number

_CLOSE_POINTS = 3


def half_time_sentence(judges: Sequence[Surveyed]) -> str:
    known = [each for each in judges if each.estimate(*COMEBACKS).mean is not None]
    if not known:
        return _("No finished game had a leader at half time.")
    return _("Whoever leads at half time wins {wins} of the games.").format(
        wins=ranged((linear(each.estimate(*COMEBACKS), -1, 1) for each in known), share)
    )


def _answer(survey: Survey) -> str:
    judges = survey.all_judges
    if away := sorted({each.players for each in judges if runs_away(each)}):
        verdict = _("Yes, with {players}.").format(players=players_name(away))
    elif all(map(can_be_caught, judges)):
        verdict = _("No.")
    elif depending("runaway_leader", survey):
        return half_time_sentence(judges)
    else:
        verdict = common.not_known(judges)
    return f"{verdict} {half_time_sentence(judges)}"


def _stages() -> dict[str, str]:
    names = _("After a quarter"), _("At half time"), _("At three quarters"), _("One round to go")
    return dict(zip(STAGES, names, strict=True))


def _leader_wins(survey: Survey, matchup: Surveyed, stage: str) -> Estimate:
    """Half time is known from all the games, and the other stages from the watched ones."""
    if stage != "half" or (comebacks := matchup.estimate(*COMEBACKS)).mean is None:
        return course_of(survey, matchup).tally.share("leader_wins", stage)
    return linear(comebacks, -1, 1)


def _sides() -> dict[str, Look]:
    return {
        "first": Look(_("most points"), INK, "o", "solid", ""),
        "last": Look(_("fewest points"), FAINT, "v", (0, (3, 2)), ""),
    }


def _rounds_shown(survey: Survey, matchup: Surveyed) -> range:
    """Until half of the games are over: later rounds would show only the slow games."""
    return range(1, min(course_of(survey, m).rounds.quantile(0.5) for m in matchup.heard) + 1)


def _scores_plot(survey: Survey, witness: Surveyed) -> Plot:
    tally, rounds = course_of(survey, witness).tally, _rounds_shown(survey, witness)
    series = {
        look: np.array([tally.amount("points", each, side) for each in rounds], float)
        for side, look in _sides().items()
    }
    first, last = (ranged([tally.amount("points", rounds[-1], side)]) for side in _sides())
    top = max(1, *(each.max() for each in series.values()))
    chart = lines(list(rounds), series, _("Round"), (0, top * 1.05), share=False)
    finding = _("After round {round}, the first has {first} points and the last {last}.").format(
        round=number(rounds[-1]), first=first, last=last
    )
    return common.plot_of("scores", witness, finding, chart)


def _margin_sentence(survey: Survey, judges: Sequence[Surveyed]) -> str:
    margins = [found for each in judges if (found := course_of(survey, each).margins).games]
    if not margins:
        return _("No game finished, so nobody won.")
    wider = (each.at_least([_CLOSE_POINTS + 1])[_CLOSE_POINTS + 1] for each in margins)
    return _(
        "The average margin in points is {margin}, and {close} of the games are won by {points} "
        "points or fewer."
    ).format(
        margin=ranged((each.estimate("margin") for each in judges if each.finished), tenths),
        close=ranged((linear(each, -1, 1) for each in wider), share),
        points=number(_CLOSE_POINTS),
    )


def _panels(survey: Survey, looks: Looks) -> list[Panels]:
    leaders, margins = [], []
    for witness in survey.witnesses:
        players, judges = witness.players, survey.judges(witness.players)
        rows = common.share_rows(_stages(), judges, looks, partial(_leader_wins, survey))
        chart = bars(rows, _("The leader goes on to win"), 1.0, fair_share(players))
        leaders.append(common.plot_of("leader", witness, half_time_sentence(judges), chart))
        if (found := course_of(survey, witness).margins).games:
            spread, widest = {looks[witness.name]: found}, found.quantile(0.99)
            chart = curves(
                spread, (figure_name("margin"), _("Share of the games")), (0, widest + 1)
            )
            finding = _margin_sentence(survey, judges)
            margins.append(common.plot_of("margins", witness, finding, chart))
    scores = [_scores_plot(survey, each) for each in survey.witnesses]
    return [Panels(leaders), Panels(scores, _("Scores by round")), Panels(margins, _("Margins"))]


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    leader = common.MatchupSheet("leader", _("The leader goes on to win"), looks, "stage")
    scores = common.MatchupSheet("scores", _("Scores by round"), looks, "round", "side")
    race = common.MatchupSheet("race", _("Changes of lead, and margins"), looks, "figure")
    margins = common.MatchupSheet("margins", _("Margins"), looks, "margin")
    for each in survey.tabled(survey.matchups):
        course = course_of(survey, each)
        for stage, name in _stages().items():
            leader.put(each, [stage], name, _leader_wins(survey, each, stage), share=True)
        for played in _rounds_shown(survey, each):
            for side, look in _sides().items():
                label = _("Round {round}, {side}").format(round=number(played), side=look.name)
                scores.put(each, (played, side), label, course.tally.amount("points", played, side))
        for figure in ("lead_changes", "comebacks", "margin", "ties"):
            race.put(each, [figure], figure_name(figure), each.estimate(figure), figure in SHARES)
        for margin, estimate in course.margins.exactly().items():
            margins.add((each.players, each.name, margin), estimate)
        if course.margins.games and each.name in looks:
            for margin, tail in course.margins.at_least([1, 2, 3, 5, 10, 15, 20]).items():
                label = _("{value} or more").format(value=number(margin))
                margins.show(
                    (players_name(each.players), label, looks[each.name].name), tail, share=True
                )
    return [leader, scores, race, margins]


def start_sentence(judges: Sequence[Surveyed]) -> str:
    if not any(each.scorings.first_points.games for each in judges):
        return _("Nobody gains a point in the whole game.")
    return _("Nobody scores in the first {scoreless} rounds, of {rounds}, on average.").format(
        scoreless=ranged((each.scorings.scoreless_rounds for each in judges), tenths),
        rounds=ranged((each.estimate("rounds") for each in judges), tenths),
    )


def _start(survey: Survey) -> str:
    said = [start_sentence(survey.all_judges)]
    if slow := find("slow_start", survey):
        said.insert(0, _("Yes, with {players}.").format(players=players_name(slow.players)))
    elif all(map(start.starts_briskly, survey.all_judges)):
        said.insert(0, _("No."))
    return " ".join(said)


def _start_sheet(survey: Survey, looks: Looks) -> Sheet:
    sheet = common.MatchupSheet("start", _("The first points"), looks, "figure")
    for each in survey.tabled(survey.matchups):
        found = each.scorings
        sheet.put(each, ["scoreless"], _("Rounds before anybody scores"), found.scoreless_rounds)
        first = usual_round(found.first_points)
        sheet.put(each, ["first_points"], _("Round of the first points"), first)
    return sheet


def _lead_changes(survey: Survey) -> str:
    return _("It changes hands {times} times in an average game.").format(
        times=ranged((each.estimate("lead_changes") for each in survey.all_judges), tenths)
    )


def race_section(survey: Survey, looks: Looks) -> Section:
    finish = grounded(survey, PLAYED_OUT, lambda own: _margin_sentence(own, own.all_judges))
    notes = [
        _("A stage is a part of that game's own rounds. Games with a shared lead are left out."),
        _(
            "The leader runs away when its chance at half time has come {part} of the way from a "
            "fair share to certainty. Scores are shown until half of the games are over."
        ).format(part=share(RUNS_AWAY)),
        _(
            "The start is slow when nobody scores for {part} of the game, and for at least "
            "{rounds} rounds. A head start does not count."
        ).format(part=share(start.SLOW_PART), rounds=number(start.FEWEST_SLOW_ROUNDS)),
    ]
    return Section(
        "race",
        _("Does the leader run away?"),
        grounded(survey, "race", _answer),
        notes,
        _panels(survey, looks),
        [*_sheets(survey, looks), _start_sheet(survey, looks)],
        also=[
            (_("Is the start slow?"), grounded(survey, "start", _start)),
            (_("How often does the lead change?"), grounded(survey, PLAYED_OUT, _lead_changes)),
            (_("How close is the finish?"), finish),
        ],
    )
