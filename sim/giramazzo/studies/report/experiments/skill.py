"""Does skill matter? A ladder of players, a small tournament, and the two ways to score."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Group
from giramazzo.stats.estimates import Figures
from giramazzo.stats.figure_definitions import Ratio
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.catalogues import rewards_of
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.payoffs import PayoffMatrix, Wins, over_par
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.line_ups import Entrant, among, built_in, first_of, wins_of
from giramazzo.studies.report.survey import JudgeResult, Played, Survey, Surveyed, played

STYLES = ("twos", "threes", "miser", "spoiler", "rusher")
_LOWEST_RUNGS = ("greedy", "random")
# Picks a player for one judge's table.
Pick = Callable[[Matchup], Entrant]


def _careless(judge: Matchup) -> Entrant:
    return first_of(judge).careless(judge.players)


def _named(name: str) -> Pick:
    return lambda judge: built_in(name, judge.players)


def _facing(one: Pick, field: Pick, judge: Matchup) -> Matchup:
    return among(judge, one(judge), field(judge))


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

    @property
    def members(self) -> list["SkillLadder"]:
        """The steps were played by the first judge alone."""

        def own(rung: Rung, place: int) -> Rung:
            games = rung.games.members[place]
            one, field = (Entrant(each, None) for each in games.scenario.line_up.contestants)
            return Rung(one, field, games)

        return [
            SkillLadder(
                judge, [own(rung, place) for rung in self.rungs], () if place else self.steps
            )
            for place, judge in enumerate(self.judge.members)
        ]


def ladders(executor: Executor, survey: Survey) -> list[SkillLadder]:
    def rung(judge: Surveyed, one: Pick, field: Pick) -> Rung:
        seat, games = partial(_facing, one, field), judge.doubled(survey.sample(0.03))
        return Rung(
            one(judge), field(judge), played(executor, judge, seat, games, survey.plan.seed)
        )

    found = []
    for each in survey.all_judges:
        lowest = [_named(name) for name in _LOWEST_RUNGS if name != first_of(each).typed]
        fields = [_careless, *lowest]
        steps = itertools.pairwise(fields if each is survey.judges(each.players)[0] else ())
        rungs = [rung(each, first_of, field) for field in fields]
        found.append(SkillLadder(each, rungs, [rung(each.heard[0], *pair) for pair in steps]))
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
    def depends(self) -> bool:
        """Whether it is the way people play that leaves some style's lead, or its loss, open."""
        leads = (over_par(each.share, self.players) for each in self.payoffs.wins.values())
        least = WINS_THAT_MATTER
        return any(hangs_on(lead, limit, least) for lead in leads for limit in (least, -least))

    @property
    def good_play_wins(self) -> bool:
        return level_of(self.witness) is Level.GOOD and self.payoffs.champion == self.policy


def _contest(executor: Executor, survey: Survey, witness: Surveyed) -> Contest:
    top, players = first_of(witness).name, witness.players
    field = {top: first_of} | {name: _named(name) for name in STYLES if name != top}
    tables: dict[tuple[str, str], Played] = {}
    wins = {}
    for one, other in itertools.permutations(field, 2):
        # With two players, one table answers for both.
        mirror = tables.get((other, one)) if players == 2 else None
        judge = witness if top in (one, other) else witness.heard[0]
        seat, games = partial(_facing, field[one], field[other]), survey.sample(0.02)
        tables[one, other] = table = mirror or played(
            executor, judge, seat, games, survey.plan.seed
        )
        wins[one, other] = Wins(table.estimate("win_by_policy", one), table.finished)
    return Contest(witness, PayoffMatrix(players, wins), tables)


def contests(executor: Executor, survey: Survey) -> list[Contest]:
    return [_contest(executor, survey, each) for each in survey.witnesses]


class _Rewarded(Scenario):
    """With two more figures: the part of all reward points that is due for 2s, and for 3s."""

    def _reward(self, group: Group, figures: Figures) -> dict[str, int]:
        adds_up = group.pays == "cumulative"
        return {
            column: now - (0 if adds_up else before)
            for tier, (before, now) in enumerate(itertools.pairwise((0, *group.points)))
            for column in figures["reached", group.name, tier].above
        }

    def _adapted(self, usual: Figures) -> Figures:
        due = {each.name: self._reward(each, usual) for each in rewards_of(self.catalogue)}
        whole = {"one": 0} | due["twos"] | due["threes"]
        parts: Figures = {("rewards", g): Ratio({"one": 0} | due[g], whole, True) for g in due}
        return {**usual, **parts}


def _rewarded(judge: Matchup) -> Matchup:
    own = judge.scenario
    return Matchup(judge.name, _Rewarded(own.rules, own.line_up, pace=own.pace), typed=judge.typed)


def rewards(executor: Executor, survey: Survey) -> list[Played]:
    """Each matchup again, with the figures ("rewards", group)."""
    games, seed = survey.sample(0.02), survey.plan.seed
    return [
        played(executor, each, _rewarded, each.doubled(games), seed) for each in survey.matchups
    ]
