"""No study concludes anything from games that never end, barely begin, or lack the thing."""

import html
import re
from types import SimpleNamespace

import pytest

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.findings.parts import Wording
from giramazzo.presentation.report.findings.remedies import remedy_text
from giramazzo.presentation.report.findings.remedy_changes import change_text
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.text.ranges import share, span
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.report.experiments.twist import Spoiling
from giramazzo.studies.report.findings.needs import FINISHED, TOPICS, Need, unmet
from giramazzo.studies.report.findings.registry import TESTS, find
from giramazzo.studies.report.remedies import Change
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.survey import survey
from giramazzo.translation import speaking
from surveys import plan_for

RULEBOOK = gm.Rules().to_dict()
ONE_ROUND = {"play.max_rounds": 1}
NO_TIERS = {f"scoring.{g}.{key}": [] for g, lists in RULEBOOK["scoring"].items() for key in lists}
ODD = {
    "one_round": ONE_ROUND,
    "no_tiers": NO_TIERS | {"play.max_rounds": 4},
    "low_target": {f"target.{each}": 1 for each in RULEBOOK["target"]},
    "no_events": {f"events.{kind}": 0 for kind in RULEBOOK["events"]},
}
FEW = {"players": 2, "policies": "greedy", "games": 150, "threads": 1}
SILLY = re.compile(
    r"\b(only|solo|soltanto)\b[^.%]{0,6}?(?<![\d,])[<>]?(0|100)%"
    r"|% (to|a\w*) ?’?[<>]|[<>]\d+% (to|a\w*)\b|–[<>]|[<>]\d+%?–"
    r"|: (?P<same>[^:]+?),? (instead of|invece d\w+) ?’?(?P=same)\."
    r"|\b0 (or less|o meno)"
    r"|target in 0%|runs out in 0%\.|more finished games|regole del regolamento"
    r"|I traguardi sono|The targets are \d|in 1 (dei|of their|settings|parametri)"
)


def surveyed(changes, players=2, policy="greedy"):
    plan = plan_from(gm.Rules().replace(changes), players, policy, "all", 150, 0, Pace())
    with Executor(1) as executor:
        return survey(executor, plan)


def flat(result):
    return " ".join(str(result).split())


@pytest.fixture(scope="module")
def report_of(tmp_path_factory):
    made = {}

    def report(name, lang="en"):
        if (name, lang) not in made:
            folder, rules = tmp_path_factory.mktemp(name), gm.Rules().replace(ODD[name])
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(Plot, "svg", lambda plot: b"")
                result = gm.report(rules, out=folder, lang=lang, **FEW)
            page = result.page.read_text(encoding="utf-8")
            prose = re.sub(r"(?s)<(style|table)\b.*?</\1>|<[^>]*>", " ", page)
            made[name, lang] = result, " ".join(html.unescape(prose).split())
        return made[name, lang]

    return report


def reasons(result):
    return {each["id"]: each["reason"] for each in result.not_judged}


def test_every_finding_declares_its_needs_once():
    assert sorted(name for own in TOPICS.values() for name in own) == sorted(TESTS)


@pytest.mark.parametrize("name", ["one_round", "no_tiers"])
def test_games_that_never_end_show_only_that(report_of, name):
    result, text = report_of(name)
    assert [each["id"] for each in result.findings] == ["unfinished_games"]
    assert reasons(result)["points_suffice"] == "none_finished"
    for claim in ("looks healthy", "tokens suffice", "ran out in", "changes the length", "Yes."):
        assert claim not in text
    for claim in ("changes hands", "nine games in ten", "come up in under", "Set the target"):
        assert claim not in text
    for shown in (text, flat(result), result._repr_html_()):
        assert re.search("nobody won. Not judged with 2 players: the seats, .* the box", shown)


def test_a_low_round_limit_is_named_as_the_cause(report_of):
    result, text = report_of("one_round")
    assert reasons(result)["few_choices"] == "none_finished"
    assert "No game finishes." in text
    assert "play.max_rounds is 1, instead of 100" in text
    for claim in ("barely begin", "Nobody earns a reward", "Some games do not finish"):
        assert claim not in text
    assert "round_massimi è 1" in report_of("one_round", "it")[1]
    assert "Nobody earns a reward" in report_of("no_tiers")[1]


def test_good_players_who_did_not_play_are_not_quoted(report_of):
    text = report_of("low_target")[1]
    assert "This was not tried with good players" in text
    assert "No good player showed" not in text


@pytest.mark.parametrize(("wins", "outclassed"), [((0, 0.66), 0), ((0.66, 0), 0), ((0, 0.01), 1)])
def test_a_spoiler_is_outclassed_only_if_its_twin_is_too(wins, outclassed):
    table = SimpleNamespace(scenario=SimpleNamespace(players=2))
    games = SimpleNamespace(spoiling=table, wins=[Estimate(each, each, each) for each in wins])
    assert Spoiling.is_outclassed.fget(games) == outclassed


