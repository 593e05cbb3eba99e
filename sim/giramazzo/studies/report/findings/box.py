"""Does the box hold enough cards, gold and point tokens?"""

import math
from collections.abc import Sequence

from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.report.experiment_figures import watched_share
from giramazzo.studies.report.findings.candidate_changes import adjusted
from giramazzo.studies.report.findings.finding import HEALTHY, MINOR, Finding, Range, holding
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import probed_cure
from giramazzo.studies.report.survey import Survey, Surveyed

# Tokens are short when they run out in this share of the games. The piles are meant to run out in
# the end, so one is short only when it is empty by half-time in this other share.
TOKENS_SHORT, CARDS_SHORT = 0.05, 0.5


def _setting(stock: str) -> str:
    return f"cards.{stock}" if stock in PILES else f"tokens.{stock}"


def boxed(matchup: Surveyed, stock: str) -> int:
    settings = matchup.scenario.settings
    count: int = getattr(settings.cards if stock in PILES else settings.tokens, stock)
    return count


def limit_of(stock: str) -> tuple[str, float]:
    """The figure that decides whether it is short, and its threshold."""
    return ("runs_out_early", CARDS_SHORT) if stock in PILES else ("runs_out", TOKENS_SHORT)


def is_short(matchup: Surveyed, stock: str) -> bool:
    figure, limit = limit_of(stock)
    return (matchup.scorings.tally.share(figure, stock).low or 0) >= limit


def is_enough(matchup: Surveyed, stock: str) -> bool:
    figure, limit = limit_of(stock)
    return (matchup.scorings.tally.share(figure, stock).high or 0) < limit


def is_open(matchup: Surveyed, stock: str) -> bool:
    """It depends on how people play."""
    figure, limit = limit_of(stock)
    return hangs_on(matchup.scorings.tally.share(figure, stock), limit, TOKENS_SHORT)


def shortage(stocks: Sequence[str], survey: Survey) -> Finding | None:
    """The evidence is each stock that is short, with the judges for which it is."""
    if not (holds := holding(survey, lambda each: any(is_short(each, s) for s in stocks))):
        return None
    short = {s: own for s in stocks if (own := [m for m in survey.all_judges if is_short(m, s)])}
    stock, judges = next(iter(short.items()))
    (figure, limit), now = limit_of(stock), boxed(judges[0], stock)
    needed = max(each.scorings.most_in_use(stock).quantile(0.99) for each in judges) - now
    steps = sorted({5 * math.ceil(max(n, 1) / 5) for n in (now / 8, now / 2, now, needed)})
    changes = [
        adjusted(f"more_{stock}", judges, _setting(stock), n.__add__, count=n) for n in steps
    ]
    cure = probed_cure(judges, watched_share("box", figure, stock), (0, limit), changes)
    return Finding(MINOR, holds, short, cure)


def points_suffice(survey: Survey) -> Finding | None:
    suffice = all(is_enough(each, "points") for each in survey.all_judges)
    return Finding(HEALTHY, survey.all_judges, survey.all_judges) if suffice else None


def shortage_depends(stocks: Sequence[str], survey: Survey) -> list[Range]:
    return [
        Range(each, each.scorings.tally.share(limit_of(stock)[0], stock), stock)
        for each in survey.panels
        for stock in stocks
        if is_open(each, stock)
    ]
