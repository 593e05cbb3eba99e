"""Playing games on the kernel for a test: as rows, as traces, or from a position."""

import random
from functools import partial

import numpy as np

import twin
from giramazzo.kernel.batch_runner import Muting, schedule_of
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.kernel.state import Row
from giramazzo.kernel.trace import Trace
from giramazzo.policy import Policy
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from twin.generated import generated_rules
from twin.generated_new_rules import generated_new_rules

LINE_UPS = ("random", "greedy", "greedy,random", "random,greedy")


def scenario_of(settings=None, players=4, policies="random", seating="all", muting=None):
    rules = settings if isinstance(settings, Rules) else Rules().replace(settings or {})
    return Scenario(rules, line_up(policies, players, seating), muting or Muting())


def generated_version(number, policies=None):
    """Consecutive numbers go through every number of players with every line-up."""
    rules = generated_rules(random.Random(number))
    return scenario_of(rules, 2 + number % 3, policies or LINE_UPS[number % 4])


def generated_new_version(number, policies=None):
    rules = generated_new_rules(random.Random(number))
    return scenario_of(rules, 2 + number % 3, policies or LINE_UPS[number % 4])


# A new action, event and scoring group.
EXAMPLES = {
    "new_actions.swap": {"supply": "one", "takes": "two", "gold": -1},
    "new_events.leader_pays": {"cards": 3, "who": "most_points", "points": -2},
    "new_scoring.sets": {"counts": "sets", "at": [1], "points": [1], "pays": "each"},
}


def in_python(like="greedy", name="mine", **decisions):
    """A policy that is never compiled, because its decisions are not plain functions."""
    return Policy(like=like, name=name, **{key: partial(each) for key, each in decisions.items()})


def measured(scenarios, games, seed=0, threads=1, batch_size=LANES):
    # In Python these games would take an hour, and the test would seem to hang.
    assert games < 10**5 or not any(scenario.table().warnings for scenario in scenarios)
    with Executor(threads) as executor:
        return measure(executor, scenarios, games, seed, batch_size)


def rows_of(scenario, games, seed=0, first=0, batch_size=LANES, table=None):
    """Each column of the rows by name, in the games' order. `first` counts from 0."""
    table = table or scenario.table()
    schedule = schedule_of(first, first + games, len(table.seatings), batch_size)
    columns = np.zeros((len(ROW_COLUMNS), games), np.int64)
    for batch, (start, stride, count, _) in zip(table.play(seed, schedule), schedule, strict=True):
        places = start - first + stride * np.arange(count)
        columns[:, places] = batch[list(ROW_COLUMNS.values()), :count]
    return dict(zip(ROW_COLUMNS, columns, strict=True))


def differing(rows, others):
    return [name for name in rows if not np.array_equal(rows[name], others[name])]


def trace_of(scenario, game=0, seed=0, meddle=None):
    """The policies' names by seat, and the trace. `meddle(kind, games)` acts after each moment."""
    table, trace = scenario.table(), Trace(scenario.catalogue)

    def watcher(kind, games):
        trace(kind, games)
        if meddle:
            meddle(kind, games)

    table.watch(trace.watched, watcher)
    rows = table.play(seed, schedule_of(game, game + 1, len(table.seatings)))
    names = [scenario.line_up.contestants[number].name for number in table.seating()]
    return names, trace.close(Row(rows.reshape(-1)))


def followed(scenario, game=0, seed=0):
    """The policies' names by seat, and what the twin makes of the game, having checked it."""
    names, trace = trace_of(scenario, game, seed)
    return names, twin.follow(scenario.rules.to_dict(), scenario.players, trace, names)


def sole_leader(points):
    return points.index(max(points)) if points.count(max(points)) == 1 else None


def plain_row(scenario, names, result):
    """A game's row, worked out from the twin's result."""
    finished, winners = result.ending != "unfinished", result.winners
    leaders = [sole_leader(points) for points in result.points_by_round]
    sole = [seat for seat in leaders if seat is not None]
    half_time = leaders[result.rounds // 2 - 1] if result.rounds > 1 else None
    led = finished and half_time is not None
    best, second = sorted(result.points, reverse=True)[:2]
    wins = [12 // len(winners) if seat in winners else 0 for seat in range(len(names))]
    row = {
        "one": 1,
        "rounds": result.rounds,
        "rounds_squared": result.rounds**2,
        "finished": finished,
        "tie": len(winners) > 1,
        "margin": best - second if finished else 0,
        "tally.lead_changes": sum(sole[k] != sole[k - 1] for k in range(1, len(sole))),
        "led_at_half_time": led,
        "comeback": led and half_time not in winners,
    }
    policies = [each.name for each in scenario.line_up.contestants]
    actions = ["take_one", "take_two", "take_three", "sell_pair", "sell_hand", "pass"]
    actions += [action for action in result.actions if action not in actions]
    endings = ("target", "supply", "unfinished", "last_round")
    lists = {
        "ended": [result.ending == ending for ending in endings],
        "points": result.points,
        "gold": result.gold,
        "wins": wins,
        "policy_wins": [
            sum(won for won, name in zip(wins, names, strict=True) if name == policy)
            for policy in policies
        ],
        "tally.actions": [result.actions[action] for action in actions],
        "tally.events": result.events.values(),
    }
    for group, highest in enumerate(result.thresholds.values()):
        reached = [sum(highest[tier:]) for tier in range(len(highest))]
        lists[f"tally.reached.{group}"] = reached
        lists[f"ever_reached.{group}"] = [times > 0 for times in reached]
    for name, values in lists.items():
        row |= {f"{name}.{number}": value for number, value in enumerate(values)}
    return {name: int(value) for name, value in row.items()}


def check_against_twin(scenario, games, among, seed=0):
    """The twin follows these games, played alone, and gives their rows in an unwatched run."""
    rows, results = rows_of(scenario, among, seed), []
    for game in games:
        names, result = followed(scenario, game, seed)
        expected = plain_row(scenario, names, result)
        used = {name for figure in scenario.figures.values() for name in figure.columns}
        assert used <= expected.keys(), "plain_row must work out every column that a figure uses"
        assert {name: rows[name][game] for name in expected} == expected, f"game {game + 1}"
        results.append(result)
    return results
