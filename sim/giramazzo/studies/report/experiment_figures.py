"""Figures that need an experiment of their own, such as the share of a tax that is paid, added to
a scenario's figures so that a remedy can aim at them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from giramazzo.kernel.batch_runner import Muting
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import names_of
from giramazzo.stats.differences import unpaired_difference
from giramazzo.stats.estimates import Figures
from giramazzo.stats.figure_definitions import Path, Ratio
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.report.experiments.game_course import watch_course
from giramazzo.studies.report.scoring_sample import Scorings, watch_scorings

# The last two arguments are the number of games and the seed.
Probe = Callable[[Executor, Scenario, int, int], Estimate]
PROBED: Path = ("probed",)
# A watched game costs about this many plain ones.
_WATCHING_COST, _FEWEST_WATCHED = 10, 1000


@dataclass(frozen=True)
class ProbedScenario(Scenario):
    """Has one more figure, `PROBED`, which `measure_probed` fills in."""

    probe: Probe = field(kw_only=True)

    def _adapted(self, usual: Figures) -> Figures:
        return {**usual, PROBED: Ratio({"one": 1})}


def _watched(games: int) -> int:
    return min(games, max(games // _WATCHING_COST, _FEWEST_WATCHED))


def chosen_share(action: str) -> Probe:
    """Of the turns in which it is legal; 0 if the rules have no such action."""

    def probe(executor: Executor, scenario: Scenario, games: int, seed: int) -> Estimate:
        if action not in names_of(scenario.catalogue.actions):
            return Estimate(0.0, 0.0, 0.0)
        return watch_course(executor, scenario, _watched(games), seed).tally.share("chosen", action)

    return probe


def real_choices(executor: Executor, scenario: Scenario, games: int, seed: int) -> Estimate:
    """The share of the turns that offer two actions or more."""
    return watch_course(executor, scenario, games // 4 + 1, seed).tally.share("choice", "real")


def watched(topic: str, figure: Callable[[Scorings], Estimate]) -> Probe:
    """`topic` is the one of `watch_scorings` that the figure comes from."""

    def probe(executor: Executor, scenario: Scenario, games: int, seed: int) -> Estimate:
        return figure(watch_scorings(executor, scenario, _watched(games), seed, [topic]))

    return probe


def watched_share(topic: str, *figure: str | int) -> Probe:
    """One of the shares in `Scorings.tally`."""
    return watched(topic, lambda found: found.tally.share(*figure))


def size_of(difference: Estimate) -> Estimate:
    """The absolute value, with its interval."""
    mean, low, high = difference
    if mean is None or low is None or high is None or mean >= 0:
        return difference
    return Estimate(-mean, -high, -low)


def event_effect(kind: str, figure: Path) -> Probe:
    def probe(executor: Executor, scenario: Scenario, games: int, seed: int) -> Estimate:
        if kind not in names_of(scenario.catalogue.events):
            return Estimate()
        executor.progress.expect(2 * games)
        both = [scenario, replace(scenario, muting=Muting((kind,)))]
        return size_of(measure(executor, both, games, seed)[1].differences[figure])

    return probe


def measure_probed(
    executor: Executor, scenarios: Sequence[Scenario], games: int, seed: int
) -> list[Measurement]:
    """As `measure`, and fills in `PROBED` for each `ProbedScenario`."""
    found = measure(executor, scenarios, games, seed)
    for each in found:
        if isinstance(each.scenario, ProbedScenario):
            each.estimates[PROBED] = own = each.scenario.probe(executor, each.scenario, games, seed)
            if each.differences:
                each.differences[PROBED] = unpaired_difference(found[0].estimates[PROBED], own)
    return found
