"""How does a game go, when is its winner settled, and what do winners do?"""

from collections.abc import Callable, Sequence

from giramazzo.presentation.explain import course_plots as plots
from giramazzo.presentation.explain.course_rounds import RoundSheet, by_round
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, Mark, dots
from giramazzo.presentation.plots.style import Look, Plot, looks_for
from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.sections.common import not_known, plot_of
from giramazzo.presentation.text.names import players_name, quoted
from giramazzo.presentation.text.phrases import by_players, for_each_count
from giramazzo.presentation.text.ranges import ranged, share, span
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.explain.course import PER_ROUNDS, GameCourse, usual_rounds
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number


def _course_sheet(courses: Sequence[GameCourse], kind: str, title: str) -> Sheet:
    sheet = RoundSheet(f"course_{kind}", title, kind in GameCourse.SHARES)
    for course in courses:
        rounds = usual_rounds(course.judge)
        for which, name in plots.names_in(kind, course).items():
            values = [course.figure(kind, which, each) for each in rounds]
            if any(each.mean is not None for each in values):
                sheet.put(course.players, which, name, rounds, values)
    return sheet


def _decks_sentence(courses: Sequence[GameCourse]) -> str:
    def held(course: GameCourse, *piles: str) -> float:
        last = usual_rounds(course.judge)[-1]
        return sum(course.figure("holds", each, last).mean or 0 for each in piles)

    return _("Late in a game a deck has {cards} cards, of which {high} are 2s or 3s.").format(
        cards=span(held(each, "ones", "twos", "threes") for each in courses),
        high=span(held(each, "twos", "threes") for each in courses),
    )


def _course_section(courses: Sequence[GameCourse]) -> Section:
    actions, prices = _("The actions, as shares of the turns"), _("The winning bid, in gold")
    gifts = _("The share of 2s and 3s among the cards given")
    bids = plots.where_known(courses, "pays", plots.bids_plot)
    notes = [
        _(
            "Each line is an average, and its band is the interval. The pictures stop when half of "
            "the games are over, since later rounds would show only the slow games. Decks, gold "
            "and points are counted after the round’s scoring. Rare actions are only in the table."
        )
    ]
    if any(each.players == 2 for each in courses):
        notes.append(_("With two players, the right and the left neighbour are the same person."))
    if not bids:
        notes.append(_("Too few cards are sold at auctions to show the bids."))
    panels = [
        Panels(plots.actions_plots(courses), actions),
        Panels([plots.deck_plot(each) for each in courses], _("The decks")),
        Panels([plots.purse_plot(each) for each in courses], _("Gold and points")),
        Panels(plots.where_known(courses, "gives_high", plots.gifts_plot), gifts),
        Panels(bids, prices),
    ]
    said = plots.commonest_sentence, _decks_sentence, plots.gifts_sentence
    titles = {"action": actions, "holds": _("Decks, gold and points")}
    titles |= {"gives": _("Cards that a player gives in a round"), "gives_high": gifts}
    titles |= {"buys": _("The cards sold at auctions"), "pays": prices}
    sheets = [_course_sheet(courses, kind, title) for kind, title in titles.items()]
    answer = " ".join(sentence(courses) for sentence in said)
    return Section("course", _("How does a game go?"), answer, notes, panels, sheets)


def _settled_sentences(courses: Sequence[GameCourse]) -> str:
    def rounds(course: GameCourse) -> str:
        middle = (number(each.quantile(0.5)) for each in (course.settled_in, course.rounds))
        return _("round {settled} of about {rounds}").format(
            settled=next(middle), rounds=next(middle)
        )

    when = for_each_count({each.players: rounds(each) for each in courses})
    return _(
        "Half of the winners are ahead for good by {when}. In {last} of the games the winner gets "
        "ahead only at the very end."
    ).format(
        when=when if len(courses) > 1 else rounds(courses[0]),
        last=ranged((each.rounds_left.between(0, 0) for each in courses), share),
    )


def _answer(courses: Sequence[GameCourse], answer: Callable[[Sequence[GameCourse]], str]) -> str:
    """From the numbers of players whose games have winners."""
    known = [each for each in courses if each.has_winners]
    unknown = {each.players: not_known([each.judge]) for each in courses if not each.has_winners}
    if not known:
        return not_known([each.judge for each in courses])
    return " ".join([answer(known), *by_players(unknown)])


