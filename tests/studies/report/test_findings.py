"""Planted faults are found, and their findings go when they do. Nothing is drawn here."""

import json
import shlex
from dataclasses import replace

import pytest

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.cli.app import command_group
from giramazzo.policy import Policy
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.findings.wording import worded
from giramazzo.presentation.text.ranges import share
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import action_values
from giramazzo.studies.report.experiments.game_course import course_of, courses
from giramazzo.studies.report.experiments.neighbours import neighbours
from giramazzo.studies.report.experiments.skill import contests, ladders, rewards
from giramazzo.studies.report.findings.finding import GRAVE
from giramazzo.studies.report.findings.registry import find
from giramazzo.studies.report.remedies import Change
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.survey import survey
from surveys import text_of

NOTHING_TO_TAKE = {"cards.ones": 12, "cards.twos": 0, "actions.three_cost": 99}
NOTHING_TO_TAKE |= {"events.free_three": 0, "events.auction": 0, "play.max_rounds": 5}
POINTS_WIPED = {
    "scoring.deck.at": [1],
    "scoring.deck.pay_points": [500],
    "scoring.deck.pay_gold": [0],
}
# One round, in which nobody scores, so the tie-break decides. No player has practised that.
ONLY_GOLD_COUNTS = {"target.two_players": 0, "scoring.twos.points": [0] * 5}
ONLY_GOLD_COUNTS |= {"scoring.threes.points": [0] * 5}


def plan_of(changes, policies, players=2, games=500, seating="all"):
    return plan_from(gm.Rules().replace(changes), players, policies, seating, games, 0, Pace())


def surveyed(changes, policies="trained_v1", *studies, **options):
    with Executor() as executor:
        return survey(executor, plan_of(changes, policies, **options), studies)


def remedied(played, found, changes=None):
    """The remedy, and the finding as the page gives it."""
    cure = found.cure if changes is None else replace(found.cure, changes=changes)
    with Executor() as executor:
        (remedy,) = try_remedies(executor, played, [cure])
    return remedy, worded(played.plan, found, remedy, lambda rules: f"report {rules!r}")


@pytest.mark.parametrize(
    ("fault", "name", "studies", "words"),
    [
        ({"target.two_players": 12}, "too_short", [], "shorter than the 15 minutes"),
        ({"target.two_players": 150}, "too_long", [], "longer than the 30"),
        ({"play.max_rounds": 8}, "unfinished_games", [], "After round 8"),
        ({"setup.extra_points.seat2": 30}, "runaway_leader", [], "leads at half time"),
        ({"setup.extra_points.seat2": 70}, "luck_decides", [ladders], "counts for little"),
        (POINTS_WIPED, "lead_counts_little", [], "what any player wins"),
        (ONLY_GOLD_COUNTS, "simple_strategy_wins", [ladders, contests], "lose to"),
        ({"scoring.twos.points": [0] * 5}, "twos_not_viable", [rewards], "2s bring 0%"),
        (NOTHING_TO_TAKE, "few_choices", [courses], "Most"),
    ],
)
def test_a_planted_fault_is_found_and_goes(fault, name, studies, words):
    assert find(name, surveyed({}, "trained_v1", *studies)) is None
    planted = find(name, surveyed(fault, "trained_v1", *studies))
    assert planted.players == [2]
    assert words in text_of(planted)


def test_a_neighbour_matters_unless_the_seat_alone_decides():
    def found(changes):
        return find(
            "neighbour_matters",
            surveyed(changes, "trained_v1", neighbours, players=3, games=30_000),
        )

    assert "on a strong player's left" in text_of(found({}))
    assert found({"setup.extra_points.seat2": 70}) is None


def test_a_head_start_is_found_and_its_remedy_is_what_the_command_shows(capsys):
    assert "close to even" in text_of(find("seats_even", surveyed({}, "random", games=5000)))
    played = surveyed({"setup.extra_points.seat2": 12}, "random", games=2000)
    found = find("seat_favoured", played)
    assert "seat 2 wins" in text_of(found)
    assert find("seats_even", played) is None

    remedy, finding = remedied(played, found)
    (outcome,) = remedy.outcomes
    assert remedy.rules["two_players.setup.extra_points.seat2"] < 12
    assert outcome.after.seed != played.plan.seed
    assert "may be the players and not the rules" in finding.text
    assert finding.scope == ["2 players", "weak players"]
    command_group().main([*shlex.split(finding.command)[1:], "--json"], standalone_mode=False)
    (matchup,) = json.loads(capsys.readouterr().out)["matchups"]
    gaps = [run["seat_gap"]["mean"] for run in (matchup["base"], matchup["variants"][0]["run"])]
    assert gaps == [each.estimates["seat_gap",].mean for each in (outcome.before, outcome.after)]
    assert f"after the change: {share(gaps[1])}." in finding.remedy


def test_a_game_that_stalls_is_grave_and_is_not_called_short():
    # Nobody can reach the target, or pay for the 3s that would empty the supply.
    stuck = {"three_players.actions.three_cost": 500, "three_players.events.auction": 0}
    stuck |= {"three_players.events.free_three": 0, "target.three_players": 5000}
    played = surveyed(stuck, players="2,3", games=200)
    found = find("unfinished_games", played)
    assert (found.players, found.severity) == ([3], GRAVE)
    assert find("games_finish", played) is None
    assert find("too_short", surveyed({"play.max_rounds": 2})) is None
    remedy, _finding = remedied(played, found)
    assert remedy.rules["readings.supply_end"] == "either_pile"


