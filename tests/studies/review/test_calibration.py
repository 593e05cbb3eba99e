"""A small run of benchmarks/review.py, and the work that a very long game takes."""

import runpy
from pathlib import Path

import giramazzo as gm
from games import scenario_of
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.review import playouts

BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "review.py"
SHORT = {"target.two_players": 8, "setup.twos": 2, "readings.first_player": "rotating"}


def excess(policies, games):
    """The largest gap in any tenth, beyond what the noise allows."""
    table, judges = (scenario_of(SHORT, 2, each, "fixed") for each in (policies, "trained"))
    with Executor(1) as executor:
        tenths = runpy.run_path(str(BENCHMARK))["tenths"](executor, table, judges, games, 1, True)
    return max(abs(each.won - each.given) - 3.5 * each.error for each in tenths)


def test_the_chances_come_true_among_good_players_and_not_beside_a_bad_one():
    assert excess("trained", 150) < 0.05
    assert excess("trained,random", 60) > 0.1


def test_a_very_long_game_plays_no_more_turns_than_a_usual_one(tmp_path, monkeypatch):
    turns, real = [], playouts.play_on

    def counted(table, fork, replies, seed, deals, **how):
        turns.append(len(replies) * len(deals) * (201 - fork.clock["round"]) * 6)
        return real(table, fork, replies, seed, deals[:2], **how)

    monkeypatch.setattr(playouts, "play_on", counted)
    long = {"play.last_round": 200, "play.max_rounds": 200, "target.two_players": 10_000}
    long |= {"actions.take_three": "off", "events.auction": 0, "events.free_three": 0}
    found = gm.replay(gm.Rules().replace(long), players=2, policies="greedy", out=tmp_path)
    assert found.to_dict()["rounds"] == 200
    assert 0 < sum(turns) < 60e6
    assert "only some of its moves" in " ".join(str(found).split())
