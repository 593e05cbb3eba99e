import json
import subprocess
import sys

import pytest

import giramazzo as gm
from giramazzo.api.audit import Audit
from giramazzo.api.common.study_plan import plan_from
from giramazzo.presentation.audit import sentences
from giramazzo.presentation.audit.page import audit_page
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.settings import READINGS, in_force
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.audit import screening as study
from giramazzo.studies.audit.nudges import Kind, nudges_of, why_impossible
from giramazzo.studies.common.seeds import fresh_seed
from giramazzo.studies.common.verdicts import Verdict
from planted_judges import ALIKE, ONE_SELLS, plant


def audit_of(settings, sets=None, players=4, policies="greedy", games=2000):
    rules = gm.Rules().replace(sets or {})
    plan = plan_from(rules, players, policies, "all", games, 0, Pace())
    nudges = [n for count in plan.player_counts for n in nudges_of(rules, count)]
    with Executor() as executor:
        found = study.screen(executor, plan, [each for each in nudges if each.setting in settings])
    assert executor.progress.played == found.games
    return found, {each.setting: each for each in found.sensitivities}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    words = [
        "audit",
        "--set",
        "name=<b>x",
        "--players",
        "2",
        "--policies",
        "greedy",
        "--games",
        "400",
    ]
    command = [sys.executable, "-m", "giramazzo", *words, "--json", "--out", folder / "out"]
    done = subprocess.run(command, capture_output=True, check=True)
    return json.loads(done.stdout), folder / "out"


def test_a_setting_that_cannot_matter_ranks_at_exactly_zero(whole):
    ranking = whole[0]["ranking"]
    by_name = {each["setting"]: each for each in ranking}
    # The point bank is unlimited, and no game comes near the last round.
    for name in ("tokens.points", "play.max_rounds"):
        assert (by_name[name]["effect"], by_name[name]["verdict"]) == (0, "nothing")
        assert by_name[name]["difference"] == {"mean": 0, "low": 0, "high": 0}
    sizes = [each["effect"] for each in ranking]
    assert sizes == sorted(sizes, reverse=True)
    assert ranking[0]["fresh"]


def test_impossible_nudges_have_their_reason_and_the_page_has_them_too(whole):
    data, folder = whole
    reasons = {(each["setting"], each["to"]): each["reason"] for each in data["impossible"]}
    assert "starting deck is too small" in reasons["setup.ones", 5]
    assert "starting deck is too small" in (folder / "nudges.csv").read_text(encoding="utf-8")
    page = (folder / "index.html").read_text(encoding="utf-8")
    assert "starting deck is too small" in page
    assert "<b>x" not in page


def test_a_planted_lever_ranks_first():
    # Seat 2 starts one point short of the target, where nothing else scores or costs points.
    sets = {"target.two_players": 6, "setup.extra_points": [0, 5, 0, 0], "play.last_card_points": 0}
    sets |= {"scoring.twos.at": [], "scoring.twos.points": [], "effects.unraised_bid_points": 0}
    sets |= {
        "scoring.threes.at": [],
        "scoring.threes.points": [],
        "scoring.deck.pay_points": [0] * 3,
    }
    sets |= {"scoring.gold.pay_points": [0] * 3}
    others = {"cards.twos", "setup.gold", "play.laps", "actions.three_cost", "readings.gifts"}
    found, _ = audit_of({"setup.extra_points.seat2", *others}, sets, players=2, games=400)
    first = found.sensitivities[0]
    assert (first.setting, first.move.trial.nudge.after) == ("setup.extra_points.seat2", 6)
    assert first.verdict is Verdict.MATTERS
    assert first.move.trial.of(("rounds",)).after.mean == 1


def test_every_reading_number_and_tier_is_nudged_and_only_those_in_play():
    nudges = list(nudges_of(gm.Rules(), 3))
    tried = {(each.setting, each.after) for each in nudges}
    assert {(f"readings.{name}", each.other) for name, each in READINGS.items()} <= tried
    assert {("cards.twos", 39), ("cards.twos", 31), ("scoring.twos.at.tier5", 13)} <= tried
    assert {("scoring.deck.pay_gold.tier1", 0), ("target.three_players", 55)} <= tried
    assert not {"target.two_players", "setup.extra_gold.seat4"} & {name for name, _ in tried}


