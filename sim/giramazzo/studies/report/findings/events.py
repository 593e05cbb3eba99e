"""Does every event change something, and do the auctions sell?"""

import math
from collections.abc import Sequence

from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiment_figures import event_effect, watched_share
from giramazzo.studies.report.experiments.event_catch_up import PLACES
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.experiments.event_impact import ENOUGH
from giramazzo.studies.report.findings.candidate_changes import adjusted
from giramazzo.studies.report.findings.finding import (
    HEALTHY,
    MINOR,
    Finding,
    Range,
    credible,
    holding,
    ranges_across,
)
from giramazzo.studies.report.remedies import Change, probed_cure
from giramazzo.studies.report.survey import Survey, Surveyed

# Auctions do not sell when less than this share of them do.
_MOST = 0.5


def stronger(matchups: Sequence[Surveyed], kind: str) -> list[Change]:
    changes = []
    if kind in ("gain_gold", "pay_gold"):
        key = f"effects.{kind}"
        changes.append(adjusted("event_gold", matchups, key, lambda old: old + 3, event=kind))
    elif kind.startswith("free_"):
        changes.append(adjusted("free_every_lap", matchups, "readings.free_card", "every_lap"))
    doubled = adjusted("event_doubled", matchups, f"events.{kind}", lambda old: 2 * old, event=kind)
    return [*changes, doubled]


def event_changes_nothing(survey: Survey) -> Finding | None:
    """The evidence is the idle kinds of event. The cure is for the first."""
    found = list(survey.of(events_tried).values())
    witnesses = [every[0].matchup for every in found]
    if not credible(witnesses):
        return None
    idle = [
        kind
        for kind in found[0][0].kinds
        if all(kind in every[0].kinds and every[0].is_idle(kind) for every in found)
    ]
    if not idle:
        return None
    holds = [each.matchup for every in found for each in every if all(map(each.is_idle, idle))]
    probe, changes, least = (
        event_effect(idle[0], ROUNDS),
        stronger(witnesses, idle[0]),
        ENOUGH[ROUNDS],
    )
    # One witness will do: the event is idle for all of them, and each try is a whole experiment.
    cure = probed_cure(witnesses[-1:], probe, (least, math.inf), changes, least / 2)
    return Finding(MINOR, holds, idle, cure)


def auctions_unsold(survey: Survey) -> Finding | None:
    def unsold(matchup: Surveyed) -> bool:
        return matchup.knows("sold") and (matchup.scorings.tally.share("sold").high or 0) < _MOST

    if not credible(holds := holding(survey, unsold)):
        return None
    judges = list(filter(unsold, survey.all_judges))
    changes = [
        adjusted("any_opening_bid", judges, "readings.opening_bid", "any_amount"),
        adjusted("fine_zero_bids", judges, "readings.auction_point", "zero_bid"),
        adjusted("no_fine", judges, "effects.unraised_bid_points", 0),
        adjusted("one_auction", judges, "readings.auctions", "once"),
        adjusted("broke_opener_bids", judges, "readings.broke_opener", "must_bid"),
    ]
    cure = probed_cure(judges, watched_share("sold"), (_MOST, math.inf), changes)
    return Finding(MINOR, holds, judges, cure)


def auctions_sell(survey: Survey) -> Finding | None:
    judges = survey.all_judges
    sell = all((m.scorings.tally.share("sold").low or 0) >= _MOST for m in judges)
    return Finding(HEALTHY, judges) if sell else None


def auctions_depend(survey: Survey) -> list[Range]:
    return ranges_across(survey, lambda each: each.scorings.tally.share("sold"), _MOST, 0.05)


def idle_events_depend(survey: Survey) -> list[Range]:
    """The kinds that nothing but the way people play keeps from being called idle."""
    tried, found = [every[0] for every in survey.of(events_tried).values()], []
    for kind in tried[0].kinds if all(each.kinds == tried[0].kinds for each in tried) else ():
        effects = [(each, on, *each.effect(kind, str(on[0]))) for each in tried for on in ENOUGH]
        helps = any(each.effect(kind, p)[1] is Verdict.MATTERS for each in tried for p in PLACES)
        if not helps and {each[-1] for each in effects} <= {Verdict.TOO_SMALL, Verdict.DEPENDS}:
            found += [
                Range(each.matchup, effect, (kind, on))
                for each, on, effect, verdict in effects
                if verdict is Verdict.DEPENDS
            ]
    return found
