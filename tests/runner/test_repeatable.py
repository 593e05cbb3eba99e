"""A result depends on the rules, the matchup, the seed and the number of games alone."""

import tracemalloc

import pytest

import giramazzo as gm
from games import differing, measured, rows_of, scenario_of, trace_of
from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.trace_game import trace_game


@pytest.mark.parametrize(("players", "policies"), [(2, "random"), (4, "greedy,greedy,random")])
def test_threads_and_batch_size_change_no_digit(players, policies):
    scenarios = [scenario_of(each, players, policies) for each in ({}, {"cards.threes": 20})]

    def figures(threads, batch_size):
        results = measured(scenarios, 5003, 7, threads, batch_size)
        return [(each.estimates, each.differences) for each in results]

    expected = figures(1, 544)
    for threads, batch_size in [(2, 544), (7, 544), (1, 543), (3, 33), (2, 32), (2, 5)]:
        assert figures(threads, batch_size) == expected


def test_run_repeats_itself_and_another_seed_does_not():
    def figures(**options):
        summary = gm.run(games=2000, policies="random,greedy", **options).to_dict()
        return {key: value for key, value in summary.items() if key not in ("timing", "seed")}

    assert figures(threads=1) == figures(threads=3) != figures(seed=1)


@pytest.mark.parametrize(("first", "games"), [(0, 1), (0, 545), (1234, 1), (1001, 1999)])
def test_a_game_is_the_same_in_a_run_of_any_length(first, games):
    scenario = scenario_of({}, 3, "greedy,random")
    whole = {
        name: column[first : first + games] for name, column in rows_of(scenario, 3000).items()
    }
    assert not differing(whole, rows_of(scenario, games, first=first, batch_size=100))


def test_a_table_keeps_nothing_from_its_earlier_games():
    scenario = scenario_of({"readings.point_bank": "limited", "readings.gifts": "set_aside"})
    table = scenario.table()
    rows_of(scenario, 1000, seed=1, table=table)
    assert not differing(rows_of(scenario, 700, table=table), rows_of(scenario, 700))


@pytest.mark.parametrize("seatings", [1, 2, 6, 24])
@pytest.mark.parametrize(("start", "stop"), [(0, 1), (5, 9), (7, 1000)])
def test_a_schedule_holds_each_game_once_in_its_own_seating(start, stop, seatings):
    games = [
        (first + stride * slot, seating)
        for first, stride, count, seating in schedule_of(start, stop, seatings, 10).tolist()
        for slot in range(count)
    ]
    assert sorted(games) == [(game, game % seatings) for game in range(start, stop)]


def test_a_traced_game_is_numbered_from_one():
    scenario = scenario_of({}, 3, "greedy,random")
    with Executor(2) as executor:
        assert trace_game(executor, scenario, 9, 1) == ((0, 1, 1), trace_of(scenario, 0, 9)[1])
        assert trace_game(executor, scenario, 9, 600) == ((1, 1, 0), trace_of(scenario, 599, 9)[1])


def test_memory_does_not_grow_with_the_games():
    scenario, games = scenario_of({"play.max_rounds": 1, "play.laps": 1}, 2, "greedy"), 8_000_000
    measured([scenario], 1)
    tracemalloc.start()
    try:
        measured([scenario], games)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    # The rows of one task, twice while their room grows: less than one number for each game.
    assert peak < 4 * games
