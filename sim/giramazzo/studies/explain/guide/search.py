"""Local search for a guide. The judges' choices suggest edits, and games decide between them."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import key_of
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.explain.guide.arena import Arena, one_against, seat
from giramazzo.studies.explain.guide.decision_list import Guide, from_json, is_readable, without
from giramazzo.studies.explain.guide.edits import Editor, simpler
from giramazzo.studies.explain.guide.imitation import Teacher, counting
from giramazzo.studies.explain.guide.positions import DECISION_OF, UNANIMOUS, positions_met
from giramazzo.studies.explain.guide.repertoire import actions_of

MOST_RULES, RULES_OF_A_TRICK = 15, 3
_STEPS_AN_EPOCH, _NEIGHBOURS = 6, 48
# What counts beside a guide's score: always choosing as the judges do, a rule, and a test. Without
# the first, a guide gathers rules that only exploit `greedy`, and is weaker against both.
_AGREEMENT, _COST_OF_A_RULE, _COST_OF_A_TEST = 0.7, 0.004, 0.003
# The epochs, and the games of a first heat, where a study plays 100,000 games for a matchup.
_USUAL_GAMES, _FOR_A_GUIDE, _FOR_A_TRICK = 100_000, (10, 768), (2, 192)
# Games of more turns than this get fewer, so that a search takes a bounded time.
_USUAL_TURNS = 200
# About the games of an epoch, for each of a first heat.
_GAMES_AN_EPOCH = (_STEPS_AN_EPOCH + 1) * 4 * _NEIGHBOURS


@dataclass(frozen=True)
class SearchState:
    epochs: int = 0
    guide: Guide = ()
    # For each number of rules from 0, the last guide that had so many.
    on_the_way: tuple[Guide, ...] = ((),)
    # The same, from taking rules out of the last guide again.
    pruned: tuple[Guide, ...] = ()


@dataclass(frozen=True)
class Search:
    """A trick is looked for among the judges alone, and a guide among `greedy` too."""

    judges: Sequence[Scenario]
    for_a_trick: bool
    seed: int
    epochs: int
    games: int
    found: SearchState = SearchState()

    @property
    def epochs_left(self) -> int:
        """One more follows the last, to tidy the guide."""
        return self.epochs + 1 - self.found.epochs


def search_for(judges: Sequence[Scenario], for_a_trick: bool, games: int, seed: int) -> Search:
    epochs, first_heat = _FOR_A_TRICK if for_a_trick else _FOR_A_GUIDE
    scale = min(math.sqrt(games / _USUAL_GAMES), 2)
    # With fewer players, a guide stops gaining sooner.
    epochs -= 2 * (4 - judges[0].players) * (not for_a_trick)
    return Search(judges, for_a_trick, seed, math.ceil(epochs * scale), round(first_heat * scale))


class _Epoch:
    """Some steps on one sample of positions, against one of the judges."""

    def __init__(self, search: Search) -> None:
        judges, self._most = search.judges, RULES_OF_A_TRICK if search.for_a_trick else MOST_RULES
        judge, self.found = judges[search.found.epochs % len(judges)], search.found
        self._rng = np.random.default_rng(
            [search.seed, judge.players, self._most, self.found.epochs]
        )
        tables = [each.table() for each in judges]
        rounds = tables[0].play(0, schedule_of(0, 32, 1))[0, ROW_COLUMNS["rounds"], :32]
        turns = int(rounds.sum()) / 32 * judge.settings.play.laps * judge.players
        games = max(round(search.games * min(_USUAL_TURNS / turns, 1)), 32)
        self._arena = Arena(judge, not search.for_a_trick, games, self._rng)
        self._table = self._arena.tables[0]
        for table in self._arena.tables:
            seat(table, self.found.guide)
        self._positions = positions_met(self._arena.tables, tables, self._rng)
        counter = counting(judge).table()
        self._teachers = {
            kind: Teacher(kind, positions, counter)
            for kind in actions_of(judge.catalogue)
            if len(positions := self._positions[DECISION_OF[kind]])
        }

    def _bonus(self, guide: Guide) -> float:
        seat(self._table, guide)
        points = np.concatenate([x.agreement(x.replies(self._table)) for x in self._positions])
        agreement = int(points.sum()) / UNANIMOUS / len(points)
        tests = sum(len(rule.tests) for rule in guide)
        return _AGREEMENT * agreement - _COST_OF_A_RULE * len(guide) - _COST_OF_A_TEST * tests

    def _less_a_rule(self, guide: Guide, holder: Guide | None) -> Guide:
        shorter = [without(guide, place) for place in range(len(guide))]
        return self._arena.race(holder, list(filter(is_readable, shorter)), self._bonus)

    def _adopt(self, guide: Guide) -> None:
        way = self.found.on_the_way
        way = (*way[: len(guide)], guide, *way[len(guide) + 1 :])
        self.found = replace(self.found, guide=guide, on_the_way=way)

    def improve(self) -> None:
        old = self.found.guide
        rivals = Editor(old, self._teachers, self._table, self._rng).neighbours(_NEIGHBOURS)
        best = self._arena.race(old, rivals, self._bonus)
        self._adopt(best if len(best) <= self._most else self._less_a_rule(best, old))

    def simplify(self) -> bool:
        """Whether anything could go."""
        old = self.found.guide
        self._adopt(self._arena.race(old, list(simpler(old)), self._bonus))
        return self.found.guide != old

    def prune(self) -> None:
        pruned = [self.found.guide]
        while pruned[-1]:
            pruned.append(self._less_a_rule(pruned[-1], None))
        self.found = replace(self.found, pruned=tuple(reversed(pruned)))


def _advanced(tables: Sequence[SeatedTable], search: Search) -> SearchState:
    """A search makes its own tables. The job's are there to be stopped."""
    epoch = _Epoch(search)
    if search.epochs_left > 1:
        for _step in range(_STEPS_AN_EPOCH):
            if not tables[0].batch.stop:
                epoch.improve()
        epoch.simplify()
    else:
        while epoch.simplify() and not tables[0].batch.stop:
            pass
        epoch.prune()
    return replace(epoch.found, epochs=search.found.epochs + 1)


