"""What a variant may be, and how a bad one is refused."""

import pytest

import giramazzo as gm
from giramazzo.settings.variants import variants_from

BASE = gm.Rules().replace({"cards.ones": 50, "cards.twos": 33})
WANTED = BASE.replace({"cards.twos": 30, "scoring.twos.at": [4, 7, 10, 12, 15]})


@pytest.mark.parametrize(
    "given",
    [
        "cards.twos=30 scoring.twos.at=4,7,10,12,15",
        "  cards.twos = 30,  scoring.twos.at=[4, 7, 10, 12, 15]",
        "cards.twos=1;scoring.twos.at.tier1=4 cards.twos=30",
        {"cards.twos": 30, "scoring.twos.at.tier1": "4"},
        {"cards": {"twos": 30}, "scoring": {"twos": {"at": [4, 7, 10, 12, 15]}}},
        WANTED,
    ],
)
def test_every_form_applies_on_top_of_the_base(given):
    for wrapped in (given, [given], {"mine": given}):
        assert [each.rules for each in variants_from(wrapped, BASE)] == [WANTED]


def test_a_file_applies_on_top_of_the_base(tmp_path):
    path = tmp_path / "twos=30.toml"
    path.write_text("[cards]\ntwos = 30\n[scoring.twos]\nat = [4, 7, 10, 12, 15]\n")
    for given in (path, str(path)):
        assert variants_from(given, BASE) == [("twos=30", WANTED.replace({"name": "twos=30"}))]


def test_names_are_distinct_and_keep_their_order():
    given = [
        "cards.twos=30",
        {"cards.twos": 30},
        "name=Few 2s cards.twos=20",
        {"target": {"target.two_players": 70}, "base": "cards.twos=21"},
    ]
    names = ["cards.twos=30", "cards.twos=30 (2)", "Few 2s", "target", "base (2)"]
    assert [each.name for each in variants_from(given, BASE)] == names


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([], {}, "nothing to compare"),
        ("", {}, "is not a variant"),
        ("cards.twos", {}, "is not a variant"),
        ([7], {}, "7 is not a variant"),
        ("missing.toml", {}, "no such rules file"),
        (["cards.twos=30", "cards.tows=30"], {}, 'Variant "cards.tows=30".*mean cards.twos'),
        ({"v2": {"cards.twos": "many"}}, {}, "v2: cards.twos"),
        ("cards.ones=20", {}, "short of 1s for 4 players.*leave out 4"),
        (["cards.twos=30"] * 51, {}, "up to 50"),
        ("cards.twos=30", {"goal": "round=8..10"}, "Did you mean rounds"),
        ("cards.twos=30", {"retrain": True}, "greedy has no parameters"),
    ],
)
def test_bad_input_is_refused_before_any_game(given, options, message, monkeypatch, tmp_path):
    monkeypatch.setattr(
        "giramazzo.runner.execution.executor.Executor._in_order", lambda *_: pytest.fail("played")
    )
    with pytest.raises(gm.InputError, match=message):
        gm.compare(given, policies="greedy", out=tmp_path / "out", **options)
    assert not list(tmp_path.iterdir())
