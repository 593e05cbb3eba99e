"""Whether spoiling and stalling pay: one player under a restraint, among others who are free."""

from dataclasses import dataclass, replace

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.effects import ROUNDS, ROUNDS_THAT_MATTER, WINS_THAT_MATTER
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import Verdict, finished_games, judge
from giramazzo.studies.explain.causes.interventions import Dragging, NoHoldingBack, NoSpoiling
from giramazzo.studies.explain.causes.practice import Variant, as_they_are, practised
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.studies.report.limits import effect_verdict
from giramazzo.studies.report.line_ups import Entrant, among, first_of
from giramazzo.studies.report.shared_games import knock_out, measure_shared
from giramazzo.studies.report.survey import Survey, Surveyed
from giramazzo.studies.train.settling import Drill

WINS: Path = ("win_by_policy", "guest")
# Of a matchup's games, for each way to play.
_SHARE = 0.24
_DRILL = Drill(1.5, is_alone=True)


@dataclass(frozen=True)
class Habit:
    """The same deals, played freely and under a restraint."""

    free: Measurement
    bound: Measurement
    # 1 if the restraint makes the player keep the habit, and -1 if it forbids it.
    way: int

    @property
    def gain(self) -> Estimate:
        """What the habit adds to the player's wins."""
        return linear(knock_out(self.bound.differences[WINS]), self.way)

    @property
    def sides(self) -> tuple[Measurement, Measurement]:
        """With the habit, and without."""
        return (self.bound, self.free) if self.way > 0 else (self.free, self.bound)

    @property
    def is_idle(self) -> bool:
        """The restraint changed no game."""
        return not (self.gain.mean or self.bound.differences[ROUNDS].mean)

    @property
    def verdict(self) -> Verdict:
        """It goes by the games that finish."""
        games = min(finished_games(self.free), finished_games(self.bound))
        return effect_verdict(self.gain, WINS_THAT_MATTER, games)

    @property
    def pays(self) -> bool:
        return self.verdict is Verdict.MATTERS and (self.gain.mean or 0) > 0

    @property
    def lengthens(self) -> bool:
        """For every judge. How far a game can be dragged out differs too much to pool."""
        own = [(x.differences[ROUNDS], x.games) for x in judges_of(self.bound)]
        return all(
            judge(by, ROUNDS_THAT_MATTER, games) is Verdict.MATTERS
            and self.way * (by.mean or 0) > 0
            for by, games in own
        )

    @property
    def may_lengthen(self) -> bool:
        """For some judge, on average, however few its games."""
        added = (self.way * (x.differences[ROUNDS].mean or 0) for x in judges_of(self.bound))
        return max(added) >= ROUNDS_THAT_MATTER


@dataclass(frozen=True)
class Conduct:
    witness: Surveyed
    # The games in which each judge learnt each way to play.
    learnt: int
    # None if the decks never pass.
    spoiling: Habit | None
    holding_back: Habit
    dragging_when_behind: Habit
    # Nobody learns this one, which is not meant to win.
    dragging: Habit


def _as_guest(guest: Matchup, host: Matchup) -> Scenario:
    one = Entrant(replace(first_of(guest).contestant, name=str(WINS[1])), None)
    field = Entrant(replace(first_of(host).contestant, name="host"), None)
    return replace(among(host, one, field).scenario, intervention=guest.scenario.intervention)


def conduct_of(executor: Executor, survey: Survey, witness: Surveyed) -> Conduct:
    """The free player practises as long as the others, against the same table."""
    plan, passes = survey.plan, witness.scenario.settings.play.pass_every > 0
    restraints = [None, NoHoldingBack(), Dragging(only_when_behind=True), *[NoSpoiling()] * passes]
    variants = [Variant(plan.rules, each) for each in restraints]
    tables, learnt = practised(executor, plan, witness.cast, variants, _DRILL)
    unlearnt = as_they_are(witness.cast, [Variant(plan.rules, Dragging())]).tables
    rows = [
        [_as_guest(guest, host) for guest in (*own, *more)]
        for own, more, host in zip(tables, unlearnt, witness.heard, strict=True)
    ]
    free, taking, behind, *unspoiling, always = measure_shared(
        executor, rows, survey.sample(_SHARE), plan.seed
    )
    return Conduct(
        witness,
        learnt,
        Habit(free, unspoiling[0], -1) if passes else None,
        Habit(free, taking, -1),
        Habit(free, behind, 1),
        Habit(free, always, 1),
    )
