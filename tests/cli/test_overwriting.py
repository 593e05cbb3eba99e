"""Every option that writes, with somebody's file in its way, or one that Windows holds."""

import errno
import io
import json
import os
import shutil
import sys
from pathlib import Path

import openpyxl
import pytest

import giramazzo as gm
from giramazzo import atomic_write
from giramazzo.cli.app import command_group, obey
from giramazzo.cli.common.exit_status import _outcome
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.trained_file import Fitted, write_fitted
from processes import snapshot

DATA = Path(__file__).parents[1] / "data"
READERS = ("rules", "saved")
# Any other option that takes a path is taken to write, so that a new one is tried here too.
WRITERS = [
    (name, each.opts[0], each.metavar)
    for name, command in command_group().commands.items()
    for each in command.params
    if each.opts[0] in ("--out", "--save")
    or (
        each.metavar in ("FILE", "FOLDER")
        and each.opts[0].startswith("-")
        and each.name not in READERS
    )
]
NEEDS = {
    "compare": ["cards.twos=30"],
    "playtests": [str(DATA / "simulated-log.csv")],
    "sweep": ["--vary=cards.twos=30,31"],
    "tune": ["--vary=cards.twos=30,31", "--goal=rounds=8..10"],
}
FEW = {"players": 2, "policies": "greedy", "games": 100, "threads": 1}


def somebodys_workbook():
    book = openpyxl.Workbook()
    for row in (["Name", "Count"], ["Three", 25]):
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


FOREIGN = {
    "markdown": b"# Ideas\n\nTry this:\n\n    cards.twos = 30\n\nAnd ask Anna.\n",
    "headings": b"# Ideas\n## Later\n",
    "evenings": b"date,name,cards.threes,winner\n3/5,v2,25,Anna\n4/5,v2,25,Bruno\n",
    "cards": b"Count,Name\n25,Three\n30,Two\n",
    "carte": b"Nome;Valore\nTre;25\n",
    "policy": b'name = "mine"\nturn = ["take a 2"]\n',
    "mistyped policy": b'name = "mine"\nturn = ["take a 2\n',
    "page": b"<!doctype html><title>Giramazzo</title>",
    "json": b'{"format": 1, "policy": "no refunds"}',
    "workbook": somebodys_workbook(),
}


