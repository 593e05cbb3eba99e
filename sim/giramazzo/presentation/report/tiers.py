"""How often each tier is reached, and when it first is."""

from collections.abc import Callable, Mapping, Sequence

from giramazzo.kernel.rulebook import GROUPS
from giramazzo.presentation.charts import Mark, Row, bars, dots
from giramazzo.presentation.language import _, number
from giramazzo.presentation.names import figure_name, group_name, listed
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import (
    by_players,
    heading_for,
    players_name,
    share,
    span,
    tenths,
)
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.sheets import Sheet
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.survey import Survey, Surveyed

Tier = tuple[str, int]
# A tier is rare when it comes up in less than this share of the games.
RARE = 0.01
# A mean round from fewer games than this is noise.
_FEWEST_SIGHTINGS = 20


def tiers_of(matchup: Surveyed) -> list[Tier]:
    return [(group, tier) for group in GROUPS for tier in range(len(matchup.tiers(group)))]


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
    """As in "Tax on gold at 20 and 30; Reward for 2s at 15."."""
    groups = [
        _("{group} at {counts}").format(group=group_name(group), counts=listed(counts))
        for group in GROUPS
        if (counts := [number(matchup.tiers(group)[tier]) for of, tier in tiers if of == group])
    ]
    return "; ".join(each[0].lower() + each[1:] for each in groups) + "."


def _first_round(matchup: Surveyed, tier: Tier) -> Estimate:
    rounds = matchup.scorings.first_round(*tier)
    return rounds.mean() if rounds.games >= _FEWEST_SIGHTINGS else Estimate()


def _label(matchup: Surveyed, tier: Tier) -> str:
    return number(matchup.tiers(tier[0])[tier[1]]) + "+"


def _rows(matchups: Sequence[Surveyed], mark: Callable[[Surveyed, Tier], Mark]) -> list[Row]:
    rows = []
    for tier in tiers_of(matchups[0]):
        rows += [Row(group_name(tier[0]))] * (tier[1] == 0)
        rows.append(Row(_label(matchups[0], tier), [mark(each, tier) for each in matchups]))
    return rows


def _use_sentence(witness: Surveyed) -> str:
    tiers, rare = tiers_of(witness), rare_tiers([witness])
    if not tiers:
        return _("The rules have no tiers.")
    if rare:
        sentence = _("In under {limit} of the games: {tiers}")
        return sentence.format(limit=share(RARE), tiers=tiers_named(witness, rare))
    seen = [tier for tier in tiers if witness.mean("reached", *tier)]
    return _("Of the {all} tiers, {seen} came up in these games.").format(
        all=len(tiers), seen=len(seen)
    )


def _answer(survey: Survey) -> str:
    witnesses = survey.witnesses
    if not any(rare_tiers([each]) for each in witnesses):
        return " ".join(by_players({each.players: _use_sentence(each) for each in witnesses}))
    rare = _("When {name} plays, {rare} of the {all} tiers come up in under {limit} of the games.")
    never = [len(unreached_tiers(each)) for each in survey.by_players().values()]
    unreached = _("No line-up ever reached {never} of them.")
    if not any(never):
        unreached = _("Each of those was reached at least once by some line-up.")
    return f"{rare} {unreached}".format(
        name=witnesses[0].name,
        rare=span(len(rare_tiers([each])) for each in witnesses),
        all=span(len(tiers_of(each)) for each in witnesses),
        limit=share(RARE),
        never=span(never),
    )


def _first_sentence(witness: Surveyed) -> str:
    firsts = {g: _first_round(witness, (g, 0)).mean for g in ("twos", "threes")}
    known = {group: first for group, first in firsts.items() if first}
    if not known:
        return _("Too few games reached a reward to say when it comes.")
    group = min(known, key=known.__getitem__)
    sentence = _("The reward for 2s first pays around round {round}.")
    if group == "threes":
        sentence = _("The reward for 3s first pays around round {round}.")
    return sentence.format(round=number(known[group]))


def _sheets(survey: Survey) -> list[Sheet]:
    keys = "players", "line_up", "group", "tier", "at"
    shares = [Sheet(name, figure_name(name), keys) for name in ("reached", "reached_in_game")]
    times = Sheet("thresholds", figure_name("thresholds"), keys)
    first = Sheet("first_reached", _("The round in which it is first reached"), keys)
    for each in survey.matchups:
        for group, tier in tiers_of(each):
            row = each.players, each.name, group, tier + 1, each.tiers(group)[tier]
            label = f"{group_name(group)}, {_label(each, (group, tier))}"
            for sheet in (*shares, times, first):
                estimate = _first_round(each, (group, tier))
                if sheet is not first:
                    estimate = each.estimate(sheet.name, group, tier)
                sheet.add(row, estimate)
                place = players_name(each.players), label, each.name
                sheet.show(place, estimate, share=sheet.name.startswith("reached"))
    return [*shares, times, first]


def tiers_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    def how_often(matchup: Surveyed, tier: Tier) -> Mark:
        reached = matchup.estimate("reached", *tier)
        never = _("never") if tier in rare_tiers([matchup]) else _("not seen")
        return Mark(looks[matchup.name], reached, share(reached.mean) if reached.mean else never)

    def when(matchup: Surveyed, tier: Tier) -> Mark:
        first = _first_round(matchup, tier)
        text = (
            _("too few games") if matchup.mean("reached", *tier) else how_often(matchup, tier).text
        )
        return Mark(looks[matchup.name], first, tenths(first.mean) if first.mean else text)

    every = [(each, tier) for each in survey.matchups for tier in tiers_of(each)]
    most = max([0.1, *(each.estimate("reached", *tier).high or 0 for each, tier in every)])
    latest = max([1.0, *(_first_round(each, tier).high or 0 for each, tier in every)])
    often, first, notes = [], [], []
    for players, matchups in survey.by_players().items():
        witness, heading = matchups[0], heading_for(matchups[0])
        if tiers_of(witness):
            chart = bars(_rows(matchups, how_often), _("Share of a player's scorings"), most)
            often.append(Plot(f"tiers_{players}", heading, _use_sentence(witness), chart))
            chart = dots(_rows(matchups, when), _("Average round"), (0, latest))
            first.append(Plot(f"first_reached_{players}", heading, _first_sentence(witness), chart))
    if every:
        notes.append(
            _(
                "A bar counts the scorings in which a player reached that tier or a higher one. "
                "“Never” means not once in {games} games; better players may still get there. "
                "The first round is an average over the games in which someone did."
            ).format(games=number(survey.plan.games))
        )
    return Section(
        "tiers",
        _("Which tiers are reached, and when?"),
        _answer(survey),
        notes,
        [Panels(often, _("How often")), Panels(first, _("When anyone first gets there"))],
        _sheets(survey),
    )
