"""Tuning: the search's finalists, measured again on fresh luck and judged by the goals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.keys import Value
from giramazzo.studies.common.goals import GoalScore, GoalStatus, scores_of
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.seeds import seed_for
from giramazzo.studies.common.vary import Point, changes_at
from giramazzo.studies.panel.learning import Row, learns, made_ready, ready_for_base
from giramazzo.studies.panel.line_ups import has_panel
from giramazzo.studies.panel.measuring import USUAL_GAMES, measure_matchups
from giramazzo.studies.panel.pooling import games_of
from giramazzo.studies.train.retrain import retraining_games
from giramazzo.studies.tune.search import Search, budget
from giramazzo.studies.tune.strongest_check import CHECKING, played_by_search
from giramazzo.studies.tune.trials import GoalEstimate, Trials

# If no finalist holds up on fresh games, the search is asked again for ones with more room.
_SAFETIES = (1.5, 3.0)
# Where other players judge than those who search, each judgement also corrects the search.
_SAFETIES_WITH_JUDGES = (1.5, 1.5, 3.0)
# Stages of luck, after the search's own.
_FIRST_LOOK, _FRESH, _TRAINING = 9, 10, 20

Check = Literal["retrained", "search"]


@dataclass
class Suggestion:
    point: Point
    changes: Mapping[str, Value]
    rules: Rules
    # One for each of the plan's matchups, each paired with the base's. A witness's may be a panel.
    measured: Sequence[Measurement]
    # By the line-ups that the goals hold for, and by those that only check them.
    scores: Sequence[GoalScore]
    other_scores: Sequence[GoalScore]
    # The numbers of players whose witness learnt these rules, and those where that did not settle.
    learnt: Sequence[int] = ()
    unsettled: Sequence[int] = ()
    # On request, one for each number of players that has a goal.
    checks: dict[Check, list[Measurement]] = field(default_factory=dict)

    @property
    def meets_goals(self) -> bool:
        return all(each.outcome is GoalStatus.MET for each in self.scores)


class Obstacle(NamedTuple):
    """A goal that the nearest suggestion does not meet."""

    score: GoalScore
    # "untouched": nothing varied reaches these games. "conflict": other rules had it in range.
    kind: Literal["untouched", "out_of_reach", "conflict", "too_close", "depends"]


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
            elif score.outcome is GoalStatus.DEPENDS:
                yield Obstacle(score, "depends")
            elif score.outcome is GoalStatus.MISSED and self.trials.is_untouched(score.players):
                yield Obstacle(score, "untouched")
            elif score.outcome is GoalStatus.MISSED:
                within = len(scores) > 1 and self.trials.ever_within(score.goal, score.players)
                yield Obstacle(score, "conflict" if within else "out_of_reach")


def _judging(plan: Plan) -> Plan:
    """`--retrain` trains the user's own witness in a check of its own, which decides nothing."""
    return replace(plan, retrain=None) if plan.retrain else plan


def _rank(trials: Trials, each: Suggestion) -> tuple[bool, float, float]:
    seen = (GoalEstimate(s.goal, s.players, s.estimate, trials.unit(s.goal)) for s in each.scores)
    return not each.meets_goals, sum(s.miss() for s in seen), trials.space.distance(each.point)


def _measured_afresh(
    executor: Executor, trials: Trials, points: Sequence[Point], stage: int
) -> TuneResults:
    plan, space = trials.plan, trials.space
    changed = [point for point in points if changes_at(space.axes, point)]
    every = [plan.rules, *map(trials.rules, changed)]
    rows = [Row(_under(each, every), plan.is_witness(each)) for each in plan.matchups]
    players = made_ready(executor, _judging(plan), rows)
    by_matchup = measure_matchups(executor, plan, players, seed_for(plan, stage), trials.goals)
    games = sum(games_of(each) for row in by_matchup for each in row)
    witnesses = {
        m.players: own for m, own in zip(plan.matchups, players, strict=True) if plan.is_witness(m)
    }

    def suggestion(number: int) -> Suggestion:
        measured = [each[number] for each in by_matchup]
        scores, others = list[GoalScore](), list[GoalScore]()
        for matchup, found in zip(plan.matchups, measured, strict=True):
            own = scores if matchup in trials.judges else others
            own += scores_of(trials.goals, matchup.name, found)
        point = changed[number - 1] if number else space.home
        changes = changes_at(space.axes, point) if number else {}
        learnt = [n for n, own in witnesses.items() if own.learnt]
        unsettled = [n for n, own in witnesses.items() if number in own.unsettled]
        about = scores, others, learnt, unsettled
        return Suggestion(point, changes, every[number], measured, *about)

    base, *found = map(suggestion, range(len(every)))
    if base.meets_goals and not changes_at(space.axes, space.home):
        return TuneResults(trials, base, [base], games)
    found += [base] * (len(changed) < len(points))
    return TuneResults(trials, base, sorted(found, key=partial(_rank, trials)), games)


