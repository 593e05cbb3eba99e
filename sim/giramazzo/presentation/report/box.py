"""Whether the box holds enough: when the piles and the bank run out, and the points in play."""

import math
from collections.abc import Mapping, Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, curves
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report.cures import judges_among, probed_cure, setting
from giramazzo.presentation.report.found import HEALTHY, MINOR, Found, holding
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.phrases import players_name, share, span
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.events import subjects
from giramazzo.studies.report.probes import watched_share
from giramazzo.studies.report.scoring_sample import STOCKS, usual_round
from giramazzo.studies.report.survey import Survey, Surveyed

# Tokens are short when they run out in this share of the games. The piles are meant to run out in
# the end, so one is short only when it is empty by half-time in this other share.
TOKENS_SHORT, CARDS_SHORT = 0.05, 0.5


def _words(stock: str) -> tuple[str, str, str]:
    """Its label, how often it runs out, and the words for adding to it."""
    return {
        "ones": (
            _("1s"),
            _("With {players}, the 1s run out in {share} of the games."),
            _("Add {count} more 1s."),
        ),
        "twos": (
            _("2s"),
            _("With {players}, the 2s run out in {share} of the games."),
            _("Add {count} more 2s."),
        ),
        "threes": (
            _("3s"),
            _("With {players}, the 3s run out in {share} of the games."),
            _("Add {count} more 3s."),
        ),
        "gold": (
            _("Gold"),
            _("With {players}, the bank runs out of gold in {share} of the games."),
            _("Add {count} gold tokens."),
        ),
        "points": (
            _("Points"),
            _("With {players}, the point tokens run out in {share} of the games."),
            _("Add tokens worth {count} points."),
        ),
    }[stock]


def _key(stock: str) -> str:
    return f"cards.{stock}" if stock in PILES else f"tokens.{stock}"


def _boxed(matchup: Surveyed, stock: str) -> int:
    settings = matchup.scenario.settings
    count: int = getattr(settings.cards if stock in PILES else settings.tokens, stock)
    return count


def _runs_out(matchup: Surveyed, stock: str, figure: str = "runs_out") -> Estimate:
    return matchup.scorings.tally.share(figure, stock)


def _round(matchup: Surveyed, stock: str) -> Estimate:
    return usual_round(matchup.scorings.runs_out_in(stock))


def _test(stock: str) -> tuple[str, float]:
    return ("runs_out_early", CARDS_SHORT) if stock in PILES else ("runs_out", TOKENS_SHORT)


def _is_short(matchup: Surveyed, stock: str) -> bool:
    figure, limit = _test(stock)
    known = matchup.scorings.rounds.games >= FEWEST_GAMES
    return known and (_runs_out(matchup, stock, figure).low or 0) >= limit


def _is_enough(matchup: Surveyed, stock: str) -> bool:
    figure, limit = _test(stock)
    known = matchup.scorings.rounds.games >= FEWEST_GAMES
    return known and (_runs_out(matchup, stock, figure).high or 0) < limit


def _running_out(matchups: Sequence[Surveyed], stock: str) -> str:
    """How often and when, where it happens often enough to mention; otherwise nothing."""
    often = [each for each in matchups if (_runs_out(each, stock).mean or 0) >= TOKENS_SHORT]
    if not often:
        return ""
    sentence = _words(stock)[1].format(
        players=players_name(sorted({each.players for each in often})),
        share=span((_runs_out(each, stock).mean or 0 for each in often), share),
    )
    if rounds := [first for each in often if (first := _round(each, stock).mean)]:
        sentence += " " + _("It happens around round {round}.").format(round=span(rounds))
    return sentence


def _answer(survey: Survey, matchups: Sequence[Surveyed]) -> str:
    if survey.watched < FEWEST_GAMES:
        return _("There are too few games to say whether the box holds enough.")
    short = {stock for stock in STOCKS if any(_is_short(each, stock) for each in matchups)}
    said = [_("The box is short of cards.")] if short & set(PILES) else []
    said += [_("The box is short of gold.")] * ("gold" in short)
    said += [_("The box is short of point tokens.")] * ("points" in short)
    if not said and not all(_is_enough(each, stock) for each in matchups for stock in STOCKS):
        return _("Nothing is clearly short, but it takes more games to be sure.")
    return " ".join(said) or _("The tokens suffice, and the piles mostly last past half-time.")


def _points_sentence(matchups: Sequence[Surveyed]) -> str:
    in_use = [each.scorings.most_in_use("points") for each in matchups]
    return _(
        "The most on the table is usually {middle}, and in 99 games of 100 no more than {high}. "
        "The box has {tokens}."
    ).format(
        middle=span(each.quantile(0.5) for each in in_use),
        high=number(max(each.quantile(0.99) for each in in_use)),
        tokens=span(_boxed(each, "points") for each in matchups),
    )


def _plot(survey: Survey, witness: Surveyed, look: Look) -> Plot:
    def mark(stock: str) -> Mark:
        found, first = _runs_out(witness, stock), _round(witness, stock).mean
        text = share(found.mean) if found.mean else _("not seen")
        if first:
            text = _("{share}, round {round}").format(share=text, round=number(first))
        return Mark(look, found, text)

    rows = [ChartRow(f"{_words(s)[0]} ({number(_boxed(witness, s))})", [mark(s)]) for s in STOCKS]
    chart = bars(rows, _("Games in which it runs out"), 1.6, keyed=False)
    return Plot(f"box_{witness.players}", heading(witness), _answer(survey, [witness]), chart)


