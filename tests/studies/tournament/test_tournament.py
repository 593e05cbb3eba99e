import itertools
import json
import subprocess
import sys

import numpy as np
import pytest

import giramazzo as gm
from giramazzo.presentation.plots.heat_map import Cell, heat_map
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.tournament import plots_and_tables, sentences
from giramazzo.stats.intervals import Estimate, of_share
from giramazzo.studies.common.payoffs import Dominance, PayoffMatrix, Wins
from giramazzo.studies.tournament.equilibrium import double_oracle

GAMES = 100_000
HANDS = ["rock", "paper", "scissors"]


def wins(share, games=GAMES):
    return Wins(of_share(share, share * (1 - share) / games, games - 1, games), games)


def by_edges(edges):
    """A seat gains its edge over each opponent, so the shares of a table add up to 1."""
    edges = edges | {(b, a): -edge for (a, b), edge in edges.items()}
    return lambda one, others: wins(
        1 / (len(others) + 1) + sum(edges.get((one, other), 0) for other in others)
    )


def order_of(payoffs, names, players):
    pairs = itertools.permutations(names, 2)
    return PayoffMatrix(players, {(a, b): payoffs(a, [b] * (players - 1)) for a, b in pairs})


CIRCLE = {("rock", "scissors"): 0.06, ("paper", "rock"): 0.03, ("scissors", "paper"): 0.03}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_rock_paper_scissors_is_a_circle_with_its_known_mix(players):
    names = ["dud", *HANDS]
    payoffs = by_edges(CIRCLE | {(hand, "dud"): 0.05 for hand in HANDS})
    order = order_of(payoffs, names, players)
    assert order.outcome is Dominance.CIRCLE
    assert sorted(order.circle) == sorted(HANDS)
    assert "rock beats scissors" in sentences.outcome_sentence(order)
    mix = double_oracle(names, players, payoffs, payoffs, GAMES)
    # Each is played in proportion to the edge between the other two.
    assert mix.shares == pytest.approx({"rock": 0.25, "paper": 0.5, "scissors": 0.25}, abs=1e-3)
    assert mix.exploitability.mean < 1e-4
    assert mix.exploitability.low == 0 < mix.exploitability.high < 0.01
    assert "paper 50%" in sentences.mix_sentence(mix)
    assert plots_and_tables.mix_plot(mix).svg()


def test_a_dominant_policy_is_named_and_a_circle_below_it_is_not_the_answer():
    names = [*HANDS, "ace"]
    payoffs = by_edges(CIRCLE | {("ace", hand): 0.05 for hand in HANDS})
    order = order_of(payoffs, names, 3)
    assert (order.outcome, order.champion) == (Dominance.ONE_BEATS_ALL, "ace")
    assert any("circle among the others" in line for line in sentences.order_details(order))
    mix = double_oracle(names, 3, payoffs, payoffs, GAMES)
    assert mix.shares == {"ace": 1}
    assert mix.exploitability.mean == 0


@pytest.mark.parametrize(("half_and_half", "doves"), [(0.35, (0.55, 1)), (0.15, (0, 0.45))])
def test_the_mix_depends_on_tables_that_the_matrix_never_shows(half_and_half, doves):
    """Either policy wins 40% alone among the other. Only two against two tells them apart."""
    dove = {0: 0.25, 1: 0.2, 2: half_and_half, 3: 0.4}

    def payoffs(one, others):
        hawks = [one, *others].count("hawk")
        if one == "dove":
            return wins(dove[hawks])
        return wins((1 - (4 - hawks) * dove.get(hawks, 0)) / hawks)

    order = order_of(payoffs, ["dove", "hawk"], 4)
    assert order.outcome is Dominance.NO_SINGLE_BEST
    assert len(order.odd_ones_out) == 1
    mix = double_oracle(["dove", "hawk"], 4, payoffs, payoffs, GAMES)
    assert doves[0] < mix.shares["dove"] < doves[1]
    assert [each.mean for each in mix.against.values()] == pytest.approx([0.25, 0.25], abs=1e-4)


