"""The verdicts on the targets, on the events, and on gold and the taxes, under planted rules."""

import pytest

import giramazzo as gm
from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.sections import event_places as event_words
from giramazzo.presentation.report.sections.stakes import stakes_section
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.answers.events import Worth, event_places
from giramazzo.studies.report.answers.stakes import influences
from giramazzo.studies.report.answers.targets import Fit, target_fits
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.experiments.stakes import ALL_GOLD, stakes
from planted_judges import ALIKE, plant
from surveys import surveyed

NO_EVENTS = {f"events.{kind}": 0 for kind in gm.Rules().to_dict()["events"]}
YES, NO = Verdict.MATTERS, Verdict.TOO_SMALL


@pytest.mark.parametrize(
    ("changes", "fit"),
    [
        ({}, Fit.SUITS),
        ({"target.two_players": 25}, Fit.TOO_LOW),
        ({"target.two_players": 150, "cards.twos": 200, "cards.threes": 200}, Fit.TOO_HIGH),
        ({"target.two_players": 500, "play.last_round": 12}, Fit.OUT_OF_REACH),
        ({"play.max_rounds": 3}, Fit.NOT_JUDGED),
    ],
)
def test_a_target_is_judged_for_its_own_number_of_players(changes, fit):
    own = {k if k.startswith("target") else f"two_players.{k}": v for k, v in changes.items()}
    two, three = target_fits(surveyed(own, players="2,3", games=300))
    assert (two.fit, two.target) == (fit, changes.get("target.two_players", 60))
    assert three.fit is Fit.SUITS


def test_each_kind_of_event_gets_a_verdict_with_its_reason(monkeypatch):
    plant(monkeypatch, ALIKE)
    changes = NO_EVENTS | {"events.gain_gold": 5, "effects.gain_gold": 0}
    changes |= {"new_events.gift.cards": 5, "new_events.gift.points": 4}
    played = surveyed(changes, events_tried, policies="trained", games=2000)
    idle, gift = event_places(played)
    assert (idle.worth, gift.worth) == (Worth.IDLE, Worth.EARNS)
    said = dict(event_words.answers(played))
    assert said["Does “Gain gold” earn its place?"].startswith("No: the game is much the same")
    assert said["Does “gift” earn its place?"].startswith("Yes. With 2 players, it ")
    assert event_words.summary(played) == (
        "Worth their place: “gift”. Worth little or nothing: “Gain gold”."
    )
    simple = event_places(surveyed(changes, events_tried))
    assert [each.worth for each in simple] == [Worth.NOT_JUDGED, Worth.EARNS]


def test_an_event_that_helps_the_leader_is_said_to():
    rich = {"cards": 5, "points": 3, "who": "most_points"}
    changes = NO_EVENTS | {f"new_events.x.{key}": value for key, value in rich.items()}
    ((_question, said),) = event_words.answers(surveyed(changes, events_tried, games=2000))
    assert "But with 2 players, " in said


def test_an_auction_that_sells_nothing_does_not_earn_its_place():
    shy = gm.policy.Policy(like="greedy", name="shy", opening=lambda view: None)
    played = surveyed(NO_EVENTS | {"events.auction": 5}, events_tried, policies=shy, games=200)
    assert [each.worth for each in event_places(played)] == [Worth.UNSOLD]


def verdicts(changes, **options):
    played = surveyed(changes, stakes, games=400, **options)
    return {each.stake.subject: each[1:] for each in influences(played)}, played


def test_a_tax_out_of_reach_changes_nothing_and_one_in_reach_does():
    found, played = verdicts({"scoring.gold.at": [90, 91, 92]})
    assert found["gold"] == (NO, NO)
    assert found["deck"] == found[ALL_GOLD] == (YES, YES)
    section = stakes_section(played, looks_of(played))
    assert section.answer.startswith("These change next to nothing: “Tax on gold”.")
    assert "did not learn that game" in section.notes[0]


def test_gold_that_buys_nothing_changes_nothing():
    # A head start decides every game, so gold breaks no tie either.
    free = NO_EVENTS | {"actions.three_cost": 0, "setup.extra_points.seat1": 30}
    found, _played = verdicts(free | {"scoring.gold.pay_points": [0, 0, 0]})
    assert found[ALL_GOLD] == (NO, NO)
    assert "gold" not in found


def test_a_new_tax_at_the_end_changes_results_and_no_decision(monkeypatch):
    plant(monkeypatch, ALIKE)
    levy = {
        "counts": "points",
        "at": [0],
        "points": [-50],
        "who": "most_points",
        "when": "game_end",
    }
    changes = {f"new_scoring.levy.{key}": value for key, value in levy.items()}
    changes |= {"new_actions.x.gold": -1, "three_players.new_actions.x.gold": -2}
    found, played = verdicts(changes, policies="trained", players=3)
    assert found["levy"] == (NO, YES)
    assert played.of(stakes)[-1].rounds.mean == 0
