"""`sweep`, on settings whose effect is known."""

import gc
import json
import subprocess
import sys

import pandas as pd
import pytest

import giramazzo as gm
from giramazzo.runner.measure import Measurement
from giramazzo.studies.sweep import playing
from giramazzo.studies.train.judges import JUDGES, Effort
from planted_judges import ALIKE, ONE_SELLS, plant

QUICK = {"policies": "greedy", "games": 2000}
JUDGED = {"policies": "trained", "players": 2, "games": 10_000}


def legend_of(figure):
    return (figure.legends or [figure.axes[0].get_legend()])[0].get_texts()


def flat(result):
    return " ".join(str(result).split())


def test_each_point_is_the_run_of_its_rules():
    result = gm.sweep(vary="target.three_players=20..40:10", players=3, seed=5, **QUICK)
    points = result.to_dict()["points"]
    assert [each["set"] for each in points] == [{"target.three_players": n} for n in (20, 30, 40)]
    for point in points:
        run = gm.run(gm.Rules().replace(point["set"]), players=3, seed=5, **QUICK).to_dict()
        figures = point["matchups"][0]["figures"]
        assert (figures["rounds"], figures["seat_gap"]) == (run["rounds"], run["seat_gap"])
    assert "Rounds (rounds) With 3 players: it rises from" in flat(result)


def test_games_that_a_setting_cannot_reach_are_played_once():
    result = gm.sweep(vary="target.four_players=20,30,40", **QUICK)
    assert result.to_dict()["games"] == (1 + 1 + 3) * 2000
    assert "With 2 and 3 players nothing changes" in flat(result)


def test_an_impossible_point_is_marked_and_the_sweep_goes_on(tmp_path):
    vary = ["cards.ones=20,55", "scoring.twos.at+=-5..0:5"]
    result = gm.sweep(vary=vary, figure="rounds", players="3,4", out=tmp_path, **QUICK)
    table = pd.read_csv(tmp_path / "rounds.csv").set_index(["cards.ones", "scoring.twos.at+="])
    assert table["mean"].notna().tolist() == [False, False, True, False, False, False, True, True]
    assert table["mean"].isna().equals(table["impossible"].notna())
    assert "short of 1s for 4 players" in table["impossible"].iloc[3]
    assert "20 / 0 (4 players): The box is short" in flat(result)
    assert result.plots == ["rounds_3", "rounds_4"]
    assert "impossible rules" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_one_setting_has_curves_with_bands_and_three_have_a_table():
    one = gm.sweep(vary="cards.twos=20,30", figure="minutes", players=2, **QUICK)
    axes = one.plot("minutes_2").axes[0]
    assert axes.lines[0].get_ydata().tolist() == one.tables["minutes"]["mean"].tolist()
    assert len(axes.collections) == 1
    assert "Minutes assume 10 seconds" in flat(one)
    vary = ["cards.twos=20,30", "readings.gifts", "play.laps=2,3"]
    three = gm.sweep(vary=vary, figure="turns", players=2, **QUICK)
    assert (three.plots, len(three.tables["turns"])) == ([], 8)


def test_a_line_up_that_responds_differently_is_named():
    # Greedy never sells a hand, so its games cannot depend on the price.
    result = gm.sweep(
        vary="actions.sell_hand_gold=0,15",
        figure="gold_by_seat.seat1",
        policies=["random", "greedy"],
        players=2,
        games=4000,
    )
    assert "for greedy it hardly moves" in flat(result)


def test_judges_who_disagree_turn_a_response_into_depends(monkeypatch):
    plant(monkeypatch, ONE_SELLS[::-1])
    result = gm.sweep(vary="actions.sell_hand_gold=0,5", figure="rounds", **JUDGED)
    (panel,) = result.to_dict()["panel"]
    assert (panel["moved"], panel["depends"]) == ([], ["rounds"])
    assert "it depends on how people play: from 0 to 5 the change lies between" in flat(result)
    assert list(result.tables["rounds"]["line_up"]) == [*JUDGES, "panel"] * 2


@pytest.mark.parametrize("briefly", [True, False])
def test_many_points_are_screened_and_those_that_are_named_are_judged_in_full(monkeypatch, briefly):
    calls = plant(monkeypatch, ALIKE)
    monkeypatch.setattr(playing, "MOST_IN_FULL", 2)
    monkeypatch.setattr(playing, "MOST_LEARNT_BRIEFLY", 4 if briefly else 3)
    options = JUDGED | {"games": 1000, "figure": "rounds"}
    result = gm.sweep(vary="target.two_players=20..50:10", **options)
    found = result.to_dict()
    assert calls == [Effort.SCREENING if briefly else Effort.FULL, Effort.FULL]
    assert [each["panel"][0]["screened"] for each in found["points"]] == [False, True, True, False]
    assert found["panel"][0]["moved"] == ["rounds"]
    assert "it rises from" in flat(result)
    assert ("after a short practice" in flat(result)) == briefly
    assert "judged in full" in [each.get_text() for each in legend_of(result.plot("rounds_2"))]


def test_no_measurement_outlives_its_point(monkeypatch):
    alive, measure = [], playing.measure_ready

    def counting(*given):
        alive.append(sum(type(each) is Measurement for each in gc.get_objects()))
        return measure(*given)

    monkeypatch.setattr(playing, "measure_ready", counting)
    gm.sweep(vary="cards.twos=20..25", players=2, policies="greedy", games=16)
    assert len(alive) == 6
    assert max(alive) <= alive[0] + 1


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"vary": ["cards.twos=0..99", "cards.threes=0..99"]}, "10,000 points.*limit is 2,000"),
        ({"vary": "cards.twos=400..402"}, "No point.*300 or less"),
        ({"vary": "cards.twos=1,2", "figure": "round"}, "Did you mean rounds"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, advice, tmp_path):
    with pytest.raises(gm.InputError, match=advice):
        gm.sweep(**options, games=10**12, out=tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_the_command_prints_what_the_function_returns():
    words = "sweep --vary readings.gifts --figure ties --players 2 --policies greedy --games 2000"
    command = [sys.executable, "-m", "giramazzo", *words.split(), "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    expected = gm.sweep(vary="readings.gifts", figure="ties", players=2, **QUICK)
    assert json.loads(done.stdout) == expected.to_dict()