@pytest.fixture
def giramazzo(monkeypatch, tmp_path):
    """A command's exit status and its last message."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", dict(os.environ))

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["giramazzo", *words])
        return _outcome(obey)

    return run


@pytest.fixture
def no_games(monkeypatch):
    monkeypatch.setattr(SeatedTable, "play", lambda *_: pytest.fail("A game was played."))


def test_the_options_that_write_are_found():
    assert {name for name, *_ in WRITERS} == set(command_group().commands) - {"workbench"}


@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize(("command", "option", "takes"), WRITERS)
def test_a_foreign_file_is_refused_and_intact(giramazzo, tmp_path, command, option, takes):
    places = {name: name for name in ("x", "x.toml", "x.csv", "x.txt", "x.xlsx", "x.json")}
    if takes == "FOLDER":
        inside = ("index.html", "tables.xlsx", "run.json", "suggestion-1.toml", ".giramazzo.json")
        places = {"x": "x"} | {f"{n}/{name}": str(n) for n, name in enumerate(inside)}
    few = [] if command in ("rules", "train", "playtests") else ["--players=2"]
    for file, typed in places.items():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        for content in list(FOREIGN.values())[:: 4 if takes == "FOLDER" else 1]:
            (tmp_path / file).write_bytes(content)
            before = snapshot(tmp_path)
            status, message = giramazzo(command, *NEEDS.get(command, []), *few, option, typed)
            assert (status, message.startswith(typed)) == (2, True), (file, content, message)
            assert snapshot(tmp_path) == before


@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize(("command", "option"), [each[:2] for each in WRITERS if each[2] == "FILE"])
def test_a_suffix_of_another_format_is_refused(giramazzo, tmp_path, command, option):
    ours = [".json"] if command == "rules" else [".toml", ".csv", ".xlsx", ".HTML"]
    for suffix in (".odt", ".ods", ".xls", ".md", ".pdf", ".docx", *ours):
        status, message = giramazzo(command, option, f"x{suffix}")
        assert (status, f"as {suffix}" in message) == (2, True), message
    assert not list(tmp_path.iterdir())


def test_a_report_at_the_default_path_keeps_the_one_before(tmp_path, monkeypatch, capsys, undrawn):
    monkeypatch.chdir(tmp_path)
    english = gm.report(**FEW).page.read_bytes()
    assert gm.report(**FEW, lang="it").page == tmp_path / "reports" / "rulebook" / "index.html"
    kept = Path("reports", "rulebook-2-players-100-games-en")
    assert (kept / "index.html").read_bytes() == english
    assert str(kept) in capsys.readouterr().err


@pytest.mark.parametrize("edit", [None, (b"0.1757", b"0.2"), (b' "seed"', b' "note": 1, "seed"')])
def test_a_trained_policy_is_copied_only_if_it_was_edited(tmp_path, edit):
    path, fitted = tmp_path / "mine.json", Fitted("trained", {2: {"keen": 0.1757}})
    shutil.copy(DATA / "trained-format-1" / "keen.json", path)
    write_fitted(path, fitted, {"seed": 0})
    edited = path.read_bytes().replace(*edit or (b"", b""))
    path.write_bytes(edited)
    write_fitted(path, fitted, {"seed": 1})
    assert [each.read_bytes() for each in tmp_path.glob("*-copy*")] == [edited] * bool(edit)


def test_a_file_that_appears_during_a_training_costs_neither_file(tmp_path):
    (path := tmp_path / "mine.json").write_text("my notes")
    with pytest.raises(gm.RunError, match=r"kept in .*mine-new\.json"):
        write_fitted(path, Fitted("trained", {2: {"keen": 1}}), {})
    assert path.read_text() == "my notes"
    assert json.loads((tmp_path / "mine-new.json").read_text())["parameters"] == {"2": {"keen": 1}}


@pytest.mark.parametrize("note", [b"", b' "note": "Anna sat here",\n'])
def test_a_saved_game_is_copied_only_if_it_was_edited(giramazzo, monkeypatch, tmp_path, note):
    saved = (DATA / "saved-game-1.json").read_bytes().replace(b' "seed"', note + b' "seed"')
    Path("game.toml").write_bytes(saved)  # Release 0.1 took any suffix.
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert giramazzo("play", "--save", "game.toml") == (0, "")
    assert [each.read_bytes() for each in tmp_path.glob("*-copy*")] == [saved] * bool(note)


def test_an_edited_record_of_a_run_is_copied_before_it_is_mended(tmp_path):
    gm.run(**FEW, out=tmp_path / "v2")
    record = tmp_path / "v2" / "run.json"
    record.write_text(edited := json.dumps(json.loads(record.read_text()) | {"summary": "mine"}))
    gm.run(**FEW, out=tmp_path / "v2")
    assert (tmp_path / "v2-run-copy.json").read_text() == edited


@pytest.fixture
def hold(monkeypatch):
    """As Windows does: the next so many renames over files of that pattern fail."""
    replace = os.replace
    monkeypatch.setattr(atomic_write, "PAUSES", (0, 0, 0))

    def hold(pattern, times=10**6):
        left = iter(range(times))

        def failing(source, target):
            if Path(target).match(pattern) and next(left, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            replace(source, target)

        monkeypatch.setattr(os, "replace", failing)

    return hold


def test_a_file_that_is_held_for_a_moment_is_written(giramazzo, hold, tmp_path):
    hold("mine.csv", times=2)
    assert giramazzo("rules", "--out", "mine.csv") == (0, "")
    assert list(snapshot(tmp_path)) == ["mine.csv"]


def test_rules_that_cannot_replace_a_held_file_are_kept_beside_it(giramazzo, hold, tmp_path):
    gm.Rules().save("mine.xlsx")
    hold("*")
    status, message = giramazzo("rules", "--set=cards.twos=30", "--out=mine.xlsx")
    assert status == 1
    assert message.startswith("mine.xlsx could not be replaced")
    assert message.endswith("mine-new.xlsx")
    twos = {path.name: gm.Rules.load(path)["cards.twos"] for path in tmp_path.iterdir()}
    assert twos == {"mine.xlsx": 35, "mine-new.xlsx": 30}


@pytest.mark.parametrize(("held", "named"), [("tables.xlsx",) * 2, ("*.json", ".giramazzo.json")])
def test_a_study_that_cannot_replace_a_held_file_is_kept_beside_it(hold, tmp_path, held, named):
    hold(held)
    with pytest.raises(gm.RunError, match=f"{named} could not be replaced.* kept in .*out-new$"):
        gm.sweep(vary="cards.twos=30,35", **FEW, out=tmp_path / "out")
    hold(held, times=0)
    gm.sweep(vary="cards.twos=30,35", **FEW, out=tmp_path / "out")
    now, kept = (snapshot(tmp_path / name) for name in ("out", "out-new"))
    assert {name: now[name][0] for name in now} == {name: kept[name][0] for name in kept}


def test_a_run_names_the_held_file_and_goes_on_later(hold, tmp_path):
    hold("*.parquet")
    with pytest.raises(gm.RunError, match=r"\.parquet could not be replaced.*same command"):
        gm.run(**FEW, out=tmp_path)
    hold("*.parquet", times=0)
    assert gm.run(**FEW, out=tmp_path).games == 100
