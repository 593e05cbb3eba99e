"""A file is replaced whole or not at all, and nothing is left beside it."""

import os

import pytest

import giramazzo as gm
from giramazzo.atomic_write import TEMPORARY_PREFIX, write_atomically
from processes import posix_only


def test_no_file_is_replaced_unless_all_could_be_written(tmp_path, monkeypatch):
    write_atomically(tmp_path, {"a": b"old"})
    room = [None]

    def fills_up(descriptor):
        if not room:
            raise OSError(28, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fills_up)
    with pytest.raises(OSError, match="No space"):
        write_atomically(tmp_path, {"a": b"new", "below/b": b"new"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}


@posix_only
def test_a_saved_file_keeps_its_links_and_its_permissions(tmp_path):
    file, link = tmp_path / "rules.toml", tmp_path / "link.toml"
    gm.Rules().save(file)
    file.chmod(0o640)
    link.symlink_to(file)
    gm.Rules().replace({"cards.twos": 30}).save(link)
    assert link.is_symlink()
    assert gm.Rules.load(file)["cards.twos"] == 30
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("command", "options"), [(gm.run, {}), (gm.sweep, {"vary": "cards.twos=30,35"})]
)
def test_what_a_killed_command_left_is_removed_by_the_next(tmp_path, command, options):
    (tmp_path / f"{TEMPORARY_PREFIX}file").write_text("half")
    (tmp_path / f"{TEMPORARY_PREFIX}folder").mkdir()
    (tmp_path / f"{TEMPORARY_PREFIX}folder" / "a.csv").write_text("half")
    command(players=2, policies="greedy", games=100, out=tmp_path, **options)
    assert not list(tmp_path.glob(f"{TEMPORARY_PREFIX}*"))
