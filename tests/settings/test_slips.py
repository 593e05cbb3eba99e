"""Slips in what is typed get a warning or a refusal that fits them."""

import pytest

import giramazzo as gm
from giramazzo.runner.storage.locked_folder import LockedFolder
from giramazzo.settings.rules import read_rules
from giramazzo.studies.common.vary_parser import axes_from


def test_a_file_that_undoes_an_earlier_one_is_named(tmp_path, capsys):
    small, full = tmp_path / "a.toml", tmp_path / "full.csv"
    small.write_text("cards.twos = 30\ncards.threes = 26\n")
    gm.Rules().save(full)
    assert read_rules([small, full], []) == gm.Rules()
    [line] = capsys.readouterr().err.splitlines()
    assert f"{full} replaces" in line
    assert f"cards.twos ({small}) and cards.threes ({small})" in line
    read_rules([full, small], ["cards.twos=31"])
    assert not capsys.readouterr().err


def test_files_may_change_different_seats_of_a_list(tmp_path, capsys):
    files = [tmp_path / f"{seat}.toml" for seat in (1, 2)]
    for file in files:
        file.write_text(f"setup.extra_points.seat{file.stem} = 3\n")
    read_rules(files, [])
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "warned"), [("v2 cards.threes 25", True), ("v2 carte.tre:25", True), ("v1.2", False)]
)
def test_a_key_in_a_typed_name_gets_a_warning(name, warned, capsys):
    assert read_rules([], [f"name={name}"]).name == name
    assert ("write cards.threes=VALUE" in capsys.readouterr().err) == warned


@pytest.mark.parametrize("name", ["corsa.xlsx", "nuovo.PDF", "page.html"])
def test_a_new_folder_is_not_named_like_a_file(name, tmp_path):
    with pytest.raises(gm.InputError, match="writes a folder"):
        gm.run(players=2, policies="greedy", games=10, out=tmp_path / name)
    with pytest.raises(gm.InputError, match="writes a folder"):
        gm.sweep(vary="cards.twos=30,35", policies="greedy", games=10, out=tmp_path / name)
    assert not list(tmp_path.iterdir())
    (tmp_path / name).mkdir()
    assert LockedFolder(tmp_path / name).path.name == name
    assert LockedFolder(tmp_path / "v1.2").path.name == "v1.2"


@pytest.mark.parametrize(
    ("typed", "joined", "apart"),
    [("500,1,000", "500,1000", "[500,1,0]"), ("700,2,500", "700,2500", "[700,2,500]")],
)
def test_the_advice_on_thousands_comes_from_what_was_typed(typed, joined, apart):
    with pytest.raises(gm.InputError) as refusal:
        axes_from(f"tokens.points={typed}", gm.Rules())
    assert f"as in {joined}." in str(refusal.value)
    assert f"square brackets: {apart}." in str(refusal.value)
    for advised in (joined, apart):
        assert axes_from(f"tokens.points={advised}", gm.Rules())


def test_compare_warns_once_of_how_a_sheet_reads(tmp_path, capsys):
    sheet = tmp_path / "v2.csv"
    sheet.write_text('setting,value,note\ncards.twos,30,"try\ncards.threes,25"\n')
    gm.compare(sheet, players=2, policies="greedy", games=100)
    assert capsys.readouterr().err.count("is inside a quotation") == 1


def test_python_is_told_of_its_keyword_and_not_of_a_flag():
    with pytest.raises(gm.InputError, match=r"^seconds_per_turn must be"):
        gm.run(seconds_per_turn="x")
