"""How many auctions sell, which card, at what price, and to whom."""

import math
from collections.abc import Mapping, Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.plots.style import Look
from giramazzo.presentation.report.cures import (
    credible,
    judges_among,
    probed_cure,
    setting,
)
from giramazzo.presentation.report.found import HEALTHY, MINOR, Found, holding
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.phrases import players_name, share, span, tenths
from giramazzo.stats.figures import Path
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.probes import watched_share
from giramazzo.studies.report.survey import Survey, Surveyed

# Auctions do not sell when less than this share of them do.
MOST = 0.5


def _informed(matchups: Sequence[Surveyed], figure: str) -> list[Surveyed]:
    return [each for each in matchups if each.scorings.tally.games(figure) >= FEWEST_GAMES]


def _shares(matchups: Sequence[Surveyed], *figure: str | int) -> str:
    return span((each.scorings.tally.share(*figure).mean or 0 for each in matchups), share)


def answers(survey: Survey) -> list[tuple[str, str]]:
    question, judges = _("Do the auctions sell?"), survey.all_judges
    if not any(each.scenario.settings.events.auction for each in judges):
        return [(question, _("The box has no auctions."))]
    if not (held := _informed(judges, "sold")):
        return [(question, _("Too few games had an auction to tell."))]
    sold = _("A card is sold in {sold} of them.").format(sold=_shares(held, "sold"))
    if not (selling := _informed(judges, "price")):
        return [(question, sold)]
    what = _("It is a 3 in {threes} of the sales and a 2 in {twos}, for {price} gold on average.")
    what = what.format(
        threes=_shares(selling, "card", 3),
        twos=_shares(selling, "card", 2),
        price=span((each.scorings.tally.amount("price").mean or 0 for each in selling), tenths),
    )
    who = _("The leader makes {leader} of the purchases, and the last player {last}.").format(
        leader=_shares(selling, "buyer", "leader"), last=_shares(selling, "buyer", "last")
    )
    return [(question, f"{sold} {what} {who}")]


def _figures(players: int) -> dict[Path, str]:
    names: dict[Path, str] = {("auctions",): _("Auctions in a game"), ("sold",): _("Sold")}
    for value in (1, 2, 3):
        names["card", value] = _("Sales of a {card}").format(card=value)
    names["price",] = _("Price, in gold")
    for value in (1, 2, 3):
        names["price", value] = _("Price of a {card}").format(card=value)
    names |= {
        ("raised",): _("Sales in which somebody raised"),
        ("buyer", "leader"): _("Bought by the leader"),
        ("buyer", "between"): _("Bought by a player in between"),
        ("buyer", "last"): _("Bought by the last player"),
        ("buyer", "level"): _("Bought while all were level"),
        ("buyer_won",): _("Bought by the winner to be"),
    }
    bought = _("Bought by seat {seat}")
    return names | {("buyer", s): bought.format(seat=number(s + 1)) for s in range(players)}


def _key(figure: Path) -> str:
    if figure[0] == "buyer" and isinstance(figure[1], int):
        return f"buyer.seat{figure[1] + 1}"
    return ".".join(map(str, figure))


def sheet(survey: Survey, looks: Mapping[str, Look]) -> Sheet:
    found = Sheet("auctions", _("Auctions"), ("players", "line_up", "figure"))
    for each in (m for m in survey.matchups if m.scenario.settings.events.auction):
        tally = each.scorings.tally
        for figure, name in _figures(each.players).items():
            is_share = figure[0] not in ("auctions", "price")
            estimate = (tally.share if is_share else tally.amount)(*figure)
            found.add((each.players, each.name, _key(figure)), estimate)
            place = players_name(each.players), name, looks[each.name].name
            found.show(place, estimate, share=is_share)
    return found


def auctions_unsold(survey: Survey) -> Found | None:
    def unsold(matchup: Surveyed) -> bool:
        sold = matchup.scorings.tally.share("sold")
        return bool(_informed([matchup], "sold")) and (sold.high or 0) < MOST

    holds = holding(survey, unsold)
    if not credible(holds):
        return None
    judges = judges_among(survey, holds)
    options = {
        ("readings.opening_bid", "any_amount"): _("Let the opener bid any amount."),
        ("readings.auction_point", "zero_bid"): _("Fine only an unraised bid of 0."),
        ("effects.unraised_bid_points", 0): _("Drop the fine for an unraised bid."),
        ("readings.auctions", "once"): _("Hold one auction in its round, not one every lap."),
        ("readings.broke_opener", "must_bid"): _("Make a player with no gold open."),
    }
    tried = [
        (words, dict.fromkeys(setting(judges, key, str), value))
        for (key, value), words in options.items()
    ]
    cure = probed_cure(
        judges, watched_share("sold"), (MOST, math.inf), tried, _("Auctions that sell")
    )
    detail = _("A card is sold in {sold} of them.").format(sold=_shares(judges, "sold"))
    headline = _("Most auctions sell nothing.")
    return Found("auctions_unsold", MINOR, holds, headline, [detail], "events", cure=cure)


def auctions_sell(survey: Survey) -> Found | None:
    judges = survey.all_judges
    lows = [each.scorings.tally.share("sold").low or 0 for each in _informed(judges, "sold")]
    if len(lows) < len(judges) or min(lows) < MOST:
        return None
    return Found("auctions_sell", HEALTHY, judges, _("Most auctions sell a card."), [], "events")
