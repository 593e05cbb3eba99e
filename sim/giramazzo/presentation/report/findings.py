"""The report's tests. Each looks at the survey, and gives a fault, a healthy sign or nothing."""

from dataclasses import replace

from giramazzo.presentation.report import (
    actions,
    auctions,
    box,
    dead_tiers,
    duration,
    events,
    idle_twist,
    neighbours,
    race,
    seats,
    skill,
    strategies,
    taxes,
)
from giramazzo.presentation.report.changes import undone
from giramazzo.presentation.report.found import Found, Test
from giramazzo.studies.report.survey import Survey

# Among findings of one severity, the page keeps this order.
TESTS: tuple[Test, ...] = (
    duration.unfinished_games,
    seats.seat_favoured,
    duration.too_short,
    duration.too_long,
    race.runaway_leader,
    strategies.simple_strategy_wins,
    skill.luck_decides,
    skill.few_choices,
    *strategies.NOT_VIABLE,
    *actions.WORTHLESS,
    neighbours.neighbour_matters,
    duration.unlike_lengths,
    race.lead_counts_little,
    idle_twist.twist_idle,
    dead_tiers.tier_never_reached,
    taxes.tax_unpaid,
    box.short_of_points,
    box.short_of_gold,
    box.short_of_cards,
    auctions.auctions_unsold,
    events.event_idle,
    dead_tiers.tier_rarely_reached,
    # Healthy signs.
    skill.skill_matters,
    idle_twist.twist_matters,
    race.race_open,
    seats.seats_even,
    duration.fits_the_box,
    strategies.no_simple_strategy,
    actions.actions_count,
    strategies.both_viable,
    duration.games_finish,
    neighbours.neighbours_even,
    dead_tiers.tiers_in_use,
    auctions.auctions_sell,
    box.points_suffice,
)


def _with_undoing(survey: Survey, found: Found) -> Found:
    if found.cure is None:
        return found
    changes = [*undone(survey.plan.rules), *found.cure.changes]
    return replace(found, cure=replace(found.cure, changes=changes))


def findings_of(survey: Survey) -> list[Found]:
    """Worst first, and the healthy ones last."""
    found = [_with_undoing(survey, finding) for test in TESTS if (finding := test(survey))]
    return sorted(found, key=lambda finding: -finding.severity)
