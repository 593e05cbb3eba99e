"""Planted faults are found, and their findings go when they do. Nothing is drawn here."""

import pytest

import giramazzo as gm
from giramazzo.api.planning import plan_from
from giramazzo.policy import Policy
from giramazzo.presentation.report.layout import report_page
from giramazzo.runner.crew import Crew
from giramazzo.stats.figures import Pace
from giramazzo.studies.survey import survey


def page_of(changes, policies="random", players=2, games=3000, seating="all"):
    plan = plan_from(gm.Rules().replace(changes), players, policies, seating, games, 0, Pace())
    with Crew() as crew:
        return report_page(survey(crew, plan), "")


def found(page):
    return {finding.id: finding for finding in page.findings}


@pytest.mark.parametrize(
    ("fault", "finding", "words"),
    [
        ({"setup.extra_points.seat2": 15}, "seat_favoured", "seat 2 wins"),
        ({"scoring.threes.at.tier5": 31}, "tier_never_reached", "reward for 3s at 31"),
        ({"scoring.threes.at.tier5": 15}, "tier_rarely_reached", "reward for 3s at 15"),
        ({"play.max_rounds": 12}, "unfinished_games", "after round 12"),
        ({"target.two_players": 1}, "too_short", "minutes"),
        ({"target.two_players": 90}, "too_long", "minutes"),
    ],
)
def test_a_planted_fault_is_found(fault, finding, words):
    sound = {"target.two_players": 30, "scoring.threes.at": [3, 5, 7, 8, 9]}
    sound |= {"scoring.twos.at": [5, 6, 7, 8, 9], "scoring.deck.at": [10, 15, 20]}
    sound |= {"scoring.points.at": [10, 15, 20]}
    assert finding not in found(page_of(sound))
    planted = found(page_of(sound | fault))[finding]
    assert planted.players == [2]
    assert words in planted.text


def test_a_finding_names_only_the_numbers_of_players_that_it_holds_for():
    page = page_of({"three_players.play.max_rounds": 3}, players="2,3", games=500)
    assert found(page)["unfinished_games"].players == [3]
    assert "too_short" not in found(page)  # They were cut short, and are not short.


def test_a_tier_that_any_line_up_reaches_is_not_called_unreached():
    assert "tax on gold" in found(page_of({}, "greedy"))["tier_never_reached"].text
    assert "tier_never_reached" not in found(page_of({}, ["greedy", "random"]))


def test_disagreement_is_said_at_the_top():
    page = page_of({}, None, players=3, games=20_000)
    assert "Weak computer players" in page.cautions[0]
    assert "disagree about the seats, the length" in page.cautions[1]
    assert "different when random plays" in found(page)["seat_favoured"].text
    agreed = page_of({}, ["random", Policy(like="random")], players=3)
    assert any("no clear disagreement" in caution for caution in agreed.cautions)


def test_skill_in_a_fixed_seat_is_not_taken_for_a_favoured_seat():
    assert "seat_favoured" not in found(page_of({}, "greedy,random", seating="fixed", games=500))


@pytest.mark.parametrize("games", [1, 2, 20])
def test_few_games_prove_nothing(games):
    page = page_of({}, None, games=games)
    assert (page.findings, page.healthy) == ([], [])
    assert "too close to call" in page.sections[0].answer
    assert "too few games to say whether" in page.cautions[1]
    assert "Few games" in page.cautions[-1]


def test_an_event_that_does_nothing_has_no_effect_and_a_strong_one_has():
    page = page_of({"effects.pay_gold": 0, "events.no_pass": 0}, games=2000)
    effects = page.sheets["events_rounds"].frame().set_index("muted")
    assert list(effects.loc["pay_gold", ["verdict", "low", "high"]]) == ["too_small", 0, 0]
    assert effects.loc["free_three", "verdict"] == "matters"
    assert effects.loc["free_three", "low"] > 0  # Without free 3s, the target is further away.
    assert "no_pass" not in effects.index


def test_a_small_box_leaves_out_the_players_that_it_cannot_hold():
    page = page_of({"cards.ones": 20}, players=None, games=50)
    assert "2 and 3 players" in page.summary
    assert "cannot hold the set-up for 4 players" in page.cautions[-1]
    with pytest.raises(gm.InputError, match="short of 1s for 4 players"):
        page_of({"cards.ones": 20}, players="3,4")
