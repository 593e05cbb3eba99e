"""People read a setting's Italian name, and programs its key."""

import giramazzo as gm
from giramazzo.presentation.text.matchup import rules_blocks
from giramazzo.settings.rules import rules_text
from giramazzo.studies.common.vary_parser import axes_from
from giramazzo.translation import speaking


def test_a_sweep_shows_italian_names_and_stores_keys(tmp_path):
    result = gm.sweep(
        vary="cards.twos=30,35", players=2, policies="greedy", games=100, out=tmp_path, lang="it"
    )
    page = result.page.read_text(encoding="utf-8")
    assert "carte.due?" in page
    assert "carte.tre = " in page
    assert "cards.threes" not in page
    table = tmp_path / f"{next(iter(result.tables))}.csv"
    assert table.read_text(encoding="utf-8-sig").startswith("cards.twos,")


def test_changes_ranges_and_comments_have_italian_names():
    rules = gm.Rules().replace({"cards.twos": 30})
    [axis] = axes_from("cards.threes=20..25", rules)
    assert "carte.due" not in rules_text(rules)
    with speaking("it"):
        assert next(rules_blocks(rules, 2)).rows[0][0] == "carte.due"
        assert axis.shown_with_values == "carte.tre=20..25"
        assert "# Nome italiano: carte.due\ntwos = 30" in rules_text(rules)
