"""Curing: search, check in full, mend what the check finds, and then look for other ways."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.cure.aims import Aims
from giramazzo.studies.cure.checks import Checked, Outcome, checked
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.cure.objective import Objective
from giramazzo.studies.cure.probes import Probe, probes_for
from giramazzo.studies.cure.reasons import Obstacle, Purpose, obstacle, purposes
from giramazzo.studies.cure.screening import FINE, FRESH, Look, Screen, screen_of
from giramazzo.studies.cure.search import Position, Search
from giramazzo.studies.cure.versions import Levers, Version, by_lever, general
from giramazzo.studies.tune.search import MOST_SUGGESTIONS
from giramazzo.studies.tune.suggestions import played_by_search
from giramazzo.translation import _, number

# Learning a version in full costs more than all the search, so only so many are checked.
MOST_CHECKS = 4
# In looking for another way: the levers that are each done without, and how much worse will do.
_MOST_BANS, _NEARLY_AS_GOOD = 4, 1.5
_FEW_STEPS = 4
# About the games of one check, and of the search, for each of the plan's. For the progress bar.
_A_CHECK, _THE_SEARCH = 10, 25


@dataclass(frozen=True)
class Cure(Outcome):
    purposes: Sequence[Purpose] = ()
    # Past their limits on average, though the report may not be sure enough to call it a fault.
    off: Sequence[Gauge] = ()
    # On request, as `search` plays it with each number of players.
    searched: Sequence[Measurement] = ()


@dataclass(frozen=True)
class CureResults:
    base: Cure
    # The recommended one first. It is the base itself if that will do, or nothing does better.
    cures: Sequence[Cure]
    obstacles: Sequence[Obstacle] = ()
    candidates: int = 1
    games: int = 0

    @property
    def plan(self) -> Plan:
        return self.base.own.survey.plan


@dataclass
class _Curing:
    executor: Executor
    base: Checked
    search: Search
    objective: Objective = field(init=False)
    probes: dict[str, list[Probe]] = field(default_factory=dict)
    checks: list[Checked] = field(default_factory=list)
    done_without: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        base = self.base
        aimed = dict(Outcome(base, base).goals) | {str(x): x.players for x in base.aims.figures}
        if not base.aims.are_typed:
            aimed = dict(base.depends) | aimed
        self.objective = Objective(aimed, {})
        self._note(base, list(aimed))
        self.objective = Objective(aimed, self.screen(base).gauges(base.rules, FINE))

    def _note(self, found: Checked, names: Sequence[str]) -> None:
        """From now on these faults are aimed at, with what the report would try against them."""
        aimed = dict(self.objective.aimed)
        for finding in (each for each in found.findings if each.id in names):
            aimed.setdefault(finding.id, found.survey.plan.player_counts)
            self.probes[finding.id] = list(probes_for(finding))
            changes = finding.cure.changes if finding.cure else ()
            self.search.levers.suggest(each.settings for each in changes)
        self.objective = replace(self.objective, aimed=aimed)

    def screen(self, of: Checked, look: Look | None = None) -> Screen:
        """With its first judge. For a `look`, the gauges then start from the panel's figures."""
        probes = [each for own in self.probes.values() for each in own]
        screen = screen_of(self.executor, of.survey, of.aims, probes)
        return screen.corrected(of.rules, of.gauges, look) if look else screen

    def rank(self, each: Checked) -> tuple[int, int, int, float]:
        outcome, levers = Outcome(self.base, each), self.search.levers
        off = {gauge.findings[0] for gauge in self.objective.off(each.gauges)}
        size = 0 if each is self.base else levers.size(each.version)
        return len(outcome.unmet), len(outcome.new), len(off), size

    def check(self, version: Version) -> Checked:
        said = _("Checking version {place}: the judges learn it, and the report's tests are run.")
        self.executor.progress.say(said.format(place=number(len(self.checks) + 1)))
        rules, plan = self.search.levers.rules(version), self.base.survey.plan
        assert rules is not None
        self.checks.append(checked(self.executor, plan, self.base.aims, version, rules))
        return self.checks[-1]

    def mended(self, found: Checked) -> Version | None:
        """By players who have learnt it in full, and with what the panel saw in it."""
        self._note(found, Outcome(self.base, found).new)
        start = Position(found.version, self.screen(found, FINE))
        return self._if_new(self.search.improved(self.objective, start).version)

    def _if_new(self, version: Version) -> Version | None:
        return None if version in [(), *(each.version for each in self.checks)] else version

    def another(self, best: Checked, others: Sequence[Checked]) -> Version | None:
        """One that does without a lever that every cure so far needs, the weightiest first."""
        search, levers, screen = self.search, self.search.levers, self.screen(best, FINE)

        def miss(at: Position) -> float:
            return self.objective.total(search.read(at))

        shared = {
            lever: Position(without, screen)
            for lever, without in levers.parts(best.version).items()
            if levers.rules(without) and all(lever in levers.moved(x.version) for x in others)
        }
        for lever in sorted(shared, key=lambda each: -miss(shared[each])):
            if lever in self.done_without or len(self.done_without) == _MOST_BANS:
                continue
            self.done_without.add(lever)
            banned = [general(x) for x in by_lever(tuple({*best.version} - {*shared[lever][0]}))]
            without = replace(search, banned=banned, fresh_starts=0, most_steps=_FEW_STEPS)
            found = without.improved(self.objective, shared[lever])
            is_good = miss(found) < miss(Position(best.version, screen)) + _NEARLY_AS_GOOD
            if is_good and all(levers.differ(found.version, x.version) for x in (best, *others)):
                return self._if_new(found.version)
        return None

    def offered(self) -> list[Checked]:
        """Those that really differ and do better than no change, the best first."""
        found: list[Checked] = []
        levers, before = self.search.levers, self.rank(self.base)
        for each in sorted(self.checks, key=self.rank):
            is_better = bool(levers.start) or self.rank(each)[:3] < before[:3]
            if is_better and all(levers.differ(each.version, x.version) for x in found):
                found.append(each)
        return found[:MOST_SUGGESTIONS]

    def run(self) -> None:
        progress, start = self.executor.progress, self.search.levers.start
        progress.say(_("Looking for the changes that move each goal."))
        first = self.search.improved(self.objective, Position(start, self.screen(self.base)))
        version = self._if_new(first.version)
        while version is not None and len(self.checks) < MOST_CHECKS:
            found, version = self.check(version), None
            best, *others = self.offered() or [found]
            if len(self.checks) == MOST_CHECKS or len(others) + 1 == MOST_SUGGESTIONS:
                break
            if any(self.rank(best)[:3]):
                progress.say(_("Looking for a way to mend what the judges found."))
                version = self.mended(found)
            if version is None:
                progress.say(_("Looking for another way to the same goals."))
                version = self.another(best, others)

    def explained(self, found: Checked) -> Cure:
        own = () if found is self.base else found.version
        said = purposes(self.screen(found, FRESH), self.objective, self.search.levers, own)
        return Cure(self.base, found, list(said) if own else [], self.objective.off(found.gauges))

    def obstacles(self, best: Cure, unkept: Levers | None) -> list[Obstacle]:
        doubts = [
            name
            for gauge in best.off
            if not set(gauge.findings) & set(best.unmet)
            for name in [x for x in gauge.findings if x in self.objective.aimed][:1]
        ]
        searches = [self.search, *([Search(unkept)] if unkept else [])]
        start = Position(best.own.version, self.screen(best.own, FINE))
        goals = dict.fromkeys([*best.unmet, *doubts])
        return [obstacle(self.objective, searches, start, goal) for goal in goals]


