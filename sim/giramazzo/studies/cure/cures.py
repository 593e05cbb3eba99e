"""Curing: search, check in full, and mend what the check finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.cure.aims import Aims
from giramazzo.studies.cure.alternatives import with_alternatives
from giramazzo.studies.cure.checks import Checked, Outcome, checked
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.cure.objective import Objective
from giramazzo.studies.cure.probes import ProbedGauge, probes_for
from giramazzo.studies.cure.reasons import Obstacle, Purpose, obstacle, purposes
from giramazzo.studies.cure.screening import FINE, FRESH, Look, Screen, screen_of
from giramazzo.studies.cure.search import Position, Search
from giramazzo.studies.cure.versions import Levers, Version
from giramazzo.studies.report.findings.registry import EXPERIMENTS
from giramazzo.studies.report.survey import survey
from giramazzo.studies.tune.search import MOST_SUGGESTIONS
from giramazzo.studies.tune.strongest_check import played_by_search
from giramazzo.translation import _, number

_MOST_MENDS = 2
# Of two that miss as many goals, the larger is preferred if it comes about this much nearer.
_CLEARLY_NEARER = 2
# For goals that he typed, which come first whatever they break, and for the other gauges.
_TYPED_WEIGHTS = 2, 0.4
# About the games of one check, and of the search, for each of the plan's. For the progress bar.
_A_CHECK, _THE_SEARCH = 10, 25


@dataclass(frozen=True)
class Cure(Outcome):
    purposes: Sequence[Purpose] = ()
    # The gauges that were to be cured and are past their limits on average, though the report may
    # not be sure enough to call that a fault.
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
    probes: dict[str, list[ProbedGauge]] = field(default_factory=dict)
    checks: dict[Version, Checked] = field(default_factory=dict)
    checks_made: int = 0

    def __post_init__(self) -> None:
        base = self.base
        aimed = dict(Outcome(base, base).goals) | {str(x): x.players for x in base.aims.figures}
        if not base.aims.are_typed:
            aimed = dict(base.depends) | aimed
        self.objective = Objective(aimed, {})
        self._note(base, list(aimed))
        weights = _TYPED_WEIGHTS if base.aims.are_typed else (1, 1)
        before = self.screen(base).gauges(base.rules, FINE)
        self.objective = Objective(aimed, before, *weights).pressed(before).pressed(base.gauges)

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

    def faults(self, each: Checked) -> tuple[int, ...]:
        """Games that do not finish hide other faults, so they come first."""
        outcome, off = Outcome(self.base, each), self.objective.uncured(each.gauges)
        stalls = len(each.faults.get("unfinished_games", ()))
        is_asked = not each.aims.are_typed or "unfinished_games" in outcome.new
        new = 0 if each is self.base else len(outcome.new)
        return stalls * is_asked, len(outcome.unmet), new, len(off)

    def rank(self, each: Checked) -> tuple[float, ...]:
        """By the goals that it misses, and then by its changes. A full check breaks a tie."""
        faults, levers = self.faults(each), self.search.levers
        misses = self.objective.total(each.gauges) // _CLEARLY_NEARER if faults[1] else 0
        size = len(levers.moved(each.version)), each.went_on, levers.size(each.version)
        return *faults[:2], misses, *faults[2:], *size

    def check(self, version: Version, after: Checked | None = None) -> Checked:
        said = _("Checking version {place} with the report's tests.")
        self.checks_made += 1
        self.executor.progress.say(said.format(place=number(self.checks_made)))
        rules = self.search.rules(version)
        self.checks[version] = checked(self.executor, self.base, version, rules, after)
        return self.checks[version]

    def mended(self, found: Checked) -> Version:
        """By players who have learnt it in full, and with what the panel saw in it."""
        self.executor.progress.say(_("Looking for a way to mend what the judges found."))
        self._note(found, Outcome(self.base, found).new)
        start = Position(found.version, self.screen(found, FINE))
        faults = (x for x in self.search.read(start).values() if {*x.findings} & {*found.faults})
        self.objective = self.objective.pressed({each.key: each for each in faults})
        return self.search.improved(self.objective, start).version

    def offered(self) -> list[Checked]:
        """Those that really differ and do better than no change, the best first."""
        found: list[Checked] = []
        levers, before = self.search.levers, self.faults(self.base)
        for each in sorted(self.checks.values(), key=self.rank):
            is_better = bool(levers.start) or self.faults(each) < before
            is_near = not found or self.faults(each)[1] <= self.faults(found[0])[1] + 1
            if is_better and is_near and all(levers.differ(each.version, x.version) for x in found):
                found.append(each)
        return found[:MOST_SUGGESTIONS]

    def run(self) -> None:
        progress, search = self.executor.progress, self.search
        progress.say(_("Looking for the changes that move each goal."))
        start = search.undone(self.objective, Position(search.levers.start, self.screen(self.base)))
        if not (found := search.improved(self.objective, start)).version:
            return
        progress.say(_("Looking for other ways to the same goals."))
        best, *others = (each.version for each in with_alternatives(search, self.objective, found))
        first = last = self.check(best)
        for _try in range(_MOST_MENDS):
            if not any(self.faults(last)) or (mended := self.mended(last)) in [(), *self.checks]:
                break
            last = self.check(mended, last)
        for each in others:
            if each not in self.checks:
                self.check(each, first)
        # The report on the one that is recommended is to agree to the last digit.
        for recommended in self.offered()[:1]:
            if recommended.went_on:
                self.check(recommended.version)

    def explained(self, found: Checked) -> Cure:
        own = () if found is self.base else found.version
        said = purposes(self.screen(found, FRESH), self.objective, self.search.levers, own)
        off = [x for x in self.objective.off(found.gauges) if x.key[:2] in self.objective.pressing]
        return Cure(self.base, found, list(said) if own else [], off)

    def obstacles(self, best: Cure, unkept: Levers | None) -> list[Obstacle]:
        searches = [self.search, *([Search(unkept)] if unkept else [])]
        start = Position(best.own.version, self.screen(best.own, FINE))
        return [
            Obstacle(goal, "not_judged", ())
            if best.cannot_judge(goal)
            else obstacle(self.objective, searches, start, goal)
            for goal in dict.fromkeys(best.unmet)
        ]


def cure(
    executor: Executor, plan: Plan, aims: Aims, levers: Levers, unkept: Levers | None = None
) -> CureResults:
    """`unkept` are the levers without `--keep`, to tell whether that is what stands in the way."""
    progress, search = executor.progress, Search(levers)
    progress.expect_about(
        plan.games * len(plan.player_counts) * (_THE_SEARCH + _A_CHECK * (MOST_SUGGESTIONS + 1))
    )
    progress.say(_("Running the report's tests on your rules."))
    base = Checked((), survey(executor, plan, EXPERIMENTS), aims)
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
