"""A quick look at a version: one judge plays a few games, and the gauges are read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.measure import measure
from giramazzo.settings import Rules
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import reach
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.seeds import seed_for
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.cure.aims import Aims
from giramazzo.studies.cure.gauges import Gauge, GaugeKey, Gauges, Sample, gauges_of, together
from giramazzo.studies.cure.probes import ProbedGauge
from giramazzo.studies.cure.versions import Reach
from giramazzo.studies.report.scoring_sample import TOPICS, watch_scorings
from giramazzo.studies.report.survey import Survey
from giramazzo.studies.train import judges

# A top tier is tried where these shares of the scorings would reach it.
_TOPS = (0.004, 0.02, 0.08)
# The gauges take the tiers from the measured games, which are many more.
_TOPICS = [each for each in TOPICS if each != "tiers"]


class Look(NamedTuple):
    """How close a look. Each has luck of its own, which the report never uses."""

    stage: int
    games: int
    watched: int


ROUGH, FINE, FRESH = Look(30, 1088, 544), Look(31, 6528, 1088), Look(32, 13056, 2176)


class Reading(NamedTuple):
    gauges: Sequence[Gauge]
    # By group, what players hold at each of `_TOPS`.
    reach: Mapping[str, Sequence[int]]


def _less_luck(gauge: Gauge) -> Gauge:
    """In few games, even seats show a gap by luck alone, and the search would chase it."""
    gap = gauge.estimate
    if gauge.key[0] != "seats" or gap.mean is None:
        return gauge
    return gauge._replace(
        estimate=gap._replace(mean=max(gap.mean - 0.7 * reach(gap), gap.low or 0, 0))
    )


def _restored(kept: Sequence[Any]) -> Reading:
    gauges = [Gauge(tuple(key), ids, Estimate(*x), *rest) for key, ids, x, *rest in kept[0]]
    return Reading(gauges, kept[1])


@dataclass(frozen=True)
class Screen:
    executor: Executor
    plan: Plan
    aims: Aims
    # Each line-up as the plan has it, and as it is seated now. The witness's is the first judge.
    given: Sequence[Matchup]
    tables: Sequence[Matchup]
    probes: Sequence[ProbedGauge]
    # What the panel made of a gauge, less what these players do.
    shifts: Mapping[GaugeKey, float] = field(default_factory=dict)
    _seen: dict[object, Reading] = field(default_factory=dict, init=False)

    def _play(self, tables: Sequence[Matchup], look: Look) -> Reading:
        executor, seed = self.executor, seed_for(self.plan, look.stage)
        games, watched = (min(each, self.plan.games) for each in look[1:])
        witness, *others = tables
        executor.progress.expect(games + watched * len(others))
        own = measure(executor, [witness.scenario], games, seed)
        own += [measure(executor, [each.scenario], watched, seed)[0] for each in others]
        scorings = watch_scorings(executor, witness.scenario, watched, seed, _TOPICS)
        sample = Sample(own[0], scorings, own[1:])
        gauges = list(map(_less_luck, gauges_of(sample, self.plan.box)))
        gauges += [x for m, y in zip(tables, own, strict=True) for x in self.aims.gauges(m.name, y)]
        for gauge, probe in self.probes:
            if gauge.players == witness.players and (x := probe(executor, witness, games, seed)):
                gauges.append(gauge._replace(estimate=x))
        held = {each.name: scorings.held(each.name) for each in witness.catalogue.groups}
        tops = {name: [x.quantile(1 - t) for t in _TOPS] for name, x in held.items() if x.games}
        return Reading(gauges, tops)

    def _kept_or_played(self, tables: Sequence[Matchup], look: Look) -> Reading:
        executor = self.executor
        if not (checkpoints := executor.checkpoints):
            return self._play(tables, look)
        asked = [repr(each) for each in (self.aims, self.plan.box, self.plan.pace, self.plan.games)]
        asked += [repr(each.gauge) for each in self.probes]
        key = key_of(executor, [each.scenario for each in tables], self.plan.seed, look, asked)
        if kept := checkpoints.recall(key):
            executor.recalled(key, kept[2])
            executor.progress.expect(kept[2])
            return _restored(kept)
        # One checkpoint for the whole look, and not one for each of its parts.
        before, executor.checkpoints = executor.progress.played, None
        try:
            found = self._play(tables, look)
        finally:
            executor.checkpoints = checkpoints
        checkpoints.keep(key, [*found, executor.progress.played - before])
        return found

    def _reading(self, rules: Rules, players: int, look: Look) -> Reading:
        tables = [
            replace(each, scenario=replace(each.scenario, rules=rules))
            for each in self.tables
            if each.players == players
        ]
        if (key := (in_play(tables[0].scenario), players, look)) not in self._seen:
            self._seen[key] = self._kept_or_played(tables, look)
        return self._seen[key]

    def gauges(self, rules: Rules, look: Look, counts: Iterable[int] = ()) -> Gauges:
        readings = (self._reading(rules, n, look) for n in counts or self.plan.player_counts)
        every = (each for reading in readings for each in reading.gauges)
        return together(each.shifted(self.shifts.get(each.key, 0)) for each in every)

    def reach(self, rules: Rules) -> Reach:
        readings = {n: self._reading(rules, n, FINE) for n in self.plan.player_counts}
        return {(n, group): x for n, own in readings.items() for group, x in own.reach.items()}

    def practised(self, rules: Rules, counts: Collection[int] = ()) -> "Screen":
        """With players who have gone on, for a short while, to learn these rules."""
        if self.plan.retrain is False:
            return self
        places = [n for n, each in enumerate(self.given) if each.players in counts or not counts]
        given = [replace(self.given[place].scenario, rules=rules) for place in places]
        starts = [self.tables[place].scenario for place in places]
        with self.executor.progress.uncounted():
            learnt = judges.learnt(self.executor, given, judges.Effort.SCREENING, starts)
        if not any(each.games for each in learnt):
            return self
        tables = list(self.tables)
        for place, each in zip(places, learnt, strict=True):
            tables[place] = replace(tables[place], scenario=each.scenario)
        return replace(self, tables=tables)

    def corrected(self, rules: Rules, panel: Gauges, look: Look) -> "Screen":
        """So that it reads these rules as the panel did."""
        own = self.gauges(rules, look)
        pairs = {
            key: (panel[key].estimate.mean, own[key].estimate.mean) for key in panel.keys() & own
        }
        shifts = {key: a - b for key, (a, b) in pairs.items() if a is not None and b is not None}
        found = replace(self, shifts=shifts)
        found._seen.update(self._seen)
        return found


def screen_of(
    executor: Executor, survey: Survey, aims: Aims, probes: Sequence[ProbedGauge]
) -> Screen:
    """With the players of this survey."""
    given = [each.cast.given for each in survey.matchups]
    tables = [each.cast.tables()[0] for each in survey.matchups]
    return Screen(executor, survey.plan, aims, given, tables, probes)