def _points_plot(survey: Survey, witness: Surveyed, looks: Mapping[str, Look]) -> Plot:
    shown = subjects(survey, witness.players)
    in_use = {looks[each.name]: each.scorings.most_in_use("points") for each in shown}
    tokens, most = _boxed(witness, "points"), max(max(each.counts) for each in in_use.values())
    left = min(tokens, *(min(each.counts) for each in in_use.values()))
    # A box that is far too large would squeeze the distribution into a sliver.
    band = Band(tokens, tokens, _("in the box")) if tokens <= 3 * most + 15 else None
    limits = max(left - 2, 0), max(most, tokens if band else 0) + 5
    chart = curves(
        in_use, (_("Most points on the table"), _("Share of the games")), limits, (), band
    )
    name = f"points_on_table_{witness.players}"
    return Plot(name, heading(witness), _points_sentence([witness]), chart)


def _sheet(survey: Survey, looks: Mapping[str, Look]) -> Sheet:
    sheet = Sheet("box", _("What runs out, and when"), ("players", "line_up", "stock", "figure"))
    for each in survey.matchups:
        for stock in STOCKS:
            figures = {
                "runs_out": (_("runs out"), _runs_out(each, stock)),
                "runs_out_early": (_("by half-time"), _runs_out(each, stock, "runs_out_early")),
                "round": (_("in round"), _round(each, stock)),
                "most_in_use": (_("most in use"), each.scorings.most_in_use(stock).mean()),
            }
            for figure, (name, estimate) in figures.items():
                sheet.add((each.players, each.name, stock, figure), estimate)
                row = f"{_words(stock)[0]}: {name}"
                place = players_name(each.players), row, looks[each.name].name
                sheet.show(place, estimate, share=figure.startswith("runs_out"))
    return sheet


def box_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    judges, witnesses = survey.all_judges, survey.witnesses
    seldom = {"limit": share(TOKENS_SHORT)}
    piles = " ".join(filter(None, (_running_out(judges, pile) for pile in PILES)))
    piles = piles or _("Each pile ran out in under {limit} of these games.").format(**seldom)
    bank = _running_out(judges, "gold")
    bank = bank or _("The bank ran out in under {limit} of these games.").format(**seldom)
    note = _(
        "The round is the first in which it is empty, on average; it may fill again. Points are "
        "counted after each scoring, by their value: a table also needs small change. Where a "
        "bank has no limit, running out means that the players held more than the box does."
    )
    return Section(
        "box",
        _("Is the box right?"),
        _answer(survey, judges),
        [note],
        [
            Panels([_plot(survey, each, looks[each.name]) for each in witnesses]),
            Panels(
                [_points_plot(survey, each, looks) for each in witnesses],
                _("Points on the table"),
            ),
        ],
        [_sheet(survey, looks)],
        also=[
            (_("When do the piles run out?"), piles),
            (_("And the bank?"), bank),
            (_("How many points are on the table?"), _points_sentence(judges)),
        ],
    )


def _shortage(survey: Survey, name: str, stocks: Sequence[str]) -> Found | None:
    holds = holding(survey, lambda each: any(_is_short(each, stock) for stock in stocks))
    if not holds:
        return None
    judges = judges_among(survey, holds)
    short = {s: own for s in stocks if (own := [each for each in judges if _is_short(each, s)])}
    stock, ailing = next(iter(short.items()))
    (figure, limit), boxed, tried = _test(stock), _boxed(ailing[0], stock), []
    needed = max(each.scorings.most_in_use(stock).quantile(0.99) for each in ailing) - boxed
    for more in sorted(
        {5 * math.ceil(max(n, 1) / 5) for n in (boxed / 8, boxed / 2, boxed, needed)}
    ):
        changed = setting(ailing, _key(stock), more.__add__)
        tried.append((_words(stock)[2].format(count=number(more)), changed))
    label = _("Games in which it runs out")
    if stock in PILES:
        label = _("Games in which that pile is empty by half-time")
    cure = probed_cure(ailing, watched_share(figure, stock), (0, limit), tried, label)
    headline = {
        "cards": _("A pile runs out in the first half of the game."),
        "gold": _("The box is short of gold."),
        "points": _("The box is short of point tokens."),
    }[name]
    details = [_running_out(own, each) for each, own in short.items()]
    return Found(f"box_short_of_{name}", MINOR, holds, headline, details, "box", "box", cure)


def short_of_cards(survey: Survey) -> Found | None:
    return _shortage(survey, "cards", PILES)


def short_of_gold(survey: Survey) -> Found | None:
    return _shortage(survey, "gold", ["gold"])


def short_of_points(survey: Survey) -> Found | None:
    return _shortage(survey, "points", ["points"])


def points_suffice(survey: Survey) -> Found | None:
    if not all(_is_enough(each, "points") for each in survey.all_judges):
        return None
    headline = _("The box has enough point tokens.")
    return Found("points_suffice", HEALTHY, survey.all_judges, headline, [], "box")
