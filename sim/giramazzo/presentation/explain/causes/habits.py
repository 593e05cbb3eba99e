"""The sections on spoiling and on stalling."""

from collections.abc import Callable, Mapping, Sequence

from giramazzo.presentation.explain.causes.sentences import practice_note
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, dots, highest, share_mark
from giramazzo.presentation.plots.style import Plot, first_look
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.names import figure_name, players_name
from giramazzo.presentation.text.phrases import (
    by_players,
    cut_short_sentence,
    it_depends,
    not_judged,
    too_close_to_call,
)
from giramazzo.presentation.text.ranges import in_a_hundred, ranged, share, span, tenths
from giramazzo.runner.measure import Measurement
from giramazzo.stats.panel import linear
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.explain.causes import Causes
from giramazzo.studies.explain.causes.conduct import WINS, Conduct, Habit
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _

# By their keys in the tables: a way to play, in words and in games.
Ways = Mapping[str, tuple[str, Measurement]]


def _wins(habit: Habit) -> dict[str, str]:
    own, other = (share(each.estimates[WINS].mean or 0) for each in habit.sides)
    size = linear(habit.gain, 1 if (habit.gain.mean or 0) > 0 else -1)
    return {"own": own, "other": other, "amount": ranged([size], in_a_hundred)}


def _rounds(games: Measurement) -> str:
    """From the judge with the shortest games to the one with the longest."""
    return span((each.estimates[ROUNDS].mean or 0 for each in judges_of(games)), tenths)


def _unclear(habit: Habit) -> str:
    if habit.verdict is Verdict.DEPENDS:
        return it_depends()
    return too_close_to_call()


def _spoiling_answer(conduct: Conduct | None) -> str:
    if conduct is None:
        return not_judged(cut_short_sentence())
    if (habit := conduct.spoiling) is None:
        return _("Nobody gets another's deck, so there is nothing to spoil.")
    if habit.is_idle:
        return not_judged(_("These players never spoil a deck."))
    if habit.pays:
        words = _("Yes, it is worth {amount} wins in 100.")
    elif habit.verdict is Verdict.MATTERS:
        words = _("No, it costs {amount} wins in 100.")
    elif habit.verdict is Verdict.TOO_SMALL:
        words = _("No, it makes next to no difference.")
    else:
        return _unclear(habit)
    return words.format(**_wins(habit))


def _cautions(conduct: Conduct) -> list[str]:
    weak = _("These are not good players, so the rules may work otherwise for people.")
    unlearnt = _("The player under test had not learnt to make the best of it.")
    return [weak] * is_weak(conduct.witness) + [unlearnt] * (not conduct.learnt)


def spoiling_text(conduct: Conduct | None) -> str:
    said = [_spoiling_answer(conduct)]
    if conduct and conduct.spoiling and not conduct.spoiling.is_idle:
        words = _("A player who may spoil wins {own} of the games, and one who may not {other}.")
        said += [words.format(**_wins(conduct.spoiling)), *_cautions(conduct)]
    return " ".join(said)


def _stalling_answer(conduct: Conduct | None) -> str:
    if conduct is None:
        return not_judged(cut_short_sentence())
    behind, holding = conduct.dragging_when_behind, conduct.holding_back
    if behind.pays and behind.lengthens:
        return _("Yes, a player who is behind can drag the game out, and gains by it.")
    if holding.pays and holding.lengthens:
        return _("Yes, it pays to leave the last cards in the supply until the moment suits.")
    if holding.pays or behind.pays:
        return _("It can pay to leave cards in the supply, but that hardly lengthens the game.")
    if unclear := [
        x for x in (behind, holding) if x.verdict in (Verdict.TOO_CLOSE, Verdict.DEPENDS)
    ]:
        words = _("One player can drag the game out. Whether stalling can pay is not clear.")
        return words if conduct.dragging.lengthens else _unclear(unclear[0])
    if behind.lengthens or conduct.dragging.lengthens:
        return _("One player can drag the game out, but wins no more often in the ways tried.")
    if behind.may_lengthen or conduct.dragging.may_lengthen:
        return too_close_to_call()
    return _("No, one player could not make the game clearly longer.")


def _blocked(habit: Habit, words: str) -> list[str]:
    """The unfinished games of the judge who has most, if the habit adds to them."""
    most = max(each.estimates[UNFINISHED].mean or 0 for each in judges_of(habit.bound))
    usual = habit.free.estimates[UNFINISHED].mean or 0
    return [words.format(share=share(most))] * (most >= usual + UNFINISHED_THAT_MATTERS)


def _blocking(conduct: Conduct) -> list[str]:
    """Wins go by the games that finish, so a defeat that is put off for ever is told apart."""
    words = _("At worst, a player who is behind keeps {share} of the games from ending.")
    return _blocked(conduct.dragging_when_behind, words)


def _dragging_sentences(conduct: Conduct) -> list[str]:
    behind, always = conduct.dragging_when_behind, conduct.dragging
    words = _(
        "Games last {usual} rounds. If a player drags whenever behind, they last {behind}. If the "
        "player always drags, they last {always}."
    )
    games = {"usual": behind.free, "behind": behind.bound, "always": always.bound}
    said = words.format(**{key: _rounds(each) for key, each in games.items()})
    return [said, *_blocked(always, _("At worst, {share} of those games do not finish."))]


def _wins_sentences(conduct: Conduct) -> list[str]:
    words = _("A player who drags when behind wins {own} of the finished games instead of {other}.")
    dragging = words.format(**_wins(conduct.dragging_when_behind))
    return [dragging, _holding_sentence(conduct.holding_back)]


