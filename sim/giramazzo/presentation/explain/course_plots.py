"""The pictures of a game's course, each with what it shows."""

from collections.abc import Callable, Sequence

from giramazzo.presentation.explain.course_rounds import by_round
from giramazzo.presentation.plots.style import Plot, looks_for
from giramazzo.presentation.report.ranges import ranged
from giramazzo.presentation.report.sections.common import plot_of
from giramazzo.presentation.text.names import measure_name, title_of
from giramazzo.presentation.text.phrases import share, tenths
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.explain.course import GameCourse, usual_rounds
from giramazzo.studies.explain.course_log import SIDES, VALUES
from giramazzo.translation import _, number

# More lines than there are looks could not be told apart, and a rare action's lies on the axis.
_MOST_ACTIONS, _RARE = 6, 0.02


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


def commonest(course: GameCourse, kind: str, when: str | int) -> str | int:
    return max(names_in(kind, course), key=lambda x: course.figure(kind, x, when).mean or 0)


def _actions_drawn(courses: Sequence[GameCourse]) -> list[str | int]:
    peaks: dict[str | int, float] = {}
    for course in courses:
        for name in names_in("action", course):
            own = (course.figure("action", name, x).mean or 0 for x in usual_rounds(course.judge))
            peaks[name] = max(peaks.get(name, 0), *own)
    most = sorted(peaks, key=lambda name: -peaks[name])[:_MOST_ACTIONS]
    return [name for name in peaks if name in most and peaks[name] >= _RARE]


def _commonest_in(course: GameCourse, when: int) -> str:
    action = commonest(course, "action", when)
    return _("In round {round} the commonest action is “{action}” ({share} of the turns).").format(
        round=number(when),
        action=names_in("action", course)[action],
        share=ranged([course.figure("action", action, when)], share),
    )


def actions_plots(courses: Sequence[GameCourse]) -> list[Plot]:
    def finding(course: GameCourse) -> str:
        ends = sorted({1, usual_rounds(course.judge)[-1]})
        return " ".join(_commonest_in(course, each) for each in ends)

    drawn = _actions_drawn(courses)
    return [_plot("actions", each, "action", drawn, finding(each)) for each in courses]


def _holdings_plot(name: str, course: GameCourse, holdings: Sequence[str], sentence: str) -> Plot:
    last = usual_rounds(course.judge)[-1]
    held = {each: number(course.figure("holds", each, last).mean or 0) for each in holdings}
    return _plot(name, course, "holds", holdings, sentence.format(round=number(last), **held))


def deck_plot(course: GameCourse) -> Plot:
    sentence = _("After round {round} a deck has about {ones} 1s, {twos} 2s and {threes} 3s.")
    return _holdings_plot("decks", course, PILES, sentence)


def purse_plot(course: GameCourse) -> Plot:
    sentence = _("After round {round} a player has about {points} in points and {gold} in gold.")
    return _holdings_plot("purses", course, ("points", "gold"), sentence)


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
    value = commonest(course, "buys", "all")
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
