"""The games of a tournament: each policy alone among each other, then what a mix needs."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from giramazzo.policy.line_up import Contestant, seated
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.payoffs import PayoffMatrix, Wins
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.seeds import fresh_seed
from giramazzo.studies.common.verdicts import FEWEST_GAMES, MOST_UNFINISHED, finished_games
from giramazzo.studies.tournament.equilibrium import Mix, double_oracle
from giramazzo.studies.train.judges import learnt

# `search` is left out for its speed.
DEFAULT_FIELD = ("random", "greedy", "twos", "threes", "miser", "spoiler", "rusher", "trained")


@dataclass(frozen=True)
class Standing:
    """The answer for one number of players."""

    order: PayoffMatrix
    # None where too few games were finished.
    mix: Mix | None
    games: int

    @property
    def players(self) -> int:
        return self.order.players


class _Tables:
    """Plays each line-up once, when it is first asked about."""

    def __init__(
        self, executor: Executor, rules: Rules, field: Sequence[Contestant], games: int, seed: int
    ) -> None:
        self._executor, self._rules, self._games, self._seed = executor, rules, games, seed
        self._field = {each.name: each for each in field}
        self.played: dict[tuple[str, ...], dict[str, Wins]] = {}
        # Line-ups that the progress bar already expects.
        self.expected = 0

    def __call__(self, one: str, others: Sequence[str]) -> Wins:
        names = tuple(sorted([one, *others]))
        if len(set(names)) == 1:
            return Wins(Estimate(*[1 / len(names)] * 3), self._games)
        if names not in self.played:
            self.played[names] = self._play(names)
        return self.played[names][one]

    def _play(self, names: Sequence[str]) -> dict[str, Wins]:
        if len(self.played) >= self.expected:
            self._executor.progress.expect(self._games)
        distinct = list(dict.fromkeys(names))
        line_up = seated([self._field[n] for n in distinct], tuple(map(distinct.index, names)))
        # Luck of its own for each line-up, so that their errors add up as independent ones.
        seed = (self._seed + len(self.played) * 2**40) % 2**64
        (found,) = measure(self._executor, [Scenario(self._rules, line_up)], self._games, seed)
        finished = finished_games(found)
        return {name: Wins(found.estimates["win_by_policy", name], finished) for name in distinct}


def _line_ups(policies: int, players: int) -> tuple[int, int]:
    """Those of the matrix, and the fewest that judge a mix."""
    return math.comb(policies, 2) * (1 if players == 2 else 2), policies - 1


def _standing(executor: Executor, plan: Plan, players: int) -> Standing:
    alone = [each.scenario for each in plan.matchups if each.players == players]
    if alone[0].catalogue.has_new_rules:
        alone = [each.scenario for each in learnt(executor, alone)]
    field = [each.line_up.contestants[0] for each in alone]
    tables = _Tables(executor, plan.rules, field, plan.games, plan.seed)
    fresh = _Tables(executor, plan.rules, field, plan.games, fresh_seed(plan.seed))
    tables.expected, fresh.expected = _line_ups(len(field), players)
    pairs = itertools.permutations([each.name for each in field], 2)
    wins = {(a, b): tables(a, [b] * (players - 1)) for a, b in pairs}
    finished = sum(each.games for each in wins.values()) / (len(wins) * plan.games)
    order = PayoffMatrix(players, wins, cut_short=1 - finished > MOST_UNFINISHED)
    first, mix = order.champion or order.names[0], None
    rest = [name for name in order.names if name != first]
    if not order.cut_short and all(order.wins[name, first].games >= FEWEST_GAMES for name in rest):
        mix = double_oracle([first, *rest], players, tables, fresh, plan.games)
    else:
        executor.progress.expect(-fresh.expected * plan.games)
    return Standing(order, mix, plan.games * (len(tables.played) + len(fresh.played)))


def standings(executor: Executor, plan: Plan) -> list[Standing]:
    """Each of the plan's matchups is one policy of the field, alone at its table."""
    line_ups = sum(sum(_line_ups(len(plan.policies), n)) for n in plan.player_counts)
    executor.progress.expect(line_ups * plan.games)
    return [_standing(executor, plan, players) for players in plan.player_counts]
