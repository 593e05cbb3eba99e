"""The output folder: it replaces its own files, and loses nobody else's."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.runner.storage.study_folder import RECORD, Question, StudyFolder

FIRST = {"a.csv": b"1", "b.csv": b"2", "index.html": b"first"}
SECOND = {"a.csv": b"3", "index.html": b"second"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


@pytest.fixture
def written(tmp_path):
    StudyFolder(tmp_path, "report").write(FIRST)
    return tmp_path


def test_checking_leaves_no_trace(tmp_path):
    StudyFolder(tmp_path / "new" / "deeper", "report")
    assert not list(tmp_path.iterdir())


def test_its_own_output_is_replaced_and_stale_tables_go(written):
    litter = dict.fromkeys([".DS_Store", ".~lock.box.csv#", "~$box.xlsx"], b"")
    for name in litter:
        (written / name).touch()
    StudyFolder(written, "report").write(SECOND)
    assert contents(written) == SECOND | litter


@pytest.mark.parametrize("name", ["notes.txt", "a.csv", "index.html", RECORD])
def test_a_foreign_or_edited_file_is_refused_and_kept(written, name):
    (written / name).write_bytes(b"mine")
    before = contents(written)
    with pytest.raises(gm.InputError, match="did not write"):
        StudyFolder(written, "report")
    assert contents(written) == before
    assert (written / name).read_bytes() == b"mine"


def test_another_commands_output_is_refused(written):
    with pytest.raises(gm.InputError, match="`giramazzo compare` did not write"):
        StudyFolder(written, "compare")


@pytest.mark.parametrize("name", ["a.csv", "a.csv/below", "x" * 300, "nul\0"])
def test_a_place_that_cannot_be_written_is_refused(written, name):
    with pytest.raises(gm.InputError, match="Choose another folder"):
        StudyFolder(written / name, "report")
    assert contents(written) == FIRST


def test_a_file_edited_during_the_work_is_kept(written):
    folder = StudyFolder(written, "report")
    (written / "a.csv").write_bytes(b"mine")
    with pytest.raises(gm.RunError, match=f"nothing was written.* kept in .*{written.name}-new"):
        folder.write(SECOND)
    assert contents(written.with_name(f"{written.name}-new")) == SECOND
    assert contents(written) == FIRST | {"a.csv": b"mine"}


def test_a_failed_write_leaves_the_earlier_output(written):
    with pytest.raises(gm.RunError, match="could not be written"):
        StudyFolder(written, "report").write(SECOND | {"x" * 300: b""})
    assert contents(written) == FIRST


def test_a_replacement_that_was_cut_off_is_mended_by_the_next(written, monkeypatch):
    replace = Path.replace

    def interrupted(source, target):
        if target.name == "index.html":
            raise KeyboardInterrupt
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        StudyFolder(written, "report").write(SECOND)
    StudyFolder(written, "report").write(SECOND)
    assert contents(written) == SECOND


def test_a_study_holds_its_folder_between_its_games_and_its_writing(tmp_path, monkeypatch):
    write, refused = StudyFolder.write, []

    def after_a_rival(folder, *result):
        with pytest.raises(gm.InputError, match="Another giramazzo") as refusal:
            StudyFolder(tmp_path, "sweep")
        refused.append(refusal)
        write(folder, *result)

    monkeypatch.setattr(StudyFolder, "write", after_a_rival)
    gm.sweep(vary="cards.twos=30,35", players=2, policies="greedy", games=100, out=tmp_path)
    assert len(refused) == 1
    assert (tmp_path / "index.html").exists()


ASKED = {"A": (FIRST, Question("a", "asked")), "B": (SECOND, Question("b", "asked"))}


def ask(parent, letter):
    StudyFolder(parent / "rulebook", "report", by_default=True).write(*ASKED[letter])


def results(parent):
    return {folder.name: contents(folder) for folder in parent.iterdir()}


def test_the_default_path_keeps_one_answer_to_each_question(tmp_path, capsys):
    ask(tmp_path, "A")
    ask(tmp_path, "A")
    assert (results(tmp_path), capsys.readouterr().err) == ({"rulebook": FIRST}, "")
    for letter, other in ("BA", "AB", "BA", "AB"):
        ask(tmp_path, letter)
        found = results(tmp_path)
        assert found.pop("rulebook") == ASKED[letter][0]
        ((name, kept),) = found.items()
        assert kept == ASKED[other][0]
        assert capsys.readouterr().err.endswith(f"{name}\n")


def test_a_kept_answer_that_the_user_has_touched_is_left_alone(tmp_path):
    ask(tmp_path, "A")
    ask(tmp_path, "B")
    (tmp_path / "rulebook-asked" / "a.csv").write_bytes(b"mine")
    ask(tmp_path, "A")
    ask(tmp_path, "B")
    found = results(tmp_path)
    assert found.pop("rulebook-asked") == FIRST | {"a.csv": b"mine"}
    assert sorted(found.values(), key=len) == [SECOND, FIRST]


def test_a_folder_of_release_0_1_is_kept_unless_it_is_the_same(tmp_path):
    fixture = Path(__file__).parents[2] / "data" / "study-format-1"
    page = {"index.html": (fixture / "index.html").read_bytes()}
    for name, files in (("same", page), ("other", FIRST)):
        shutil.copytree(fixture, tmp_path / name)
        StudyFolder(tmp_path / name, "report", by_default=True).write(files, Question("a", "a"))
    assert results(tmp_path) == {"same": page, "other": FIRST, "other-earlier": page}


def test_an_earlier_answer_survives_an_interruption_at_any_rename(tmp_path, monkeypatch):
    replace = os.replace
    for allowed in itertools.count():
        parent, calls = tmp_path / str(allowed), itertools.count()
        ask(parent, "A")

        def interrupted(*paths, allowed=allowed, calls=calls):
            if next(calls) == allowed:
                raise KeyboardInterrupt
            replace(*paths)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", interrupted)
            try:
                ask(parent, "B")
                break
            except KeyboardInterrupt:
                assert FIRST in results(parent).values()
        ask(parent, "B")
        assert results(parent) == {"rulebook": SECOND, "rulebook-asked": FIRST}
    assert allowed > 5


def test_an_edited_suggestion_is_copied_and_its_copy_stays(tmp_path, capsys):
    suggested, edited = b"[cards]\ntwos = 30\n", b"[cards]\ntwos = 31 # better\n"
    StudyFolder(tmp_path, "tune").write({"suggestion-1.toml": suggested})
    (tmp_path / "suggestion-1.toml").write_bytes(edited)
    for _again in range(2):
        StudyFolder(tmp_path, "tune").write({"suggestion-1.toml": suggested})
    assert contents(tmp_path) == {"suggestion-1.toml": suggested, "suggestion-1-copy.toml": edited}
    assert capsys.readouterr().err.count("suggestion-1-copy.toml") == 1
