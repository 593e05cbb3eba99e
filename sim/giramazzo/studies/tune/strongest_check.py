"""A suggestion as the strongest player, `search`, plays it. Both of tune's searches offer this."""

from collections.abc import Sequence

from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement, measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.seeds import seed_for

# The stage of luck for a check that decides nothing.
CHECKING = 21
# `search` is thousands of times slower than `trained`, so it gets this share of the games.
_SEARCH_SHARE, _FEWEST_SEARCH_GAMES = 1 / 250, 8


def search_games(plan: Plan) -> int:
    return max(round(plan.games * _SEARCH_SHARE), _FEWEST_SEARCH_GAMES)


def played_by_search(
    executor: Executor, plan: Plan, rules: Rules, counts: Sequence[int]
) -> list[Measurement]:
    games, seed = search_games(plan), seed_for(plan, CHECKING)
    executor.progress.expect(games * len(counts))
    scenarios = (Scenario(rules, line_up("search", n), pace=plan.pace) for n in counts)
    return [measure(executor, [each], games, seed)[0] for each in scenarios]
