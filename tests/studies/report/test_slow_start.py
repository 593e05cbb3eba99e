"""Many rounds before anybody scores: the figure, the finding and its remedy."""

import pytest

import giramazzo as gm
from giramazzo.studies.report.findings.registry import depending, find
from giramazzo.studies.report.findings.start import slow_from
from planted_judges import plant
from surveys import remedy_for, surveyed, text_of

LATE = {"scoring.twos.at": [11, 12, 13, 14, 15], "scoring.threes.at": [11, 12, 13, 14, 15]}
LATE |= {"play.last_round": 10}
NO_REWARDS = {"scoring.twos.points": [0] * 5, "scoring.threes.points": [0] * 5}
NO_REWARDS |= {"play.last_card_points": 0, "play.last_round": 6}
NO_EVENTS = {f"events.{kind}": 0 for kind in gm.Rules().to_dict()["events"]}
BONUS = {"new_scoring.x.counts": "cards", "new_scoring.x.at": [0], "new_scoring.x.points": [1]}


def test_the_limit_is_a_part_of_the_game_with_a_floor():
    assert (slow_from(6), slow_from(15)) == pytest.approx((3, 5))


@pytest.mark.parametrize(
    ("changes", "scoreless"),
    [
        ({}, 6),
        ({"setup.extra_points": [5, 3, 0, 0]}, 6),
        (BONUS, 0),
        (BONUS | {"new_scoring.x.points": [-1], "setup.extra_points.seat1": 5}, 6),
        (BONUS | {"new_scoring.x.when": "game_end"}, 5),
        ({"new_events.x.cards": 1, "new_events.x.points": 1} | NO_EVENTS, 1),
    ],
)
def test_any_gain_ends_the_scoreless_rounds_but_a_head_start(changes, scoreless):
    (matchup,) = surveyed(NO_REWARDS | changes, games=100).matchups
    assert matchup.scorings.scoreless_rounds.mean == scoreless


def test_late_rewards_are_found_and_a_lower_first_tier_cures_them():
    assert find("slow_start", surveyed({})) is None
    played = surveyed(LATE)
    found = find("slow_start", played)
    assert "Nobody scores in the first" in text_of(found)
    remedy = remedy_for(played, found)
    assert remedy.cures and remedy.is_promising
    assert "whole game" in text_of(find("slow_start", surveyed(NO_REWARDS, games=100)))


def test_it_depends_if_only_some_judges_are_slow_to_score(monkeypatch):
    plant(monkeypatch, ("greedy", "greedy+noise=0.002", "random", "greedy+noise=0.9"))
    played = surveyed({"play.last_round": 9}, policies="trained")
    assert depending("slow_start", played)
    assert find("slow_start", played) is None
