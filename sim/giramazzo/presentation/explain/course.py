"""How does a game go, when is its winner settled, and what do winners do?"""

from collections.abc import Sequence

from giramazzo.presentation.explain import course_plots as plots
from giramazzo.presentation.explain.course_rounds import RoundSheet, by_round
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, Mark, dots, headed
from giramazzo.presentation.plots.style import Look, Plot, looks_for
from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.ranges import ranged
from giramazzo.presentation.report.sections.common import not_known, plot_of
from giramazzo.presentation.text.names import quoted
from giramazzo.presentation.text.phrases import by_players, players_name, share, span
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.explain.course import PER_ROUNDS, GameCourse, usual_rounds
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number


def _kinds() -> dict[str, str]:
    return {
        "action": _("The actions, as shares of the turns"),
        "holds": _("Decks, gold and points"),
        "gives": _("Cards that a player gives in a round"),
        "gives_high": _("The share of 2s and 3s among the cards given"),
        "buys": _("The cards sold at auctions"),
        "pays": _("The winning bid, in gold"),
    }


def _course_sheet(courses: Sequence[GameCourse], kind: str, title: str) -> Sheet:
    sheet = RoundSheet(f"course_{kind}", title, kind in GameCourse.SHARES)
    for course in courses:
        rounds = usual_rounds(course.judge)
        for which, name in plots.names_in(kind, course).items():
            values = [course.figure(kind, which, each) for each in rounds]
            if any(each.mean is not None for each in values):
                sheet.put(course.players, which, name, rounds, values)
    return sheet


def _commonest_sentence(courses: Sequence[GameCourse]) -> str:
    actions = [(each, plots.commonest(each, "action", "all")) for each in courses]
    titles = dict.fromkeys(plots.names_in("action", each)[name] for each, name in actions)
    sentence = _("The commonest action is {actions}, in {share} of the turns.")
    if len(titles) > 1:
        sentence = _("The commonest actions are {actions}, depending on the number of players.")
    turns = (each.figure("action", name, "all") for each, name in actions)
    return sentence.format(actions=quoted(titles), share=ranged(turns, share))


def _decks_sentence(courses: Sequence[GameCourse]) -> str:
    def held(course: GameCourse, *piles: str) -> float:
        last = usual_rounds(course.judge)[-1]
        return sum(course.figure("holds", each, last).mean or 0 for each in piles)

    return _("Late in a game a deck has {cards} cards, of which {high} are 2s or 3s.").format(
        cards=span(held(each, "ones", "twos", "threes") for each in courses),
        high=span(held(each, "twos", "threes") for each in courses),
    )


def _course_section(courses: Sequence[GameCourse]) -> Section:
    kinds, bids = _kinds(), plots.where_known(courses, "pays", plots.bids_plot)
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
        Panels(plots.actions_plots(courses), kinds["action"]),
        Panels([plots.deck_plot(each) for each in courses], _("The decks")),
        Panels([plots.purse_plot(each) for each in courses], _("Gold and points")),
        Panels(plots.where_known(courses, "gives_high", plots.gifts_plot), kinds["gives_high"]),
        Panels(bids, kinds["pays"]),
    ]
    said = _commonest_sentence, _decks_sentence, plots.gifts_sentence
    sheets = [_course_sheet(courses, kind, title) for kind, title in kinds.items()]
    answer = " ".join(sentence(courses) for sentence in said)
    return Section("course", _("How does a game go?"), answer, notes, panels, sheets)


def _settled_sentence(course: GameCourse) -> str:
    if not course.has_winners:
        return not_known([course.judge])
    return _(
        "Half of the winners are ahead for good by round {settled}, of about {rounds}; in {last} "
        "of the games the winner gets ahead only at the very end."
    ).format(
        settled=number(course.settled_in.quantile(0.5)),
        rounds=number(course.rounds.quantile(0.5)),
        last=ranged([course.rounds_left.between(0, 0)], share),
    )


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
        drawn.append(plot_of("course_settled", course.judge, _settled_sentence(course), chart))
    note = _(
        "Ahead for good means alone with the most points, at every scoring from then on. That is "
        "known only afterwards: at the time, the leader may still have been far from safe."
    )
    answer = " ".join(by_players({each.players: _settled_sentence(each) for each in courses}))
    question = _("When is the winner settled?")
    return Section("settled", question, answer, [note], [Panels(drawn, title)], [sheet])


def _habit_name(course: GameCourse, habit: Path) -> str:
    kind, which = habit
    if kind == "action":
        return plots.names_in("action", course)[which]
    if kind == "buys":
        return _("Buy a {value} at auction").format(value=which)
    return _("Give a 2 or 3 right") if which == "right" else _("Give a 2 or 3 left")


def _strongest(course: GameCourse, sign: int) -> Path | None:
    leads = {x: sign * (course.times(x, "more").mean or 0) for x in course.habits}
    clear = [x for x, lead in leads.items() if lead > 0 and course.marks_winners(x)]
    return max(clear, key=leads.__getitem__, default=None)


def _habits_sentence(course: GameCourse) -> str:
    if not course.has_winners:
        return not_known([course.judge])
    if not course.habits:
        return _(
            "The seat nearly always settles who wins, so winners cannot be compared with losers."
        )
    more, less = (_strongest(course, sign) for sign in (1, -1))
    sentence = {
        (True, True): _("Winners stand out most by more of “{more}” and less of “{less}”."),
        (True, False): _("Winners stand out most by more of “{more}”."),
        (False, True): _("Winners stand out most by less of “{less}”."),
        (False, False): _("Winners do nothing clearly more or less often than losers."),
    }[bool(more), bool(less)]
    return sentence.format(
        more=more and _habit_name(course, more), less=less and _habit_name(course, less)
    )


def _habits_plot(course: GameCourse, look: Look, limits: tuple[float, float]) -> Plot:
    rows = []
    for habit in course.habits:
        more = course.times(habit, "more")
        mark = Mark(look, more, number(more.mean or 0, 1, signed=True))
        rows.append(ChartRow(_habit_name(course, habit), [mark]))
    rows.sort(key=lambda row: -(row.marks[0].estimate.mean or 0))
    axis = _("Times more than losers, in {rounds} rounds").format(rounds=number(PER_ROUNDS))
    chart = dots(headed(rows), axis, limits)
    return plot_of("course_winners", course.judge, _habits_sentence(course), chart)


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
    said = by_players({each.players: _habits_sentence(each) for each in courses})
    if drawn:
        said.append(_("This alone is no cause: a player with good cards can afford other moves."))
    note = _(
        "Winners are compared with losers who sat in the same seat, so a lucky seat’s habits do "
        "not pass for a winner’s. Only an experiment can show whether doing the same would help."
    )
    question = _("What do winners do that losers do not?")
    return Section("winners", question, " ".join(said), [note], [Panels(drawn)], [sheet])


def course_sections(found: Survey, courses: Sequence[GameCourse]) -> list[Section]:
    return [_course_section(courses), _settled_section(courses), _winners_section(found, courses)]
