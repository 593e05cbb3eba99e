"""`playtests` and `--playtests`, on simulated logs."""

import csv
import json
import math
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.storage.checkpoints import Checkpoints
from giramazzo.runner.storage.locked_folder import LockedFolder
from giramazzo.settings.playtest_log.reader import RealGame
from giramazzo.stats.histograms import Distribution
from giramazzo.stats.table_pace import MeasuredPace, Pace
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.common.skill_levels import Level
from giramazzo.studies.playtests.comparison import Agreement, Comparison
from giramazzo.studies.playtests.simulation import Sample, simulate
from giramazzo.studies.playtests.timing import timing_of
from giramazzo.studies.report.box_time import shares_in_box
from simulated_logs import RULEBOOK, simulated_games, written

SMALL = {"games": 200, "threads": 1, "retrain": False}
GREEDY = SMALL | {"players": 2, "policies": "greedy", "games": 2000}
NOTE = '=HYPERLINK("x");<script>alert(1)</script>'


@pytest.fixture(scope="module")
def tables():
    with Executor(1) as executor:
        return simulate(executor, [RealGame(0, RULEBOOK, 2)], Sample(1000, 0, False))


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    first, *rest = simulated_games(7)
    taught = first._replace(minutes=first.minutes * 3, notes=NOTE)
    return written(tmp_path_factory.mktemp("log") / "simulated.csv", [taught, *rest])


@pytest.fixture(scope="module")
def result(log):
    kept = log.read_bytes()
    found = gm.playtests(log, **SMALL, out=log.parent / "page")
    assert log.read_bytes() == kept
    return found


@pytest.mark.parametrize("policies", ["trained2", "trained+noise=0.1"])
@pytest.mark.parametrize("size", [3, 40])
def test_false_alarms_are_rare(tables, policies, size):
    logs = (simulated_games(size, policies=policies, seed=seed) for seed in range(100))
    assert sum(Comparison(each, tables).verdict is not Agreement.AGREES for each in logs) <= 5


def test_a_log_from_other_rules_disagrees(tables):
    other = RULEBOOK.replace({"target.two_players": 75})
    found = Comparison(simulated_games(6, rules=other), tables)
    assert (found.verdict, found.like) == (Agreement.DISAGREES, [])
    assert "points" in [each.figure for each in found.departures if each.is_clear]


def test_one_version_is_not_hidden_among_others(tables):
    other = RULEBOOK.replace({"target.two_players": 75})
    misnamed = [x._replace(row=-x.row, rules=other) for x in simulated_games(3)]
    with Executor(1) as executor:
        both = tables | simulate(executor, misnamed, Sample(300, 0, False))
    found = Comparison([*simulated_games(60), *misnamed], both)
    assert not any(each.is_clear for each in found.departures)
    assert found.verdict is Agreement.DISAGREES
    assert all(part.games == misnamed for part, _departure in found.differences)


def test_a_seat_that_always_wins_disagrees(tables):
    games = [RealGame(row, RULEBOOK, 2, winners=[1]) for row in range(12)]
    assert Comparison(games, tables).verdict is Agreement.DISAGREES


@pytest.mark.parametrize(
    ("policies", "level"),
    [("trained", Level.GOOD), ("greedy", Level.SIMPLE), ("random", Level.WEAK)],
)
def test_enough_games_name_the_level(tables, policies, level):
    assert Comparison(simulated_games(40, policies=policies), tables).like == [level]


def test_the_games_that_are_asked_for_do_settle_it(tables):
    few = Comparison([RealGame(row, RULEBOOK, 2, None, 12, [64, 59]) for row in (2, 3)], tables)
    assert few.like[:2] == [Level.GOOD, Level.CARELESS]
    logs = (simulated_games(few.games_to_tell, seed=seed) for seed in range(100))
    assert 65 <= sum(Level.CARELESS not in Comparison(each, tables).like for each in logs) <= 95


def test_the_answer_has_the_pace_without_the_far_game(result):
    found = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert [found[key] for key in ("games", "timed", "far", "held")] == [7, 6, [2], True]
    assert result.agreement == "agrees"
    for name, true in (("seconds_per_turn", 20), ("seconds_per_scoring", 60)):
        assert result.pace[name]["low"] < true < result.pace[name]["high"]
    assert "The game in row 2 took" in " ".join(str(result).split())


