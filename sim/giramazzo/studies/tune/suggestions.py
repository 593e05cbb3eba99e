"""Tuning: the search's finalists, measured again on fresh luck and judged by the goals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.keys import Value
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.goals import Goal, GoalStatus, judged
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.vary import Point, changes_at
from giramazzo.studies.train.retrain import retrained, retraining_games
from giramazzo.studies.tune.search import MOST_SUGGESTIONS, Search, budget
from giramazzo.studies.tune.trials import GoalEstimate, Trials, seed_for

# If no finalist holds up on fresh games, the search is asked again for ones with more room.
_SAFETIES = (1.5, 3.0)
# Stages of luck, after the search's own.
_FRESH, _TRAINING, _CHECKING = 10, 20, 21
# `search` is thousands of times slower than `trained`, so it gets this share of the games.
_SEARCH_SHARE, _FEWEST_SEARCH_GAMES = 1 / 250, 8

Check = Literal["retrained", "search"]


class GoalScore(NamedTuple):
    """One goal in one matchup."""

    goal: Goal
    players: int
    line_up: str
    estimate: Estimate
    outcome: GoalStatus


@dataclass
class Suggestion:
    point: Point
    changes: Mapping[str, Value]
    rules: Rules
    # One for each of the plan's matchups, each paired with the base's.
    measured: Sequence[Measurement]
    # By the line-ups that the goals hold for, and by those that only check them.
    scores: Sequence[GoalScore]
    other_scores: Sequence[GoalScore]
    # On request, one for each number of players that has a goal.
    checks: dict[Check, list[Measurement]] = field(default_factory=dict)

    @property
    def meets_goals(self) -> bool:
        return all(each.outcome is GoalStatus.MET for each in self.scores)


class Obstacle(NamedTuple):
    """A goal that the nearest suggestion does not meet."""

    score: GoalScore
    # "untouched": nothing varied reaches these games. "conflict": other rules had it in range.
    kind: Literal["untouched", "out_of_reach", "conflict", "too_close"]


@dataclass
class TuneResults:
    trials: Trials
    base: Suggestion
    suggestions: Sequence[Suggestion]
    games: int = 0

    @property
    def plan(self) -> Plan:
        return self.trials.plan

    @property
    def obstacles(self) -> list[Obstacle]:
        return [] if self.suggestions[0].meets_goals else list(self._obstacles())

    def _obstacles(self) -> Iterator[Obstacle]:
        scores = self.suggestions[0].scores
        for score in scores:
            if score.outcome is GoalStatus.TOO_CLOSE:
                yield Obstacle(score, "too_close")
            elif score.outcome is GoalStatus.MISSED and self.trials.is_untouched(score.players):
                yield Obstacle(score, "untouched")
            elif score.outcome is GoalStatus.MISSED:
                within = len(scores) > 1 and self.trials.ever_within(score.goal, score.players)
                yield Obstacle(score, "conflict" if within else "out_of_reach")


def scores_of(goals: Sequence[Goal], name: str, measured: Measurement) -> list[GoalScore]:
    players = measured.scenario.players
    return [
        GoalScore(j.goal, players, name, j.estimate, j.outcome) for j in judged(goals, measured)
    ]


def _measured_afresh(
    executor: Executor, trials: Trials, points: Sequence[Point], stage: int
) -> TuneResults:
    plan, space = trials.plan, trials.space
    changed = [point for point in points if changes_at(space.axes, point)]
    every = [plan.rules, *map(trials.rules, changed)]
    executor.progress.expect(plan.games * len(plan.matchups) * len(every))
    by_matchup = [
        measure(executor, _under(each, every), plan.games, seed_for(plan, stage))
        for each in plan.matchups
    ]

    def suggestion(number: int) -> Suggestion:
        measured = [each[number] for each in by_matchup]
        scores, others = list[GoalScore](), list[GoalScore]()
        for matchup, found in zip(plan.matchups, measured, strict=True):
            own = scores if matchup in trials.judges else others
            own += scores_of(trials.goals, matchup.name, found)
        point = changed[number - 1] if number else space.home
        changes = changes_at(space.axes, point) if number else {}
        return Suggestion(point, changes, every[number], measured, scores, others)

    def rank(each: Suggestion) -> tuple[bool, float, float]:
        seen = (
            GoalEstimate(s.goal, s.players, s.estimate, trials.unit(s.goal)) for s in each.scores
        )
        return not each.meets_goals, sum(s.miss() for s in seen), space.distance(each.point)

    base, *found = map(suggestion, range(len(every)))
    if base.meets_goals and not changes_at(space.axes, space.home):
        return TuneResults(trials, base, [base])
    return TuneResults(
        trials, base, sorted(found + [base] * (len(changed) < len(points)), key=rank)
    )


def _under(matchup: Matchup, every: Sequence[Rules]) -> list[Scenario]:
    return [replace(matchup.scenario, rules=rules) for rules in every]


def tune(executor: Executor, trials: Trials, starts: Sequence[Point]) -> TuneResults:
    plan, progress = trials.plan, executor.progress
    # A guess at the candidates on each rung, for the time left. It is put right after the search.
    guess = trials.cost((1.3 * budget(trials.space), 50, 12))
    guess += plan.games * len(plan.matchups) * (MOST_SUGGESTIONS + 1)
    progress.expect(guess)
    found, fresh_games, counted = None, 0, 0
    for attempt, safety in enumerate(_SAFETIES):
        search = Search(executor, trials, safety)
        if len(trials.tried) <= 1:  # also where the base looked good enough, and was not
            search.explore(starts)
        points, hopeful = search.finalists()
        progress.expect(trials.games - counted - guess)
        counted, guess = trials.games, 0
        if found is None or hopeful:
            found = _measured_afresh(executor, trials, points, _FRESH + attempt)
            scenarios = 1 + sum(bool(changes_at(trials.space.axes, point)) for point in points)
            fresh_games += plan.games * len(plan.matchups) * scenarios
        if found.suggestions[0].meets_goals or not hopeful:
            break
    assert found is not None
    found.games = trials.games + fresh_games
    return found


def _witnesses(found: TuneResults) -> list[Matchup]:
    counts = {players for goal in found.trials.goals for players in goal.players}
    return [each for each in found.plan.witnesses if each.players in counts]


def check_retrained(executor: Executor, found: TuneResults) -> None:
    """The witness learns each suggestion's rules, and then plays them."""
    plan = found.plan
    every = [each.rules for each in found.suggestions]
    scenarios = [_under(matchup, every) for matchup in _witnesses(found)]
    games = sum(retraining_games(v, plan.games) + plan.games for row in scenarios for v in row)
    executor.progress.expect(games)
    found.games += games
    for row in scenarios:
        for suggestion, scenario in zip(found.suggestions, row, strict=True):
            taught = retrained(executor, scenario, plan.games, seed_for(plan, _TRAINING))
            measured = measure(executor, [taught], plan.games, seed_for(plan, _CHECKING))
            suggestion.checks.setdefault("retrained", []).extend(measured)


def search_games(plan: Plan) -> int:
    return max(round(plan.games * _SEARCH_SHARE), _FEWEST_SEARCH_GAMES)


def check_with_search(executor: Executor, found: TuneResults) -> None:
    plan, witnesses = found.plan, _witnesses(found)
    games = search_games(plan) * len(witnesses) * len(found.suggestions)
    executor.progress.expect(games)
    found.games += games
    for matchup in witnesses:
        players = line_up("search", matchup.players)
        for suggestion in found.suggestions:
            scenario = Scenario(suggestion.rules, players, pace=plan.pace)
            measured = measure(executor, [scenario], search_games(plan), seed_for(plan, _CHECKING))
            suggestion.checks.setdefault("search", []).extend(measured)
