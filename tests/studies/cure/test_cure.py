"""`tune` with no goal or no ranges, on planted faults. Simple players keep it quick."""

import json
import shlex
from types import SimpleNamespace

import openpyxl
import pytest

import giramazzo as gm
from giramazzo.settings import changes
from giramazzo.settings.levers import by_lever
from giramazzo.settings.rules import fingerprint
from giramazzo.studies.common.printable_values import has_even_steps
from giramazzo.studies.cure import cures, screening
from giramazzo.studies.cure.checks import Outcome
from giramazzo.studies.train.judges import JUDGES, Effort
from planted_judges import ALIKE, plant

QUICK = {"policies": "greedy", "players": 3, "games": 3000}
# Fewer levers make for a shorter search.
MOST = ["cards", "tokens", "events", "effects", "actions", "scoring", "play"]
TAXES = ["scoring.gold", "scoring.points", "scoring.deck"]
HEAD_START = {"readings.first_player": "rotating", "setup.extra_points": [15, 0, 0, 0]}
ODD_LADDER = {"scoring.threes.points": [5, 6, 2, 8, 10]}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)


def planted(*faults):
    return gm.Rules().replace({key: value for each in faults for key, value in each.items()})


def flat(result):
    return " ".join(str(result).split())


def faults(rules, **options):
    return [each["id"] for each in gm.report(rules, **QUICK | options).findings]


@pytest.fixture(scope="module")
def cured(tmp_path_factory):
    rules = planted(HEAD_START, ODD_LADDER, {"target.three_players": 150, "cards.twos": 100})
    keep = ["events", "effects", "readings", "play"]
    return rules, gm.tune(rules, keep=keep, **QUICK, out=tmp_path_factory.mktemp("cure") / "out")


def test_with_nothing_more_it_cures_the_reports_findings(cured):
    rules, result = cured
    before, best = faults(rules), result.suggestions[0]
    assert {"seat_favoured", "odd_prices", "too_long"} <= set(before)
    assert result.to_dict()["base"]["remains"] == before
    assert {"seat_favoured", "odd_prices", "too_long"} <= set(best["cures"])
    assert len(by_lever(tuple(best["set"].items()))) <= 8


def test_the_report_on_each_cure_agrees(cured):
    rules, result = cured
    for place, each in enumerate(result.suggestions, start=1):
        assert faults(each["file"]) == each["remains"]
        assert each["meets_goals"] == (not each["remains"])
        named = each["set"] | {"name": f"Cure {place} of Rulebook"}
        assert gm.Rules.load(each["file"]) == rules.replace(named)


def test_the_cures_really_differ_and_the_smallest_comes_first():
    found = gm.tune(goal="rounds=7..9", keep=MOST, **QUICK).suggestions
    levers = [set(by_lever(tuple(each["set"].items()))) for each in found]
    assert 1 < len(levers) <= 3
    assert all(a - b and b - a for n, a in enumerate(levers) for b in levers[:n])
    assert found[0]["meets_goals"] and len(levers[0]) == 1
    assert 7 < gm.run(found[0]["file"], **QUICK, seed=7).rounds["mean"] < 9


def test_each_change_says_what_it_is_there_for(cured):
    best = cured[1].suggestions[0]
    assert {k: v for each in best["reasons"] for k, v in each["set"].items()} == best["set"]
    texts = {key: each["text"] for each in best["reasons"] for key in each["set"]}
    assert "even out the seats" in texts["setup.extra_points"]
    assert "put the prices in order" in texts["scoring.threes.points"]


def test_it_proposes_what_could_be_printed(cured):
    for key, value in (pair for each in cured[1].suggestions for pair in each["set"].items()):
        if isinstance(value, int):
            assert value <= 15 or value % 5 == 0
        elif key.endswith(".at"):
            assert has_even_steps(value) or tuple(value) == gm.Rules()[key][: len(value)]


def test_the_spreadsheet_has_the_same_rules_and_marks_just_the_changes(cured):
    rules, result = cured
    best = result.suggestions[0]
    assert gm.Rules.load(best["sheet"]) == result.suggested_rules[0]
    rows = list(openpyxl.load_workbook(best["sheet"]).active.iter_rows())
    marked = [row for row in rows if row[1].fill.fgColor.rgb == "FFFFD9A0"]
    assert all(row[2].value.startswith(("CHANGED", "NEW")) for row in marked)
    levers = by_lever(tuple(changes(result.suggested_rules[0], rules).items()))
    del levers["name"]
    assert {next(x for x in levers if row[0].value.startswith(x)) for row in marked} == set(levers)


