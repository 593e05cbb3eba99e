"""Faults that are planted in a designer's own rules, with witnesses that need no training."""

from dataclasses import replace

import pytest

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.policy import Policy, new_move
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.findings.remedy_changes import change_text
from giramazzo.presentation.report.findings.wording import worded, wording_of
from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.sections.events import events_section
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import action_values
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.experiments.game_course import course_of, courses
from giramazzo.studies.report.experiments.skill import rewards
from giramazzo.studies.report.findings.needs import Need
from giramazzo.studies.report.findings.registry import find, not_judged
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.scoring_sample import sources_of
from giramazzo.studies.report.survey import survey
from giramazzo.translation import speaking

STRONG = {"new_actions.mine": {"title": "Windfall", "points": 2}}
COSTLY = {"new_actions.mine": {"title": "Alms", "gold": -1}}
ALL_OFF = {
    f"actions.{name}": "off"
    for name in ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")
}


def _eager_turn(view):
    move = new_move(view, "mine")
    return move if move else view.legal.all & -view.legal.all


# It makes the new move whenever it can. Without one, it takes 1s.
EAGER = Policy(turn=_eager_turn, like="greedy", name="eager")
# Being the user's own, it is believed. It makes a new move only when it has to.
OWN = Policy(like="greedy", name="own")


def surveyed(changes, policy, *studies, players=2, games=600, retrain=None):
    plan = plan_from(gm.Rules().replace(changes), players, policy, "all", games, 0, Pace())
    with Executor(1) as executor:
        return survey(executor, replace(plan, retrain=retrain), studies)


def remedied(played, found):
    """Every candidate is worded, since any of them may be the one that a user gets."""
    assert all(change_text(each, played.plan) for each in found.cure.changes)
    with Executor(1) as executor:
        (remedy,) = try_remedies(executor, played, [found.cure])
    return remedy, worded(played.plan, found, remedy, repr)


def test_a_strong_action_is_dominant_and_a_price_mends_it():
    played = surveyed(STRONG, EAGER, courses, action_values)
    found = find("dominant_mine", played)
    assert [each.chosen.mean for each in found.evidence] == [1]
    assert find("worthless_mine", played) is find("dominant_take_one", played) is None
    _remedy, finding = remedied(played, found)
    assert finding.text.startswith("“Windfall” is too strong. Players take it in 100%")
    # This witness pays any price that it can, so only the rule's end stops it.
    assert finding.remedy.startswith("Take “Windfall” out of the game.")
    with speaking("it"):
        assert "«Windfall» è troppo forte" in wording_of(found).headline


def test_an_action_that_is_only_common_is_not_dominant():
    harmless = {"new_actions.mine.takes": "one", "play.last_round": 5}
    played = surveyed(harmless, EAGER, courses, action_values)
    assert course_of(played, played.matchups[0]).tally.share("chosen", "mine").mean == 1
    assert find("dominant_mine", played) is None


def test_an_action_that_ends_games_at_once_is_still_dominant():
    played = surveyed({"new_actions.mine.points": 30}, EAGER, courses, action_values)
    assert not_judged(played)["worthless_mine", Need.ROUNDS] == [2]
    assert find("dominant_mine", played).players == [2]


def test_one_of_the_rulebooks_actions_can_be_dominant():
    sells = Policy(turn=lambda view: _hand_or_one(view.legal), like="greedy", name="sells")
    gold = {"new_scoring.rich": {"counts": "gold", "at": [1], "points": [1], "pays": "each"}}
    played = surveyed(gold | {"play.min_deck": 3}, sells, courses, action_values)
    remedy, finding = remedied(played, find("dominant_sell_hand", played))
    assert finding.headline == "“Sell the hand” is too strong."
    assert remedy.tried > 2


def _hand_or_one(legal):
    return legal.sell_hand if legal.sell_hand else legal.all & -legal.all


def test_an_action_that_only_costs_is_worthless_where_the_rules_have_it():
    rules = {"three_players." + key: rule for key, rule in COSTLY.items()}
    played = surveyed(rules, OWN, courses, action_values, players="2,3", games=16_000)
    found = find("worthless_mine", played)
    assert found.players == [3]
    assert found.evidence[0].use.mean < 0.01
    _remedy, finding = remedied(played, found)
    assert finding.headline == "“Alms” is hardly worth having."
    assert "not made to use it" in finding.text
    keys = {key for each in found.cure.changes for key in each.settings if "." in key[25:]}
    assert keys == {f"three_players.new_actions.mine.{coin}" for coin in ("gold", "points")}


@pytest.mark.parametrize(
    ("policy", "retrain"), [("trained", False), ("trained_v1", None), ("greedy", None)]
)
def test_players_who_do_not_know_a_new_action_pass_no_verdict(policy, retrain):
    played = surveyed(COSTLY, policy, games=200, retrain=retrain)
    for name in ("worthless_mine", "dominant_mine", "actions_count"):
        assert not_judged(played)[name, Need.LEARNT] == [2]
    assert level_of(played.matchups[0]) is not Level.GOOD
    assert ("new rules were not learnt" in cautions_of(played)[0]) == (policy != "greedy")


