"""Stored runs: nothing is lost, nothing is played twice, and nothing else is touched."""

import json
import shutil
import signal
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import giramazzo as gm
from games import in_python
from giramazzo.kernel.result_rows import ROW_COLUMNS
from giramazzo.policy import Policy
from giramazzo.policy.function_snapshots import version_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner import measure
from giramazzo.runner.storage import run_parts, run_writer
from processes import PATIENCE, figures, posix_only, snapshot, started, wait_until

FIXTURE = Path(__file__).parents[2] / "data" / "run-format-1"
SMALL = {"policies": "greedy", "games": 3500}
# The edits below change no game that the probe plays.
POLICY = """
from giramazzo.policy import *
LIMIT = 5000
def rich(view):
    return view.gold > LIMIT + view.parameters.more
def turn(view):
    return highest(view.legal.all) if rich(view) else lowest(view.legal.all)
mine = Policy(turn=turn, parameters={"more": 1})
"""


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.setattr(run_writer, "GAMES_PER_PART", 1000)
    gm.run(out=tmp_path / "una città", **SMALL)
    return tmp_path / "una città"


def part_files(folder):
    return sorted((folder / "games").glob("*"))


def assert_refused(folder, message, **options):
    before = snapshot(folder)
    with pytest.raises(gm.InputError, match=message):
        gm.run(out=folder, **SMALL | options)
    assert snapshot(folder) == before


def test_a_stored_run_is_the_plain_one_and_again_plays_no_part(stored, monkeypatch):
    expected, before = figures(gm.run(**SMALL)), snapshot(stored / "games")
    assert sorted(path.name for path in stored.iterdir()) == ["games", "run.json"]
    assert figures(gm.load(stored)) == figures(gm.load(stored / "run.json")) == expected
    monkeypatch.setattr(run_parts.PartTask, "__call__", None)
    assert figures(gm.run(out=stored, threads=3, **SMALL)) == expected
    assert snapshot(stored / "games") == before


@posix_only
def test_after_a_kill_ctrl_c_and_a_full_disk_it_ends_as_if_uninterrupted(tmp_path):
    import resource

    games, out = 1_200_000, tmp_path / "out"
    words = ["run", "--policies", "greedy", "--games", games, "--threads", 1, "--out", out]
    kept = {}
    for sent, status in [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)]:
        with started(*words) as process:
            wait_until(lambda: len(part_files(out)) >= len(kept) + 2, process)  # noqa: B023
            process.send_signal(signal.SIGSTOP)
            with pytest.raises(gm.InputError, match="Another giramazzo is writing"):
                gm.run(policies="greedy", games=games, out=out)
            process.send_signal(sent)
            process.send_signal(signal.SIGCONT)
            assert process.wait(PATIENCE) == status
        assert snapshot(out / "games").items() >= kept.items()
        kept = snapshot(out / "games")
        numbers = pd.read_parquet(out / "games", columns=["game"])["game"]
        assert numbers.tolist() == list(range(1, len(kept) * run_writer.GAMES_PER_PART + 1))
        with pytest.raises(gm.InputError, match="not finished"):
            gm.load(out)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    with started(*words, preexec_fn=small_disk) as process:
        _, said = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "Make room on the disk" in said and "Traceback" not in said
    assert snapshot(out / "games") == kept

    resumed = gm.run(policies="greedy", games=games, out=out)
    assert snapshot(out / "games").items() >= kept.items()
    whole = gm.run(policies="greedy", games=games, out=tmp_path / "whole")
    assert figures(resumed) == figures(whole) == figures(gm.load(out))
    # A part's name holds its checksum.
    assert [p.name for p in part_files(out)] == [p.name for p in part_files(tmp_path / "whole")]
    assert sorted(path.name for path in out.iterdir()) == ["games", "run.json"]


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "flipped": flip_a_bit,
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "emptied": lambda path: path.write_bytes(b""),
    "removed": Path.unlink,
    "another part": lambda path: shutil.copy(part_files(path.parents[1])[0], path),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_part_is_noticed_and_it_alone_is_played_again(stored, damage):
    opened, before, victim = gm.load(stored), snapshot(stored / "games"), part_files(stored)[2]
    DAMAGE[damage](victim)
    for read in (lambda: gm.load(stored), lambda: opened.game_rows):
        with pytest.raises(gm.InputError, match=r"is (damaged|missing)"):
            read()
    assert figures(gm.run(out=stored, **SMALL)) == figures(opened)
    after = snapshot(stored / "games")
    assert after.pop(victim.name)[0] == before.pop(victim.name)[0]
    assert after == before


