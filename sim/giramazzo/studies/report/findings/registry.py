"""Every finding's test by its id, and the experiments that the report plays."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from giramazzo.settings.catalogue import names_of
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.common.catalogues import choices_of
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.report.experiments.action_value import action_values
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.experiments.game_course import courses
from giramazzo.studies.report.experiments.neighbours import neighbours
from giramazzo.studies.report.experiments.sample_game import sample_game
from giramazzo.studies.report.experiments.skill import contests, ladders, rewards
from giramazzo.studies.report.experiments.stakes import stakes
from giramazzo.studies.report.experiments.twist import twist
from giramazzo.studies.report.findings import (
    actions,
    box,
    events,
    length,
    prices,
    race,
    seats,
    skill,
    start,
    tiers,
    twist as twist_tests,
)
from giramazzo.studies.report.findings.candidate_changes import removed, undone
from giramazzo.studies.report.findings.finding import Finding, Range
from giramazzo.studies.report.findings.needs import (
    CARDS,
    NEEDS,
    OF_AN_ACTION,
    TOPICS,
    Need,
    meets,
    unmet,
)
from giramazzo.studies.report.survey import Experiment, Survey

# The tests and the page's sections read their results with `survey.of(experiment)`.
EXPERIMENTS: tuple[Experiment[Any], ...] = (
    neighbours,
    courses,
    ladders,
    contests,
    rewards,
    action_values,
    events_tried,
    twist,
    stakes,
    sample_game,
)

# Findings of one severity keep this order. A test for each action is first given its name.
FAULTS: dict[str, Callable[..., Finding | None]] = {
    "unfinished_games": length.unfinished_games,
    "seat_favoured": seats.seat_favoured,
    "too_short": length.too_short,
    "too_long": length.too_long,
    "runaway_leader": race.runaway_leader,
    "simple_strategy_wins": skill.simple_strategy_wins,
    "luck_decides": skill.luck_decides,
    "few_choices": skill.few_choices,
    **{f"{group}_not_viable": partial(skill.not_viable, group) for group in CARDS},
    "dominant_NAME": actions.dominant,
    "worthless_NAME": actions.worthless,
    "odd_prices": prices.odd_prices,
    "slow_start": start.slow_start,
    "neighbour_matters": seats.neighbour_matters,
    "unlike_lengths": length.unlike_lengths,
    "lead_counts_little": race.lead_counts_little,
    "twist_changes_nothing": twist_tests.twist_changes_nothing,
    "tier_never_reached": partial(tiers.dead_tiers, tiers.unreached_tiers),
    "tax_unpaid": tiers.tax_unpaid,
    "box_short_of_points": partial(box.shortage, ["points"]),
    "box_short_of_gold": partial(box.shortage, ["gold"]),
    "box_short_of_cards": partial(box.shortage, PILES),
    "auctions_unsold": events.auctions_unsold,
    "event_changes_nothing": events.event_changes_nothing,
    "tier_rarely_reached": partial(tiers.dead_tiers, tiers.rare_but_reached_tiers),
}
TESTS: dict[str, Callable[..., Finding | None]] = FAULTS | {
    # Healthy signs.
    "skill_matters": skill.skill_matters,
    "twist_matters": twist_tests.twist_matters,
    "race_open": race.race_open,
    "seats_even": seats.seats_even,
    "fits_the_box": length.fits_the_box,
    "no_simple_strategy": skill.no_simple_strategy,
    "actions_count": actions.actions_count,
    "both_viable": skill.both_viable,
    "games_finish": length.games_finish,
    "neighbours_even": seats.neighbours_even,
    "tiers_in_use": tiers.tiers_in_use,
    "auctions_sell": events.auctions_sell,
    "points_suffice": box.points_suffice,
}

# By the fault's id: the panel's figures that leave it open, because trainings differ.
DEPENDS: dict[str, Callable[..., list[Range]]] = {
    "unfinished_games": length.stalling_depends,
    "seat_favoured": seats.seats_depend,
    "too_short": partial(length.length_depends, length.SHORT),
    "too_long": partial(length.length_depends, length.LONG),
    "runaway_leader": partial(race.lead_depends, race.RUNS_AWAY),
    "simple_strategy_wins": skill.strategies_depend,
    "luck_decides": skill.skill_depends,
    "few_choices": skill.choices_depend,
    **{f"{group}_not_viable": partial(skill.viability_depends, group) for group in CARDS},
    "dominant_NAME": actions.dominant_depends,
    "worthless_NAME": actions.worthless_depends,
    "odd_prices": prices.prices_depend,
    "slow_start": start.start_depends,
    "neighbour_matters": seats.neighbours_depend,
    "unlike_lengths": length.likeness_depends,
    "lead_counts_little": partial(race.lead_depends, race.COUNTS_LITTLE),
    "twist_changes_nothing": twist_tests.twist_depends,
    "tax_unpaid": tiers.taxes_depend,
    "box_short_of_points": partial(box.shortage_depends, ["points"]),
    "box_short_of_gold": partial(box.shortage_depends, ["gold"]),
    "box_short_of_cards": partial(box.shortage_depends, PILES),
    "auctions_unsold": events.auctions_depend,
    "event_changes_nothing": events.idle_events_depend,
    "tier_rarely_reached": tiers.rare_tiers_depend,
}


def key_of(finding_id: str) -> tuple[str, tuple[str, ...]]:
    """Its key in the tables of findings, and the action that it is about, if any."""
    kind, _mark, action = finding_id.partition("_")
    return (kind + OF_AN_ACTION, (action,)) if kind + OF_AN_ACTION in TESTS else (finding_id, ())


def _choices(plan: Plan) -> dict[str, list[int]]:
    """The numbers of players that have each action."""
    counts = defaultdict(list)
    for witness in plan.witnesses:
        for action in names_of(choices_of(witness.catalogue)):
            counts[action].append(witness.players)
    return counts


def ids_of(keys: Iterable[str], plan: Plan) -> list[str]:
    """The findings that these keys stand for, under the plan's rules."""
    return [
        key.replace(OF_AN_ACTION, f"_{action}")
        for key in keys
        for action in (_choices(plan) if key.endswith(OF_AN_ACTION) else [""])
    ]


