"""Does every event change something, and do the auctions sell?"""

import math
from collections.abc import Sequence

from giramazzo.settings.catalogue import names_of
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiment_figures import event_effect, watched_share
from giramazzo.studies.report.experiments.event_experiments import (
    ON_THE_RACE,
    EventsTried,
    events_tried,
)
from giramazzo.studies.report.experiments.event_impact import ENOUGH
from giramazzo.studies.report.findings.candidate_changes import adjusted, amounts_moved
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
MOSTLY_SOLD = 0.5


def stronger(matchups: Sequence[Surveyed], kind: str) -> list[Change]:
    changes, event = list[Change](), matchups[0].catalogue.event(kind)
    cards = f"new_events.{kind}.cards" if event.is_new else f"events.{kind}"
    if event.is_new:
        for coin, step in (("gold", 3), ("points", 2)):
            if now := getattr(event, coin):
                by = [step if now > 0 else -step]
                changes += amounts_moved(matchups, f"new_events.{kind}", coin, by)
    elif kind in ("gain_gold", "pay_gold"):
        key = f"effects.{kind}"
        changes.append(adjusted("event_gold", matchups, key, lambda old: old + 3, event=kind))
    elif kind.startswith("free_"):
        changes.append(adjusted("free_every_lap", matchups, "readings.free_card", "every_lap"))
    doubled = adjusted("event_doubled", matchups, cards, lambda old: 2 * old, event=kind)
    return [*changes, doubled]


def _in_every_box(survey: Survey) -> dict[str, list[EventsTried]]:
    """The kinds that every witness tried whose rules have them, with those witnesses' trials."""
    tried, found = [every[0] for every in survey.of(events_tried).values()], {}
    for kind in dict.fromkeys(kind for each in tried for kind in each.kinds):
        own = [each for each in tried if kind in names_of(each.matchup.catalogue.events)]
        if all(kind in each.kinds for each in own):
            found[kind] = own
    return found


def event_changes_nothing(survey: Survey) -> Finding | None:
    """The evidence is a catalogue, and the idle kinds of event in it. The cure is for the first."""
    found = survey.of(events_tried)
    if not credible(every[0].matchup for every in found.values()):
        return None
    kinds = _in_every_box(survey)
    if not (idle := [kind for kind, own in kinds.items() if all(x.is_idle(kind) for x in own)]):
        return None
    holds = [
        each.matchup
        for every in found.values()
        for each in every
        if (own := [kind for kind in idle if kind in each.kinds]) and all(map(each.is_idle, own))
    ]
    witnesses = [each.matchup for each in kinds[idle[0]]]
    probe, changes, least = (
        event_effect(idle[0], ROUNDS),
        stronger(witnesses, idle[0]),
        ENOUGH[ROUNDS],
    )
    # One witness will do: the event is idle for all of them, and each try is a whole experiment.
    cure = probed_cure(witnesses[-1:], probe, (least, math.inf), changes, least / 2)
    return Finding(MINOR, holds, (survey.plan.catalogue, idle), cure)


def auctions_unsold(survey: Survey) -> Finding | None:
    def unsold(matchup: Surveyed) -> bool:
        return (
            matchup.knows("sold") and (matchup.scorings.tally.share("sold").high or 0) < MOSTLY_SOLD
        )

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
    cure = probed_cure(judges, watched_share("auctions", "sold"), (MOSTLY_SOLD, math.inf), changes)
    return Finding(MINOR, holds, judges, cure)


def auctions_sell(survey: Survey) -> Finding | None:
    judges = survey.all_judges
    sell = all((m.scorings.tally.share("sold").low or 0) >= MOSTLY_SOLD for m in judges)
    return Finding(HEALTHY, judges, judges) if sell else None


def auctions_depend(survey: Survey) -> list[Range]:
    return ranges_across(survey, lambda each: each.scorings.tally.share("sold"), MOSTLY_SOLD, 0.05)


def idle_events_depend(survey: Survey) -> list[Range]:
    """The kinds that nothing but the way people play keeps from being called idle."""
    found = []
    for kind, tried in _in_every_box(survey).items():
        effects = [(each, on, *each.effect(kind, str(on[0]))) for each in tried for on in ENOUGH]
        helps = any(
            each.effect(kind, p)[1] is Verdict.MATTERS for each in tried for p in ON_THE_RACE
        )
        if not helps and {each[-1] for each in effects} <= {Verdict.TOO_SMALL, Verdict.DEPENDS}:
            found += [
                Range(each.matchup, effect, (kind, on))
                for each, on, effect, verdict in effects
                if verdict is Verdict.DEPENDS
            ]
    return found
