"""A new rule typed into a sheet: in the blank rows, under its own name, or in one version."""

import openpyxl
import pytest

from giramazzo.errors import InputError
from giramazzo.settings import Rules, changes, read_versions

SWAP = Rules().replace({"new_actions.swap": {"supply": "one", "takes": "two", "gold": -1}})
BLOCK = "new_actions.?.name,swap\nnew_actions.?.gold,1\n"


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (path := tmp_path / "a.csv").write_text(text, encoding="utf-8")
        return path

    return write


def filled(path, typed):
    tab = openpyxl.load_workbook(path).active
    cells = {row[0].value: row[1] for row in tab.iter_rows()}
    for key, value in typed.items():
        cells[key].value = value
    tab.parent.save(path)
    return Rules.load(path)


def test_the_blank_rows_of_a_workbook_take_a_rule_of_each_kind(tmp_path):
    Rules().save(path := tmp_path / "a.xlsx", lang="it")
    blocks = {
        "nuove_azioni": {"nome": "Oro facile", "titolo": "1/2 = oro", "riserva": "uno", "oro": 2},
        "nuovi_eventi": {"nome": "tassa", "carte": 3, "chi": "piu_punti", "punti": -2},
        "nuovi_conteggi": {"nome": "serie", "conta": "serie", "da.soglia1": 1, "oro.soglia1": -1},
    }
    typed = {f"{table}.?.{key}": x for table, keys in blocks.items() for key, x in keys.items()}
    assert filled(path, typed) == Rules().replace(
        {
            "new_actions.oro_facile": {"title": "1/2 = oro", "supply": "one", "gold": 2},
            "new_events.tassa": {"cards": 3, "who": "most_points", "points": -2},
            "new_scoring.serie": {"counts": "sets", "at": [1], "gold": [-1]},
        }
    )


@pytest.mark.parametrize(
    ("table", "typed", "empty", "words"),
    [
        ("new_events", {"points": -2}, "cards", "a.cards is empty"),
        ("new_scoring", {"counts": "gold", "points.tier1": 1}, "at.tier1", "takes a whole number"),
        (
            "new_scoring",
            {"counts": "gold", "at.tier1": 2, "points.tier1": 1, "at.tier2": 4, "gold.tier2": 2},
            "points.tier2",
            "pays no points takes a 0",
        ),
    ],
)
def test_a_refusal_points_at_the_cell_that_was_left_empty(tmp_path, table, typed, empty, words):
    Rules().save(path := tmp_path / "a.xlsx")
    rows = {row[0].value: row[2] for row in openpyxl.load_workbook(path).active.iter_rows()}
    meaning = rows[f"{table}.?.{empty}"]
    assert meaning.value.endswith("It is required.") == (empty != "points.tier2")
    with pytest.raises(InputError, match=f"row {meaning.row}, column B: .*{words}"):
        filled(path, {f"{table}.?.{key}": x for key, x in {"name": "a", **typed}.items()})


def test_a_workbook_offers_the_allowed_values(tmp_path):
    SWAP.save(path := tmp_path / "a.xlsx")
    tab = openpyxl.load_workbook(path).active
    checks = tab.data_validations.dataValidation
    offers = {tab[str(x.sqref).replace("B", "A")].value: (x.formula1, x.formula2) for x in checks}
    assert offers["new_actions.?.takes"] == ('"none,one,two,three"', None)
    assert offers["new_actions.swap"] == offers["actions.take_one"] == ('"on,off"', None)
    assert offers["new_events.?.ones"] == ("-6", "6")
    assert max(len(first) for first, _ in offers.values()) <= 255  # or Excel calls it damaged


def test_a_long_meaning_has_a_row_high_enough_for_it(tmp_path):
    SWAP.save(path := tmp_path / "a.xlsx")
    tab = openpyxl.load_workbook(path).active
    heights = [tab.row_dimensions[cell.row].height for cell in tab["C"] if len(cell.value) > 100]
    assert min(heights) >= 30