def cure(
    executor: Executor, plan: Plan, aims: Aims, levers: Levers, unkept: Levers | None = None
) -> CureResults:
    """`unkept` are the levers without `--keep`, to tell whether that is what stands in the way."""
    progress, search = executor.progress, Search(levers)
    progress.expect_about(
        plan.games * len(plan.player_counts) * (_THE_SEARCH + _A_CHECK * (MOST_CHECKS + 1))
    )
    progress.say(_("Running the report's tests on your rules."))
    base = checked(executor, plan, aims, (), plan.rules)
    if (unchanged := Cure(base, base)).meets_goals and not levers.start:
        return CureResults(unchanged, [unchanged], games=progress.played)
    curing = _Curing(executor, base, search)
    curing.run()
    progress.say(_("Leaving out each change, to see what it is there for."))
    unchanged = curing.explained(base)
    cures = [curing.explained(each) for each in curing.offered()] or [unchanged]
    obstacles = curing.obstacles(cures[0], unkept)
    return CureResults(unchanged, cures, obstacles, len(search.tried) + 1, progress.played)


def checked_with_search(executor: Executor, found: CureResults) -> CureResults:
    counts = found.plan.player_counts
    cures = [
        replace(each, searched=played_by_search(executor, found.plan, each.own.rules, counts))
        for each in found.cures
    ]
    games = sum(own.games for each in cures for own in each.searched)
    return replace(found, cures=cures, games=found.games + games)
