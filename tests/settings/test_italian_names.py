"""Every setting has one Italian name, which is read wherever a key is."""

from pathlib import Path

import pytest

from giramazzo import InputError, Rules
from giramazzo.settings import changes, read_rules, read_versions, rules_text
from giramazzo.settings.fields import FIELDS, NEW_FIELDS
from giramazzo.settings.italian_names import ITALIAN, to_italian
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, parse_key
from giramazzo.settings.sheets.xlsx_reader import read_workbook
from giramazzo.translation import speaking

NEW_KEYS = {f"{table}.{key}": x for table, keys in NEW_FIELDS.items() for key, x in keys.items()}
CHOICES = {word for each in (FIELDS | NEW_KEYS).values() for word in each.choices}
ODD = {
    "name": "left",
    "readings.gifts": "set_aside",
    "two_players.setup.extra_gold": [0, 2],
    "scoring.twos.at": [4],
    "scoring.twos.points": [3],
}


def test_every_word_has_an_italian_one_of_its_own():
    parts = {part for key in FIELDS | NEW_KEYS for part in key.split(".")}
    others = {"seat", "tier", "tiers", "listed", *PLAYER_TABLES.values()}
    assert ITALIAN.keys() == (parts | CHOICES | others) - {"one", "two", "three"}
    assert all(to_italian(word) != word for word in ("one", "two", "three"))
    assert len(set(ITALIAN.values())) == len(ITALIAN)
    assert all(word == english or word not in ITALIAN for english, word in ITALIAN.items())


def test_every_name_is_read_back_and_is_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    for key in RULEBOOK:
        assert str(parse_key(to_italian(key))) == key
        assert f"`{to_italian(key).removeprefix('interpretazioni.')}`" in page
    words = CHOICES | {part for key in NEW_KEYS for part in key.split(".")}
    plain = [word for word in words if not word.startswith(("most_", "fewest_"))]
    assert [word for word in plain if f"`{to_italian(word)}`" not in page] == []


def test_italian_keys_are_read_from_text_toml_and_sheets(tmp_path):
    wanted = {"readings.gifts": "set_aside", "four_players.scoring.gold.at": (9, 20, 30)}
    reading, tier = "Interpretazioni.carte_ricevute", "quattro_giocatori.conteggio.oro.da.soglia1"
    assert changes(read_rules((), [f"{reading}=da parte {tier}=9"])) == wanted
    for name, text in {
        "a.toml": f'{reading} = "da_parte"\n{tier} = 9',
        "a.csv": f"Nome;Valore\n{reading};da_parte\n{tier};9",
    }.items():
        (tmp_path / name).write_text(text)
        assert changes(Rules.load(tmp_path / name)) == wanted
    assert Rules()["carte.tre"] == 30


def test_nome_can_head_the_keys_of_several_versions(tmp_path):
    (path := tmp_path / "a.csv").write_text("Nome;Poche;Tante\ncarte.tre;25;35")
    found = {each.name: each["cards.threes"] for each in read_versions(path, Rules())}
    assert found == {"Poche": 25, "Tante": 35}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_what_is_written_in_italian_reads_back(tmp_path, suffix):
    Rules().replace(ODD).save(path := tmp_path / f"regole{suffix}", lang="it")
    assert Rules.load(path) == Rules().replace(ODD)


def test_an_italian_sheet_shows_italian_names_and_toml_keeps_its_keys(tmp_path):
    Rules().replace(ODD).save(path := tmp_path / "regole.xlsx", lang="it")
    rows = {row[1]: row.get(2) for row in read_workbook(path).values()}
    assert rows["interpretazioni.carte_ricevute"] == "da_parte"
    assert rows["due_giocatori.preparazione.oro_extra.posto2"] == "2"
    assert (rows["conteggio.due.soglie"], rows["nome"]) == ("elencate", "left")
    with speaking("it"):
        assert "[cards]" in rules_text(Rules())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("cards.threes=999", "carte.tre è 999"),
        ("carte.1=3", "intendevi carte.uno?"),
        ("readings.gifts=x", "Scegli scarti o da_parte"),
        ("cards.ones=3", "Aumenta carte.uno, oppure abbassa preparazione.uno"),
    ],
)
def test_an_italian_message_uses_the_italian_names(typed, words):
    with speaking("it"), pytest.raises(InputError) as refusal:
        read_rules((), [typed])
    assert words in str(refusal.value)
