"""Tiers that nobody reaches, or hardly anybody."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from giramazzo.kernel.rulebook import GROUPS, TAXED
from giramazzo.presentation.report.cures import credible, setting
from giramazzo.presentation.report.found import HEALTHY, MINOR, Found
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.names import group_name, listed
from giramazzo.presentation.text.phrases import by_players, share
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, Surveyed

Tier = tuple[str, int]
# A tier is rare when it comes up in less than this share of the games.
RARE = 0.01
REWARDS_FIRST = (*GROUPS[3:], *GROUPS[:3])
# A remedy tries the top tier at what all but so many of the scorings stay under.
_TOPS = (0.002, 0.01, 0.05)


def tiers_of(matchup: Surveyed) -> list[Tier]:
    return [(group, tier) for group in REWARDS_FIRST for tier in range(len(matchup.tiers(group)))]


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


def tiers_named(matchup: Surveyed, tiers: Sequence[Tier]) -> str:
    """A list that stands after a colon, as in: “Tax on gold” at 20 and 30; “Reward for 2s” at 15"""
    return "; ".join(
        _("“{group}” at {counts}").format(group=group_name(group), counts=listed(counts))
        for group in REWARDS_FIRST
        if (counts := [number(matchup.tiers(group)[tier]) for of, tier in tiers if of == group])
    )


def _lowered(ladder: Sequence[int], top: int) -> tuple[int, ...]:
    """With the last tier at `top`, and the others moved only as far as they must."""
    return tuple(max(min(at, top - len(ladder) + n), n) for n, at in enumerate(ladder, start=1))


def _cure(survey: Survey, dead: Mapping[int, Sequence[Tier]]) -> Cure:
    """For one ladder, so that the change stays small: the one that is dead most widely."""
    groups = (group for tiers in dead.values() for group in dict(tiers))
    group = Counter(groups).most_common(1)[0][0]
    ailing = [each for each in survey.witnesses if group in dict(dead.get(each.players, ()))]
    ladder = ailing[0].tiers(group)
    ailing = [each for each in ailing if each.tiers(group) == ladder]
    words, tried = _("Move the tiers of “{group}” to {counts}."), []
    for above in _TOPS:
        new = _lowered(ladder, min(m.scorings.held(group).quantile(1 - above) for m in ailing))
        said = words.format(group=group_name(group), counts=listed(list(map(number, new))))
        changed = dict.fromkeys(setting(ailing, f"scoring.{group}.at", tuple), new)
        tried.append(Change(said, changed))
    top = "reached_in_game", group, len(ladder) - 1
    aims = [Aim(each, top, low=2 * RARE) for each in ailing]
    return Cure(aims, tried, RARE, _("Games that reach its top tier"))


def _found(
    survey: Survey, name: str, headline: str, test: Callable[[Sequence[Surveyed]], list[Tier]]
) -> Found | None:
    groups = {n: each for n, each in survey.by_players().items() if credible(each)}
    dead = {players: tiers for players, each in groups.items() if (tiers := test(each))}
    if not dead:
        return None
    holds = [each for players in dead for each in groups[players]]
    details = by_players({n: tiers_named(groups[n][0], tiers) + "." for n, tiers in dead.items()})
    if any(group in TAXED for tiers in dead.values() for group, _tier in tiers):
        details.append(_("A tax may still do its work, by keeping players below it."))
    return Found(name, MINOR, holds, headline, details, "tiers", "tiers", _cure(survey, dead))


def tier_never_reached(survey: Survey) -> Found | None:
    headline = _("Some tiers are never reached.")
    return _found(survey, "tier_never_reached", headline, unreached_tiers)


def tier_rarely_reached(survey: Survey) -> Found | None:
    def rare(matchups: Sequence[Surveyed]) -> list[Tier]:
        return [tier for tier in rare_tiers(matchups) if tier not in unreached_tiers(matchups)]

    headline = _("Some tiers come up in under {limit} of the games.").format(limit=share(RARE))
    return _found(survey, "tier_rarely_reached", headline, rare)


def tiers_in_use(survey: Survey) -> Found | None:
    lows = [
        each.estimate("reached_in_game", *tier).low or 0
        for each in survey.witnesses
        for tier in tiers_of(each)
    ]
    if min(lows, default=0) < RARE or survey.plan.games * RARE < 1:
        return None
    return Found("tiers_in_use", HEALTHY, survey.witnesses, _("Every tier comes up."), [], "tiers")
