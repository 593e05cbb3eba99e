"""The rules that only one of two versions has, which no difference between them can show."""

from typing import NamedTuple

from giramazzo.runner.measure import Measurement
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.figure_definitions import Path


class LoneRule(NamedTuple):
    # Its setting, such as new_actions.swap or play.last_round.
    key: str
    # How much it is used: one figure, or one for each tier.
    figures: list[Path]
    # Of the version that has it.
    measured: Measurement


def _optional_rules(catalogue: Catalogue) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for action in (each for each in catalogue.actions if each.is_new):
        found[f"new_actions.{action.name}"] = [("actions", action.name)]
    for event in (each for each in catalogue.events if each.is_new):
        found[f"new_events.{event.name}"] = [("events", event.name)]
    for group in (each for each in catalogue.groups if each.is_new):
        tiers = range(len(group.at))
        found[f"new_scoring.{group.name}"] = [("reached", group.name, tier) for tier in tiers]
    for ending in (each for each in catalogue.endings if each.name == "last_round"):
        found["play.last_round"] = [("endings", ending.name)]
    return found


def only_in(one: Measurement, other: Measurement) -> list[LoneRule]:
    own, theirs = (_optional_rules(each.scenario.catalogue) for each in (one, other))
    return [LoneRule(key, figures, one) for key, figures in own.items() if key not in theirs]
