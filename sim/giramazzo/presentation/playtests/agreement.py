"""The sections on whether the games agree, whom they are like, and what so few can show."""

from collections import Counter
from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.playtests.games import figure_names
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, dots
from giramazzo.presentation.plots.style import Plot, first_look
from giramazzo.presentation.text.names import players_name, rules_name
from giramazzo.presentation.text.ranges import tenths
from giramazzo.settings.error_wording import listed
from giramazzo.stats import agreement
from giramazzo.stats.agreement import Departure
from giramazzo.studies.common.skill_levels import Level
from giramazzo.studies.playtests.comparison import Agreement, Comparison
from giramazzo.studies.playtests.simulation import LINE_UPS
from giramazzo.translation import _, ngettext, number, percent

# A seat's advantage that is worth knowing of.
_EDGE = 0.1

# Games, below which one unusual table can decide the verdict.
_FEW = 6


def _level_name(level: Level) -> str:
    return {
        Level.GOOD: _("good players"),
        Level.CARELESS: _("careless players"),
        Level.SIMPLE: _("greedy players"),
        Level.WEAK: _("random players"),
    }[level]


def _either(levels: Sequence[Level]) -> str:
    return listed(list(map(_level_name, levels)), "or")


def _rounded(games: int) -> str:
    """An estimate of games has two digits at most."""
    return number(round(games, 2 - len(str(games))))


def _departure_sentence(found: Comparison, departure: Departure) -> str:
    figure = departure.figure
    if figure == "winner":
        later = _("The later seats won more often than in the simulation.")
        earlier = _("The earlier seats won more often than in the simulation.")
        return later if departure.beyond > 0 else earlier
    sentence = {
        "rounds": _("A real game lasted {real} rounds on average, and the judges' {simulated}."),
        "points": _("A real winner had {real} points on average, and a judge {simulated}."),
        "margin": _("The real margin was {real} points on average, and the judges' {simulated}."),
    }[figure]
    simulated = found.average(figure, Level.GOOD).mean or 0
    return sentence.format(real=tenths(found.real_average(figure)), simulated=tenths(simulated))


def agreement_section(found: Comparison) -> Section:
    headline = {
        Agreement.AGREES: _(
            "Yes, as far as they can show: nothing in them is beyond what good or careless "
            "simulated players do."
        ),
        Agreement.WEAKER: _(
            "They disagree with good and careless simulated players, but not with {levels}. "
            "Either people play otherwise than the judges, or the rules played were not these."
        ).format(levels=_either(found.weaker)),
        Agreement.DISAGREES: _(
            "No: they disagree with every level of simulated player. Check each game's version, "
            "and whether a rule was played differently. If not, people have a way to play that "
            "the simulation lacks."
        ),
        Agreement.UNKNOWN: _(
            "The log cannot tell, since no game has rounds, a winner or all its points to compare."
        ),
    }[found.verdict]
    clear = []
    for games, departure in found.differences:
        sentence, first = _departure_sentence(games, departure), games.games[0]
        name = first.version or rules_name(first.rules.name)
        clear.append(sentence if games is found else f"{name}: {sentence}")
    if found.differences and (count := len(found.games)) < _FEW:
        few = ngettext(
            "But this rests on {count} game: play more before you change anything.",
            "But this rests on only {count} games: play more before you change anything.",
            count,
        )
        clear.append(few.format(count=number(count)))
    test = _(
        "The test ranks each real game among the simulated games of its version and players, by "
        "rounds, the winner's points, the margin and the winning seat. A figure disagrees when its "
        "ranks, taken together, lie beyond those of all four judges and of careless players, by "
        "more than luck and a small allowance for people explain. With such players it gives a "
        "false alarm in under 1 log in 20. Minutes are not tested, since they set the pace."
    )
    question = _("Do the real games agree with the simulation?")
    return Section("agreement", question, " ".join([headline, *clear]), [test])


def _likeness(found: Comparison) -> str:
    if found.verdict is Agreement.DISAGREES:
        return _("None of them.")
    if len(found.like) == 1:
        return _("They are most like the games of {level}.").format(level=_either(found.like))
    if not found.like or len(found.like) == len(found.levels):
        return _("The log cannot tell yet.")
    others = [each for each in found.levels if each not in found.like]
    sentence = _("The log cannot tell yet: it could be {levels}, but not {others}.")
    return sentence.format(levels=_either(found.like), others=_either(others))