def test_each_cure_has_a_name_of_its_own_which_changes_no_game(cured):
    rules, result = cured
    for place, each in enumerate(result.suggestions, start=1):
        saved, unnamed = gm.Rules.load(each["file"]), rules.replace(each["set"])
        assert changes(saved, unnamed) == {"name": f"Cure {place} of Rulebook"}
        assert fingerprint(saved) == fingerprint(unnamed)


def test_the_printed_command_is_the_report_on_the_cure(cured):
    result = cured[1]
    (line,) = (each for each in str(result).splitlines() if " report --rules " in each)
    words = shlex.split(line)
    assert words[words.index("--rules") + 1] == result.suggestions[0]["file"]
    assert "--policies greedy --games 3000" in line and "--seed" not in line


def test_every_table_and_plot_can_be_made(cured):
    result = cured[1]
    assert set(result.tables["goals"]["outcome"]) == {"met", "missed"}
    assert result.plots and all(result.plot(name).axes for name in result.plots)
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


def test_a_finding_is_a_goal_by_its_id_and_others_are_left_alone():
    rules = planted(HEAD_START, ODD_LADDER)
    keep = [*MOST[:5], *TAXES, "play"]
    best = gm.tune(rules, goal="odd_prices", keep=keep, **QUICK).suggestions[0]
    assert list(best["set"]) == ["scoring.threes.points"]
    assert best["meets_goals"] and "seat_favoured" in best["remains"]


def test_a_typed_figure_is_met_even_if_that_brings_a_fault():
    keep = [*MOST, "setup", "target"]
    result = gm.tune(goal="rounds=5..6.5", keep=keep, **QUICK | {"games": 1000})
    assert result.suggestions[0]["meets_goals"]
    assert "too_short" in result.suggestions[0]["remains"] and "New: " in flat(result)


def test_ranges_need_no_goal_and_are_not_left():
    vary = ["setup.extra_points.seat1=0..15", "cards.ones=54..56"]
    best = gm.tune(planted(HEAD_START), vary=vary, **QUICK).suggestions[0]
    assert "seat_favoured" in best["cures"]
    assert list(best["set"]) == ["setup.extra_points.seat1"]


def test_what_is_kept_stays_and_is_named_if_it_is_in_the_way():
    rules = planted(ODD_LADDER)
    keep = [*MOST[:5], *TAXES, "play", "setup", "readings", "conteggio.tre"]
    result = gm.tune(rules, goal="odd_prices", keep=keep, **QUICK)
    assert [each["set"] for each in result.suggestions] == [{}]
    assert [each["kind"] for each in result.to_dict()["in_the_way"]] == ["untouched"]
    assert "--keep protects" in flat(result)


def test_goals_that_pull_apart_are_named():
    goals = ["rounds=..8", "minutes=21..", "odd_prices"]
    result = gm.tune(goal=goals, vary="target.three_players=10..60:5", **QUICK)
    (obstacle,) = result.to_dict()["in_the_way"]
    assert obstacle["kind"] == "conflict"
    assert all(each in obstacle["text"] for each in ("conflicts with", "“Rounds", "“Minutes"))
    assert not result.suggestions[0]["meets_goals"]


def test_games_that_never_end_are_made_to():
    no_threes = {"actions.take_three": "off", "events.free_three": 0, "events.auction": 0}
    no_points = {f"scoring.{group}.points": [0] * 5 for group in ("twos", "threes")}
    rules = planted(no_threes, no_points, {"play.max_rounds": 30})
    keep = ["cards", "tokens", "effects", "setup", "readings", "play", "target", "events"]
    keep += TAXES
    result = gm.tune(rules, goal="unfinished_games", keep=keep, **QUICK | {"games": 300})
    assert result.to_dict()["base"]["remains"] == ["unfinished_games"]
    assert result.suggestions[0]["cures"] == ["unfinished_games"]
    again = gm.run(result.suggestions[0]["file"], **QUICK).to_dict()
    assert again["endings"]["unfinished"]["mean"] < 0.01


def test_a_goal_that_cannot_be_judged_is_not_met():
    options = QUICK | {"players": 2, "games": 500, "vary": "cards.ones=54,55"}
    result = gm.tune(goal="neighbour_matters", **options)
    assert not result.suggestions[0]["meets_goals"]
    assert "cannot be judged" in flat(result) and "is saved" not in flat(result)


def test_a_tier_that_goes_from_rare_to_never_is_neither_cured_nor_new():
    def with_fault(name):
        return SimpleNamespace(faults={name: [2]}, not_judged=set())

    outcome = Outcome(with_fault("tier_rarely_reached"), with_fault("tier_never_reached"))
    assert (outcome.cures, outcome.new, outcome.remains) == ([], [], ["tier_never_reached"])


