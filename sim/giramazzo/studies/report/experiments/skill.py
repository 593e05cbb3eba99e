"""Does skill matter? A ladder of players, a small tournament, and the two ways to score."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from giramazzo.kernel.rulebook import REWARDS
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.stats.estimates import Figures
from giramazzo.stats.figure_definitions import Ratio, figures_of
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.payoffs import PayoffMatrix, Wins
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.report.line_ups import Entrant, among, built_in, first_of, wins_of
from giramazzo.studies.report.survey import JudgeResult, Played, Survey, Surveyed, played

STYLES = ("twos", "threes", "miser", "spoiler", "rusher")
_LOWEST_RUNGS = ("greedy", "random")


class Rung(NamedTuple):
    """One player alone among weaker ones."""

    one: Entrant
    field: Entrant
    games: Played

    @property
    def wins(self) -> Estimate:
        return self.games.estimate(*wins_of(self.games))


@dataclass(frozen=True)
class SkillLadder(JudgeResult):
    # The judge among each kind of weaker player, the strongest first.
    rungs: Sequence[Rung]
    # Each of those among the next. Only the witness's ladder has them.
    steps: Sequence[Rung]


def ladders(executor: Executor, survey: Survey) -> list[SkillLadder]:
    def rung(base: Matchup, one: Entrant, field: Entrant) -> Rung:
        games = played(executor, among(base, one, field), survey.sample(0.03), survey.plan.seed)
        return Rung(one, field, games)

    found = []
    for each in survey.all_judges:
        top, players = first_of(each), each.players
        lowest = [built_in(name, players) for name in _LOWEST_RUNGS if name != top.typed]
        fields = [top.careless(players), *lowest]
        steps = itertools.pairwise(fields if each is survey.judges(players)[0] else ())
        rungs = [rung(each, top, field) for field in fields]
        found.append(SkillLadder(each, rungs, [rung(each, *pair) for pair in steps]))
    return found


@dataclass(frozen=True)
class Contest:
    """The witness and the simple styles, each alone among each other."""

    witness: Surveyed
    payoffs: PayoffMatrix
    tables: dict[tuple[str, str], Played]

    @property
    def players(self) -> int:
        return self.witness.players

    @property
    def policy(self) -> str:
        """The witness's name in `payoffs`."""
        return first_of(self.witness).name

    @property
    def beaten_by(self) -> list[str]:
        return [name for name in self.payoffs.names if self.payoffs.beats(name, self.policy)]

    @property
    def good_play_wins(self) -> bool:
        return level_of(self.witness) is Level.GOOD and self.payoffs.champion == self.policy


def _contest(executor: Executor, survey: Survey, witness: Surveyed) -> Contest:
    top, players = first_of(witness), witness.players
    field = [top, *(built_in(name, players) for name in STYLES if name != top.name)]
    tables: dict[tuple[str, str], Played] = {}
    wins = {}
    for one, other in itertools.permutations(field, 2):
        # With two players, one table answers for both.
        mirror = tables.get((other.name, one.name)) if players == 2 else None
        games = survey.sample(0.02)
        table = mirror or played(executor, among(witness, one, other), games, survey.plan.seed)
        tables[one.name, other.name] = table
        wins[one.name, other.name] = Wins(table.estimate("win_by_policy", one.name), table.finished)
    return Contest(witness, PayoffMatrix(players, wins), tables)


def contests(executor: Executor, survey: Survey) -> list[Contest]:
    return [_contest(executor, survey, each) for each in survey.witnesses]


class _Rewarded(Scenario):
    """With two more figures: the part of all reward points that is due for 2s, and for 3s."""

    def _reward(self, group: str, figures: Figures) -> dict[str, int]:
        points = getattr(self.settings.scoring, group).points
        adds_up = self.settings.readings.reward_tiers == "cumulative"
        return {
            column: now - (0 if adds_up else before)
            for tier, (before, now) in enumerate(itertools.pairwise((0, *points)))
            for column in figures["reached", group, tier].above
        }

    @cached_property
    def figures(self) -> Figures:
        figures = figures_of(self.settings, self.line_up.names, self.pace)
        due = {group: self._reward(group, figures) for group in REWARDS}
        whole = {"one": 0} | due["twos"] | due["threes"]
        return figures | {("rewards", g): Ratio({"one": 0} | due[g], whole, True) for g in REWARDS}


def rewards(executor: Executor, survey: Survey) -> list[Played]:
    """Each matchup again, with the figures ("rewards", group)."""
    found = []
    for each in survey.matchups:
        scenario = _Rewarded(each.scenario.rules, each.scenario.line_up, pace=each.scenario.pace)
        matchup = Matchup(each.name, scenario, typed=each.typed)
        found.append(played(executor, matchup, survey.sample(0.02), survey.plan.seed))
    return found
