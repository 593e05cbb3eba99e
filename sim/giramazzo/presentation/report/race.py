"""Does the leader run away?"""

from collections.abc import Mapping, Sequence

import numpy as np

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, bars, curves
from giramazzo.presentation.plots.line_chart import lines
from giramazzo.presentation.plots.style import FAINT, INK, Look, Plot
from giramazzo.presentation.report.changes import moved, other_reading
from giramazzo.presentation.report.found import HEALTHY, MINOR, SERIOUS, Found, holding, judging
from giramazzo.presentation.report.marks import not_known, par, share_mark
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.names import SHARES, figure_name
from giramazzo.presentation.text.phrases import players_name, share, span, tenths
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.game_course import STAGES, course_of
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed

_COMEBACKS = ("comebacks",)
# How far the half-time leader's chance has come, from a fair share (0) to certainty (1).
_RUNS_AWAY, _COUNTS_LITTLE = 0.7, 0.1
_CLOSE_POINTS = 3


def _comebacks(players: int, decided: float) -> float:
    return (1 - decided) * (1 - 1 / players)


def _between(matchup: Surveyed, least: float, most: float) -> bool:
    """Whether the game is surely between this much and that much decided at half time."""
    _mean, low, high = matchup.estimate(*_COMEBACKS)
    if low is None or high is None or matchup.finished < FEWEST_GAMES:
        return False
    return _comebacks(matchup.players, most) <= low and high <= _comebacks(matchup.players, least)


def _runs_away(matchup: Surveyed) -> bool:
    return _between(matchup, _RUNS_AWAY, 1)


def _stays_open(matchup: Surveyed) -> bool:
    return _between(matchup, _COUNTS_LITTLE, _RUNS_AWAY)


def _counts_little(matchup: Surveyed) -> bool:
    return _between(matchup, -1, _COUNTS_LITTLE)


def _half_time(judges: Sequence[Surveyed]) -> str:
    known = [each for each in judges if each.estimate(*_COMEBACKS).mean is not None]
    if not known:
        return _("No finished game had a leader at half time.")
    return _("Whoever leads at half time wins {wins} of the games.").format(
        wins=span((1 - each.mean(*_COMEBACKS) for each in known), share)
    )


def _cure(survey: Survey, aims: Sequence[Aim], way: int) -> Cure:
    """`way` is 1 to hold the leader back, and -1 to help it."""
    rules = survey.plan.rules
    changes = [
        moved(rules, "scoring.points.pay_gold", way, _("Tax points at {value} gold.")),
        moved(rules, "scoring.points.at", -5 * way, _("Tax points from {value}.")),
        other_reading(rules, "penalty_tiers"),
        other_reading(rules, "reward_tiers"),
        moved(rules, "play.pass_every", 1, _("Pass the decks once in {value} rounds.")),
        Change(_("Pass the decks after every round."), {"play.pass_every": 1}),
    ]
    return Cure(aims, changes, 0.03, figure_name("comebacks"))


def runaway_leader(survey: Survey) -> Found | None:
    if not (holds := holding(survey, _runs_away)):
        return None
    judges = judging(survey, holds)
    aims = [Aim(each, _COMEBACKS, low=_comebacks(each.players, _RUNS_AWAY)) for each in judges]
    headline, details, cure = (
        _("The leader runs away."),
        [_half_time(judges)],
        _cure(survey, aims, 1),
    )
    return Found("runaway_leader", SERIOUS, holds, headline, details, "race", "leader", cure)


def lead_counts_little(survey: Survey) -> Found | None:
    if not (holds := holding(survey, _counts_little, all)):
        return None
    judges = judging(survey, holds)
    aims = [Aim(each, _COMEBACKS, high=_comebacks(each.players, _COUNTS_LITTLE)) for each in judges]
    headline, cure = _("An early lead counts for little."), _cure(survey, aims, -1)
    details = [_half_time(judges), _("That is about what any player wins.")]
    return Found("lead_counts_little", MINOR, holds, headline, details, "race", "leader", cure)


def race_open(survey: Survey) -> Found | None:
    if not (holds := holding(survey, _stays_open, all)):
        return None
    headline, details = _("A lead helps, but can be caught."), [_half_time(judging(survey, holds))]
    return Found("race_open", HEALTHY, holds, headline, details, "race", "leader")


def _answer(survey: Survey) -> str:
    judges = survey.all_judges
    if away := sorted({each.players for each in judges if _runs_away(each)}):
        verdict = _("Yes, with {players}.").format(players=players_name(away))
    elif all(_between(each, -1, _RUNS_AWAY) for each in judges):
        verdict = _("No.")
    else:
        verdict = not_known(judges)
    return f"{verdict} {_half_time(judges)}"


def _stage_name(stage: str) -> str:
    names = _("After a quarter"), _("At half time"), _("At three quarters"), _("One round to go")
    return names[STAGES.index(stage)]


def _leader_wins(survey: Survey, matchup: Surveyed, stage: str) -> Estimate:
    """Half time is known from all the games, and the other stages from the watched ones."""
    mean, low, high = matchup.estimate(*_COMEBACKS)
    if stage != "half" or mean is None or low is None or high is None:
        return course_of(survey, matchup).tally.share("leader_wins", stage)
    return Estimate(1 - mean, 1 - high, 1 - low)


