"""The course of a game, watched in a sample: the choice at each turn, and the race for points."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from giramazzo.kernel.batch_runner import Schedule, array
from giramazzo.kernel.move_masks import BY_ACTION
from giramazzo.kernel.new_moves import NEW_MOVE
from giramazzo.kernel.state import Batch
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.pooled_counts import pooled_distribution, pooled_tally
from giramazzo.stats.round_and_auction_rows import wins_in
from giramazzo.stats.tallies import Tally
from giramazzo.studies.report.shared_games import shared
from giramazzo.studies.report.survey import Survey, Surveyed

Array = NDArray[Any]
# After a quarter, a half and three quarters of a game's rounds, and before its last round.
STAGES = ("quarter", "half", "three_quarters", "last_round")
# One move; one action, with a choice of cards; two actions; three or more.
CHOICES = ("forced", "cards_only", "two", "more")


@dataclass(frozen=True)
class Course:
    """The figures of `tally`:

    ("choice", kind), ("choice", "real")    shares of the turns; a real one has two actions or more
    ("legal", action)                       a share of the turns
    ("chosen", action)                      a share of the turns in which it was legal
    ("leader_wins", stage)                  over the finished games with one leader at that stage
    ("points", round, "first" | "last")     over the games that played that round
    """

    tally: Tally = field(default_factory=Tally)
    rounds: Distribution = field(default_factory=Distribution)
    margins: Distribution = field(default_factory=Distribution)

    def add(self, other: "Course") -> None:
        self.tally.add(other.tally)
        self.rounds.add(other.rounds)
        self.margins.add(other.margins)


class _CourseWatcher:
    """It only copies the state, since a Python callback holds the GIL against the other threads."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.turns: list[Array] = []
        self.scorings: list[Array] = []

    def __call__(self, moment: str, games: Batch) -> None:
        if moment == "turn":
            asked = games.question
            new = (asked.new_legal[number] for number in range(games.rules.new_action_count))
            self.turns.append(np.array([games.slot, asked.answer, asked.legal, *new]))
        else:
            points = (array(games.seats[seat].points) for seat in range(self.players))
            self.scorings.append(np.array([games.slot, *points]))


def _count_turns(tally: Tally, catalogue: Catalogue, turns: Array) -> None:
    slots, answer, old, *new = turns
    # In the catalogue's order of the actions.
    legal = [*(old & moves for moves in BY_ACTION), *new]
    chosen = [(answer & moves) != 0 for moves in BY_ACTION]
    chosen += [answer // NEW_MOVE == number for number in range(1, len(new) + 1)]
    _count_choices(tally, slots, legal)
    played = np.bincount(slots)
    for action, moves, taken in zip(catalogue.actions, legal, chosen, strict=True):
        could, did = (np.bincount(slots[x], minlength=len(played)) for x in (moves != 0, taken))
        tally.count(("legal", action.name), could, played)
        tally.count(("chosen", action.name), did, could)


def _count_choices(tally: Tally, slots: Array, legal: Sequence[Array]) -> None:
    actions = np.sum([moves != 0 for moves in legal], axis=0)
    together = np.bitwise_or.reduce(legal)
    one_move = (actions == 1) & ((together & (together - 1)) == 0)
    kinds = np.where(one_move, 0, np.minimum(actions, len(CHOICES) - 1))
    cells = (slots.max() + 1) * len(CHOICES)
    counts = np.bincount(slots * len(CHOICES) + kinds, minlength=cells).reshape(-1, len(CHOICES))
    turns = counts.sum(axis=1)
    for kind, times in zip(CHOICES, counts.T, strict=True):
        tally.count(("choice", kind), times, turns)
    tally.count(("choice", "real"), counts[:, CHOICES.index("two") :].sum(axis=1), turns)


def _race(scorings: Sequence[Array], wins: Array) -> Course:
    found, games = Course(), scorings[0].shape[1]
    won, every = wins[:games] > 0, np.arange(games)
    # Round 0 stays level, so a game too short to have a stage has no leader there.
    points, rounds = np.zeros((len(scorings) + 1, *won.shape), np.int64), np.zeros(games, np.int64)
    for number, (slots, *seats) in enumerate(scorings, start=1):
        points[number, slots], rounds[slots] = np.transpose(seats), number
        found.tally.count(("points", number, "first"), np.max(seats, axis=0))
        found.tally.count(("points", number, "last"), np.min(seats, axis=0))
    finished = won.any(axis=1)
    moments = rounds // 4, rounds // 2, 3 * rounds // 4, rounds - 1
    for stage, moment in zip(STAGES, moments, strict=True):
        then = points[moment, every]
        leads = then == then.max(axis=1, keepdims=True)
        counted = finished & (leads.sum(axis=1) == 1)
        found.tally.count(("leader_wins", stage), (leads & won).any(axis=1) & counted, counted)
    final = np.sort(points[rounds, every][finished], axis=1)
    found.margins.add(Distribution.of(final[:, -1] - final[:, -2]))
    found.rounds.add(Distribution.of(rounds))
    return found


def _watch(seed: int, tables: Sequence[SeatedTable], schedule: Schedule) -> Course:
    found, table = Course(), tables[0]
    for batch in range(len(schedule)):
        watcher = _CourseWatcher(table.players)
        table.watch(["turn", "scoring"], watcher)
        rows = table.play(seed, schedule[batch : batch + 1])[0]
        found.add(_race(watcher.scorings, wins_in(rows, table.players)))
        _count_turns(found.tally, table.catalogue, np.concatenate(watcher.turns, axis=1))
    return found


def watch_course(executor: Executor, scenario: Scenario, games: int, seed: int) -> Course:
    return executor.total([scenario], range(games), partial(_watch, seed))


def courses(executor: Executor, survey: Survey) -> dict[tuple[int, str], Course]:
    found = {}

    def watched(judge: Surveyed, games: int, seed: int) -> Course:
        found[judge.players, judge.name] = whole = watch_course(
            executor, judge.scenario, games, seed
        )
        return whole

    for each in survey.matchups:
        own = shared(each.heard, each.doubled(survey.sample(0.04)), survey.plan.seed, watched)
        found[each.players, each.name] = Course(
            pooled_tally([course.tally for course in own]),
            pooled_distribution([course.rounds for course in own]),
            pooled_distribution([course.margins for course in own]),
        )
    return found


def course_of(survey: Survey, matchup: Surveyed) -> Course:
    return survey.of(courses)[matchup.players, matchup.name]


def chosen_when_legal(survey: Survey, matchup: Surveyed, action: str) -> Estimate:
    return course_of(survey, matchup).tally.share("chosen", action)
