"""Does each kind of event, and the auction, earn its place in the box?"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.event_experiments import EventsTried, events_tried
from giramazzo.studies.report.findings.needs import PLAYED_OUT, unmet
from giramazzo.studies.report.findings.registry import find
from giramazzo.studies.report.survey import Survey

# The effects that few games can settle. Those on wins take many more.
_ON_THE_COURSE = ("rounds", "lead_changes", "score")
# The effects that are a harm if they have this sign.
_HARMS = {"seat_gap": 1, "leader": 1, "last": -1}


class Worth(Enum):
    """The most favourable first."""

    EARNS = "earns"
    # All that it clearly does is widen the seat gap, help the leader or hurt the last.
    ONLY_HARMS = "only_harms"
    DEPENDS = "depends"
    TOO_CLOSE = "too_close"
    # It leaves a game's course as it is. Only a small effect on wins is not ruled out.
    HARDLY = "hardly"
    # As in the findings `event_changes_nothing` and `auctions_unsold`.
    IDLE = "idle"
    UNSOLD = "unsold"
    NOT_JUDGED = "not_judged"


class EventPlace(NamedTuple):
    """For the witness. Each effect is what the event adds, by its name in `EFFECTS`."""

    players: int
    kind: str
    worth: Worth
    # Those that the verdict rests on.
    reasons: dict[str, Estimate]
    harms: dict[str, Estimate]


def _place(tried: EventsTried, kind: str, is_unsold: bool) -> EventPlace:
    def judged(effects: Iterable[str], verdict: Verdict) -> dict[str, Estimate]:
        found = {on: tried.effect(kind, on) for on in effects}
        return {on: effect for on, (effect, own) in found.items() if own is verdict}

    real = judged((*_ON_THE_COURSE, *_HARMS), Verdict.MATTERS)
    harms = {on: each for on, each in real.items() if _HARMS.get(on, 0) * (each.mean or 0) > 0}
    small = judged(_ON_THE_COURSE, Verdict.TOO_SMALL)
    if is_unsold:
        worth, reasons = Worth.UNSOLD, {}
    elif reasons := {on: each for on, each in real.items() if on not in harms}:
        worth = Worth.EARNS
    elif harms:
        worth = Worth.ONLY_HARMS
    elif tried.is_idle(kind):
        worth, reasons = Worth.IDLE, small
    elif len(small) == len(_ON_THE_COURSE):
        worth, reasons = Worth.HARDLY, small
    elif reasons := judged(_ON_THE_COURSE, Verdict.DEPENDS):
        worth = Worth.DEPENDS
    else:
        worth, reasons = Worth.TOO_CLOSE, judged(_ON_THE_COURSE, Verdict.TOO_CLOSE)
    if worth in (Worth.IDLE, Worth.HARDLY) and is_weak(tried.matchup):
        worth = Worth.NOT_JUDGED
    return EventPlace(tried.players, kind, worth, reasons, harms)


def event_places(survey: Survey) -> list[EventPlace]:
    """For each number of players and each kind in its box."""
    unjudged, unsold = unmet(survey, PLAYED_OUT), find("auctions_unsold", survey)
    no_sales = [(players, "auction") for players in (unsold.players if unsold else ())]
    return [
        EventPlace(players, kind, Worth.NOT_JUDGED, {}, {})
        if players in unjudged
        else _place(tried, kind, (players, kind) in no_sales)
        for players, (tried, *_others) in survey.of(events_tried).items()
        for kind in tried.kinds
    ]


def best_of(places: Sequence[EventPlace]) -> list[EventPlace]:
    """Of one kind. The box is the same for all, so a card earns its place if it does anywhere."""
    best = min((each.worth for each in places), key=list(Worth).index)
    return [each for each in places if each.worth is best]
