"""How many auctions sell, which card, at what price, and to whom."""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections.common import MatchupSheet
from giramazzo.presentation.text.ranges import ranged, share, tenths
from giramazzo.stats.figure_definitions import Path
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.translation import _, number


def _shares(matchups: Sequence[Surveyed], *figure: str | int) -> str:
    return ranged((each.scorings.tally.share(*figure) for each in matchups), share)


def sold_sentence(judges: Sequence[Surveyed]) -> str:
    return _("A card is sold in {sold} of them.").format(sold=_shares(judges, "sold"))


def answer(survey: Survey) -> str:
    judges = survey.all_judges
    sold = sold_sentence(judges)
    if not (selling := [each for each in judges if each.knows("price")]):
        return sold
    what = _("It is a 3 in {threes} of the sales and a 2 in {twos}, for {price} gold on average.")
    what = what.format(
        threes=_shares(selling, "card", 3),
        twos=_shares(selling, "card", 2),
        price=ranged((each.scorings.tally.amount("price") for each in selling), tenths),
    )
    who = _("The leader makes {leader} of the purchases, and the last player {last}.").format(
        leader=_shares(selling, "buyer", "leader"), last=_shares(selling, "buyer", "last")
    )
    return f"{sold} {what} {who}"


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


def sheet(survey: Survey, looks: Looks) -> Sheet:
    found = MatchupSheet("auctions", _("Auctions"), looks, "figure")
    for each in (m for m in survey.tabled(survey.matchups) if m.scenario.settings.events.auction):
        tally = each.scorings.tally
        for figure, name in _figures(each.players).items():
            is_share = figure[0] not in ("auctions", "price")
            estimate = (tally.share if is_share else tally.amount)(*figure)
            found.put(each, [_key(figure)], name, estimate, is_share)
    return found
