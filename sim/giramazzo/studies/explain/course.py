"""The course of the witness's games, and what their winners do that their losers do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear, reach
from giramazzo.stats.pooled_counts import pooled_distribution, pooled_tally
from giramazzo.stats.tallies import Tally
from giramazzo.studies.common.verdicts import FEWEST_GAMES, FEWEST_SIGHTINGS
from giramazzo.studies.explain.course_log import CourseLog, habits_of, log_course
from giramazzo.studies.report.shared_games import shared
from giramazzo.studies.report.survey import JudgeResult, Survey, Surveyed

# Habits are compared in times for this many rounds, since a longer game has more of everything.
PER_ROUNDS = 10
# A smaller difference, in those times, is not worth a sentence.
_MATTERS = 0.1
# Of a dozen habits one would clear its interval by chance, so a claim needs this many intervals.
_CLEAR = 1.5
# Weights are whole numbers, in these parts of 1.
_PARTS = 1000


@dataclass(frozen=True)
class GameCourse(JudgeResult):
    """`tally` and the distributions are as in `CourseLog`."""

    SHARES: ClassVar = ("action", "gives_high", "buys")
    tally: Tally
    rounds: Distribution
    settled_in: Distribution
    rounds_left: Distribution

    def figure(self, kind: str, which: str | int, when: str | int) -> Estimate:
        """Empty where few games inform it."""
        if self.tally.games(kind, which, when) < FEWEST_SIGHTINGS:
            return Estimate()
        if kind in self.SHARES:
            return self.tally.share(kind, which, when)
        found = self.tally.amount(kind, which, when)
        # One judge may have bought a single such card, which says nothing of its price.
        return Estimate() if kind == "pays" and reach(found) > max(found.mean or 0, 1) else found

    @property
    def has_winners(self) -> bool:
        """Enough to speak of. Where many games do not finish, the others are no fair sample."""
        return self.rounds.games >= FEWEST_GAMES and not self.judge.is_cut_short

    @property
    def habits(self) -> list[Path]:
        """Those that anybody has. Empty if the best seat hardly ever loses."""
        if not self.has_winners or self.tally.games("upsets") < FEWEST_SIGHTINGS:
            return []
        every = habits_of(self.judge.catalogue)
        counted = (each for each in every if each[0] in ("action", "gives_high", "buys"))
        return [x for x in counted if any(self.times(x, who).mean for who in ("winners", "losers"))]

    def times(self, habit: Path, who: str) -> Estimate:
        """`who` is "winners", "losers", or "more" for the first less the second."""
        found = (self.tally.signed if who == "more" else self.tally.amount)(who, *habit)
        return linear(found, PER_ROUNDS / 1000)

    def marks_winners(self, habit: Path) -> bool:
        more = self.times(habit, "more")
        return abs(more.mean or 0) >= max(_MATTERS, _CLEAR * reach(more))


def usual_rounds(witness: Surveyed) -> range:
    """Until half of the games are over: later rounds would show only the slow games."""
    return range(1, min(each.scorings.rounds.quantile(0.5) for each in witness.heard) + 1)


def compare_winners(log: CourseLog, habits: Sequence[Path]) -> None:
    """Winners are compared with losers in the same seat, or a lucky seat's ways would pass for a
    winner's. Each weighs as much as its result is rare there, so that both have the same seats."""
    won, times = np.concatenate(log.won), np.concatenate(log.habits)
    games = max(len(won), 1)
    surprise = _PARTS * won - _PARTS * won.sum(axis=0) // games
    winners, losers = surprise * won, -surprise * ~won
    usual = times.sum(axis=0) // games
    upsets = ~won[:, won.sum(axis=0).argmax()]
    log.tally.count(("upsets",), upsets, upsets)
    for habit, own, off in zip(habits, times.T, (times - usual).T, strict=True):
        log.tally.count(("winners", *habit), (own * winners.T).sum(0), winners.sum(1))
        log.tally.count(("losers", *habit), (own * losers.T).sum(0), losers.sum(1))
        log.tally.count(("more", *habit), (off * surprise.T).sum(0), winners.sum(1))


def _course(executor: Executor, survey: Survey, witness: Surveyed) -> GameCourse:
    def watched(judge: Surveyed, games: int, seed: int) -> CourseLog:
        work = partial(log_course, seed, len(usual_rounds(witness)))
        log = executor.total([judge.scenario], range(games), work)
        compare_winners(log, habits_of(judge.catalogue))
        return log

    games = max(witness.doubled(survey.sample(0.06)), FEWEST_GAMES * len(witness.heard))
    logs = shared(witness.heard, games, survey.plan.seed, watched)
    spreads = [(each.rounds, each.settled_in, each.rounds_left) for each in logs]
    tally = pooled_tally([each.tally for each in logs])
    return GameCourse(witness, tally, *map(pooled_distribution, zip(*spreads, strict=True)))


def game_courses(executor: Executor, survey: Survey) -> list[GameCourse]:
    """One for each number of players."""
    return [_course(executor, survey, each) for each in survey.witnesses]
