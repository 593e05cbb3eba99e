"""Does every tier come up, who reaches it, and are the taxes paid?"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from giramazzo.stats.intervals import Estimate, of_share
from giramazzo.stats.round_and_auction_rows import TAXES
from giramazzo.studies.common.catalogues import groups_as_shown
from giramazzo.studies.report.experiment_figures import watched_share
from giramazzo.studies.report.findings.candidate_changes import adjusted, ending_by
from giramazzo.studies.report.findings.finding import (
    HEALTHY,
    MINOR,
    Finding,
    Range,
    credible,
    holding,
)
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.remedies import Aim, Change, Cure, probed_cure
from giramazzo.studies.report.survey import Survey, Surveyed

Tier = tuple[str, int]  # a group, and a tier from 0
Tax = tuple[str, str]  # a group, and "gold" or "points"
Who = str | int  # "winners", "losers" or a seat
# A tier is rare when it comes up in less than this share of the games.
RARE = 0.01

# A remedy moves the top tier to where these shares of the scorings would reach it.
_TOPS = (0.002, 0.01, 0.05)
# Two kinds of player differ on a tier when this share of their scorings lies between them.
_APART = 0.02
# A tax is mostly unpaid below this share, if a player owes at least so much of it in a game.
MOSTLY_PAID, LEAST_DUE = 0.5, 1


def tiers_of(matchup: Surveyed) -> list[Tier]:
    groups = groups_as_shown(matchup.catalogue)
    return [(group.name, tier) for group in groups for tier in range(len(group.at))]


def can_tell_rare(survey: Survey) -> bool:
    """Whether a tier that was never seen is surely rare."""
    games = survey.plan.games
    return (of_share(0, 0, games - 1, games).high or 0) < RARE


def rare_tiers(matchups: Sequence[Surveyed]) -> list[Tier]:
    """Surely rare for every line-up. With few games, none is."""
    return [
        tier
        for tier in tiers_of(matchups[0])
        if all((each.estimate("reached_in_game", *tier).high or 0) < RARE for each in matchups)
    ]


def unreached_tiers(matchups: Sequence[Surveyed]) -> list[Tier]:
    """Not once, by any line-up, in enough games to say so."""
    return [t for t in rare_tiers(matchups) if not any(m.mean("reached", *t) for m in matchups)]


def rare_but_reached_tiers(matchups: Sequence[Surveyed]) -> list[Tier]:
    return [tier for tier in rare_tiers(matchups) if tier not in unreached_tiers(matchups)]


def widest_gap(
    pairs: Sequence[tuple[Surveyed, Who, Who]],
) -> tuple[Surveyed, Tier, Who, Who] | None:
    """The tier on which the first of a pair is most surely ahead of the second."""
    gaps = {}
    for place, (each, *both) in enumerate(pairs):
        for tier in tiers_of(each):
            more, less = (each.scorings.tally.share("reached", *tier, who) for who in both)
            # Winners have more points.
            trivial = (each.catalogue.group(tier[0]).counts, both[0]) == ("points", "winners")
            known = all(each.knows("reached", *tier, who) for who in both)
            if known and not trivial and more.low is not None and less.high is not None:
                gaps[place, tier] = more.low - less.high
    if max(gaps.values(), default=0) < _APART:
        return None
    place, tier = max(gaps, key=gaps.__getitem__)
    return pairs[place][0], tier, *pairs[place][1:]


def _cure(survey: Survey, dead: Mapping[int, Sequence[Tier]]) -> Cure:
    """For one ladder, so that the change stays small: the one that is dead most widely."""
    groups = (group for tiers in dead.values() for group in dict(tiers))
    group = Counter(groups).most_common(1)[0][0]
    ailing = [each for each in survey.witnesses if group in dict(dead.get(each.players, ()))]
    ladder, key, changes = ailing[0].tiers(group), f"scoring.{group}.at", []
    if ailing[0].catalogue.group(group).is_new:
        key = f"new_scoring.{group}.at"
    ailing = [each for each in ailing if each.tiers(group) == ladder]
    for above in _TOPS:
        reach = min(each.scorings.held(group).quantile(1 - above) for each in ailing)
        for new in ending_by(ladder, reach):
            changes.append(adjusted("tiers_lowered", ailing, key, new, group=group, counts=new))
    top = "reached_in_game", group, len(ladder) - 1
    return Cure([Aim(each, top, low=2 * RARE) for each in ailing], changes, RARE)


def dead_tiers(test: Callable[[Sequence[Surveyed]], list[Tier]], survey: Survey) -> Finding | None:
    """The evidence pairs each witness with the tiers that `test` gives at its number of players."""
    groups = {n: each for n, each in survey.by_players().items() if credible(each)}
    if not (dead := {players: tiers for players, each in groups.items() if (tiers := test(each))}):
        return None
    holds = [each for players in dead for each in groups[players]]
    evidence = [(groups[players][0], tiers) for players, tiers in dead.items()]
    return Finding(MINOR, holds, evidence, _cure(survey, dead))


def rare_tiers_depend(survey: Survey) -> list[Range]:
    """The tiers that are rare for every other line-up, and may or may not be for the panel."""
    found = []
    for panel, *others in survey.by_players().values():
        for tier in rare_tiers(others) if others else tiers_of(panel):
            if hangs_on(reached := panel.estimate("reached_in_game", *tier), RARE, RARE):
                found.append(Range(panel, reached, tier))
    return found


def tiers_in_use(survey: Survey) -> Finding | None:
    witnesses = survey.witnesses
    reached = [m.estimate("reached_in_game", *t) for m in witnesses for t in tiers_of(m)]
    rarest = min(reached, key=lambda each: each.low or 0, default=None)
    if rarest is None or (rarest.low or 0) < RARE or survey.plan.games * RARE < 1:
        return None
    return Finding(HEALTHY, witnesses, rarest)


def paid_shares(matchups: Sequence[Surveyed], tax: Tax) -> list[Estimate]:
    figure = "paid_share", *tax
    return [m.scorings.tally.share(*figure) for m in matchups if m.knows(*figure)]


def _is_owed(matchup: Surveyed, tax: Tax) -> bool:
    due = matchup.scorings.tally.amount("due", *tax)
    return matchup.knows("paid_share", *tax) and (due.mean or 0) >= LEAST_DUE


def _is_unpaid(matchup: Surveyed, tax: Tax) -> bool:
    return _is_owed(matchup, tax) and (paid_shares([matchup], tax)[0].high or 0) < MOSTLY_PAID


def taxes_depend(survey: Survey) -> list[Range]:
    owed = [(each, tax) for each in survey.panels for tax in TAXES if _is_owed(each, tax)]
    found = (Range(each, paid_shares([each], tax)[0], tax) for each, tax in owed)
    return [each for each in found if hangs_on(each.estimate, MOSTLY_PAID, 0.05)]


def easier_to_pay(matchups: Sequence[Surveyed], tax: Tax) -> list[Change]:
    group, coin = tax
    due, at = f"scoring.{group}.pay_{coin}", f"scoring.{group}.at"
    funds = adjusted("sell_for_more", matchups, "actions.sell_pair_gold", lambda old: old + 2)
    if coin == "points":
        funds = adjusted("start_with_more", matchups, "setup.extra_points", _five_higher)
    return [
        adjusted("pay_in_part", matchups, "readings.short_payment", "what_you_have"),
        adjusted(
            "tax_halved", matchups, due, lambda old: tuple((n + 1) // 2 for n in old), tax=tax
        ),
        adjusted("tax_later", matchups, at, _five_higher, tax=group),
        funds,
    ]


def _five_higher(numbers: Sequence[int]) -> tuple[int, ...]:
    return tuple(each + 5 for each in numbers)


def tax_unpaid(survey: Survey) -> Finding | None:
    """The evidence is each unpaid tax with its judges, and the worst, which the cure is for."""
    judges = survey.all_judges
    unpaid = {tax: own for tax in TAXES if (own := [m for m in judges if _is_unpaid(m, tax)])}
    if not unpaid:
        return None
    holds = holding(survey, lambda each: any(_is_unpaid(each, tax) for tax in unpaid))
    worst = min(unpaid, key=lambda tax: min(p.mean or 0 for p in paid_shares(unpaid[tax], tax)))
    ailing, probe = unpaid[worst], watched_share("points", "paid_share", *worst)
    cure = probed_cure(ailing, probe, (MOSTLY_PAID, math.inf), easier_to_pay(ailing, worst))
    return Finding(MINOR, holds, (unpaid, worst), cure)
