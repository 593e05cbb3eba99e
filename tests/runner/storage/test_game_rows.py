"""The rows of a stored run, and their Parquet as pyarrow reads it."""

import io

import numpy as np
import pandas as pd
import pytest

import giramazzo as gm
from games import scenario_of
from giramazzo.kernel.table import schedule_of
from giramazzo.runner.storage import run_writer
from giramazzo.runner.storage.parquet import parquet_of
from giramazzo.stats.game_rows import Coded, game_columns, game_frame


@pytest.mark.parametrize("rows", [1, 2, 7, 8, 9, 128, 129, 130, 1025, 70_001])
def test_pyarrow_reads_back_every_width_and_length(rows):
    luck = np.random.default_rng(rows)
    columns = {"game": range(10**12 - rows, 10**12)}
    for kind in (np.int16, np.int32):
        top = np.iinfo(kind).max
        for least, most in [
            (0, n) for n in (0, 1, 2, 7, 15, 16, 63, 127, 255, 256, 4095, 4096, top)
        ] + [(-3, 3)]:
            values = luck.integers(least, most, rows, kind, endpoint=True)
            values[-1], values[0] = most, least or most
            columns[f"{kind.__name__} {least} {most}"] = values
    columns["words"] = Coded(luck.integers(3, size=rows), ["<b>", "città, 桜", "=1+1"])
    columns["shares"] = Coded(luck.integers(3, size=rows), np.array([1 / 3, 1, np.nan]))
    read = pd.read_parquet(io.BytesIO(parquet_of(columns, rows, {"note": "è"})))
    pd.testing.assert_frame_equal(read, game_frame(columns), check_exact=True)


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
    at_once = game_columns(played, schedule, scenario.settings, scenario.line_up)
    pd.testing.assert_frame_equal(game_frame(at_once), rows)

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
