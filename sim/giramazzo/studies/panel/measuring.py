"""Measuring a panel, until more games would not narrow its intervals."""

from collections.abc import Callable, Iterable, Sequence

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure, measure_in_steps
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.panel import Pooled
from giramazzo.studies.common.effects import enough
from giramazzo.studies.common.goals import Goal, GoalStatus, judged
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.verdicts import is_cut_short, is_final
from giramazzo.studies.panel.learning import Ready
from giramazzo.studies.panel.line_ups import has_panel
from giramazzo.studies.panel.pooling import pooled

_FIRST_STEP = 5_000
# About where a judge stops, for the progress bar.
USUAL_GAMES = 40_000


def stops_early(plan: Plan) -> bool:
    """Whether even the first judge may play fewer games than the plan's."""
    return not plan.games_are_given and has_panel(plan.matchups[0].scenario)


def _steps(most: int) -> list[int]:
    """5,000, 10,000, 15,000, 20,000, 30,000, 40,000, 60,000..."""
    doubled = [_FIRST_STEP << n for n in range(most.bit_length())]
    every = sorted([*doubled, *(each * 3 // 2 for each in doubled[1:])])
    return [*(each for each in every if each < most), most]


def is_enough(panels: Sequence[Measurement], figures: Iterable[Path] | None = None) -> bool:
    """Whether these figures, or all, and their differences have had the games that are of use."""
    wanted = None if figures is None else set(figures)
    base = panels[0]
    return all(
        is_final(found[path], enough(path, scale))
        for panel in panels
        for found, scale in ((panel.estimates, panel), (panel.differences, base))
        for path in found
        if (wanted is None or path in wanted) and isinstance(found[path], Pooled)
        # However many they are, games that were cut short show only how they end.
        if path[0] == "endings" or not (is_cut_short(panel) or is_cut_short(scale))
    )


def measure_ready(
    executor: Executor,
    ready: Ready,
    games: int,
    seed: int,
    in_full: int = 0,
    until: Callable[[Sequence[Measurement]], bool] = is_enough,
) -> list[Measurement]:
    """As `measure`, with a `Panel` for each scenario if there are several judges.

    A lone line-up and the first `in_full` judges play all the `games`. The others play in fixed
    steps `until` the panels will do, so the stop depends on nothing but the games' results.
    It tells the progress bar what to expect.
    """
    rows, width = ready.by_judge, len(ready.by_judge[0])
    whole = rows[: in_full if len(rows) > 1 else 1]
    executor.progress.expect(games * width * len(whole))
    done = [measure(executor, row, games, seed) for row in whole]
    steps, played = _steps(games), 0
    going = [measure_in_steps(executor, row, steps, seed) for row in rows[len(whole) :]]
    for step in steps:
        executor.progress.expect((step - played) * width * len(going))
        found, played = pooled([*done, *map(next, going)], ready.learnt), step
        if not going or step == games or until(found):
            break
    return found


def measure_matchups(
    executor: Executor, plan: Plan, rows: Sequence[Ready], seed: int, goals: Sequence[Goal] = ()
) -> list[list[Measurement]]:
    """A row for each of the plan's matchups.

    Unless the games were given, a line-up that only checks a panel plays twice a judge's games.
    """

    def will_do(panels: Sequence[Measurement]) -> bool:
        outcomes = (each.outcome for panel in panels for each in judged(goals, panel))
        return is_enough(panels) and GoalStatus.TOO_CLOSE not in outcomes

    scenarios = sum(len(row) for each in rows for row in each.by_judge)
    executor.progress.expect_about(
        executor.progress.played + scenarios * min(plan.games, USUAL_GAMES)
    )
    found, of_checks = [], plan.games
    for matchup, ready in zip(plan.matchups, rows, strict=True):
        games = plan.games if plan.is_witness(matchup) else of_checks
        found.append(measure_ready(executor, ready, games, seed, plan.games_are_given, will_do))
        if plan.is_witness(matchup) and stops_early(plan):
            of_checks = min(2 * found[-1][0].games, plan.games)
    return found
