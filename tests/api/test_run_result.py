"""A run's result: its DataFrames, and its tables as text and as HTML."""

import json
import pickle
import re
from xml.etree import ElementTree

import pytest

import giramazzo as gm
from giramazzo.policy import Policy
from giramazzo.presentation.text.blocks import TextTable, as_text
from giramazzo.presentation.text.estimates import estimate_text

INPUTS = {"version", "rules", "players", "policies", "seating", "games", "seed", "timing"}
INPUTS |= {"seconds_per_turn", "seconds_per_scoring"}
RULEBOOK = gm.Rules().to_dict()
NO_TIERS = {f"scoring.{g}.{key}": [] for g, ladder in RULEBOOK["scoring"].items() for key in ladder}
NO_EVENTS = {f"events.{kind}": 0 for kind in RULEBOOK["events"]}


def played(settings=None, **options):
    return gm.run(gm.Rules().replace(settings or {}), **({"games": 2000} | options))


@pytest.fixture(scope="module")
def result():
    return played({"scoring.threes.at.tier1": 4}, players=3, policies="greedy,random")


def estimates_in(tree):
    if isinstance(tree, dict) and "mean" in tree:
        return [[tree["mean"], tree["low"], tree["high"]]]
    branches = tree.values() if isinstance(tree, dict) else tree
    return [estimate for branch in branches for estimate in estimates_in(branch)]


def test_every_figure_is_an_attribute_with_the_numbers_of_the_json(result):
    figures = {name: tree for name, tree in result.to_dict().items() if name not in INPUTS}
    assert len(figures) == 19
    for name, tree in figures.items():
        values = getattr(result, name)[["mean", "low", "high"]].to_numpy()
        assert values.reshape(-1, 3).tolist() == estimates_in(tree), name


def test_seats_and_tiers_count_from_one(result):
    assert list(result.win_by_seat.index) == [1, 2, 3]
    assert list(result.win_by_policy.index) == ["greedy", "random"]
    assert result.reached.loc["threes"]["at"].to_dict() == {1: 4, 2: 7, 3: 10, 4: 12, 5: 15}


def test_a_result_comes_back_from_its_json_and_cannot_be_changed_through_it(result):
    result.to_dict()["rounds"]["mean"] = -1
    assert result.rounds["mean"] > 0
    assert str(gm.Run(json.loads(json.dumps(result.to_dict())))) == str(result)
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_the_text_shows_every_figure_and_what_it_rests_on(result):
    text, summary = str(result), result.to_dict()
    for name in set(summary) - INPUTS - {"minutes", "events"}:
        for mean, low, high in estimates_in(summary[name]):
            estimate = {"mean": mean, "low": low, "high": high}
            assert any(estimate_text(estimate, share=s) in text for s in (True, False)), name
    assert "assume 10 seconds a turn and 45 a scoring" in text
    assert re.search(r"scoring.threes.at +\[4, 7, 10, 12, 15\] +\[5, 7, 10, 12, 15\]", text)
    assert text.index("at this tier or higher") < text.index("as the highest tier")


def test_only_changes_in_force_for_these_players_are_listed():
    changes = {"cards.twos": 30, "two_players.cards.twos": 20, "target.four_players": 9}
    text = str(played(changes, players=2))
    assert re.search(r"cards.twos +20 +35", text) and "four_players" not in text
    assert "is the rulebook's" in str(played({"two_players.cards.twos": 20}))


@pytest.mark.parametrize(
    ("settings", "games", "says"),
    [
        ({}, 1, "1 game of 4 players"),
        ({}, 200_000, "200,000 games"),
        ({"play.max_rounds": 1}, 600, "No game finished"),
        ({"play.max_rounds": 10}, 600, "shares of the games that finished"),
        (NO_TIERS, 600, "no tiers"),
        (NO_EVENTS, 600, "no event cards"),
    ],
)
def test_odd_runs_read_well(settings, games, says):
    result = played(settings, games=games)
    text = str(result)
    assert says in " ".join(text.split()) and says in result._repr_html_()
    assert max(map(len, text.splitlines())) <= 80
    assert not re.search(r"\b(nan|None|inf)\b", text)


def test_what_no_game_informs_is_nan_or_empty():
    result = played(NO_TIERS | {"play.max_rounds": 1})
    assert result.win_by_seat.isna().all(axis=None) and result.margin.isna().all()
    assert result.reached.empty and list(result.reached) == ["at", "mean", "low", "high"]


def test_names_stay_text():
    name = "<b>$x_{$ & " + "long" * 30
    result = played({"name": "<i>{0}"}, policies=[Policy(like="random", name=name), "greedy"])
    page = ElementTree.fromstring(f"<body>{result._repr_html_()}</body>")
    assert name in [cell.text for cell in page.iter("td")]
    assert "<i>{0}" in "".join(page.itertext())
    assert max(map(len, str(result).splitlines())) <= 80


@pytest.mark.parametrize(
    ("estimate", "share", "text"),
    [
        ((0.31234, 0.2841, 0.3422), True, "31% (28–34)"),
        ((0.31234, 0.31143, 0.31326), True, "31.23% (31.14–31.33)"),
        ((0, 0, 3.84e-6), True, "0% (0–0.0004)"),
        ((0.004, 0.0002, 0.0223), True, "0.4% (0.0–2.2)"),
        ((0.996, 0.9777, 0.9998), True, "99.6% (97.8–100.0)"),
        ((0.25, 0.25, 0.25), True, "25%"),
        ((1234.56, 1230.1, 1239.2), False, "1,235 (1,230–1,239)"),
        ((-0.52, -0.81, -0.23), False, "-0.5 (-0.8 to -0.2)"),
        ((None, None, None), False, "not known"),
    ],
)
def test_digits_follow_the_interval(estimate, share, text):
    assert (
        estimate_text(dict(zip(("mean", "low", "high"), estimate, strict=True)), share=share)
        == text
    )


def test_a_table_as_text():
    rows = [["Group"], ["a\x1b", "5% (4–6)"], ["b", "12.5% (12.1–12.9)"]]
    assert as_text([TextTable("Title", "A note.", ["Name", "Share"], rows)]).splitlines() == [
        "TITLE",
        "A note.",
        "Name  Share",
        "----  -----------------",
        "Group",
        "  a?     5% (4–6)",
        "  b   12.5% (12.1–12.9)",
    ]


def test_a_run_from_before_a_figure_existed_still_shows():
    summary = gm.run(policies="greedy", games=200).to_dict()
    earlier = gm.Run({key: value for key, value in summary.items() if key != "margin"})
    assert earlier.margin.isna().tolist() == [True] * 3
    assert str(earlier).count("\n") == str(gm.Run(summary)).count("\n") - 1
