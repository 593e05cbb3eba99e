"""A run's rows, as DataFrames."""

import pickle
import re
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import giramazzo as gm
from giramazzo.runner import row_frames

ALL = ("games", "rounds", "auctions")
FRAMES = ("game_rows", "round_rows", "auction_rows")
MATCHUP = {"players": 3, "policies": "greedy,random", "games": 3500, "seed": 5}


@pytest.fixture(scope="module")
def run():
    return gm.run(**MATCHUP, rows=ALL, threads=1)


def test_rows_change_no_figure(run):
    apart = {"timing": None}
    assert run.to_dict() | apart == gm.run(**MATCHUP).to_dict() | apart


def test_threads_change_no_row(run):
    other = gm.run(**MATCHUP, rows=ALL, threads=3)
    for name in FRAMES:
        assert_frame_equal(getattr(run, name), getattr(other, name))


def test_rows_are_in_order_and_agree_with_the_figures(run):
    games, rounds, auctions = (getattr(run, name) for name in FRAMES)
    assert games["game"].tolist() == list(range(1, 3501))
    for frame, last in ((rounds, "seat"), (auctions, "lap")):
        index = frame.set_index(["game", "round", last]).index
        assert index.is_monotonic_increasing and index.is_unique
    assert games["rounds"].mean() == pytest.approx(run.rounds["mean"])
    assert len(rounds) == 3 * games["rounds"].sum()
    reached = run.reached["mean"]["gold", 1]
    assert (rounds["gold_tier"] >= 1).mean() == pytest.approx(reached)
    last = rounds.query("seat == 2").groupby("game").last()
    assert last["points"].tolist() == games["points_seat2"].tolist()
    assert last["policy"].tolist() == games["policy_seat2"].tolist()
    assert last["won"].tolist() == (games["win_seat2"] > 0).tolist()
    assert set(rounds.query("round == 1")["event"]) == {"none"}
    at_auction = rounds.query("event == 'auction' and seat == 1").set_index(["game", "round"])
    assert set(auctions.set_index(["game", "round"]).index) == set(at_auction.index)


def test_game_rows_are_those_of_a_stored_run(run, tmp_path):
    stored = gm.run(**MATCHUP, out=tmp_path / "run", rows="auctions")
    assert_frame_equal(stored.game_rows, run.game_rows)
    assert_frame_equal(stored.auction_rows, run.auction_rows)


def test_rules_without_auctions_have_the_columns(run):
    rules = gm.Rules().replace({"events.auction": 0})
    none = gm.run(rules, policies="greedy", games=1, rows="auctions").auction_rows
    assert_frame_equal(none, run.auction_rows.head(0))


def test_every_column_is_documented(run):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    names = re.findall(r"`(\w+)`", manual.partition("## Rows")[2].partition("\n## ")[0])
    known = "|".join(re.sub("GROUP|NAME|COIN|N", r"\\w+", name) for name in names)
    columns = [column for name in FRAMES for column in getattr(run, name)]
    assert [column for column in columns if not re.fullmatch(known, column)] == []


def test_the_work_can_go_to_a_cluster():
    settings = gm.Rules()._in_force[4]
    for work in (
        row_frames._GameRowsTask(1, settings),
        row_frames._SizeTask(row_frames._RoundRowsTask(1, ("rounds",))),
    ):
        assert pickle.loads(pickle.dumps(work)) == work


@pytest.mark.parametrize("kind", ALL)
def test_too_many_rows_are_refused(kind, tmp_path):
    with pytest.raises(gm.InputError, match=r"GB is free. Play fewer games.*out=FOLDER"):
        gm.run(policies="greedy", games=10**12, rows=kind, out=tmp_path / "run")
    assert not list(tmp_path.iterdir())


def test_the_advised_games_fit(monkeypatch):
    monkeypatch.setattr(row_frames, "free_memory", lambda: 9_000_000)
    with pytest.raises(gm.InputError) as refusal:
        gm.run(policies="greedy", games=10_000, rows="rounds")
    advised = int(re.search(r"games=([\d_]+)", str(refusal.value))[1])
    frame = gm.run(policies="greedy", games=advised, rows="rounds").round_rows
    assert 1_000_000 < frame.memory_usage().sum() < 3_000_000


@pytest.mark.parametrize(("kind", "name"), list(zip(ALL, FRAMES, strict=True)))
def test_rows_not_asked_for_say_how_to_ask(kind, name):
    with pytest.raises(gm.InputError, match=f'rows="{kind}"'):
        getattr(gm.run(policies="greedy", games=10), name)


@pytest.mark.parametrize("given", ["turns", True, ["games", 3]])
def test_unknown_rows(given):
    with pytest.raises(gm.InputError, match="rows takes any of"):
        gm.run(rows=given)
