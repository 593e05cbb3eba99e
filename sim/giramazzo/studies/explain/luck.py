"""Luck and skill: what decides who wins, and how many games a better player needs to show it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from giramazzo.policy.line_up import seated
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.pooled_counts import pooled_tally
from giramazzo.stats.series import games_to_come_first
from giramazzo.stats.tallies import Tally
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.explain.course import usual_rounds
from giramazzo.studies.explain.luck_playouts import MOST_GAMES, PLAYOUTS, STEPS, Sample, swings
from giramazzo.studies.report.experiments.skill import Rung, ladders
from giramazzo.studies.report.line_ups import among, first_of
from giramazzo.studies.report.shared_games import shared
from giramazzo.studies.report.survey import JudgeResult, Survey, Surveyed, played

# The chance with which a better player is to come first in a series.
SURELY = 0.9
# The smallest gap in skill: this share of the decisions is made by chance.
SLIGHTLY = 0.05
# The playouts at one table cost about as much as this many times a matchup's games.
_EFFORT = 1.7


@dataclass(frozen=True)
class Luck(JudgeResult):
    # By table, the figures of `swings`. "own" is the witness's, and "mixed" has one of its players
    # among careless copies. A table is left out if its games are too slow, unfinished or all tied.
    splits: dict[str, Tally]
    # That player among weaker ones, the strongest first.
    rungs: Sequence[Rung]
    # Among the careless copies of the mixed table.
    careless: Rung

    def is_better(self, rung: Rung) -> bool:
        return not rung.games.is_cut_short and (rung.wins.low or 0) > 1 / self.players

    def part(self, table: str, *figure: str | int) -> Estimate:
        """An estimate of a small share may come out below 0."""
        found = self.splits[table].signed(*figure)
        return Estimate(*(each and min(max(each, 0.0), 1.0) for each in found))

    def games_needed(self, rung: Rung) -> list[int | None]:
        """At the mean of its wins, and at the high and the low end. None is too many."""
        mean, low, high = (each or 0.0 for each in rung.wins)
        return [games_to_come_first(each, self.players, SURELY) for each in (mean, high, low)]


def _in_every_order(judge: Matchup) -> Matchup:
    """Where players kept their seats, their skill would pass for the seat's."""
    own = judge.scenario.line_up
    return replace(
        judge, scenario=replace(judge.scenario, line_up=seated(own.contestants, own.typed))
    )


def _among_careless(judge: Matchup, **how: float) -> Matchup:
    return among(judge, first_of(judge), first_of(judge).careless(judge.players, **how))


def _split(executor: Executor, witness: Surveyed, table: Matchup, games: int, seed: int) -> Tally:
    seatings = len(table.scenario.line_up.seatings)
    samples = seatings * -(-games // (seatings * MOST_GAMES))
    size, found = -(-games // samples), Tally()
    items = [Sample(place * size, size, place % seatings) for place in range(samples)]
    replayed = size * _cost(witness)
    executor.progress.expect(samples * replayed)
    task = partial(swings, seed, len(usual_rounds(witness)))
    for part in executor.each([table.scenario], task, items):
        executor.progress.advance(replayed)
        found.add(part)
    return found


def _cost(witness: Surveyed) -> int:
    """Of one game's playouts, in games: on average they start half-way."""
    return round(PLAYOUTS * len(STEPS) * (witness.mean("rounds") + 1) / 2)


def _luck(executor: Executor, survey: Survey, witness: Surveyed) -> Luck:
    ladder = next(each for each in survey.of(ladders) if each.players == witness.players)
    seed, one = survey.plan.seed, first_of(witness)
    slight = partial(_among_careless, more=SLIGHTLY)
    close = played(executor, witness, slight, witness.doubled(survey.sample(0.06)), seed)
    rungs = [Rung(one, one.careless(witness.players, SLIGHTLY), close), *ladder.rungs]

    games = max(round(_EFFORT * survey.plan.games / _cost(witness)), FEWEST_GAMES)
    splits = {}
    tables = ("own", _in_every_order, witness), ("mixed", _among_careless, ladder.rungs[0].games)
    for name, seat, measured in tables:
        if not (measured.is_cut_short or witness.scenario.has_playouts):
            judges = [seat(each) for each in witness.heard]
            own = shared(judges, games, seed, partial(_split, executor, witness))
            splits[name] = pooled_tally(own)
    splits = {name: each for name, each in splits.items() if each.games("whole")}
    finished = [each for each in rungs if not each.games.is_cut_short]
    return Luck(witness, splits, finished, ladder.rungs[0])


def luck_and_skill(executor: Executor, survey: Survey) -> list[Luck]:
    """One for each number of players. The survey must have played `ladders`."""
    return [_luck(executor, survey, each) for each in survey.witnesses]
