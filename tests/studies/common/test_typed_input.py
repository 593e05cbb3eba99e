"""Ranges as people type them, and changes that the games would never meet."""

import pytest

import giramazzo as gm
from giramazzo.policy.line_up import line_up
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.common.goal_parser import goals_from
from giramazzo.studies.common.vary_parser import axes_from

FOUR = gm.Rules().replace({"four_players.cards.threes": 20})
QUICK = {"games": 20, "policies": "greedy", "players": 4}


def goal(typed):
    return goals_from(typed, [Scenario(gm.Rules(), line_up("greedy", 4, "all"))])[0]


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("cards.twos=30-32", [30, 31, 32]),
        ("carte.due=30 – 34:2", [30, 32, 34]),
        ("cards.twos=30…31", [30, 31]),
        ("cards.twos+=-1-1", [-1, 0, 1]),
        ("cards.twos+=−3–−2", [-3, -2]),
        ("cards.twos+=-3,-1", [-3, -1]),
        ("cards.twos+=–3", [-3]),
        ("cards.twos=5,100", [5, 100]),
        ("tokens.points=100,200,300", [100, 200, 300]),
        ("tokens.points=[1,500]", [1, 500]),
        ({"tokens.points": [1, 500]}, [1, 500]),
    ],
)
def test_values_are_read_as_meant_and_can_be_typed_again(given, values):
    [axis] = axes_from(given, gm.Rules())
    assert list(axis.values) == values == list(axes_from(str(axis), gm.Rules())[0].values)


@pytest.mark.parametrize("values", ["500,1,000", "500,1,500", "10,000", "500,1.000", "1.000..2000"])
def test_vary_refuses_what_could_be_thousands(values):
    with pytest.raises(gm.InputError, match=r"thousands|whole numbers"):
        axes_from(f"tokens.points={values}", gm.Rules())


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("rounds=8-10", (8, 10)),
        ("quattro_giocatori.rounds=8,5–10", (8.5, 10)),
        ("seat_gap=2-5%", (0.02, 0.05)),
        ("seat_gap=1e-3..0,050", (0.001, 0.05)),
        ("rounds=8.125..", (8.125, None)),
    ],
)
def test_a_goal_is_read_as_meant(typed, ends):
    assert (goal(typed).low, goal(typed).high) == ends


@pytest.mark.parametrize("end", ["1,000", "1.000", "1.500"])
def test_a_goal_refuses_what_could_be_thousands(end):
    with pytest.raises(gm.InputError, match="thousands"):
        goal(f"turns=..{end}")


@pytest.mark.parametrize(
    ("vary", "counts", "words"),
    [
        ("cards.threes=20,25", [3, 4], "write cards.threes,four_players.cards.threes"),
        ("target.four_players=20,25", [3], "games of 4 players"),
        ("cards.threes=20,25", [2, 3], ""),
        ("cards.threes,four_players.cards.threes=20,25", [4], ""),
    ],
)
def test_vary_warns_of_what_the_games_never_meet(capsys, vary, counts, words):
    axes_from(vary, FOUR, counts)
    said = capsys.readouterr().err
    assert words in said if words else not said


@pytest.mark.parametrize("command", [gm.run, gm.replay, gm.compare])
def test_a_command_warns_once_of_a_hidden_change(capsys, command):
    options = {key: value for key, value in QUICK.items() if key != "games" or command != gm.replay}
    variants = ["cards.twos=30"] if command == gm.compare else []
    answer = command(*variants, rules=FOUR.replace({"cards.threes": 25}), **options)
    assert (capsys.readouterr().err + str(answer)).count("overrides it") == 1


def test_compare_says_what_hides_a_variant(tmp_path):
    said = " ".join(str(gm.compare("cards.threes=25", rules=FOUR, out=tmp_path, **QUICK)).split())
    for text in (said, next(tmp_path.glob("*.html")).read_text(encoding="utf-8")):
        assert "four_players.cards.threes=20 overrides it" in text
        assert "add four_players.cards.threes=25" in text


def test_compare_takes_its_base_from_the_sheet(tmp_path):
    (sheet := tmp_path / "v.csv").write_text("key,Base,More\ncards.threes,25,28\n")
    result = gm.compare(sheet, out=tmp_path / "out", **QUICK)
    [matchup] = result.to_dict()["matchups"]
    assert matchup["base"]["rules"]["cards"]["threes"] == 25
    assert [each["name"] for each in matchup["variants"]] == ["More"]
    for text in (str(result), next(tmp_path.glob("out/*.html")).read_text(encoding="utf-8")):
        assert "compared with the column “Base” of v.csv" in text