def test_a_nudge_is_not_hidden_by_a_setting_for_one_number_of_players():
    rules = gm.Rules().replace(
        {"two_players.cards.twos": 20, "two_players.scoring.gold.at.tier1": 5}
    )
    base = in_force(rules, 2)
    for nudge in nudges_of(rules, 2):
        assert why_impossible(nudge, rules) or in_force(nudge.applied_to(rules), 2) != base
    assert {e.after for e in nudges_of(rules, 2) if e.setting == "cards.twos"} == {18, 22}


def test_what_is_shown_comes_from_fresh_games_and_chunks_change_nothing(monkeypatch):
    settings = {"cards.twos", "play.laps"}
    found, sensitivities = audit_of(settings, games=500)
    trial, effect = sensitivities["play.laps"].move
    base = found.plan.matchups[0].scenario
    nudged = type(base)(trial.nudge.applied_to(base.rules), base.line_up)
    with Executor() as executor:
        _, again = measure(executor, [base, nudged], 500 * study.FRESH_GAMES, fresh_seed(0))
    assert effect.difference == again.differences[effect.path]
    monkeypatch.setattr(study, "_CHUNK", 1)
    assert audit_of(settings, games=500)[0].sensitivities == found.sensitivities


def test_a_reading_improves_the_game_one_way_and_not_the_other():
    # Among greedy players the seats are far from level while the same seat always starts.
    settings = {"readings.first_player"}
    found, sensitivities = audit_of(settings, games=5000)
    assert sensitivities["readings.first_player"].improves
    assert "first_player=rotating" in sentences.improvement_sentence(found)
    _, sensitivities = audit_of(settings, {"readings.first_player": "rotating"}, games=5000)
    assert sensitivities["readings.first_player"].hurts
    assert not sensitivities["readings.first_player"].improves


def test_a_rule_that_is_dead_for_the_witness_alone_is_disputed():
    # Greedy never sells a hand, and random often does.
    setting = "actions.sell_hand_gold"
    line_ups = ["greedy+without=sell_hand", "random"]
    found, sensitivities = audit_of({setting}, {setting: 1}, 2, line_ups, games=10_000)
    assert sensitivities[setting].does_nothing
    assert "other players" in " ".join(sentences.idle_details(found))
    assert [move.trial.line_up for move in sensitivities[setting].disputes] == ["random"]
    assert b"With random" in audit_page(found, None).files()["index.html"]


def test_a_few_games_claim_nothing():
    found, sensitivities = audit_of({"play.laps", "readings.first_player"}, games=5)
    assert {each.verdict for each in sensitivities.values()} == {Verdict.TOO_CLOSE}
    assert b"too close to call" in audit_page(found, None).files()["index.html"]


def test_the_judges_learn_what_is_named_and_the_rest_is_marked(monkeypatch):
    plant(monkeypatch, ALIKE)
    monkeypatch.setattr(study, "NAMED", 1)
    sets = {"target.two_players": 40}
    found, _ = audit_of({"play.laps", "target.two_players"}, sets, 2, "trained", games=1000)
    first, second = found.sensitivities
    assert (first.verdict, first.move.trial.screened) == (Verdict.MATTERS, False)
    assert second.move.trial.screened
    assert sentences.ranking_sentence(found, first.kind).endswith(f"most: {first.setting}.")
    result = Audit(found, None)
    assert "only screened" in " ".join(str(result).split())
    assert {"trained4", "panel", "panel_screened"} < set(result.tables["nudges"]["line_up"])
    assert [each["screened"] for each in result.to_dict()["panel"][0]["nudges"]] == [False, True]


def test_a_setting_that_moves_one_judge_alone_depends(monkeypatch):
    plant(monkeypatch, ONE_SELLS[::-1])
    setting = "actions.sell_hand_gold"
    found, sensitivities = audit_of({setting}, {setting: 1}, 2, "trained", games=5000)
    assert sensitivities[setting].verdict is Verdict.DEPENDS
    assert "depends on how people play" in sentences.ranking_sentence(found, Kind.NUMBER)
    (entry,) = Audit(found, None).to_dict()["ranking"]
    assert (entry["verdict"], entry["depends"]) == ("too_close", True)