def _under(matchup: Matchup, every: Sequence[Rules]) -> list[Scenario]:
    return [replace(matchup.scenario, rules=rules) for rules in every]


def _first_look(executor: Executor, trials: Trials) -> int:
    """Seats the players who know the base, and hears a panel on it. Returns the panel's games."""
    plan = replace(trials.plan, matchups=tuple(trials.played))
    players = ready_for_base(executor, _judging(plan))
    trials.seat(players)
    if not has_panel(plan.matchups[0].scenario):
        return 0
    rough = replace(plan, games=min(plan.games, USUAL_GAMES))
    rows = measure_matchups(executor, rough, players, seed_for(plan, _FIRST_LOOK))
    trials.correct(executor, None, [base for [base] in rows])
    return sum(games_of(base) for [base] in rows)


def tune(executor: Executor, trials: Trials, starts: Sequence[Point]) -> TuneResults:
    plan, progress = trials.plan, executor.progress
    # A guess at the candidates on each rung, for the time left. It is put right after the search.
    guess = trials.cost((1.3 * budget(trials.space), 50, 12))
    progress.expect(guess)
    has_judges = has_panel(plan.matchups[0].scenario) or any(
        learns(_judging(plan), each) for each in trials.played
    )
    games, counted = _first_look(executor, trials), 0
    attempts: list[TuneResults] = []
    heard: set[Point] = set()
    for attempt, safety in enumerate(_SAFETIES_WITH_JUDGES if has_judges else _SAFETIES):
        for each in attempts[-1].suggestions if attempts and has_judges else ():
            point = each.point if each.changes else None
            trials.correct(executor, point, trials.of_played(each.measured))
        search = Search(executor, trials, safety)
        if len(trials.tried) <= 1:  # also where the base looked good enough, and was not
            search.explore(starts)
        points, hopeful = search.finalists()
        progress.expect(trials.games - counted - guess)
        counted, guess = trials.games, 0
        is_promising = not heard.issuperset(points) if has_judges else hopeful
        if attempts and not is_promising:
            break
        attempts.append(_measured_afresh(executor, trials, points, _FRESH + attempt))
        heard.update(points)
        # Even a search with no hope gets one correction, since learning may move a figure far.
        goes_on = hopeful or (has_judges and not attempt)
        if attempts[-1].suggestions[0].meets_goals or not goes_on:
            break
    found = attempts[-1]
    if has_judges:
        found = min(attempts, key=lambda each: _rank(trials, each.suggestions[0]))
    if not changes_at(trials.space.axes, trials.space.home):
        # The search may have been misled: a change must come nearer than none does.
        rank = partial(_rank, trials)
        nearer = [each for each in found.suggestions if rank(each) < rank(found.base)]
        found.suggestions = nearer or [found.base]
    found.games = trials.games + games + sum(each.games for each in attempts)
    return found


def _witnesses(found: TuneResults) -> list[Matchup]:
    counts = {players for goal in found.trials.goals for players in goal.players}
    return [each for each in found.plan.witnesses if each.players in counts]


def check_retrained(executor: Executor, found: TuneResults) -> None:
    """The user's own witness learns each suggestion's rules, and then plays them."""
    plan = found.plan
    every = [each.rules for each in found.suggestions]
    rows = [Row(_under(matchup, every)) for matchup in _witnesses(found)]
    training = replace(plan, seed=seed_for(plan, _TRAINING))
    executor.progress.expect(games := plan.games * len(rows) * len(every))
    found.games += games + sum(retraining_games(v, plan.games) for r in rows for v in r.scenarios)
    for ready in made_ready(executor, training, rows):
        for suggestion, taught in zip(found.suggestions, ready.by_judge[0], strict=True):
            measured = measure(executor, [taught], plan.games, seed_for(plan, CHECKING))
            suggestion.checks.setdefault("retrained", []).extend(measured)


def check_with_search(executor: Executor, found: TuneResults) -> None:
    counts = [each.players for each in _witnesses(found)]
    for each in found.suggestions:
        each.checks["search"] = played_by_search(executor, found.plan, each.rules, counts)
        found.games += sum(own.games for own in each.checks["search"])