def _averages(found: Comparison, figure: str, sheet: Sheet) -> Plot:
    name, real = figure_names()[figure], found.real_average(figure)
    look, rows = first_look(_("simulated")), []
    for level in found.levels:
        average = found.average(figure, level)
        rows.append(ChartRow(_level_name(level), [Mark(look, average, tenths(average.mean or 0))]))
        sheet.add((figure, real, LINE_UPS[level][0]), average)
        sheet.show(("", _level_name(level), name), average)
    sheet.show_text(("", _("real games"), name), tenths(real))
    most = max(real, *(row.marks[0].estimate.high or 0 for row in rows))
    chart = dots(rows, name, (0, most), Band(real, real, _("real games")))
    finding = _("The real games average {value}.").format(value=tenths(real))
    return Plot(f"levels_{figure}", name, finding, chart)


def level_section(found: Comparison) -> Section:
    title = _("the averages at each level of play")
    sheet = Sheet("levels", title, ["figure", "real", "line_up"])
    figures = [each.figure for each in found.departures if each.figure != "winner"]
    plots = [_averages(found, each, sheet) for each in figures]
    notes = [
        _(
            "Good players are the four judges. Careless ones make one choice in five by chance, "
            "greedy ones take the highest card and never plan, and random ones always choose by "
            "chance. A level is ruled out when another makes the real games {odds} times more "
            "likely. Being like a level says how the games came out, and not how people think."
        ).format(odds=agreement.ODDS)
    ]
    if plots:
        notes.append(_("A line is where the average of so few games falls 19 times in 20."))
    if missing := [each for each in LINE_UPS if each not in found.levels]:
        sentence = _("Most games of {levels} do not finish, so they are left out.")
        notes.append(sentence.format(levels=listed(list(map(_level_name, missing)))))
    question = _("Which simulated players are they most like?")
    return Section("levels", question, _likeness(found), notes, [Panels(plots)], [sheet])


def _on_rounds(found: Comparison) -> list[str]:
    tested = next((each for each in found.departures if each.figure == "rounds"), None)
    if tested is None:
        return [_("Write down the rounds: they say most about how people play.")]
    if not (deviation := found.deviation("rounds")):
        return []
    sentence = ngettext(
        "{count} game with rounds would show a difference of about {rounds} rounds, and could "
        "miss a smaller one.",
        "{count} games with rounds would show a difference of about {rounds} rounds, and could "
        "miss a smaller one.",
        tested.games,
    )
    least = agreement.least_shown(tested) * deviation
    said = [sentence.format(count=number(tested.games), rounds=tenths(least))]
    if least > 1 and (needed := agreement.games_to_show(1 / deviation, tested.limit)):
        sentence = _("About {games} games in all would show a difference of one round.")
        said.append(sentence.format(games=_rounded(needed)))
    return said


def _on_seats(found: Comparison) -> list[str]:
    ((players, games),) = Counter(each.players for each in found.games).most_common(1)
    if games >= (needed := agreement.games_to_show_edge(players, _EDGE)):
        return []
    sentence = _(
        "The log cannot show whether the seats are fair: a seat that wins {more} of the games in "
        "place of {par} would take about {games} games of {players} to find."
    )
    shares = {"more": percent(1 / players + _EDGE), "par": percent(1 / players)}
    return [sentence.format(games=_rounded(needed), players=players_name(players), **shares)]


def limits_section(found: Comparison, on_the_pace: Sequence[str]) -> Section:
    said = _on_rounds(found)
    if needed := found.games_to_tell:
        sentence = _("About {games} games in all would tell {one} from {other}.")
        one, other = map(_level_name, found.like[:2])
        said.append(sentence.format(games=_rounded(needed), one=one, other=other))
    note = _(
        "“Would” means four times in five. Games of one group of people show how that group "
        "plays, and it may play otherwise as it learns."
    )
    question = _("What can these games show, and how many more would settle it?")
    return Section("limits", question, " ".join([*said, *on_the_pace, *_on_seats(found)]), [note])