def _sides() -> dict[str, Look]:
    return {
        "first": Look(_("most points"), INK, "o", "solid", ""),
        "last": Look(_("fewest points"), FAINT, "v", (0, (3, 2)), ""),
    }


def _rounds_shown(survey: Survey, matchup: Surveyed) -> range:
    """Until half of the games are over: later rounds would show only the slow games."""
    return range(1, course_of(survey, matchup).rounds.quantile(0.5) + 1)


def _scores_plot(survey: Survey, witness: Surveyed) -> Plot:
    tally, rounds = course_of(survey, witness).tally, _rounds_shown(survey, witness)
    series = {
        look: np.array([tally.amount("points", each, side) for each in rounds], float)
        for side, look in _sides().items()
    }
    first, last = (each[-1, 0] for each in series.values())
    top = max(1, *(each.max() for each in series.values()))
    chart = lines(list(rounds), series, _("Round"), (0, top * 1.05), share=False)
    finding = _("After round {round}, the first has {first} points and the last {last}.").format(
        round=number(rounds[-1]), first=number(first), last=number(last)
    )
    return Plot(f"scores_{witness.players}", heading(witness), finding, chart)


def _margin_sentence(survey: Survey, judges: Sequence[Surveyed]) -> str:
    margins = [found for each in judges if (found := course_of(survey, each).margins).games]
    if not margins:
        return _("No game finished, so nobody won.")
    wider = (each.at_least([_CLOSE_POINTS + 1])[_CLOSE_POINTS + 1].mean or 0 for each in margins)
    return _(
        "The average margin in points is {margin}, and {close} of the games are won by {points} "
        "points or fewer."
    ).format(
        margin=span(each.mean("margin") for each in judges if each.finished),
        close=span((1 - each for each in wider), share),
        points=number(_CLOSE_POINTS),
    )


def _panels(survey: Survey, looks: Mapping[str, Look]) -> list[Panels]:
    leaders, margins = [], []
    for witness in survey.witnesses:
        players, judges = witness.players, survey.judges(witness.players)
        rows = [
            ChartRow(
                _stage_name(stage),
                [share_mark(looks[m.name], _leader_wins(survey, m, stage)) for m in judges],
            )
            for stage in STAGES
        ]
        chart = bars(rows, _("The leader goes on to win"), 1.0, par(players))
        leaders.append(Plot(f"leader_{players}", heading(witness), _half_time(judges), chart))
        if (found := course_of(survey, witness).margins).games:
            spread, widest = {looks[witness.name]: found}, found.quantile(0.99)
            chart = curves(
                spread, (figure_name("margin"), _("Share of the games")), (0, widest + 1)
            )
            finding = _margin_sentence(survey, judges)
            margins.append(Plot(f"margins_{players}", heading(witness), finding, chart))
    scores = [_scores_plot(survey, each) for each in survey.witnesses]
    return [Panels(leaders), Panels(scores, _("Scores by round")), Panels(margins, _("Margins"))]


def _sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    keys = "players", "line_up"
    leader = Sheet("leader", _("The leader goes on to win"), (*keys, "stage"))
    scores = Sheet("scores", _("Scores by round"), (*keys, "round", "side"))
    race = Sheet("race", _("Changes of lead, and margins"), (*keys, "figure"))
    margins = Sheet("margins", _("Margins"), (*keys, "margin"))
    for each in survey.matchups:
        course, row = course_of(survey, each), (each.players, each.name)
        part, column = players_name(each.players), looks[each.name].name
        for stage in STAGES:
            wins = _leader_wins(survey, each, stage)
            leader.add((*row, stage), wins)
            leader.show((part, _stage_name(stage), column), wins, share=True)
        for played in _rounds_shown(survey, each):
            for side, look in _sides().items():
                points = course.tally.amount("points", played, side)
                scores.add((*row, played, side), points)
                label = _("Round {round}, {side}").format(round=number(played), side=look.name)
                scores.show((part, label, column), points)
        for figure in ("lead_changes", "comebacks", "margin", "ties"):
            race.add((*row, figure), each.estimate(figure))
            is_share = figure in SHARES
            race.show((part, figure_name(figure), column), each.estimate(figure), share=is_share)
        for margin, estimate in course.margins.exactly().items():
            margins.add((*row, margin), estimate)
        if course.margins.games:
            for margin, tail in course.margins.at_least([1, 2, 3, 5, 10, 15, 20]).items():
                label = _("{value} or more").format(value=number(margin))
                margins.show((part, label, column), tail, share=True)
    return [leader, scores, race, margins]


def race_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    judges = survey.all_judges
    changes = _("It changes hands {times} times in an average game.").format(
        times=span((each.mean("lead_changes") for each in judges), tenths)
    )
    notes = [
        _("A stage is a part of that game's own rounds. Games with a shared lead are left out."),
        _(
            "The leader runs away when its chance at half time has come {part} of the way from a "
            "fair share to certainty. Scores are shown until half of the games are over."
        ).format(part=share(_RUNS_AWAY)),
    ]
    return Section(
        "race",
        _("Does the leader run away?"),
        _answer(survey),
        notes,
        _panels(survey, looks),
        _sheets(survey, looks),
        also=[
            (_("How often does the lead change?"), changes),
            (_("How close is the finish?"), _margin_sentence(survey, judges)),
        ],
    )
