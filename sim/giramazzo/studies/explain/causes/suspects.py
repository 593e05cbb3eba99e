"""The parts of the rules in force that may cause a fault, each with the game that lacks it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.runner.scenario import Intervention, Scenario
from giramazzo.settings import Rules, rulebook_value
from giramazzo.settings.catalogue import Action, Event
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.fields import OFF
from giramazzo.settings.keys import PLAYER_TABLES, Key
from giramazzo.settings.levers import by_lever
from giramazzo.settings.model import MAX_EVENT_CARDS
from giramazzo.settings.rules import key_that_counts, values_in_force
from giramazzo.studies.common.catalogues import BLANK, choices_of
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.cure.versions import Version, general
from giramazzo.studies.explain.causes.interventions import GiftsToSupply
from giramazzo.studies.report.experiments.stakes import without_group

# What every seat starts on, and the target rises by, so that an early tax can be paid.
POINTS_IN_HAND = 5


class Kind(Enum):
    CHANGE = "change"  # one of the designer's, put back to the rulebook's value
    CHANGES = "changes"  # all of them, and his new rules
    ACTION = "action"
    GOLD = "gold_of"  # what an action costs or pays
    POINTS = "points_of"
    EVENT = "event"
    GROUP = "scoring"
    ORDER = "order_of_play"
    DIRECTION = "direction_of_play"
    PASSING = "passing"
    GIFTS = "gifts"
    LAST_GIFTS = "last_gifts"
    LAST_CARD = "last_card"
    SMALLEST_DECK = "smallest_deck"
    BANK = "limited_bank"
    NO_POINTS = "starting_without_points"


class Suspect(NamedTuple):
    kind: Kind
    # A name in the catalogue, or a setting.
    subject: str
    # The game without it.
    rules: Rules
    intervention: Intervention | None = None
    # Whether the designer brought it in.
    is_own: bool = False
    # For a change of his: what puts it back.
    undoing: Version = ()

    @property
    def id(self) -> str:
        return ".".join(filter(None, (self.kind.value, self.subject)))


class _Lead(NamedTuple):
    """A suspect whose settings the rules may yet refuse."""

    kind: Kind
    subject: str
    settings: Mapping[str, object]
    is_own: bool = False


def _undoings(scenario: Scenario) -> dict[str, Version]:
    """By setting or ladder: the changes that this number of players meets."""
    rules, players = scenario.rules, scenario.players
    undone = (
        (str(key_that_counts(rules, Key(key), players)), usual)
        for key, now in values_in_force(rules, players).items()
        if key != "name" and (usual := rulebook_value(key)) not in (None, now)
    )
    levers = by_lever(tuple((key, usual) for key, usual in undone if usual is not None))
    return {general(lever): tuple(own.items()) for lever, own in levers.items()}


def _of_an_action(action: Action) -> Iterator[_Lead]:
    name, is_new = action.name, action.is_new
    key = f"new_actions.{name}" if is_new else f"actions.{name}"
    yield _Lead(Kind.ACTION, name, {key: OFF}, is_new)
    if is_new:
        yield _Lead(Kind.GOLD, name, {f"{key}.gold": 0}, is_new)
        yield _Lead(Kind.POINTS, name, {f"{key}.points": 0}, is_new)
    else:
        price = f"actions.{name.removeprefix('take_')}_cost" if action.takes else f"{key}_gold"
        yield _Lead(Kind.GOLD, name, {price: 0})


def _of_an_event(event: Event, blanks: int) -> _Lead:
    """Blank cards take its place, so that the others come no more often."""
    gone = {f"new_events.{event.name}": OFF} if event.is_new else {f"events.{event.name}": 0}
    more = {"events.blank": min(blanks + event.cards, MAX_EVENT_CARDS)}
    return _Lead(Kind.EVENT, event.name, {**gone, **more}, event.is_new)


def _leads(scenario: Scenario) -> Iterator[_Lead]:
    catalogue, settings = scenario.catalogue, scenario.settings
    for action in choices_of(catalogue):
        yield from _of_an_action(action)
    for event in (each for each in catalogue.events if each.cards and each.name != BLANK):
        yield _of_an_event(event, settings.events.blank)
    for group in catalogue.groups:
        yield _Lead(Kind.GROUP, group.name, without_group(group), group.is_new)
    yield _Lead(Kind.ORDER, "", {"readings.first_player": "rotating"})
    if scenario.players > 2:
        yield _Lead(Kind.DIRECTION, "", {"readings.turn_direction": "right"})
    yield _Lead(Kind.PASSING, "", {"play.pass_every": 0})
    yield _Lead(Kind.LAST_CARD, "", {"play.last_card_points": 0})
    yield _Lead(Kind.SMALLEST_DECK, "", {"play.min_deck": settings.play.hand_size})
    yield _Lead(Kind.BANK, "", {"readings.gold_bank": "unlimited"})


def suspects_of(scenario: Scenario) -> list[Suspect]:
    """Each gives another playable game. Of two that give the same, the designer's change stays."""
    rules, table = scenario.rules, PLAYER_TABLES[scenario.players]
    found = {in_play(scenario): Suspect(Kind.CHANGES, "", rules)}

    def add(kind: Kind, subject: str, settings: Mapping[str, object], is_own: bool) -> None:
        with suppress(InputError), quietly():
            without = replace(scenario, rules=rules.replace(settings))
            undoing = undoings[subject] if kind is Kind.CHANGE else ()
            suspect = Suspect(kind, subject, without.rules, None, is_own, undoing)
            found.setdefault(in_play(without), suspect)

    for setting, undoing in (undoings := _undoings(scenario)).items():
        add(Kind.CHANGE, setting, dict(undoing), True)
    for kind, subject, settings, is_own in _leads(scenario):
        add(kind, subject, {f"{table}.{key}": each for key, each in settings.items()}, is_own)
    if not min(starts := scenario.settings.setup.extra_points[: scenario.players]):
        raised = {f"{table}.setup.extra_points": [each + POINTS_IN_HAND for each in starts]}
        target = {f"target.{table}": rules[f"target.{table}"] + POINTS_IN_HAND}
        add(Kind.NO_POINTS, "", raised | target, False)
    rulebook = replace(scenario, rules=Rules())
    found.setdefault(in_play(rulebook), Suspect(Kind.CHANGES, "", Rules(), is_own=True))
    suspects = list(found.values())[1:]
    if any(each.right or each.left for each in choices_of(scenario.catalogue)):
        suspects.append(Suspect(Kind.GIFTS, "", rules, GiftsToSupply()))
        if scenario.settings.play.laps > 1:
            suspects.append(Suspect(Kind.LAST_GIFTS, "", rules, GiftsToSupply(True)))
    return suspects
