"""Whether the box holds enough: when the piles and the bank run out, and the points in play."""

from collections.abc import Callable, Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars
from giramazzo.presentation.plots.histogram import curves
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections.common import MatchupSheet, plot_of
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.ranges import ranged, share, span
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.report.experiments.event_experiments import subjects
from giramazzo.studies.report.findings.box import TOKENS_SHORT, boxed, is_enough, is_open, is_short
from giramazzo.studies.report.scoring_sample import STOCKS, usual_round
from giramazzo.studies.report.survey import Survey, Surveyed, player_counts
from giramazzo.translation import _, number


def _words(stock: str) -> tuple[str, str]:
    """Its label, and the sentence for how often it runs out."""
    return {
        "ones": (_("1s"), _("With {players}, the 1s run out in {share} of the games.")),
        "twos": (_("2s"), _("With {players}, the 2s run out in {share} of the games.")),
        "threes": (_("3s"), _("With {players}, the 3s run out in {share} of the games.")),
        "gold": (
            _("Gold"),
            _("With {players}, the bank runs out of gold in {share} of the games."),
        ),
        "points": (
            _("Points"),
            _("With {players}, the point tokens run out in {share} of the games."),
        ),
    }[stock]


def _runs_out(matchup: Surveyed, stock: str, figure: str = "runs_out") -> Estimate:
    return matchup.scorings.tally.share(figure, stock)


def _round(matchup: Surveyed, stock: str) -> Estimate:
    return usual_round(matchup.scorings.runs_out_in(stock))


def running_out(matchups: Sequence[Surveyed], stock: str) -> str:
    """How often and when, where it happens often enough to mention; otherwise nothing."""
    often = [each for each in matchups if (_runs_out(each, stock).mean or 0) >= TOKENS_SHORT]
    if not often:
        return ""
    sentence = _words(stock)[1].format(
        players=players_name(player_counts(often)),
        share=ranged((_runs_out(each, stock) for each in often), share),
    )
    if rounds := [first for each in often if (first := _round(each, stock)).mean]:
        sentence += " " + _("It happens around round {round}.").format(round=ranged(rounds))
    return sentence


def _answer(matchups: Sequence[Surveyed]) -> str:
    short = {stock for stock in STOCKS if any(is_short(each, stock) for each in matchups)}
    said = [_("The box is short of cards.")] if short & set(PILES) else []
    said += [_("The box is short of gold.")] * ("gold" in short)
    said += [_("The box is short of point tokens.")] * ("points" in short)
    unsure = [(each, stock) for each in matchups for stock in STOCKS if not is_enough(each, stock)]
    if not said and unsure:
        if all(is_open(*each) for each in unsure):
            return _("Nothing is clearly short, but that depends on how people play.")
        return _("Nothing is clearly short, but it takes more games to be sure.")
    return " ".join(said) or _("The tokens suffice, and the piles mostly last past half-time.")


def _points_sentence(matchups: Sequence[Surveyed]) -> str:
    in_use = [own.scorings.most_in_use("points") for each in matchups for own in each.heard]
    return _(
        "The most on the table is usually {middle}, and in 99 games of 100 no more than {high}. "
        "The box has {tokens}."
    ).format(
        middle=span(each.quantile(0.5) for each in in_use),
        high=number(max(each.quantile(0.99) for each in in_use)),
        tokens=span(boxed(each, "points") for each in matchups),
    )


def _plot(witness: Surveyed, look: Look) -> Plot:
    def mark(stock: str) -> Mark:
        found, first = _runs_out(witness, stock), _round(witness, stock).mean
        text = share(found.mean) if found.mean else _("not seen")
        if first:
            text = _("{share}, round {round}").format(share=text, round=number(first))
        return Mark(look, found, text)

    rows = [ChartRow(f"{_words(s)[0]} ({number(boxed(witness, s))})", [mark(s)]) for s in STOCKS]
    chart = bars(rows, _("Games in which it runs out"), 1.6, keyed=False)
    return plot_of("box", witness, _answer([witness]), chart)


def _points_plot(survey: Survey, witness: Surveyed, looks: Looks) -> Plot:
    shown = subjects(survey, witness.players)
    in_use = {looks[each.name]: each.scorings.most_in_use("points") for each in shown}
    tokens, most = boxed(witness, "points"), max(max(each.counts) for each in in_use.values())
    left = min(tokens, *(min(each.counts) for each in in_use.values()))
    # A box that is far too large would squeeze the distribution into a sliver.
    band = Band(tokens, tokens, _("in the box")) if tokens <= 3 * most + 15 else None
    limits = max(left - 2, 0), max(most, tokens if band else 0) + 5
    chart = curves(
        in_use, (_("Most points on the table"), _("Share of the games")), limits, (), band
    )
    return plot_of("points_on_table", witness, _points_sentence([witness]), chart)


def _sheet(survey: Survey, looks: Looks) -> Sheet:
    sheet = MatchupSheet("box", _("What runs out, and when"), looks, "stock", "figure")
    for each in survey.tabled(survey.matchups):
        for stock in STOCKS:
            figures = {
                "runs_out": (_("runs out"), _runs_out(each, stock)),
                "runs_out_early": (_("by half-time"), _runs_out(each, stock, "runs_out_early")),
                "round": (_("in round"), _round(each, stock)),
                "most_in_use": (_("most in use"), each.scorings.most_in_use(stock).mean()),
            }
            for figure, (name, estimate) in figures.items():
                row, is_share = f"{_words(stock)[0]}: {name}", figure.startswith("runs_out")
                sheet.put(each, (stock, figure), row, estimate, is_share)
    return sheet


def _piles(judges: Sequence[Surveyed]) -> str:
    seldom = _("Each pile ran out in under {limit} of these games.")
    often = " ".join(filter(None, (running_out(judges, pile) for pile in PILES)))
    return often or seldom.format(limit=share(TOKENS_SHORT))


def _bank(judges: Sequence[Surveyed]) -> str:
    seldom = _("The bank ran out in under {limit} of these games.")
    return running_out(judges, "gold") or seldom.format(limit=share(TOKENS_SHORT))


def box_section(survey: Survey, looks: Looks) -> Section:
    def said(answer: Callable[[Sequence[Surveyed]], str]) -> str:
        is_main = answer is _answer
        return grounded(survey, "box", lambda own: answer(own.all_judges), with_depends=is_main)

    witnesses = survey.witnesses
    note = _(
        "The round is the first in which it is empty, on average; it may fill again. Points are "
        "counted after each scoring, by their value: a table also needs small change. Where a "
        "bank has no limit, running out means that the players held more than the box does."
    )
    return Section(
        "box",
        _("Is the box right?"),
        said(_answer),
        [note],
        [
            Panels([_plot(each, looks[each.name]) for each in witnesses]),
            Panels(
                [_points_plot(survey, each, looks) for each in witnesses], _("Points on the table")
            ),
        ],
        [_sheet(survey, looks)],
        also=[
            (_("When do the piles run out?"), said(_piles)),
            (_("And the bank?"), said(_bank)),
            (_("How many points are on the table?"), said(_points_sentence)),
        ],
    )
