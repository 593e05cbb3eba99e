"""The games behind the report: every matchup measured, then each question's own study."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.stats.figures import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import Verdict, finished_games, judge
from giramazzo.studies.report.scoring_sample import Scorings, watch_scorings

# A seat is favoured when it wins this share of the games more than the worst seat does.
SEAT_GAP_THAT_MATTERS = 0.05
_FEWEST = 2000

T = TypeVar("T")
# Plays the games that one question needs beyond the matchups, and returns what it found.
Study = Callable[[Executor, "Survey"], T]


@dataclass(frozen=True)
class Played(Matchup):
    measured: Measurement

    def estimate(self, *path: str | int) -> Estimate:
        return self.measured.estimates[path]

    def mean(self, *path: str | int) -> float:
        """0 where no game informs it."""
        return self.estimate(*path).mean or 0.0

    @property
    def finished(self) -> int:
        return finished_games(self.measured)


@dataclass(frozen=True)
class Surveyed(Played):
    scorings: Scorings

    @property
    def seats_by_wins(self) -> list[int]:
        """The best first."""
        return sorted(range(self.players), key=lambda seat: -self.mean("win_by_seat", seat))

    @property
    def seat_verdict(self) -> Verdict:
        if not self.seats_are_comparable:
            return Verdict.TOO_CLOSE
        return judge(self.estimate(*SEAT_GAP), SEAT_GAP_THAT_MATTERS, self.finished)

    def tiers(self, group: str) -> tuple[int, ...]:
        at: tuple[int, ...] = getattr(self.scenario.settings.scoring, group).at
        return at


def _sample_of(games: int, share: float) -> int:
    """A share of a matchup's games, so that all scales with them, but never uselessly few."""
    return max(round(games * share), min(games, _FEWEST))


@dataclass(frozen=True)
class Survey:
    plan: Plan
    matchups: list[Surveyed]
    # For each matchup: the games whose scorings were watched.
    watched: int
    _found: dict[Study[Any], Any] = field(default_factory=dict)

    def of(self, study: Study[T]) -> T:
        """What that study found. A study may ask for one that is listed before it."""
        found: T = self._found[study]
        return found

    def sample(self, share: float) -> int:
        return _sample_of(self.plan.games, share)

    @property
    def witnesses(self) -> list[Surveyed]:
        return [matchups[0] for matchups in self.by_players().values()]

    def by_players(self) -> dict[int, list[Surveyed]]:
        """The witness comes first in each."""
        counts = self.plan.player_counts
        return {n: [each for each in self.matchups if each.players == n] for n in counts}

    def judges(self, players: int) -> list[Surveyed]:
        """The witness and, if it is good, the other good line-ups: a finding gives their range."""
        witness, *others = self.by_players()[players]
        peers = [each for each in others if level_of(each) is level_of(witness) is Level.GOOD]
        return [witness, *peers]

    def others(self, players: int) -> list[Surveyed]:
        judges = {each.name for each in self.judges(players)}
        return [each for each in self.by_players()[players] if each.name not in judges]

    @property
    def all_judges(self) -> list[Surveyed]:
        return [each for players in self.plan.player_counts for each in self.judges(players)]


def by_count(items: Iterable[T], matchup: Callable[[T], Matchup]) -> dict[int, list[T]]:
    """By the number of players."""
    found: dict[int, list[T]] = {}
    for item in items:
        found.setdefault(matchup(item).players, []).append(item)
    return found


def played(executor: Executor, matchup: Matchup, games: int, seed: int) -> Played:
    executor.progress.expect(games)
    (measured,) = measure(executor, [matchup.scenario], games, seed)
    return Played(matchup.name, matchup.scenario, measured, typed=matchup.typed)


def survey(executor: Executor, plan: Plan, studies: Iterable[Study[Any]] = ()) -> Survey:
    seed, watched = plan.seed, _sample_of(plan.games, 0.04)
    executor.progress.expect(watched * len(plan.matchups))
    matchups = [
        Surveyed(
            each.name,
            each.scenario,
            played(executor, each, plan.games, seed).measured,
            watch_scorings(executor, each.scenario, watched, seed),
            typed=each.typed,
        )
        for each in plan.matchups
    ]
    found = Survey(plan, matchups, watched)
    for study in studies:
        found._found[study] = study(executor, found)
    return found