def test_a_change_that_does_not_help_is_not_offered():
    played = surveyed({"target.two_players": 12})
    found = find("too_short", played)
    assert remedied(played, found)[0].cures
    idle, worse = Change("Idle.", {"tokens.points": 150}), Change("No.", {"target.two_players": 5})
    refused = Change("Refused.", {"cards.ones": 0})
    for changes, words in [
        ([idle, worse, refused], "2 small changes were tried, and none helped."),
        ([worse], "1 small change was tried, and it did not help."),
        ([refused], "The report knows no small change to try for this."),
    ]:
        _remedy, finding = remedied(played, found, changes)
        assert (finding.remedy, finding.command) == (words, "")


def test_a_figure_that_compare_does_not_show_gets_the_reports_command():
    played = surveyed({"scoring.threes.points": [0] * 5}, "trained_v1", rewards)
    remedy, finding = remedied(played, find("threes_not_viable", played))
    assert finding.command == f"report {remedy.rules!r}"


def test_a_worthless_action_is_found_but_not_on_a_weak_players_word():
    def sells(gold, policy):
        return surveyed(
            {"actions.sell_hand_gold": gold}, policy, action_values, players=2, games=16_000
        )

    planted = sells(0, "trained_v1")
    assert "“Sell the hand” is hardly worth having" in text_of(find("worthless_sell_hand", planted))
    assert find("worthless_take_two", planted) is None
    assert find("worthless_sell_hand", sells(5, "trained_v1")) is None
    simple = sells(0, "greedy")  # It never sells a hand.
    assert simple.of(action_values)[-1].verdict is Verdict.TOO_SMALL
    assert find("worthless_sell_hand", simple) is None


def test_unlike_targets_are_found():
    alike = {"target.two_players": 70, "target.three_players": 40}
    assert find("unlike_lengths", surveyed(alike, players="2,3", games=200)) is None
    unlike = alike | {"target.two_players": 25}
    found = find("unlike_lengths", surveyed(unlike, players="2,3", games=200))
    assert "unlike length" in text_of(found)


def test_two_good_line_ups_that_disagree_give_a_range():
    played = surveyed({"setup.extra_points.seat2": 9}, ["trained_v1", "trained2_v1", "random"])
    first, second, weak = played.matchups
    assert played.judges(2) == [first, second]
    # Whatever the two weights are, these games differ from the first's.
    played.matchups[1] = replace(second, measured=weak.measured)
    low, high = sorted(each.mean("win_by_seat", 1) for each in (first, weak))
    assert f"seat 2 wins {low:.0%} to {high:.0%}" in text_of(find("seat_favoured", played))


def test_skill_in_a_fixed_seat_is_not_taken_for_a_favoured_seat():
    assert find("seat_favoured", surveyed({}, "greedy,random", seating="fixed")) is None


@pytest.mark.parametrize(
    ("policy", "level"),
    [
        ("trained2", Level.GOOD),
        ("trained4", Level.GOOD),
        ("search_v1", Level.GOOD),
        ("trained+noise=0.2", Level.CARELESS),
        ("trained+noise=1", Level.WEAK),
        ("trained+without=take_two", Level.UNKNOWN),
        ("trained,greedy", Level.UNKNOWN),
        ("miser", Level.SIMPLE),
        (Policy(like="random", name="trained"), Level.UNKNOWN),
    ],
)
def test_the_level_of_a_line_up(policy, level):
    assert level_of(plan_of({}, policy).matchups[0]) is level


def test_the_watched_games_agree_with_the_kernels_own_counts():
    played = surveyed({"cards.twos": 5, "cards.ones": 20}, "random", courses, players=3, games=600)
    (matchup,) = played.matchups
    course = course_of(played, matchup)
    half = course.tally.share("leader_wins", "half").mean
    assert half == pytest.approx(1 - matchup.mean("comebacks"))
    assert course.margins.mean().mean == pytest.approx(matchup.mean("margin"))
    assert course.rounds.mean().mean == pytest.approx(matchup.mean("rounds"))
    passes = matchup.mean("actions", "pass") / matchup.mean("turns")
    assert 0 < passes <= course.tally.share("choice", "forced").mean < 1


@pytest.mark.parametrize("direction", ["left", "right"])
def test_neighbours_keep_their_sides_in_every_seat(direction):
    rules = {"readings.turn_direction": direction}
    (ring,) = surveyed(rules, "greedy", neighbours, players=4, games=8).of(neighbours)
    line_up = ring.games.scenario.line_up
    assert sorted(seating.index(0) for seating in line_up.seatings) == [0, 1, 2, 3]
    for seating in line_up.seatings:
        following = line_up.contestants[seating[(seating.index(0) + 1) % 4]]
        assert ring.places[direction] == ("win_by_policy", following.name)


def test_a_small_box_leaves_out_the_players_that_it_cannot_hold():
    played = surveyed({"cards.ones": 20}, "greedy", players=None, games=50)
    assert played.plan.player_counts == [2, 3]
    assert "cannot hold the set-up for 4 players" in cautions_of(played)[-1]
    with pytest.raises(gm.InputError, match="short of 1s for 4 players"):
        plan_of({"cards.ones": 20}, "greedy", players="3,4")


def test_it_says_when_good_players_cannot_learn_the_rules():
    def warned(changes):
        cautions = cautions_of(surveyed(changes, games=50))
        return any("not learnt by trained_v1" in line for line in cautions)

    assert warned({"actions.sell_hand_gold": 8})
    assert not warned({"name": "The same rules"})