def _restored(stored: Sequence[Any]) -> SearchState:
    epochs, guide, *lists = stored
    return SearchState(epochs, from_json(guide), *(tuple(map(from_json, each)) for each in lists))


def finished(executor: Executor, searches: Sequence[Search]) -> list[SearchState]:
    """Each is one thread's work, an epoch at a time. The threads decide only the order."""
    going, keys, kept = list(searches), list[str](), executor.checkpoints
    for place, each in enumerate(going):
        executor.progress.expect(each.epochs_left * each.games * _GAMES_AN_EPOCH)
        keys.append(
            key_of(executor, each.judges, each.seed, each.for_a_trick, each.epochs, each.games)
        )
        if kept and (stored := kept.recall(keys[-1])):
            going[place] = replace(each, found=_restored(stored))
            executor.recalled(keys[-1], stored[0] * each.games * _GAMES_AN_EPOCH)
    judge = going[0].judges[0]
    job = [one_against(judge, (), judge.line_up.contestants[0])]
    executor.compile([counting(judge)])
    while left := [place for place, each in enumerate(going) if each.epochs_left]:
        turn = sorted(left, key=lambda place: -going[place].epochs_left)[: executor.threads]
        results = list(executor.each(job, _advanced, [going[place] for place in turn]))
        for place, found in zip(turn, results, strict=True):
            going[place] = replace(going[place], found=found)
            executor.progress.advance(going[place].games * _GAMES_AN_EPOCH)
            if kept:
                kept.keep(keys[place], astuple(found))
    return [each.found for each in going]
