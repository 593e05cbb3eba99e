"""The rows of a stored run, and their Parquet as pyarrow reads it."""

import subprocess
import sys

import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import giramazzo as gm
from games import scenario_of
from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.runner.storage import run_writer
from giramazzo.stats.game_rows import game_table

UNFINISHING = gm.Rules().replace({"play.max_rounds": 9})


@pytest.mark.parametrize("games", [1, 2, 9, 129, 1025])
def test_stored_rows_are_those_in_memory_with_the_documented_types(tmp_path, games):
    policy = tmp_path / "città 桜.toml"
    policy.write_text('turn = ["take a 3"]')
    options = {"players": 2, "policies": ["greedy", str(policy)], "games": games}
    stored = gm.run(UNFINISHING, out=tmp_path / "out", **options).game_rows
    in_memory = gm.run(UNFINISHING, rows="games", **options).game_rows
    pd.testing.assert_frame_equal(stored, in_memory, check_exact=True)
    types = dict.fromkeys(("points", "gold", "actions"), "int32")
    types |= dict.fromkeys(("rounds", "lead", "events", "reached"), "int16")
    types |= {"game": "int64", "win": "float64", "ending": "category", "policy": "category"}
    assert {name: types[name.partition("_")[0]] for name in stored} == dict(stored.dtypes.map(str))


def test_the_wins_of_an_unfinished_game_are_null_so_any_reader_finds_our_mean(tmp_path):
    run = gm.run(UNFINISHING, policies="greedy", games=2000, out=tmp_path)
    table = pq.read_table(tmp_path / "games")
    wins, unfinished = table["win_seat1"], pc.equal(table["ending"], "unfinished")
    assert 0 < wins.null_count < 2000
    assert wins.is_null().equals(unfinished)
    assert pc.mean(wins).as_py() == pytest.approx(run.win_by_seat["mean"][1])


def test_a_game_takes_under_25_bytes(tmp_path):
    gm.run(policies="greedy", games=50_000, out=tmp_path)
    assert sum(part.stat().st_size for part in (tmp_path / "games").iterdir()) < 25 * 50_000


@pytest.mark.parametrize(("words", "unused"), [([], "pyarrow"), (["--out", "out"], "pandas")])
def test_a_run_imports_no_table_library_that_it_does_not_need(tmp_path, words, unused):
    command = [sys.executable, "-X", "importtime", "-m", "giramazzo", "run", "--games", "10"]
    command += ["--policies", "greedy", *words]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert unused not in done.stderr.split()


@pytest.mark.parametrize(("players", "policies"), [(2, "greedy"), (3, "greedy,random")])
def test_rows_are_the_games_in_order_and_add_up_to_the_figures(
    tmp_path, monkeypatch, players, policies
):
    monkeypatch.setattr(run_writer, "GAMES_PER_PART", 1700)
    settings, options = {"play.max_rounds": 9}, {"players": players, "policies": policies}
    rules = gm.Rules().replace(settings)
    run = gm.run(rules, games=4001, out=tmp_path, **options)
    rows = pd.read_parquet(tmp_path / "games")
    assert rows["game"].tolist() == list(range(1, 4002))
    pd.testing.assert_frame_equal(gm.load(tmp_path).game_rows, rows)

    scenario = scenario_of(settings, players, policies)
    schedule = schedule_of(0, 4001, len(scenario.line_up.seatings))
    played = scenario.table().play(0, schedule)
    at_once = game_table(played, schedule, scenario.settings, scenario.line_up)
    pd.testing.assert_frame_equal(at_once.to_pandas(), rows)

    seats = range(1, players + 1)
    expected = {"rounds": run.rounds["mean"], "lead_changes": run.lead_changes["mean"]}
    for name in ("win", "points", "gold"):
        means = getattr(run, f"{name}_by_seat")["mean"]
        expected |= {f"{name}_seat{seat}": means[seat] for seat in seats}
    for name in ("actions", "events"):
        expected |= {f"{name}_{kind}": mean for kind, mean in getattr(run, name)["mean"].items()}
    for (group, tier), share in run.reached["mean"].items():
        expected[f"reached_{group}_tier{tier}"] = share * players * run.rounds["mean"]
    numbers = rows.select_dtypes("number").drop(columns="game")
    assert numbers.mean().to_dict() == pytest.approx(expected)
    endings = rows["ending"].value_counts(normalize=True).to_dict()
    assert endings == pytest.approx(run.endings["mean"].to_dict())
    assert 0 < endings["unfinished"] < 1

    for game in (1, 1700, 1701, 3402, 4001):
        told, row = gm.replay(rules, game=game, **options).to_dict(), rows.iloc[game - 1]
        assert (row["rounds"], row["ending"]) == (told["rounds"], told["ending"])
        for name in ("policy", "points", "gold"):
            assert [row[f"{name}_seat{seat}"] for seat in seats] == told[f"{name}_by_seat"]


def test_a_run_that_was_not_stored_says_how_to_get_rows():
    with pytest.raises(gm.InputError, match="out="):
        _ = gm.run(policies="greedy", games=10).game_rows