def _holding_sentence(habit: Habit) -> str:
    if habit.is_idle:
        return _("The choice of leaving the supply's last cards did not come up.")
    return _(
        "A player who may leave the supply's last cards wins {own} of the games, and one who must "
        "take them {other}."
    ).format(**_wins(habit))


def stalling_text(conduct: Conduct | None) -> str:
    said = [_stalling_answer(conduct)]
    if conduct:
        for more in (_blocking, _dragging_sentences, _wins_sentences, _cautions):
            said += more(conduct)
    return " ".join(said)


def _spoiling_ways(conduct: Conduct) -> Ways:
    if (habit := conduct.spoiling) is None:
        return {}
    return {"free": (_("May spoil"), habit.free), "no_spoiling": (_("May not spoil"), habit.bound)}


def _stalling_ways(conduct: Conduct) -> Ways:
    return {
        "free": (_("Plays freely"), conduct.dragging.free),
        "takes_last_cards": (_("Must take the last cards"), conduct.holding_back.bound),
        "drags_when_behind": (_("Drags when behind"), conduct.dragging_when_behind.bound),
        "drags_always": (_("Always drags"), conduct.dragging.bound),
    }


def _wins_plot(name: str, conduct: Conduct, ways: Ways, caption: str) -> Plot:
    look, players = first_look(), conduct.witness.players
    wins = {label: games.estimates[WINS] for label, games in ways.values()}
    rows = [ChartRow(label, [share_mark(look, each)]) for label, each in wins.items()]
    most = highest(wins.values(), 1 / players)
    chart = bars(rows, _("That player's wins"), most, fair_share(players), keyed=False)
    return common.plot_of(name, conduct.witness, caption, chart)


def _rounds_plot(conduct: Conduct) -> Plot:
    look = first_look(_("the whole table"))
    rounds = {label: games.estimates[ROUNDS] for label, games in _stalling_ways(conduct).values()}
    rows = [ChartRow(label, [Mark(look, x, tenths(x.mean or 0))]) for label, x in rounds.items()]
    chart = dots(rows, figure_name("rounds"), (0, highest(rounds.values())))
    caption = " ".join(_dragging_sentences(conduct))
    return common.plot_of("stalling_rounds", conduct.witness, caption, chart)


def _sheet(name: str, title: str, causes: Causes, ways: Callable[[Conduct], Ways]) -> list[Sheet]:
    sheet = Sheet(name, title, ("players", "player", "figure"))
    figures = {
        "wins": (WINS, _("That player's wins")),
        "rounds": (ROUNDS, figure_name("rounds")),
        "unfinished": (UNFINISHED, _("Unfinished games")),
    }
    for players, conduct in causes.conduct.items():
        for way, (row, games) in ways(conduct).items():
            for key, (path, column) in figures.items():
                sheet.add((players, way, key), found := games.estimates[path])
                sheet.show((players_name(players), row, column), found, share=path != ROUNDS)
    return [sheet] if sheet.rows else []


def _answers(
    survey: Survey,
    causes: Causes,
    tried: Sequence[Conduct],
    answer: Callable[[Conduct | None], str],
    more: Sequence[str] = (),
) -> str:
    said = {players: answer(causes.conduct.get(players)) for players in survey.plan.player_counts}
    first, *others = dict.fromkeys(said.values())
    cautions = dict.fromkeys(x for each in tried for x in _cautions(each))
    return " ".join([*(by_players(said) if others else [first]), *more, *cautions])


def _notes(survey: Survey, tried: Sequence[Conduct], method: str) -> list[str]:
    most = sorted(tried, key=lambda each: -each.learnt)[:1]
    return [
        x for own in most for x in (method, practice_note(survey.plan, own.witness, own.learnt))
    ]


def spoiling_section(survey: Survey, causes: Causes) -> Section:
    method = _(
        "To spoil is to give away or sell a higher card when a lower one in the hand would do, so "
        "that the next holder gets a poorer deck. One player, among others who play freely, may "
        "take any action but must part with the lowest cards. That also stops the player from "
        "sending good cards ahead, into the deck that comes next."
    )
    tried = [
        each for each in causes.conduct.values() if each.spoiling and not each.spoiling.is_idle
    ]
    plots = [_wins_plot("spoiling", x, _spoiling_ways(x), spoiling_text(x)) for x in tried]
    return Section(
        "spoiling",
        _("Does spoiling a deck before passing it pay?"),
        _answers(survey, causes, tried, _spoiling_answer),
        _notes(survey, tried, method),
        [Panels(plots)] if plots else [],
        _sheet("spoiling", _("Wins with and without spoiling"), causes, _spoiling_ways),
    )


def stalling_section(survey: Survey, causes: Causes) -> Section:
    method = _(
        "Two ways to stall are tried, by one player among others who play freely. To drag is to "
        "take no 2s or 3s, and to put one's own back in the supply, whenever there is such a move. "
        "To hold back is to leave the supply's last few cards, which would end the game. There may "
        "be subtler ways, and the others have not learnt to answer these."
    )
    tried = list(causes.conduct.values())
    blocking = by_players({n: x for n, own in causes.conduct.items() for x in _blocking(own)})
    wins = [
        _wins_plot("stalling", x, _stalling_ways(x), " ".join(_wins_sentences(x))) for x in tried
    ]
    return Section(
        "stalling",
        _("Can a player stall the game, and gain by it?"),
        _answers(survey, causes, tried, _stalling_answer, blocking),
        _notes(survey, tried, method),
        [Panels(list(map(_rounds_plot, tried))), Panels(wins)] if tried else [],
        _sheet("stalling", _("Wins and rounds with a player who stalls"), causes, _stalling_ways),
    )
