"""Whether the twist matters: the same games with the decks never passed, and without spoiling."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from giramazzo.policy.line_up import Contestant, contestant, seated
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.effects import LEAD_CHANGES, ROUNDS, enough
from giramazzo.studies.common.verdicts import Verdict, finished_games, is_cut_short
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.studies.report.experiments.event_experiments import subjects
from giramazzo.studies.report.limits import effect_verdict, throughout
from giramazzo.studies.report.shared_games import knock_out, measure_shared
from giramazzo.studies.report.survey import Survey, Surveyed

FIGURES: tuple[Path, ...] = (LEAD_CHANGES, ("margin",), ("comebacks",), SEAT_GAP, ROUNDS)
# Shares of a matchup's games.
PASSING_SHARE, SPOILING_SHARE = 0.16, 0.08
# The least gain in a player's wins that counts as paying.
GAIN_THAT_MATTERS = 0.02
# A spoiler that wins less than this part of its fair share loses for other reasons than spoiling.
_OUTCLASSED = 0.5
_SPOILER, _TWIN = "spoiler", "giramazzo_policies.unspoiling:unspoiling"
_GUEST: Path = ("win_by_policy", "guest")


@dataclass(frozen=True)
class Passing:
    matchup: Surveyed
    passed: Measurement
    # Its `differences` are the games in which decks stay, less those in which they move.
    kept: Measurement

    @property
    def players(self) -> int:
        return self.matchup.players

    @property
    def name(self) -> str:
        return self.matchup.name

    @property
    def members(self) -> list["Passing"]:
        return list(map(Passing, self.matchup.members, *map(judges_of, (self.passed, self.kept))))

    def change(self, figure: Path) -> Estimate:
        return knock_out(self.kept.differences[figure])

    def sides(self, figure: Path) -> tuple[Estimate, Estimate]:
        """With the decks passed, and kept. The side that is the rules in force has the matchup's
        own figure, which the rest of the report quotes, and the other is shifted to match."""
        own, other = self.passed.estimates[figure], self.kept.estimates[figure]
        way = 1 if self.matchup.scenario.settings.play.pass_every else -1
        own, other = (own, other)[::way]
        usual = self.matchup.estimate(*figure)
        if usual.mean is not None and own.mean is not None:
            other = linear(other, plus=usual.mean - own.mean, least=0.0)
        return (usual, other) if way > 0 else (other, usual)

    @property
    def is_cut_short(self) -> bool:
        return is_cut_short(self.passed) or is_cut_short(self.kept)

    def verdict(self, figure: Path) -> Verdict:
        if self.is_cut_short:
            return Verdict.TOO_CLOSE
        games = min(finished_games(self.passed), finished_games(self.kept))
        if figure in (ROUNDS, LEAD_CHANGES):
            games = self.kept.games
        least = enough(figure, self.passed)
        return throughout(self.change(figure), least, games, len(FIGURES))

    def figures(self, verdict: Verdict) -> list[Path]:
        return [figure for figure in FIGURES if self.verdict(figure) is verdict]


@dataclass(frozen=True)
class Spoiling:
    """One guest at a table of others: on the same deals, once as a spoiler and once as its twin."""

    refraining: Measurement
    spoiling: Measurement

    @property
    def wins(self) -> tuple[Estimate, Estimate]:
        """With spoiling, and without."""
        return self.spoiling.estimates[_GUEST], self.refraining.estimates[_GUEST]

    @property
    def is_cut_short(self) -> bool:
        return is_cut_short(self.spoiling) or is_cut_short(self.refraining)

    @property
    def is_outclassed(self) -> bool:
        """Whether it spoils or not."""
        least = _OUTCLASSED / self.spoiling.scenario.players
        return all(each.high is not None and each.high < least for each in self.wins)

    @property
    def gain(self) -> Estimate:
        return knock_out(self.spoiling.differences[_GUEST])

    @property
    def verdict(self) -> Verdict:
        if self.is_cut_short:
            return Verdict.TOO_CLOSE
        games = min(finished_games(self.spoiling), finished_games(self.refraining))
        return effect_verdict(self.gain, GAIN_THAT_MATTERS, games)


class Twist(NamedTuple):
    """All by number of players. The witness comes first in `passing`."""

    passing: dict[int, list[Passing]]
    among_twins: dict[int, Spoiling]
    among_witnesses: dict[int, Spoiling]


def passed_and_kept(
    executor: Executor, judges: Sequence[Scenario], games: int, seed: int
) -> list[Measurement]:
    """Rules under which the decks never move are set against moving them every round."""
    first = judges[0]
    key = f"{PLAYER_TABLES[first.players]}.play.pass_every"
    both = [first.rules.replace({key: each}) for each in (first.settings.play.pass_every or 1, 0)]
    rows = [[replace(each, rules=rules) for rules in both] for each in judges]
    return measure_shared(executor, rows, games, seed)


def _spoiling(
    executor: Executor, survey: Survey, scenario: Scenario, hosts: Sequence[Contestant]
) -> Spoiling:
    players, games = scenario.players, survey.sample(SPOILING_SHARE)
    guests = [replace(contestant(each, players), name=str(_GUEST[1])) for each in (_TWIN, _SPOILER)]
    seats = (0, *[1] * (players - 1))
    rows = [[replace(scenario, line_up=seated([g, host], seats)) for g in guests] for host in hosts]
    return Spoiling(*measure_shared(executor, rows, games, survey.plan.seed))


def twist(executor: Executor, survey: Survey) -> Twist:
    found, games, seed = Twist({}, {}, {}), survey.sample(PASSING_SHARE), survey.plan.seed

    def passing(matchup: Surveyed) -> Passing:
        judges = [each.scenario for each in matchup.heard]
        return Passing(matchup, *passed_and_kept(executor, judges, games, seed))

    for witness in survey.witnesses:
        players, scenario = witness.players, witness.scenario
        found.passing[players] = list(map(passing, subjects(survey, players)))
        if scenario.settings.play.pass_every:
            twins = [contestant(_TWIN, players)]
            hosts = [each.scenario.line_up.contestants[-1] for each in witness.heard]
            found.among_twins[players] = _spoiling(executor, survey, scenario, twins)
            found.among_witnesses[players] = _spoiling(executor, survey, scenario, hosts)
    return found
