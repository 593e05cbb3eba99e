"""The pictures of a game's course, each with what it shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from giramazzo.presentation.explain.course_rounds import by_round
from giramazzo.presentation.plots.style import Plot, looks_for
from giramazzo.presentation.report.sections.common import plot_of
from giramazzo.presentation.text.names import listed, measure_name, quoted, title_of
from giramazzo.presentation.text.ranges import ranged, share, tenths
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.explain.course import GameCourse, usual_rounds
from giramazzo.studies.explain.course_log import SIDES, VALUES
from giramazzo.translation import _, number

# More lines than there are looks could not be told apart, and a rare action's lies on the axis.
_MOST_ACTIONS, _RARE = 6, 0.02
_MOST_PHASES = 5


def names_in(kind: str, course: GameCourse) -> dict[str | int, str]:
    """What the figures of one kind are called."""
    actions = course.judge.catalogue.actions
    if kind == "action":
        return {each.name: title_of(actions, each.name) for each in actions if each.is_on}
    if kind == "holds":
        return {each: measure_name(each) for each in (*PILES, "gold", "points")}
    if kind in ("gives", "gives_high"):
        return dict(zip(SIDES, (_("To the right"), _("To the left")), strict=True))
    return {value: _("A {value}").format(value=value) for value in VALUES}


def _plot(
    name: str, course: GameCourse, kind: str, every: Sequence[str | int], finding: str
) -> Plot:
    """Each of `every` keeps its look, whichever of them this game has."""
    rounds, names, series = usual_rounds(course.judge), names_in(kind, course), {}
    for which, look in zip(every, looks_for(map(str, every)).values(), strict=True):
        own = [course.figure(kind, which, each) for each in rounds]
        if which in names and any(each.mean is not None for each in own):
            series[look._replace(name=names[which])] = own
    chart = by_round(rounds, series, is_share=kind in GameCourse.SHARES)
    return plot_of(f"course_{name}", course.judge, finding, chart)


def _commonest(course: GameCourse, kind: str, when: str | int) -> str | int:
    return max(names_in(kind, course), key=lambda x: course.figure(kind, x, when).mean or 0)


def _actions_drawn(courses: Sequence[GameCourse]) -> list[str | int]:
    peaks: dict[str | int, float] = {}
    for course in courses:
        for name in names_in("action", course):
            own = (course.figure("action", name, x).mean or 0 for x in usual_rounds(course.judge))
            peaks[name] = max(peaks.get(name, 0), *own)
    most = sorted(peaks, key=lambda name: -peaks[name])[:_MOST_ACTIONS]
    return [name for name in peaks if name in most and peaks[name] >= _RARE]


def commonest_sentence(courses: Sequence[GameCourse]) -> str:
    actions = [(each, _commonest(each, "action", "all")) for each in courses]
    titles = dict.fromkeys(names_in("action", each)[name] for each, name in actions)
    sentence = _("The commonest action is {actions}, in {share} of the turns.")
    if len(titles) > 1:
        sentence = _("The commonest actions are {actions}, depending on the number of players.")
    turns = (each.figure("action", name, "all") for each, name in actions)
    return sentence.format(actions=quoted(titles), share=ranged(turns, share))


def _phases_sentence(course: GameCourse) -> str:
    starts = [(1, _commonest(course, "action", 1))]
    for played in usual_rounds(course.judge):
        action = _commonest(course, "action", played)
        now, before = (course.figure("action", each, played) for each in (action, starts[-1][1]))
        # Two actions that are about as common would take turns for no reason.
        if (now.mean or 0) > (before.high or 0):
            starts.append((played, action))
    phases = [
        _("“{action}” from round {round}").format(
            action=names_in("action", course)[action], round=number(played)
        )
        for played, action in starts
    ]
    if not 1 < len(phases) <= _MOST_PHASES:
        return commonest_sentence([course])
    return _("The commonest action changes: {phases}.").format(phases=listed(phases))


def actions_plots(courses: Sequence[GameCourse]) -> list[Plot]:
    drawn = _actions_drawn(courses)
    return [_plot("actions", each, "action", drawn, _phases_sentence(each)) for each in courses]


def _holdings_plot(name: str, course: GameCourse, holdings: Sequence[str], sentence: str) -> Plot:
    last = usual_rounds(course.judge)[-1]
    held = {each: tenths(course.figure("holds", each, last).mean or 0) for each in holdings}
    return _plot(name, course, "holds", holdings, sentence.format(round=number(last), **held))


def deck_plot(course: GameCourse) -> Plot:
    sentence = _(
        "After round {round} the average deck has {ones} ones, {twos} twos and {threes} threes."
    )
    return _holdings_plot("decks", course, PILES, sentence)


def purse_plot(course: GameCourse) -> Plot:
    rounds = usual_rounds(course.judge)
    richest = max(reversed(rounds), key=lambda x: course.figure("holds", "gold", x).mean or 0)
    sentence = _("After round {round} the average player has {points} points and {gold} gold.")
    plot = _holdings_plot("purses", course, ("points", "gold"), sentence)
    peak = _("Players are richest after round {round}.").format(round=number(richest))
    return plot if richest == rounds[-1] else replace(plot, finding=f"{peak} {plot.finding}")


def gifts_sentence(courses: Sequence[GameCourse]) -> str:
    right, left = (
        [x for each in courses if (x := each.figure("gives_high", side, "all")).mean is not None]
        for side in SIDES
    )
    sentence = {
        (True, True): _(
            "2s and 3s make up {right} of the cards given to the right, and {left} of those given "
            "to the left."
        ),
        (True, False): _("Cards are given to the right, and {right} of them are 2s or 3s."),
        (False, True): _("Cards are given to the left, and {left} of them are 2s or 3s."),
        (False, False): _("Players hardly ever give a card to a neighbour."),
    }[bool(right), bool(left)]
    return sentence.format(right=right and ranged(right, share), left=left and ranged(left, share))


def gifts_plot(course: GameCourse) -> Plot:
    return _plot("gifts", course, "gives_high", SIDES, gifts_sentence([course]))


def bids_plot(course: GameCourse) -> Plot:
    value = _commonest(course, "buys", "all")
    finding = _(
        "The card most often sold is a {value} ({share} of the sales). It goes for {price} gold."
    ).format(
        value=value,
        share=ranged([course.figure("buys", value, "all")], share),
        price=ranged([course.figure("pays", value, "all")], tenths),
    )
    return _plot("bids", course, "pays", VALUES, finding)


def where_known(
    courses: Sequence[GameCourse], kind: str, plot: Callable[[GameCourse], Plot]
) -> list[Plot]:
    """Leaves out a plot that would be empty."""
    return [
        plot(course)
        for course in courses
        if any(
            course.figure(kind, which, each).mean is not None
            for which in names_in(kind, course)
            for each in usual_rounds(course.judge)
        )
    ]