def test_an_action_that_is_off_is_not_judged_and_a_lone_one_cannot_be():
    played = surveyed({"actions.sell_hand": "off"}, OWN, action_values, games=50)
    assert "sell_hand" not in [each.action for each in played.of(action_values)]
    assert "worthless_sell_hand" not in [name for name, _need in not_judged(played)]
    lone = surveyed(ALL_OFF | {"actions.take_two": "on", "play.last_round": 6}, OWN)
    assert not_judged(lone)["worthless_take_two", Need.ACTIONS] == [2]


def test_where_nobody_can_move_it_says_so_and_switches_an_action_on():
    no_cards = {f"events.{kind}": 0 for kind in ("auction", "free_two", "free_three")}
    played = surveyed(ALL_OFF | no_cards, "greedy", games=200)
    remedy, finding = remedied(played, find("unfinished_games", played))
    assert "in 100% of the turns, no action is legal" in finding.text
    assert remedy.is_promising and "on" in map(remedy.rules.__getitem__, ALL_OFF)


def test_an_event_that_makes_the_leader_pay_adds_changes_of_lead():
    pays = {"title": "Envy", "cards": 10, "who": "most_points", "points": -20}
    idle = {"title": "Alms", "cards": 1, "who": "fewest_cards", "gold": 1}
    rules = {"new_events.pays": pays, "new_events.idle": idle, "play.last_round": 10}
    played = surveyed(rules, OWN, events_tried, games=2000)
    (tried,) = played.of(events_tried)[2]
    effect, verdict = tried.effect("pays", "lead_changes")
    assert verdict is Verdict.MATTERS and effect.low > 0.5
    assert tried.effect("idle", "lead_changes")[1] is Verdict.TOO_SMALL
    section = events_section(played, looks_of(played))
    assert dict(section.also)["Do they change who leads?"].startswith("“Envy” adds the most")
    assert "pays 20 points" in dict(section.facts[0].items)["Envy"]


def test_a_new_tier_that_nobody_reaches_is_lowered():
    group = {"title": "Hoard", "counts": "ones", "at": [2, 90], "points": [1, 9]}
    played = surveyed({"new_scoring.ones": group} | NO_TIERS, OWN, games=2000)
    remedy, finding = remedied(played, find("tier_never_reached", played))
    assert "“Hoard” at 90" in finding.text and "A tax" not in finding.text
    assert remedy.cures and remedy.rules["new_scoring.ones.at"][1] < 90


NO_TIERS = {
    f"scoring.{group}.{key}": []
    for group, lists in gm.Rules().to_dict()["scoring"].items()
    for key in lists
} | {"play.last_round": 6}


def test_the_last_round_is_no_fault_unless_it_comes_too_soon():
    played = surveyed({"play.last_round": 2}, OWN)
    assert find("unfinished_games", played) is None
    remedy, finding = remedied(played, find("too_short", played))
    assert remedy.cures and "last" in finding.remedy


def test_cards_that_a_new_group_counts_are_not_called_worthless():
    sets = {"counts": "sets", "at": [1], "points": [3], "pays": "each"}
    poor = {"scoring.twos.points": [0] * 5}
    assert find("twos_not_viable", surveyed(poor, OWN, rewards))
    assert find("twos_not_viable", surveyed(poor | {"new_scoring.x": sets}, OWN, rewards)) is None


@pytest.mark.parametrize("order", ["taxes_first", "rewards_first"])
def test_the_watched_games_agree_with_the_kernels_own_counts(order):
    at_end = {"counts": "gold", "at": [0, 3], "points": [-1, 4], "when": "game_end"}
    each = {"counts": "sets", "at": [2], "points": [1], "pays": "each", "who": "most_cards"}
    rules = {"new_scoring.play": at_end, "new_scoring.sets": each, "play.scoring_order": order}
    rules |= {"new_actions.a": {"right": "any", "left": "any", "points": 1}, "play.max_rounds": 12}
    rules["target.two_players"] = 40
    played = surveyed(rules | COSTLY, "random", courses)
    (matchup,) = played.matchups
    tally, turns = matchup.scorings.tally, course_of(played, matchup).tally
    assert 0 < matchup.finished < 600
    for tier in [("play", 0), ("play", 1), ("sets", 0)]:
        assert tally.share("reached", *tier, "all").mean == pytest.approx(
            matchup.mean("reached", *tier)
        )
    assert sum(matchup.scorings.held("play").counts.values()) == 2 * matchup.finished
    total = sum(tally.signed("points", x, "all").mean for x in sources_of(matchup.catalogue))
    assert 2 * total == pytest.approx(sum(matchup.mean("points_by_seat", seat) for seat in (0, 1)))
    for action in ("take_three", "a", "mine"):
        used = turns.share("legal", action).mean * turns.share("chosen", action).mean
        assert used == pytest.approx(matchup.mean("actions", action) / matchup.mean("turns"))


def test_an_event_that_fines_the_leader_helps_the_last_and_not_the_leader():
    fine = {"new_events.x.cards": 2, "new_events.x.who": "most_points", "new_events.x.points": -8}
    (tried,) = surveyed(fine, "greedy", events_tried, players=3, games=20_000).of(events_tried)[3]
    assert tried.effect("x", "leader")[0].high < -0.1 < 0.05 < tried.effect("x", "last")[0].low