def test_the_boxs_time_is_the_designers():
    options = QUICK | {"goal": "too_long", "keep": MOST}
    assert gm.tune(**options, box_minutes="5..90").suggestions[0]["set"] == {}
    best = gm.tune(**options, box_minutes="5..18").suggestions[0]
    assert "shorten the game" in best["reasons"][0]["text"]
    assert "too_long" in best["cures"] and "too_long" not in faults(
        best["file"], box_minutes="5..18"
    )


def test_a_rule_of_his_own_is_mended_and_not_taken_out():
    own = {"new_scoring.pile.counts": "cards", "new_scoring.pile.at": [10, 100, 200]}
    rules = planted(own, {"new_scoring.pile.points": [3, 1, 4], "new_scoring.pile.title": "<b>"})
    result = gm.tune(rules, goal="odd_prices", keep=MOST, **QUICK)
    assert result.suggestions[0]["meets_goals"]
    assert result.suggested_rules[0]["new_scoring.pile"] == "on"
    assert "“<b>”" in flat(result) and "“<b>”" not in result.page.read_text(encoding="utf-8")


def test_a_rule_of_his_own_that_nothing_mends_is_taken_out(monkeypatch):
    plant(monkeypatch, ALIKE)
    options = QUICK | {"policies": "trained", "games": 6000, "goal": "worthless_waste"}
    keep = [*MOST, "setup", "readings", "target"]
    best = gm.tune(planted({"new_actions.waste.points": -1}), keep=keep, **options).suggestions[0]
    assert (best["set"], best["meets_goals"]) == ({"new_actions.waste": "off"}, True)
    assert "make “waste” worth taking" in best["reasons"][0]["text"]


def test_more_components_are_owned_up_to():
    rules = planted({"tokens.points": 40})
    keep = [*(each for each in MOST if each != "tokens"), "target", "setup", "readings"]
    result = gm.tune(rules, goal="box_short_of_points", keep=keep, **QUICK)
    assert result.suggestions[0]["set"]["tokens.points"] > 40
    assert "needs more than the box has now: point tokens" in flat(result)


def test_the_whole_panel_learns_each_cure(monkeypatch):
    efforts = plant(monkeypatch, ALIKE)
    options = QUICK | {"policies": "trained", "goal": "seat_favoured", "keep": MOST}
    result = gm.tune(planted(HEAD_START), **options)
    for each in result.suggestions:
        (panel,) = each["panel"]
        assert (panel["judges"], panel["learnt"]) == (list(JUDGES), True)
    assert result.suggestions[0]["panel"][0]["figures"]["seat_gap"]["mean"] < 0.05
    assert Effort.SCREENING in efforts
    assert efforts.count(Effort.FULL) > len(result.suggestions)


def test_a_stopped_search_goes_on_where_it_was(monkeypatch, tmp_path):
    rules, options = planted(HEAD_START), QUICK | {"goal": "seat_favoured", "keep": MOST}
    looks, play = [], screening.Screen._play
    monkeypatch.setattr(screening.Screen, "_play", lambda *x: looks.append(1) or play(*x))
    whole, every = gm.tune(rules, **options, out=tmp_path / "whole"), len(looks)

    def stopped(*_given):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cures._Curing, "check", stopped)
        gm.tune(rules, **options, out=tmp_path / "parts")
    first = len(looks) - every
    again = gm.tune(rules, **options, out=tmp_path / "parts")
    assert first > 0 and len(looks) == 2 * every
    assert [x["set"] for x in again.suggestions] == [x["set"] for x in whole.suggestions]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"goal": "seat_favored"}, "no finding's id.*seat_favoured"),
        ({"goal": "seats_even"}, "no finding's id"),
        ({"goal": "worthless_swap"}, "no finding's id"),
        ({"goal": "rounds"}, "a figure with a range"),
        ({"goal": "two_players.too_long"}, "Add 2 to --players"),
        ({"keep": "cards.fours"}, "--keep cards.fours: There is no setting"),
        ({"keep": "new_actions.swap"}, "--keep new_actions.swap"),
        ({"keep": [3]}, "Name a setting"),
        ({"keep": "cards", "vary": "cards.twos=30,40"}, "both kept and varied"),
        ({"box_minutes": "30..15"}, "--box-minutes|box_minutes"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, advice, tmp_path):
    with pytest.raises(gm.InputError, match=advice):
        gm.tune(**QUICK | {"games": 10**12} | options)
    assert not list(tmp_path.iterdir())