def test_an_edited_summary_is_noticed_and_mended(stored):
    expected, record = figures(gm.load(stored)), json.loads((stored / "run.json").read_text())
    record["summary"]["rounds"]["mean"] += 1
    (stored / "run.json").write_text(json.dumps(record))
    with pytest.raises(gm.InputError, match="changed or damaged"):
        gm.load(stored)
    gm.run(out=stored, **SMALL)
    assert figures(gm.load(stored)) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": gm.Rules().replace({"cards.twos": 30})}, "other rules"),
        ({"seed": 1}, "another seed"),
        ({"games": 3501}, "another number of games"),
        ({"players": 3}, "another number of players"),
        ({"policies": "greedy+noise=0.1"}, "other policies"),
        ({"seating": "fixed"}, "another seating"),
        ({"seconds_per_turn": 5}, "seconds-per-turn"),
    ],
)
def test_another_run_is_refused(stored, options, message):
    assert_refused(stored, message, **options)


@pytest.mark.parametrize("name", ["notes.txt", "run.json", "games/mine.parquet", "games/a/b"])
def test_a_file_of_the_users_is_refused(stored, tmp_path, name):
    for folder in (stored, tmp_path / "only theirs"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text('{"format": 1}')
        assert_refused(folder, "did not write")


def test_a_part_of_another_run_is_refused(stored, tmp_path):
    gm.run(out=tmp_path / "other", seed=1, **SMALL)
    part_files(stored)[1].unlink()
    shutil.copy(part_files(tmp_path / "other")[1], stored / "games")
    assert_refused(stored, "a part of one")
    with pytest.raises(gm.InputError, match="no part of this run"):
        gm.load(stored)


def test_an_edited_policy_is_refused_and_a_new_comment_is_not(tmp_path):
    file, out = tmp_path / "mine.py", tmp_path / "out"
    file.write_text(POLICY)
    expected = figures(gm.run(out=out, **SMALL | {"policies": str(file)}))
    for old, new in [("5000", "5001"), ('"more": 1', '"more": 2')]:
        file.write_text(POLICY.replace(old, new))
        assert_refused(out, "a policy or its parameters", policies=str(file))
    file.write_text(f"# A note.\n{POLICY}")
    assert figures(gm.run(out=out, **SMALL | {"policies": str(file)})) == expected


def test_an_edited_written_policy_is_refused(tmp_path):
    file, out = tmp_path / "mine.toml", tmp_path / "out"
    file.write_text('turn = ["take a 2 if my gold > 900", "take a 3"]')
    for _ in range(2):
        gm.run(out=out, **SMALL | {"policies": str(file)})
    file.write_text('turn = ["take a 2 if my gold > 901", "take a 3"]')
    assert_refused(out, "a policy or its parameters", policies=str(file))


@pytest.mark.parametrize(
    "held", ["{1: helper}", "[partial(helper)]", "Policy(turn=helper)", "Own()", "Own().method"]
)
def test_an_edit_counts_wherever_the_function_is_held(held):
    def version(number):
        names = {"__name__": "__main__", "Policy": Policy}
        exec(
            f"from functools import partial\ndef helper(): return {number}\n"
            "class Own:\n  def method(self): return helper()\n"
            f"HELD = {held}\ndef turn(view): return HELD",
            names,
        )
        return version_of(names["turn"])

    assert version(1) == version(1) != version(2)


def test_a_kernel_that_plays_other_games_is_refused(stored, monkeypatch):
    play = SeatedTable.play

    def otherwise(table, seed, schedule):
        rows = play(table, seed, schedule)
        rows[-1, ROW_COLUMNS["gold.2"], 0] += 1
        return rows

    monkeypatch.setattr(SeatedTable, "play", otherwise)
    assert_refused(stored, "now play otherwise")


def test_an_upgrade_with_other_sums_plays_the_parts_again(stored, monkeypatch):
    expected, names = figures(gm.load(stored)), part_files(stored)
    monkeypatch.setattr(measure, "__version__", "9.0")
    monkeypatch.setattr(run_parts, "_LAYOUT", 2)
    assert figures(gm.run(out=stored, **SMALL)) == expected | {"version": "9.0"}
    assert len(set(names + part_files(stored))) == 2 * len(names)
    assert len(gm.load(stored).game_rows) == SMALL["games"]


def test_format_1_still_opens_and_resumes(tmp_path):
    run = gm.load(FIXTURE)
    assert (run.games, run.seed, run.rules["cards.threes"]) == (30, 7, 25)
    assert run.game_rows["rounds"].mean() == pytest.approx(run.rounds["mean"])
    assert "30 games of 2 players" in str(run)
    copy = shutil.copytree(FIXTURE, tmp_path / "copy")
    part_files(copy)[0].unlink()
    again = gm.run(run.rules, players=2, policies=run.policies, games=30, seed=7, out=copy)
    pd.testing.assert_frame_equal(again.game_rows[run.game_rows.columns], run.game_rows)


@pytest.mark.parametrize("cut_off", [False, True])
def test_a_half_finished_run_with_nan_wins_is_converted_and_not_replayed(
    tmp_path, monkeypatch, cut_off
):
    old = shutil.copytree(FIXTURE.with_name("run-format-1-half-finished"), tmp_path / "old")
    assert pq.read_table(old / "games")["win_seat1"].is_nan().to_pylist().count(True) > 0
    rules = gm.Rules().replace({"play.max_rounds": 9})
    options = {"players": 2, "policies": "greedy,random", "games": 150, "seed": 7}
    monkeypatch.setattr(run_writer, "GAMES_PER_PART", 40)
    whole = gm.run(rules, out=tmp_path / "whole", **options)
    if cut_off:  # between writing a converted part and removing the old one
        shutil.copy(part_files(tmp_path / "whole")[0], old / "games")

    starts, play = [], run_parts.PartTask.__call__

    def counting(task, tables, games):
        starts.append(games.start)
        return play(task, tables, games)

    monkeypatch.setattr(run_parts.PartTask, "__call__", counting)
    assert figures(gm.run(rules, out=old, **options)) == figures(whole)
    assert sorted(starts) == [80, 120]
    assert pq.read_table(old / "games").equals(pq.read_table(tmp_path / "whole" / "games"))
    assert [p.name for p in part_files(old)] == [p.name for p in part_files(tmp_path / "whole")]


def test_a_newer_format_gets_a_clear_message(stored):
    (stored / "run.json").write_text('{"format": 2}')
    assert_refused(stored, "newer giramazzo")
    with pytest.raises(gm.InputError, match="newer giramazzo"):
        gm.load(stored)


@pytest.mark.parametrize("name", ["nothing", "file", "file/below", "nul\0", "x" * 300])
def test_a_place_that_is_no_folder_gets_a_clear_message(tmp_path, name):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(gm.InputError, match=r"no stored run|cannot be read"):
        gm.load(tmp_path / name)
    if name != "nothing":
        with pytest.raises(gm.InputError, match="Choose another folder"):
            gm.run(out=tmp_path / name, **SMALL)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_slow_policy_gets_small_parts(tmp_path):
    gm.run(policies=in_python(free_card=lambda view: True), games=6, out=tmp_path)
    assert len(part_files(tmp_path)) == 6
