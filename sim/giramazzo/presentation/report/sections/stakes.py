"""Whether gold and each tax change any decision or result."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, bars, share_mark
from giramazzo.presentation.plots.style import FAINT, Look, Plot
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.names import quoted, title_of
from giramazzo.presentation.text.phrases import by_players, it_depends, too_close_to_call
from giramazzo.presentation.text.ranges import ranged, share
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.answers.stakes import NOTICED, Influence, influences
from giramazzo.studies.report.experiments.stakes import ALL_GOLD, STAKES_SHARE, Stake, stakes
from giramazzo.studies.report.findings.finding import credible
from giramazzo.studies.report.findings.needs import PLAYED_OUT
from giramazzo.studies.report.survey import Survey, by_count
from giramazzo.translation import _, number


def _title(stake: Stake) -> str:
    if stake.subject == ALL_GOLD:
        return _("Gold")
    return title_of(stake.judge.catalogue.groups, stake.subject)


def _by_subject(survey: Survey) -> list[list[Influence]]:
    found = defaultdict(list)
    for each in influences(survey):
        found[each.stake.subject].append(each)
    return list(found.values())


def _verdict(found: Influence) -> str:
    match found.on_moves, found.on_winner:
        case Verdict.MATTERS, Verdict.MATTERS:
            return _("Yes, both decisions and results.")
        case Verdict.MATTERS, Verdict.TOO_SMALL:
            return _("Decisions, but seldom the result.")
        case Verdict.TOO_SMALL, Verdict.MATTERS:
            return _("Results, but seldom a decision.")
        case Verdict.TOO_SMALL, Verdict.TOO_SMALL:
            return _("No, next to nothing.")
        case Verdict.MATTERS, _:
            return _("Decisions, and perhaps results.")
        case _, Verdict.MATTERS:
            return _("Results, and perhaps decisions.")
        case (Verdict.DEPENDS, _) | (_, Verdict.DEPENDS):
            return it_depends()
    return too_close_to_call()


def _answer_on(found: Sequence[Influence]) -> tuple[str, str]:
    first, question = found[0].stake, _("Does gold change anything?")
    if first.subject != ALL_GOLD:
        question = _("Does “{tax}” change anything?").format(tax=_title(first))
    verdicts = {each.stake.players: _verdict(each) for each in found}
    alike = set(verdicts.values())
    figures = _(
        "Without it, players choose another move in {turns} of their turns, so that {moves} of "
        "the games go differently, and {winner} have another winner."
    ).format(
        turns=ranged((each.stake.turns for each in found), share),
        moves=ranged((each.stake.moves for each in found), share),
        winner=ranged((each.stake.winner for each in found), share),
    )
    return question, " ".join([*(alike if len(alike) == 1 else by_players(verdicts)), figures])


def _answer(survey: Survey) -> str:
    counting, idle, open_ = list[str](), list[str](), list[str]()
    for own in _by_subject(survey):
        verdicts = {verdict for each in own for verdict in (each.on_moves, each.on_winner)}
        if Verdict.MATTERS in verdicts:
            counting.append(_title(own[0].stake))
        else:
            (idle if verdicts == {Verdict.TOO_SMALL} else open_).append(_title(own[0].stake))
    if not idle and not open_:
        return " ".join([_("Yes, each of them changes the game."), _most(survey.of(stakes))])
    lists = {
        _("These change next to nothing: {things}."): idle,
        _("These change the game: {things}."): counting,
        _("In doubt: {things}."): open_,
    }
    said = [form.format(things=quoted(x)) for form, x in lists.items() if x]
    if idle and not credible(survey.witnesses):
        said.append(_("These are no good players, so that says little about the rules."))
    return " ".join(said)


def _most(found: Sequence[Stake]) -> str:
    totals: dict[str, list[float]] = defaultdict(list)
    for each in found:
        totals[_title(each)].append(each.turns.mean or 0)
    rising = sorted(totals, key=lambda title: fmean(totals[title]))
    if max(totals[rising[0]]) == max(totals[rising[-1]]):
        return _("They sway as many decisions as one another.")
    sentence = _("“{most}” sways the most decisions, and “{least}” the fewest.")
    return sentence.format(most=rising[-1], least=rising[0])


def _plot(found: Sequence[Stake], look: Look) -> Plot:
    turns = look._replace(name=_("turns with another move"))
    winner = look._replace(name=_("games with another winner"), colour=FAINT, hatch="////")
    rows = [
        ChartRow(_title(x), [share_mark(turns, x.turns), share_mark(winner, x.winner)])
        for x in found
    ]
    return common.plot_of("stakes", found[0].judge, _most(found), bars(rows, _("Without it"), 1.0))


def _sheet(survey: Survey, looks: Looks) -> Sheet:
    title = _("What changes without gold, or without a tax")
    sheet = common.MatchupSheet("stakes", title, looks, "without", "figure")
    names = {
        "turns": _("turns with another move"),
        "moves": _("games with another move"),
        "winner": _("games with another winner"),
        "rounds": _("rounds that it adds"),
    }
    for each in survey.tabled(survey.of(stakes)):
        without = "gold" if each.subject == ALL_GOLD else f"tax.{each.subject}"
        for figure, name in names.items():
            row, estimate = f"{_title(each)}: {name}", getattr(each, figure)
            sheet.put(each.judge, (without, figure), row, estimate, figure != "rounds")
    return sheet


def stakes_section(survey: Survey, looks: Looks) -> Section:
    found = by_count(survey.of(stakes)).values()
    notes = [
        _(
            "The same deals were played without it, by players who see the new rules but did not "
            "learn that game, as people would. After one move differs, so does the rest of the "
            "game, and another winner is then partly luck."
        ),
        _(
            "Each was tried on {games} games. Without gold, nobody has or earns any, and every "
            "action is free. Turns are compared up to the first that differs, and bids are not. "
            "A change in under {limit} of the games is next to nothing."
        ).format(games=number(survey.sample(STAKES_SHARE)), limit=share(NOTICED)),
    ]
    return Section(
        "stakes",
        _("Do gold and the taxes change anything?"),
        grounded(survey, PLAYED_OUT, _answer),
        notes if found else [],
        [Panels([_plot(own, looks[own[0].name]) for own in found])],
        [_sheet(survey, looks)],
        also=list(map(_answer_on, _by_subject(survey))),
    )
