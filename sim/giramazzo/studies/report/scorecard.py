"""The findings as a grid: a row for each thing that matters, and a cell for each number of players.

Nothing is tested here. A cell only gathers what the findings' own tests said.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from giramazzo.studies.report.answers.events import Worth, best_of, event_places
from giramazzo.studies.report.findings.box import is_enough
from giramazzo.studies.report.findings.finding import Finding, Range, credible
from giramazzo.studies.report.findings.needs import NEEDS, TOPICS, Need, unmet
from giramazzo.studies.report.findings.prices import OddPrice
from giramazzo.studies.report.findings.registry import DEPENDS, depending, find, ids_of, key_of
from giramazzo.studies.report.findings.tiers import can_tell_rare
from giramazzo.studies.report.oddities import OddStep
from giramazzo.studies.report.scoring_sample import STOCKS
from giramazzo.studies.report.survey import Survey, player_counts


class Standing(Enum):
    """Its value is the cell's `verdict` in the JSON."""

    FINE = "fine"
    FAULT = "fault"
    DEPENDS = "depends"
    TOO_CLOSE = "too_close"
    NOT_JUDGED = "not_judged"


class Row(NamedTuple):
    # Keys of `TOPICS`, so a new finding is in the row of its topic.
    topics: Sequence[str]
    # The finding without whose needs the row is not judged. If it is a healthy sign, it is also
    # what makes the row fine.
    main: str
    # For a row that no one healthy sign covers: whether its faults are ruled out.
    is_clear: Callable[[Survey, int], bool] | None = None
    # Its tests find no fault on the word of weak players, so their silence says nothing.
    needs_skill: bool = False


def worth_of_events(survey: Survey, players: int) -> list[Worth]:
    """Of each kind in their box, at its best, since the box is the same for all."""
    places = event_places(survey)
    kinds = [each.kind for each in places if each.players == players]
    return [best_of([each for each in places if each.kind == kind])[0].worth for kind in kinds]


def _no_event_is_idle(survey: Survey, players: int) -> bool:
    return set(worth_of_events(survey, players)) <= {Worth.EARNS, Worth.ONLY_HARMS}


def _nothing_is_short(survey: Survey, players: int) -> bool:
    return all(is_enough(each, stock) for each in survey.judges(players) for stock in STOCKS)


ROWS = {
    "seats": Row(("seats", "neighbours"), "seats_even"),
    "length": Row(("length", "stalling", "targets", "start"), "fits_the_box"),
    "skill": Row(("skill", "choices", "strategies"), "skill_matters", needs_skill=True),
    "comebacks": Row(("race",), "race_open"),
    "actions": Row(("actions", "prices"), "actions_count", needs_skill=True),
    "cards": Row(("cards", "twist"), "both_viable", needs_skill=True),
    "events": Row(("events", "auctions"), "event_changes_nothing", _no_event_is_idle, True),
    "thresholds": Row(
        ("tiers", "taxes"), "tier_rarely_reached", lambda own, _players: can_tell_rare(own), True
    ),
    "box": Row(("box",), "points_suffice", _nothing_is_short),
}


class Cell(NamedTuple):
    row: str
    players: int
    standing: Standing
    # Worst first.
    faults: Sequence[Finding] = ()
    # Without faults, what depends on how people play, by the fault's id. Whether an event earns
    # its place may depend too, and is no fault.
    doubts: Sequence[tuple[str, Range]] = ()
    # Why it is not judged. None if that is because the players are weak.
    lacks: Need | None = None

    @property
    def ids(self) -> list[str]:
        """Of its faults, or else of those that depend."""
        doubted = dict.fromkeys(finding_id for finding_id, _range in self.doubts)
        return [each.id for each in self.faults] or list(doubted)


def row_of(finding_id: str) -> str:
    key = key_of(finding_id)[0]
    return next(name for name, row in ROWS.items() if any(key in TOPICS[t] for t in row.topics))


def prices_in(fault: Finding, row: str, players: int) -> list[OddPrice]:
    """Of `odd_prices`, whose ladders go with the thresholds, and the rest with the actions."""
    return [
        each
        for each in fault.evidence
        if players in player_counts(each.witnesses)
        and row == ("thresholds" if isinstance(each.oddity, OddStep) else row_of(fault.id))
    ]


def _is_in(fault: Finding, row: str, players: int) -> bool:
    if fault.id == "odd_prices":
        return bool(prices_in(fault, row, players))
    return row_of(fault.id) == row and players in fault.players


def _is_clear(survey: Survey, row: Row, players: int) -> bool:
    if row.is_clear:
        return row.is_clear(survey, players)
    others = [each for each in survey.plan.player_counts if each != players]
    return find(row.main, survey.without(others)) is not None


def _without_a_finding(survey: Survey, name: str, players: int) -> Cell:
    row = ROWS[name]
    if lacks := unmet(survey, NEEDS[row.main]).get(players):
        return Cell(name, players, Standing.NOT_JUDGED, lacks=lacks)
    is_clear = _is_clear(survey, row, players)
    has_sign = is_clear and not row.is_clear
    if row.needs_skill and not (has_sign or credible(survey.judges(players))):
        return Cell(name, players, Standing.NOT_JUDGED)
    if name == "events" and Worth.DEPENDS in worth_of_events(survey, players):
        return Cell(name, players, Standing.DEPENDS)
    return Cell(name, players, Standing.FINE if is_clear else Standing.TOO_CLOSE)


def cells_of(survey: Survey, findings: Sequence[Finding]) -> list[Cell]:
    """Row by row. `findings` are the survey's, worst first."""
    doubts = [
        (each, own) for each in ids_of(DEPENDS, survey.plan) for own in depending(each, survey)
    ]

    def cell(name: str, players: int) -> Cell:
        if own := [each for each in findings if each.is_fault and _is_in(each, name, players)]:
            return Cell(name, players, Standing.FAULT, faults=own)
        if open_ := [x for x in doubts if (row_of(x[0]), x[1].matchup.players) == (name, players)]:
            return Cell(name, players, Standing.DEPENDS, doubts=open_)
        return _without_a_finding(survey, name, players)

    return [cell(name, players) for name in ROWS for players in survey.plan.player_counts]