def test_a_mix_that_fresh_games_refute_is_called_exploitable():
    found, fresh = by_edges({("a", "b"): 0.1}), by_edges({("b", "a"): 0.07})
    mix = double_oracle(["a", "b"], 2, found, fresh, GAMES)
    assert mix.exploitability.mean == pytest.approx(0.07)
    assert "b still wins 7.0" in next(sentences.mix_details(mix))


def test_equal_policies_seldom_seem_to_beat_each_other():
    luck, names, alarms = np.random.default_rng(1), list("abcdefgh"), 0
    for _ in range(200):
        cells = {}
        for a, b in itertools.combinations(names, 2):
            share = luck.binomial(600, 0.5) / 600
            cells[a, b], cells[b, a] = wins(share, 600), wins(1 - share, 600)
        order = PayoffMatrix(2, cells)
        alarms += any(map(order.victims, names))
    # Pair by pair, without allowing for their number, three tournaments in four would.
    assert alarms <= 18


def test_real_games_agree_with_run_and_repeat():
    options = {"policies": "random,greedy", "players": 3, "games": 3000, "seed": 5}
    result = gm.tournament(**options)
    (standing,) = result.to_dict()["standings"]
    assert (standing["champion"], standing["mix"]) == ("greedy", {"greedy": 1})
    assert standing["beats"] == {"greedy": ["random"], "random": []}
    run = gm.run(policies="greedy,random", players=3, games=30_000).to_dict()
    cell = Estimate(**standing["matrix"]["greedy"]["random"])
    assert cell.mean == pytest.approx(run["win_by_policy"]["greedy"]["mean"], abs=0.02)
    assert gm.tournament(**options, threads=1).to_dict() == result.to_dict()
    assert len(result.tables["matrix"]) == 4
    assert result.plot("matrix_3").axes


@pytest.mark.parametrize(("sets", "games"), [({}, 20), ({"play.max_rounds": 1}, 300)])
def test_too_few_finished_games_claim_nothing(sets, games, tmp_path):
    rules = gm.Rules().replace(sets)
    result = gm.tournament(rules, policies="greedy,random", players=2, games=games, out=tmp_path)
    (standing,) = result.to_dict()["standings"]
    assert (standing["outcome"], standing["mix"]) == ("too_close", None)
    assert ("cannot be judged" if sets else "too close to call") in str(result)


@pytest.mark.parametrize(
    ("policies", "message"),
    [
        ("greedy,greedy", "named twice"),
        ("greedy,gredy", "greedy"),
        (["greedy", 3], "not a policy"),
        ([f"greedy+noise=0.{n}1" for n in range(13)], "at most 12"),
    ],
)
def test_a_bad_field_is_refused(policies, message):
    with pytest.raises(gm.InputError, match=message):
        gm.tournament(policies=policies)


def test_the_command_writes_a_page(tmp_path):
    words = ["tournament", "greedy", "random", "--games", "600", "--set", "name=<b>x", "--json"]
    command = [sys.executable, "-m", "giramazzo", *words, "--out", str(tmp_path)]
    data = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [each["champion"] for each in data["standings"]] == ["greedy"] * 3
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "giramazzo tournament greedy random" in page
    assert "<b>x" not in page
    assert {each.name for each in tmp_path.glob("*.csv")} == {"matrix.csv", "mix.csv"}


def test_a_heat_map_keeps_names_as_text_and_marks_what_is_impossible():
    cells = [[Cell(0.3, "30"), Cell(impossible=True)]]
    chart = heat_map(["$x_{$"], ["a", "b"], cells, ("across", "down"), "Wins", centre=0.25)
    picture = Plot("map", "", "", chart).svg()
    assert b"$x_{$" in picture
    assert b"impossible rules" in picture
    assert chart.in_words == "$x_{$: a 30, b impossible rules."


def test_a_circle_of_real_policies_settles_on_a_mix_that_holds_on_fresh_games():
    result = gm.tournament(policies="greedy,threes,twos", players=2, games=20_000)
    (standing,) = result.to_dict()["standings"]
    assert standing["outcome"] == "circle"
    assert len(standing["mix"]) == 3
    assert standing["exploitability"]["high"] < 0.02
