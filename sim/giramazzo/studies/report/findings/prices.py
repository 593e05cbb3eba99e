"""Does a ladder's step pay less for more, or is an action never worth its price beside another?"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Action
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.report.experiments.game_course import chosen_when_legal
from giramazzo.studies.report.findings.candidate_changes import adjusted, amounts_moved
from giramazzo.studies.report.findings.finding import MINOR, Finding, Range
from giramazzo.studies.report.findings.needs import Need, meets
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.oddities import BeatenAction, Oddity, OddStep, oddities
from giramazzo.studies.report.remedies import Change, probed_cure
from giramazzo.studies.report.survey import Survey, Surveyed

# Play confirms that an action is beaten when it is taken in under this share of the turns that
# allow it, which is less than chance would take one of five.
SELDOM = 0.2


class OddPrice(NamedTuple):
    oddity: Oddity
    # The witness of each number of players at which it holds.
    witnesses: list[Surveyed]
    # How often each judge takes an action that is only arguably beaten.
    chosen: list[Estimate]


def _use(survey: Survey, players: int, beaten: BeatenAction) -> list[Estimate]:
    """Empty if these players' choices say nothing about the rules."""
    judges = survey.judges(players)
    if any(is_weak(each) or not meets(each, [Need.GAMES]) for each in judges):
        return []
    return [chosen_when_legal(survey, each, beaten.action.name) for each in judges]


def found_odd(survey: Survey) -> list[OddPrice]:
    found: dict[Oddity, OddPrice] = {}
    for witness in survey.witnesses:
        for each in oddities(witness.scenario):
            chosen = []
            if isinstance(each, BeatenAction) and each.is_arguable:
                chosen = _use(survey, witness.players, each)
                if not chosen or any((own.high or 1) >= SELDOM for own in chosen):
                    continue
            price = found.setdefault(each, OddPrice(each, [], []))
            price.witnesses.append(witness)
            price.chosen.extend(chosen)
    return list(found.values())


def _in_order(witnesses: Sequence[Surveyed], step: OddStep) -> Change:
    """The same amounts, so that the ladder as a whole is worth about as much."""
    group, settings = step.group, dict[str, object]()
    for coin in (each for each in ("gold", "points") if any(getattr(group, each))):
        amounts = sorted(getattr(group, coin), reverse=step.is_tax)
        key = f"{'new_' * group.is_new}scoring.{group.name}.{coin}"
        if step.is_tax and not group.is_new:
            key, amounts = f"scoring.{group.name}.pay_{coin}", [-each for each in amounts]
        settings |= adjusted("", witnesses, key, tuple(amounts)).settings
    return Change("ladder_in_order", settings, {"group": group.name})


def _repriced(witnesses: Sequence[Surveyed], action: Action, by: int) -> Iterator[Change]:
    """`by` is the gold that a player gains from the change."""
    if action.is_new:
        yield from amounts_moved(
            witnesses, f"new_actions.{action.name}", "gold", [by] if by else []
        )
        return
    key, value = f"actions.{action.name}_gold", action.gold + by
    if action.takes:
        key, value = f"actions.{action.name.removeprefix('take_')}_cost", -value
    yield adjusted(key, witnesses, key, value, value=value)


def _mended(price: OddPrice) -> Iterator[Change]:
    if isinstance(odd := price.oddity, OddStep):
        yield _in_order(price.witnesses, odd)
        return
    gap = odd.better.gold - odd.action.gold
    for by in (gap + 1, gap):
        yield from _repriced(price.witnesses, odd.action, by)
        yield from _repriced(price.witnesses, odd.better, -by)


def _counter(survey: Survey, found: Sequence[OddPrice]) -> Callable[..., Estimate]:
    """Counts what is odd in changed rules, but for what play has cleared under these."""
    cleared = {x for each in survey.witnesses for x in oddities(each.scenario)}
    cleared -= {each.oddity for each in found}

    def probe(_executor: Executor, scenario: Scenario, _games: int, _seed: int) -> Estimate:
        return Estimate(*[float(len(set(oddities(scenario)) - cleared))] * 3)

    return probe


def odd_prices(survey: Survey) -> Finding | None:
    if not (found := found_odd(survey)):
        return None
    counts = {witness.players for each in found for witness in each.witnesses}
    holds = [each for each in survey.witnesses if each.players in counts]
    changes = [change for each in found for change in _mended(each)]
    cure = probed_cure(holds, _counter(survey, found), (0, 0), changes, 0.5)
    is_sure = not any(each.chosen for each in found)
    return Finding(MINOR + 0.75, holds, found, cure, needs_no_games=is_sure)


def prices_depend(survey: Survey) -> list[Range]:
    return [
        Range(panel, chosen, each)
        for panel in survey.panels
        for each in oddities(panel.scenario)
        if isinstance(each, BeatenAction) and each.is_arguable
        for chosen in _use(survey, panel.players, each)[:1]
        if hangs_on(chosen, SELDOM, 0.05)
    ]