@pytest.mark.parametrize(("lang", "shown"), [("en", "6, 0"), ("it", "6; 0")])
def test_a_list_of_numbers_does_not_read_as_a_decimal(lang, shown):
    with speaking(lang):
        assert shown in change_text(
            Change("setup.extra_gold", {}, {"lists": {2: [6, 0]}}), plan_for(gm.Rules())
        )


def test_identical_games_that_were_cut_short_do_not_clear_a_change(tmp_path):
    rules = gm.Rules().replace(ONE_ROUND)
    result = gm.compare("target.two_players=40", rules=rules, out=tmp_path, **FEW)
    for shown in (flat(result), result.page.read_text(encoding="utf-8")):
        assert "With 2 players: this cannot be judged." in shown
        assert "Nothing changed" not in shown


def test_games_that_barely_begin_are_short_and_say_nothing_of_the_rest(report_of):
    result, text = report_of("low_target")
    assert "too_short" in [each["id"] for each in result.findings]
    for name in ("points_suffice", "skill_matters", "race_open", "tier_never_reached"):
        assert reasons(result)[name] == "few_rounds"
    assert "Is the box right? This cannot be judged. Games barely begin" in text
    assert "Does skill matter? This cannot be judged." in text


def test_without_events_only_they_are_not_judged(report_of):
    result, text = report_of("no_events")
    assert set(reasons(result).values()) == {"no_events", "two_players"}
    assert "Not judged with 2 players: the events and the auctions." in text
    assert "The box has enough point tokens." in text


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("name", ODD)
def test_no_sentence_is_silly(report_of, name, lang):
    assert SILLY.search(report_of(name, lang)[1]) is None


def test_ranges_read_as_a_person_would_write_them():
    assert span([0.99, 0.999], share) == "99% to 100%"
    assert span([0.001, 0.04], share) == "0% to 4%"
    assert span([0.999, 1], share) == ">99%"
    for silly in ("only 0% of", "solo lo 0%", "99% to >99%", "Paid: 0%, instead of 0%."):
        assert SILLY.search(silly)


def test_one_number_of_players_without_ground_leaves_the_others_judged():
    played = surveyed({"three_players.play.max_rounds": 1}, "2,3")
    assert find("points_suffice", played).players == [2]
    answer = grounded(played, "box", lambda own: f"{own.plan.player_counts}.")
    assert answer == "[2]. That leaves out 3 players. No game finished, so nobody won."


def test_that_no_game_finished_is_said_only_if_it_holds_for_every_judge():
    judges = [*surveyed(ONE_ROUND).judges(2), *surveyed({}).judges(2)]
    played = SimpleNamespace(all_judges=judges, judges=lambda players: judges)
    assert unmet(played, FINISHED) == {2: Need.MOST_FINISH}


def test_where_nobody_can_score_the_remedy_is_the_scoring_and_not_the_target():
    played = surveyed(NO_TIERS, policy="trained_v1")
    cure = find("unfinished_games", played).cure
    assert "targets" not in [each.kind for each in cure.changes]
    assert find("too_long", played) is None
    with Executor(1) as executor:
        (remedy,) = try_remedies(executor, played, [cure])
    assert remedy_text(remedy, Wording("", "", "", figure="Unfinished"), played.plan).startswith(
        "Go back to the rulebook for all the rewards and taxes."
    )
    assert (remedy.rounds_added, remedy.widens_seat_gap) == (0, False)


def test_one_remedy_serves_every_target_that_is_far_too_low():
    played = surveyed(ODD["low_target"], "2,3")
    with Executor(1) as executor:
        (remedy,) = try_remedies(executor, played, [find("too_short", played).cure])
    assert remedy.cures
    assert find("unlike_lengths", played) is None


def test_the_other_studies_do_not_judge_games_that_were_cut_short(tmp_path):
    rules = gm.Rules().replace({"play.max_rounds": 3})
    compared = flat(gm.compare("actions.three_cost=0", rules=rules, **FEW))
    assert "The length cannot be judged" in compared
    assert "too small to matter" not in compared
    swept = flat(gm.sweep(rules=rules, vary="actions.three_cost=1,2", **FEW))
    assert "cannot be judged" in swept
    assert "No change that matters" not in swept
    tuned = flat(gm.tune(rules=rules, vary="actions.three_cost=1,2", goal="rounds=..10", **FEW))
    assert "already meet" not in tuned
    assert "not met by games that are cut short" in tuned
    audited = flat(gm.audit(rules=gm.Rules().replace(ONE_ROUND), out=tmp_path, **FEW))
    assert "The tiers cannot be judged" in audited
    for claim in ("changed no figure", "clear improvement", "What moves most", "1.0 to 1.0"):
        assert claim not in audited
    field = FEW | {"policies": ["greedy", "random"]}
    assert "cannot be judged" in flat(gm.tournament(rules=rules, **field))
    assert "cut short 100% of the games" in flat(gm.run(rules, **FEW))


def test_games_that_stall_still_outlast_games_that_do_not():
    stuck = "target.two_players=5000 actions.three_cost=500 events.auction=0 events.free_three=0"
    assert "ames get longer" in flat(gm.compare(stuck, **FEW))
