"""The output folder: it replaces its own files, and loses nobody else's."""

from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.runner.storage.study_folder import RECORD, StudyFolder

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
    with pytest.raises(gm.RunError, match="nothing was written"):
        folder.write(SECOND)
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

    def after_a_rival(folder, files):
        with pytest.raises(gm.InputError, match="Another giramazzo") as refusal:
            StudyFolder(tmp_path, "sweep")
        refused.append(refusal)
        write(folder, files)

    monkeypatch.setattr(StudyFolder, "write", after_a_rival)
    gm.sweep(vary="cards.twos=30,35", players=2, policies="greedy", games=100, out=tmp_path)
    assert len(refused) == 1
    assert (tmp_path / "index.html").exists()
