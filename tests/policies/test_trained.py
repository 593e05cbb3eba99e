"""`trained` and `search`: their strength, and the care that they take near the end."""

import json
import os
import subprocess
import sys

import pytest
from llvmlite.binding import get_host_cpu_features

import giramazzo as gm
from games import rows_of, scenario_of, trace_of
from giramazzo.kernel.piles import pile_of
from giramazzo.policy import Policy, each_move, playouts

BOTH = ("trained", "trained2")
STYLES = ("twos", "threes", "miser", "spoiler", "rusher")
OTHER_RULES = {
    "scoring.twos.points": [5, 6, 7, 8, 10],
    "scoring.threes.points": [2, 3, 4, 5, 7],
    "scoring.twos.at": [4, 6, 9, 11, 14],
    "scoring.threes.at": [3, 6, 8, 11, 13],
    "actions.three_cost": 4,
}


def wins(one, field, players, games=6000, rules=None):
    result = gm.run(rules, players=players, policies=[one, field], games=games)
    return result.win_by_policy.iloc[0]


@pytest.mark.parametrize(("players", "least"), [(2, 0.95), (3, 0.92), (4, 0.90)])
def test_it_beats_a_field_of_greedy(players, least):
    assert wins("trained", "greedy", players)["low"] >= least


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_second_training_is_of_about_the_same_strength(players):
    assert wins("trained2", "trained", players)["mean"] == pytest.approx(1 / players, abs=0.03)


@pytest.mark.parametrize("name", BOTH)
def test_it_plays_well_under_rules_that_it_never_saw(name):
    assert wins(name, "greedy", 4, rules=gm.Rules().replace(OTHER_RULES))["low"] >= 0.65


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_beats_par_against_every_style(players):
    for style in STYLES:
        assert wins("trained", style, players, 1200)["low"] > 1 / players, style


def test_the_two_trainings_play_different_games():
    first, second = (rows_of(scenario_of(policies=name), 100) for name in BOTH)
    assert (first["points.0"] != second["points.0"]).mean() > 0.5


def last_move(game, change):
    """Seat 4's last move of round 3, in a position that `change` sets just before it.

    Its weights never change, so a failure is the features'.
    """

    def meddle(kind, games):
        if (kind, games.round, games.lap, games.seat) == ("turn", 3, 3, 2):
            change(games)

    scenario = scenario_of({"play.max_rounds": 3, "events.no_pass": 0}, 4, "trained_v1")
    _, trace = trace_of(scenario, game, meddle=meddle)
    return [moment["move"] for moment in trace if moment["kind"] == "turn"][-1]


def hold(seat, hand, rest, points):
    seat.hand, seat.draw, seat.discards = pile_of(*hand), pile_of(*rest), 0
    seat.gold, seat.points = 4, points


def test_it_takes_the_last_card_only_when_ahead():
    def position(points):
        def change(games):
            games.supply = pile_of(20, 0, 1)
            for seat, rest in enumerate([(5, 10, 8), (6, 10, 8), (6, 10, 8)]):
                hold(games.seats[seat], (1, 0, 0) if seat == 0 else (0, 0, 0), rest, 15)
            hold(games.seats[3], (3, 0, 0), (14, 5, 5), points)

        return change

    ahead, behind = (
        [last_move(game, position(points)).action == "take_three" for game in range(8)]
        for points in (30, 5)
    )
    assert all(ahead)
    assert not any(behind)


def test_it_does_not_hand_a_neighbour_the_win():
    def change(games):
        games.supply = pile_of(31, 33, 24)
        # The right neighbour holds the deck that this seat passed on: a fifth 3 would win.
        hold(games.seats[2], (0, 0, 0), (4, 0, 4), 36)
        hold(games.seats[0], (0, 0, 0), (8, 0, 0), 10)
        hold(games.seats[1], (0, 0, 0), (8, 0, 0), 10)
        own = games.seats[3]
        hold(own, (0, 1, 2), (4, 1, 0), 30)
        own.passed_on, own.given_right = pile_of(4, 0, 4), 0

    assert all(last_move(game, change).right != 3 for game in range(8))


def test_another_processor_plays_the_same_games():
    """Without vector instructions newer than the first 64-bit processors had, and with AVX2."""
    words = ["run", "--policies", "trained,trained2,random", "--games", "3000", "--json"]
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    runs = []
    avx2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}
    for changes in ({}, plain, *[avx2] * get_host_cpu_features().get("avx2", False)):
        command = [sys.executable, "-m", "giramazzo", *words]
        done = subprocess.run(command, env=os.environ | changes, capture_output=True, check=True)
        assert b"slowly" not in done.stderr
        runs.append(json.loads(done.stdout) | {"timing": None})
    assert runs[1:] == runs[:-1]


def test_a_processor_with_avx2_trains_the_same_player(tmp_path):
    """Without AVX2 here there is nothing else to try, and the two runs are alike."""
    avx2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}
    words = ["train", "--players", "2", "--against", "trained", "--games", "3000", "--out"]
    files = tmp_path / "own.json", tmp_path / "avx2.json"
    for changes, path in zip(
        ({}, avx2 if get_host_cpu_features().get("avx2") else {}), files, strict=True
    ):
        command = [sys.executable, "-m", "giramazzo", *words, path]
        subprocess.run(command, env=os.environ | changes, capture_output=True, check=True)
    assert files[0].read_bytes() == files[1].read_bytes()


def test_search_plays_well_even_on_a_small_budget():
    assert wins("search+playouts=500", "greedy", 2, 20)["low"] > 0.6


def test_playouts_foretell_how_games_end():
    """With two players the view holds nearly all, so playouts should be right on average."""
    foretold = []

    def opening_move(view):
        (move,) = each_move(view.legal.take_two)
        foretold.append(playouts(view, [move], range(50_000), "greedy")[0].wins)
        raise StopIteration

    with pytest.raises(gm.RunError):
        gm.run(players=2, policies=Policy(turn=opening_move), games=1)
    real = gm.run(players=2, policies="greedy", games=200_000).win_by_seat["mean"][1]
    assert foretold[0] == pytest.approx(real, abs=0.01)


def test_playouts_refuse_an_illegal_move():
    def turn(view):
        return playouts(view, [view.legal.all], range(10), "greedy")

    with pytest.raises(gm.RunError, match="single legal moves"):
        gm.run(policies=Policy(turn=turn), games=1)