def _settled_section(courses: Sequence[GameCourse]) -> Section:
    title, drawn = _("Games in which, by this round…"), []
    sheet = RoundSheet("course_settled", _("The lead, round by round"), is_share=True)
    looks = looks_for([_("the winner is ahead for good"), _("the game is over")]).values()
    for course in (each for each in courses if each.has_winners):
        rounds, series = range(1, course.rounds.quantile(0.95) + 1), dict[Look, list[Estimate]]()
        spreads = {"ahead": course.settled_in, "over": course.rounds}
        for look, (key, spread) in zip(looks, spreads.items(), strict=True):
            series[look] = [spread.between(1, each) for each in rounds]
            sheet.put(course.players, key, look.name, rounds, series[look])
        chart = by_round(rounds, series, is_share=True)
        drawn.append(plot_of("course_settled", course.judge, _settled_sentences([course]), chart))
    note = _(
        "Ahead for good means alone with the most points, at every scoring from then on. That is "
        "known only afterwards: at the time, the leader may still have been far from safe."
    )
    answer = _answer(courses, _settled_sentences)
    question = _("When is the winner settled?")
    return Section("settled", question, answer, [note], [Panels(drawn, title)], [sheet])


def _habit_name(course: GameCourse, habit: Path) -> str:
    kind, which = habit
    if kind == "action":
        return plots.names_in("action", course)[which]
    if kind == "buys":
        return _("Buy a {value} at auction").format(value=which)
    return _("Give a 2 or 3 right") if which == "right" else _("Give a 2 or 3 left")


def _marks(courses: Sequence[GameCourse], sign: int) -> str:
    """The habits that most set winners apart in this direction, with every number of players."""

    def lead(habit: Path) -> float:
        return min(
            sign * (x.times(habit, "more").mean or 0) * x.marks_winners(habit) for x in courses
        )

    clear = sorted((each for each in courses[0].habits if lead(each) > 0), key=lead, reverse=True)
    return quoted(_habit_name(courses[0], each) for each in clear[:2]) if clear else ""


def _habits_sentence(courses: Sequence[GameCourse]) -> str:
    more, less = _marks(courses, 1), _marks(courses, -1)
    neither = _("Winners do nothing clearly more or less often than losers.")
    if any(each.marks_winners(habit) for each in courses for habit in each.habits):
        neither = _("What sets winners apart depends on the number of players.")
    return {
        (True, True): _("Winners choose {more} more often than losers, and {less} less often."),
        (True, False): _("Winners choose {more} more often than losers."),
        (False, True): _("Winners choose {less} less often than losers."),
        (False, False): neither,
    }[bool(more), bool(less)].format(more=more, less=less)


def _winners_answer(courses: Sequence[GameCourse]) -> str:
    fixed = _("The same seat wins nearly every game, so winners cannot be compared with losers.")
    if not (compared := [each for each in courses if each.habits]):
        return fixed
    caution = _("This alone is no cause: it may be their cards that let them play so.")
    left_out = by_players({each.players: fixed for each in courses if not each.habits})
    return " ".join([_habits_sentence(compared), caution, *left_out])


def _habits_plot(course: GameCourse, look: Look, limits: tuple[float, float]) -> Plot:
    rows = []
    for habit in course.habits:
        more = course.times(habit, "more")
        mark = Mark(look, more, number(more.mean or 0, 1, signed=True))
        rows.append(ChartRow(_habit_name(course, habit), [mark]))
    rows.sort(key=lambda row: -(row.marks[0].estimate.mean or 0))
    axis = _("Times more than losers, in {rounds} rounds").format(rounds=number(PER_ROUNDS))
    chart = dots(rows, axis, limits)
    return plot_of("course_winners", course.judge, _habits_sentence([course]), chart)


def _winners_section(found: Survey, courses: Sequence[GameCourse]) -> Section:
    title = _("Winners and losers: times in {rounds} rounds").format(rounds=number(PER_ROUNDS))
    sheet = Sheet("course_winners", title, ("players", "kind", "what", "who"))
    columns = {"winners": _("Winners"), "losers": _("Losers"), "more": _("Difference")}
    ends = [0.0]
    for course in courses:
        for habit in course.habits:
            ends += [each or 0.0 for each in course.times(habit, "more")]
            for who, column in columns.items():
                sheet.add((course.players, *habit, who), course.times(habit, who))
                place = players_name(course.players), _habit_name(course, habit), column
                sheet.show(place, course.times(habit, who))
    looks, limits = looks_of(found), (min(ends), max(ends))
    drawn = [_habits_plot(each, looks[each.name], limits) for each in courses if each.habits]
    answer = _answer(courses, _winners_answer)
    note = _(
        "Winners are compared with losers who sat in the same seat, so a lucky seat’s habits do "
        "not pass for a winner’s. Only an experiment can show whether doing the same would help."
    )
    question = _("What do winners do that losers do not?")
    return Section("winners", question, answer, [note], [Panels(drawn)], [sheet])


def course_sections(found: Survey, courses: Sequence[GameCourse]) -> list[Section]:
    return [_course_section(courses), _settled_section(courses), _winners_section(found, courses)]
