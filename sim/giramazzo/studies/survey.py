"""The games behind the report: every matchup measured, watched, and put to the event experiment."""

from dataclasses import dataclass

from giramazzo.runner.crew import Crew
from giramazzo.runner.measuring import Measurement, measure
from giramazzo.runner.version import Version
from giramazzo.stats.figures import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.event_impact import EventImpact, event_impact, games_to_play
from giramazzo.studies.plan import Matchup, Plan
from giramazzo.studies.scorings import Scorings, watch_scorings
from giramazzo.studies.verdicts import Verdict, finished_games, judge

# A seat is favoured when it wins this share of the games more than the worst seat does.
SEAT_GAP_THAT_MATTERS = 0.05
_WATCHED, _PAIRED = 50_000, 100_000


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
    events: EventImpact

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
        at: tuple[int, ...] = getattr(self.version.settings.scoring, group).at
        return at


@dataclass(frozen=True)
class Survey:
    plan: Plan
    matchups: list[Surveyed]
    contests: list[Played]
    # For each matchup: the games whose scorings were watched, and those of each event experiment.
    watched: int
    paired: int
    games: int

    @property
    def witnesses(self) -> list[Surveyed]:
        return [matchups[0] for matchups in self.by_players().values()]

    def by_players(self) -> dict[int, list[Surveyed]]:
        """The witness comes first in each."""
        counts = self.plan.player_counts
        return {n: [each for each in self.matchups if each.players == n] for n in counts}


def survey(crew: Crew, plan: Plan) -> Survey:
    games, seed = plan.games, plan.seed
    watched, paired = min(games, _WATCHED), max(min(games, _PAIRED), games // 10)
    total = games * len(plan.contests)
    total += sum(games + watched + games_to_play(each.version, paired) for each in plan.matchups)
    crew.progress.expect(total)

    def measured(matchup: Matchup) -> tuple[str, Version, Measurement]:
        return matchup.name, matchup.version, measure(crew, [matchup.version], games, seed)[0]

    matchups = [
        Surveyed(
            *measured(each),
            watch_scorings(crew, each.version, watched, seed),
            event_impact(crew, each.version, paired, seed),
        )
        for each in plan.matchups
    ]
    contests = [Played(*measured(each)) for each in plan.contests]
    return Survey(plan, matchups, contests, watched, paired, total)
