"""`giramazzo play` through a real terminal."""

import json
import os
import sys

import pexpect
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
ASKED = r"Your choice \(1-\d+, or \? for help\): "


def spawned(folder, *words):
    command = ["-m", "giramazzo", "play", *words]
    child = pexpect.spawn(sys.executable, command, cwd=folder, encoding="utf-8", timeout=140)
    child.expect(ASKED)
    return child


def typed(child, line):
    child.sendline(line)
    child.expect(ASKED)
    return child.before


def position(shown):
    return shown[shown.rindex("ROUND") :]


def ending(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus, child.before


def test_mistakes_a_hint_undo_ctrl_c_and_the_end_of_input(tmp_path):
    child = spawned(tmp_path, "--policies", "greedy", "--players", "3", "--set", "setup.gold=7")
    first = position(child.before)
    for mistake in ("", "9", "two", "²"):
        assert "Please type a number from 1 to 2" in typed(child, mistake)
    assert "Seat 2 gives a 1 to Seat 1, and takes a 2." in typed(child, "2")
    assert position(typed(child, "U")) == first
    second = position(typed(child, " 1 "))
    hint = typed(child, "hint").partition("Hint: ")[2].strip().removesuffix(".")
    assert hint
    assert f"    {hint}\r\n" in second

    child.sendintr()
    status, shown = ending(child)
    assert status == 130
    assert "giramazzo play --save saved-games/game-1.json" in shown

    child = spawned(tmp_path, "--save", "saved-games/game-1.json")
    assert position(child.before) == second
    typed(child, "1")
    child.sendeof()
    status, shown = ending(child)
    assert status == 0
    assert "giramazzo play --save saved-games/game-1.json" in shown
    saved = json.loads((tmp_path / "saved-games" / "game-1.json").read_text())
    assert [each["seat"] for each in saved["decisions"]] == [1, 2, 3, 1, 2, 3]