def test_notes_stay_text(result):
    folder = result.page.parent
    assert "&lt;script&gt;" in (page := result.page.read_text(encoding="utf-8"))
    assert "<script>" not in page
    with (folder / "games.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["notes"] == "'" + NOTE
    cell = openpyxl.load_workbook(folder / "tables.xlsx")["games"]["E2"]
    assert (cell.value, cell.data_type) == (NOTE, "s")


@pytest.mark.parametrize("column", ["minutes", "rounds", "points1", "winner"])
def test_one_value_in_one_game_makes_a_page(tmp_path, column):
    (path := tmp_path / "log.csv").write_text(f"players,{column}\n2,2\n")
    found = gm.playtests(path, **SMALL, out=tmp_path / "page")
    assert (found.pace["seconds_per_turn"]["mean"] is None) == (column != "minutes")
    assert (found.agreement == "unknown") == (column in ("minutes", "points1"))


def test_a_version_that_never_finishes_is_named(tmp_path):
    (path := tmp_path / "log.csv").write_text("players,minutes,winner\n2,30,1\n")
    found = gm.playtests(
        path, RULEBOOK.replace({"play.max_rounds": 2}), **SMALL, out=tmp_path / "a"
    )
    assert found.agreement == "unknown"
    assert "do not finish" in " ".join(str(found).split())


def test_kept_games_are_not_played_again(tmp_path):
    real, sample, found = [RealGame(0, RULEBOOK, 2)], Sample(100, 0, False, [Level.SIMPLE]), []
    with LockedFolder(tmp_path / "out") as locked:
        for _attempt in range(2):
            kept = Checkpoints(locked, "playtests")
            with Executor(1, checkpoints=kept) as executor:
                (table,) = simulate(executor, real, sample).values()
            found.append((len(kept.kept_this_time), table.ends["greedy"].tolist()))
    assert found == [(1, found[0][1]), (0, found[0][1])]


def test_minutes_without_rounds_give_the_pace_too():
    games = [each._replace(rounds=None) for each in simulated_games(30)]
    with Executor(1) as executor:
        pace = timing_of(executor, games, may_learn=False).fit.pace
    assert abs(math.log(pace.seconds(6) / 180)) < pace.doubt(6) < 0.1


def same_pace(result):
    return {name: each["mean"] for name, each in result.pace.items()}


def test_a_run_differs_only_in_the_interval_of_its_minutes(log, result):
    measured = gm.run(**GREEDY, playtests=log)
    found, exact = measured.to_dict(), gm.run(**GREEDY, **same_pace(result)).to_dict()
    assert {key for key in found if found[key] != exact.get(key)} == {
        *("minutes", "playtests", "timing")
    }
    rounds = result.tables["pace"].set_index("figure").loc["seconds_per_round"]
    expected = {end: found["rounds"]["mean"] * rounds[end] / 60 for end in ("mean", "low", "high")}
    assert found["minutes"] == pytest.approx(expected, rel=1e-3)
    assert "measured in 6 games" in str(measured)
    assert "assume" not in str(measured)


@pytest.mark.parametrize("typed", [{"seconds_per_turn": 10}, {"seconds_per_scoring": "30"}])
def test_a_typed_pace_clashes(log, typed):
    with pytest.raises(gm.InputError, match="one or the other"):
        gm.run(**GREEDY, playtests=log, **typed)


def test_a_log_without_minutes_gives_no_pace(tmp_path):
    (path := tmp_path / "log.csv").write_text("players,rounds\n2,9\n")
    with pytest.raises(gm.InputError, match="No game in this log has minutes"):
        gm.run(**GREEDY, playtests=path)


def test_a_stored_run_knows_its_pace(log, result, tmp_path):
    stored = gm.run(**GREEDY, playtests=log, out=tmp_path / "run")
    assert str(gm.load(tmp_path / "run")) == str(stored)
    with pytest.raises(gm.InputError, match="another pace from --playtests"):
        gm.run(**GREEDY, **same_pace(result), out=tmp_path / "run")


def test_a_panel_takes_the_pace_once_and_its_differences_scale(log, result):
    options = GREEDY | {"policies": "trained", "games": 500}
    variants = ["target.two_players=80", "play.laps=4"]
    measured, exact = (
        gm.compare(variants, **options, **pace).to_dict()["panel"][0]
        for pace in ({"playtests": log}, same_pace(result))
    )
    rounds = result.tables["pace"].set_index("figure").loc["seconds_per_round"]
    for of in (lambda x: x["base"], lambda x: x["variants"][0]["difference"]):
        wide, narrow = of(measured)["minutes"], of(exact)["minutes"]
        parts = (math.log(each["high"] / each["mean"]) for each in (narrow, rounds))
        assert wide["mean"] == narrow["mean"]
        assert math.log(wide["high"] / wide["mean"]) == pytest.approx(math.hypot(*parts))
        assert of(measured)["rounds"] == of(exact)["rounds"]
    wide, narrow = (each["variants"][1]["difference"]["minutes"] for each in (measured, exact))
    assert wide["low"] < narrow["low"] < narrow["high"] < wide["high"]


def test_the_share_inside_the_box_holds_for_every_likely_pace():
    scenario = plan_from(RULEBOOK, 2, "greedy", "all", 1, 0, Pace()).matchups[0].scenario
    rounds, box = Distribution.of(np.repeat([14, 15, 16, 17], 5000)), BoxMinutes(15, 30)
    assert shares_in_box(rounds, scenario, box).inside.low > 0.99
    # A round of 105 seconds may take 116, and then only 15 rounds fit.
    unsure = replace(scenario, pace=MeasuredPace(10, 45, 6, errors=(0, 0, 10.5**2)))
    assert shares_in_box(rounds, unsure, box).inside == pytest.approx((1, 0.5, 1), abs=0.01)


def test_the_report_says_measured_and_leaves_a_close_verdict_open(log, result, tmp_path):
    options = GREEDY | {"games": 300}
    longest = gm.run(**options, playtests=log).minutes["mean"] - 2
    options["box_minutes"] = (5, longest)
    exact = gm.report(**options, **same_pace(result), out=tmp_path / "exact")
    found = gm.report(**options, playtests=log, out=tmp_path / "measured")
    assert "too_long" in [each["id"] for each in exact.to_dict()["findings"]]
    assert "too_long" not in [each["id"] for each in found.to_dict()["findings"]]
    page = found.page.read_text(encoding="utf-8")
    assert "measured in 6 games" in page
    assert "--playtests" in page
    assert not any(x in page for x in ("assumed pace", "Minutes assume", "Minutes are an assum"))


def test_judges_who_did_not_learn_a_version_are_said_not_to_have(tmp_path, result):
    (tmp_path / "short.toml").write_text("target.two_players = 20")
    (path := tmp_path / "log.csv").write_text("version,players,rounds\nshort,2,6\n")
    found = gm.playtests(path, **SMALL, out=tmp_path / "page")
    assert ["did not learn" in str(each) for each in (found, result)] == [True, False]
    assert found.agreement == "agrees"