def _left_to_the_players(finding_id: str, survey: Survey) -> list[int]:
    """Where the panel leaves a fault open, no other good line-up settles it. Stalling, though,
    counts whoever plays."""
    ranges = [] if finding_id == "unfinished_games" else depending(finding_id, survey)
    return [each.matchup.players for each in ranges if each.subject in (None, length.IN_BOX)]


def find(finding_id: str, survey: Survey) -> Finding | None:
    """Runs one test where its needs are met. None if those games do not show that finding."""
    key, about = key_of(finding_id)
    needs = NEEDS[key]
    grounds = survey.without([*unmet(survey, needs), *_left_to_the_players(finding_id, survey)])
    if not grounds.matchups or (finding := TESTS[key](*about, grounds)) is None:
        return None
    sound = {(each.players, each.name) for each in grounds.matchups if meets(each, needs)}
    holds = [each for each in finding.holds if (each.players, each.name) in sound]
    if cure := finding.cure:
        # Among equals the first wins, and a designer would rather mend a rule than lose it.
        changes = [*undone(survey.plan.rules), *cure.changes, *removed(survey.plan)]
        cure = replace(cure, changes=changes)
    return replace(finding, id=finding_id, holds=holds, cure=cure)


def depending(finding_id: str, survey: Survey) -> list[Range]:
    """Where a fault's needs are met, and whether it is there depends on how people play."""
    key, about = key_of(finding_id)
    grounds = survey.without(unmet(survey, NEEDS[key]))
    if key not in DEPENDS or not grounds.panels:
        return []
    return DEPENDS[key](*about, grounds)


def not_judged(survey: Survey) -> dict[tuple[str, Need], list[int]]:
    """The numbers of players, by a finding's id and the need that it lacks with them."""
    counts = defaultdict(list)
    for finding_id in ids_of(TESTS, survey.plan):
        key, about = key_of(finding_id)
        for players, need in unmet(survey, NEEDS[key]).items():
            if all(players in _choices(survey.plan)[action] for action in about):
                counts[finding_id, need].append(players)
    return dict(counts)


def left_open(topic: str, survey: Survey) -> dict[int, Need]:
    """By number of players, where one of its tests lacks a need and no other found anything."""
    missing: dict[int, Need] = {}
    for needs in TOPICS[topic].values():
        missing = unmet(survey, needs) | missing
    found = (
        [find(finding_id, survey) for finding_id in ids_of(TOPICS[topic], survey.plan)]
        if missing
        else []
    )
    settled = {players for each in found if each for players in each.players}
    return {players: missing[players] for players in sorted(missing.keys() - settled)}


def findings_of(survey: Survey) -> list[Finding]:
    """Worst first, and the healthy ones last."""
    findings = [finding for each in ids_of(TESTS, survey.plan) if (finding := find(each, survey))]
    return sorted(findings, key=lambda finding: -finding.severity)
