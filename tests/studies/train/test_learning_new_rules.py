"""The judges see the designer's own rules, and learn them."""

import pytest

import giramazzo as gm
from games import EXAMPLES, generated_new_version, rows_of, scenario_of, trace_of
from giramazzo.policy.lookup import find_policy, widened
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import policies_digest
from giramazzo.studies.train import settling
from giramazzo.studies.train.judges import learnt

STRONG = {"new_actions.x": {"takes": "two", "points": 3}}
COSTLY = {"new_actions.x": {"gold": -1, "points": -2}}
SETS = {"new_scoring.sets": {"counts": "sets", "at": [1], "points": [3], "pays": "each"}}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GIRAMAZZO_CACHE", str(tmp_path / "cache"))


def taught(scenario):
    with Executor(1) as executor:
        return learnt(executor, [scenario])[0].scenario


def share_where_legal(scenario, action):
    traces = (trace_of(scenario, game)[1] for game in range(6))
    turns = [each for trace in traces for each in trace if each["kind"] == "turn"]
    legal = [each for each in turns if any(move.action == action for move in each["legal"])]
    return sum(each["move"].action == action for each in legal) / len(legal)


@pytest.mark.parametrize("judge", ["trained", "trained3"])
def test_a_widened_judge_starts_as_strong_as_it_was(judge):
    rows = rows_of(scenario_of({}, 2, [widened(find_policy(judge)[1]), judge]), 4000)
    assert 0.47 < rows["policy_wins.0"].mean() / 12 < 0.53


@pytest.mark.parametrize("judge", ["trained", "trained2"])
def test_a_strong_action_is_used_and_one_that_only_costs_is_not(judge, monkeypatch):
    monkeypatch.setattr(settling, "STAGES", (40,))
    strong, costly = (taught(scenario_of(each, 2, judge)) for each in (STRONG, COSTLY))
    assert share_where_legal(strong, "x") > 0.5
    assert share_where_legal(costly, "x") < 0.01


def test_they_hold_more_sets_when_sets_pay(monkeypatch):
    def sets_held(scenario):
        rows = rows_of(scenario, 2000)
        piles = [(rows["deck.0"] >> shift) & 1023 for shift in (0, 10, 20)]
        return sum(map(min, *piles)) / 2000

    monkeypatch.setattr(settling, "STAGES", (40,))
    # As many rounds for both, since decks grow.
    length = {"play.last_round": 6, "target.two_players": 200}
    plain, paid = (taught(scenario_of(length | each, 2, "trained")) for each in ({}, SETS))
    assert sets_held(paid) > sets_held(plain) + 0.5


@pytest.mark.parametrize("number", range(12))
def test_they_learn_any_rules_and_make_only_legal_moves(number):
    scenario = taught(generated_new_version(number, "trained"))
    assert not scenario.table().warnings
    assert rows_of(scenario, 200)["one"].sum() == 200


def test_a_title_is_not_learnt_anew():
    taught(scenario_of(EXAMPLES, 2, "trained"))
    titled = scenario_of(EXAMPLES | {"new_actions.swap.title": "Scambio"}, 2, "trained")
    with Executor(1) as executor:
        assert learnt(executor, [titled])[0].games and not executor.progress.played


def test_a_run_learns_first_under_new_rules_unless_told_not_to():
    def run(rules, **options):
        return gm.run(gm.Rules().replace(rules), players=2, games=200, **options).to_dict()

    assert run(STRONG, policies="trained")["actions"]["x"]["mean"] > 5
    assert run(STRONG, policies="trained", retrain=False)["actions"]["x"]["mean"] < 1
    assert "learning" not in run({"actions.two_cost": 1}, policies="trained")
    assert "learning" not in run(STRONG, policies="greedy")


def test_search_plays_new_moves_with_a_guide_who_has_learnt_them():
    scenario = scenario_of(STRONG | {"play.last_round": 2}, 2, "search+playouts=60")
    ready = taught(scenario)
    assert policies_digest(ready) != policies_digest(scenario)
    table = ready.table()
    assert rows_of(ready, 2, table=table)["tally.actions.6"].mean() > 5
    (playouts,) = table._for_playouts.values()
    assert playouts.line_up.contestants[0].deciders[0].parameters.keys() >= {"gifts"}


def test_a_file_that_was_trained_on_new_rules_plays_them(tmp_path):
    rules, file = gm.Rules().replace(STRONG), tmp_path / "mine.json"
    gm.train(rules, players=2, games=500, out=file)
    run = gm.run(rules, players=2, policies=str(file), games=200).to_dict()
    assert run["actions"]["x"]["mean"] > 5
    gm.train(rules, players=2, policies=str(file), games=500, out=tmp_path / "again.json")
    assert gm.run(rules, players=3, policies=str(tmp_path / "again.json"), games=50)