def test_off_in_a_written_rules_first_row_removes_it_with_its_overrides(tmp_path):
    SWAP.replace({"two_players.new_actions.swap.gold": -2}).save(path := tmp_path / "a.xlsx")
    assert filled(path, {"new_actions.swap": "off"}) == Rules()


def test_a_hand_typed_group_may_have_a_lone_number_for_a_list(sheet):
    text = "new_scoring.a.counts;Sets\nnew_scoring.a.at;2\nnew_scoring.a.points;−1"
    assert Rules.load(sheet(text))["new_scoring.a.points"] == (-1,)


def test_a_second_block_has_a_number(sheet):
    rules = Rules.load(sheet(BLOCK + BLOCK.replace("?", "?2").replace("swap", "work")))
    assert list(rules.to_dict()["new_actions"]) == ["swap", "work"]


def versions(path, base):
    found = {each.name: changes(each, base) for each in read_versions(path, base)}
    return {name: {k: v for k, v in x.items() if k != "name"} for name, x in found.items()}


def test_only_the_columns_that_fill_a_rule_in_have_it(sheet):
    text = (
        "key,A,B,C,D\nnew_actions.?.name,a,,a,\nnew_actions.?.takes,one,two,,\nnew_actions.a,,,,off"
    )
    one, two = ({"new_actions.a.takes": card} for card in ("one", "two"))
    assert versions(sheet(text), Rules()) == {"A": one, "B": two, "C": {}, "D": {}}


def test_a_column_removes_a_rule_of_the_base(sheet):
    path = sheet("key,Less,Dearer\nnew_actions.swap,no,\nnew_actions.swap.gold,,-2")
    wanted = {"Less": {"new_actions.swap": "off"}, "Dearer": {"new_actions.swap.gold": -2}}
    assert versions(path, SWAP) == wanted


def test_a_column_of_units_is_still_no_version(sheet):
    text = "key,value,of what\ncards.twos,30,cards\nsetup.gold,5,gold\nsetup.ones,7,cards"
    assert Rules.load(sheet(text))["cards.twos"] == 30


@pytest.mark.parametrize(
    ("text", "row", "words"),
    [
        ("new_actions.?.name,\nnew_actions.?.gold,1", 2, "its rule has no name"),
        ("cards.twos,30\nnew_actions.?.name,swap", 2, "swap has only a name"),
        (BLOCK.replace("swap", "pass"), 1, "a name that the rulebook has taken"),
        (BLOCK.replace("swap", "a.b"), 1, "cannot be the name"),
        (BLOCK + "new_actions.?.name,work", 3, "write ?2"),
        (BLOCK + "new_actions.swap.points,1", 1, "already a rule, in row 3"),
        (BLOCK + "new_actions.?.takes,four", 3, "swap.takes cannot be"),
        (BLOCK + "new_actions.?.take,one", 3, 'swap has no key "take". Did you mean takes?'),
        (BLOCK.replace("actions", "events"), 2, "swap lacks its key cards"),
        ("new_scoring.a.at.tier1,-1\nnew_scoring.a.at.tier2,2", 1, "from 0 to 10000"),
        ("new_scoring.Deck.tiers,listed\ncards.twos,30", 1, "cannot be the name"),
        ('new_scoring.a.points,"-1,5"', 1, "Put the list in brackets"),
        ("new_actions.swap,off", 1, "cannot be removed"),
        (
            "new_scoring.a.counts,gold\nnew_scoring.a.gold.tier1,1\nnew_scoring.a.at.tier1,1\n"
            "new_scoring.a.at.tier2,2",
            4,
            "at has 2 and new_scoring.a.gold has 1",
        ),
    ],
)
def test_a_refusal_names_the_cell(sheet, text, row, words):
    with pytest.raises(InputError) as refusal:
        Rules.load(sheet(text))
    assert f"row {row}, column B: " in str(refusal.value)
    assert words in str(refusal.value)
