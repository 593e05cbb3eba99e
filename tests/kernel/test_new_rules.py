"""The worked cases of the designer's own rules, and their corners."""

import pytest

import giramazzo as gm
from games import EXAMPLES, check_against_twin, in_python, rows_of, scenario_of
from giramazzo.kernel.piles import pile_of
from giramazzo.policy import lowest, new_move
from positions import ONE_ROUND, TWO_ROUNDS, legal_actions, moments, of_seats, only, place, played

SWAP, LEADER_PAYS, SETS = ({key: rule} for key, rule in EXAMPLES.items())
NO_EVENTS = {"events": dict.fromkeys(only("blank")["events"], 0)}
ALL_OFF = {
    f"actions.{name}": "off"
    for name in ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")
}


@pytest.mark.parametrize(("hand", "is_legal"), [((0, 2, 1), False), ((1, 1, 1), True)])
def test_a_swap_needs_its_card_in_the_hand(hand, is_legal):
    def arrange(games):
        place(games.seats[0], draw=(3, 0, 0), hand=hand)

    assert ("swap" in legal_actions(played("deal", arrange, ONE_ROUND | SWAP))) == is_legal


@pytest.mark.parametrize(("given", "points"), [("two", 0), ("one", 1)])
def test_a_card_that_is_given_first_keeps_the_taken_one_from_being_the_last(given, points):
    def arrange(games):
        place(games.seats[0], draw=(3, 0, 0), hand=(2, 1, 0))
        games.supply = pile_of(5, 1, 5)

    rules = ONE_ROUND | {"new_actions.trade": {"supply": given, "takes": "two"}}
    trades = in_python(turn=lambda view: new_move(view, "trade") or lowest(view.legal.all))
    turn = moments(played("deal", arrange, rules, policies=trades), "turn")[0]
    assert (turn["move"].action, of_seats(turn, "points")[0]) == ("trade", points)


def test_an_event_takes_no_deck_below_the_least():
    def arrange(games):
        for seat in list(games.seats)[:2]:
            place(seat, draw=(7, 0, 0))

    rules = TWO_ROUNDS | NO_EVENTS | {"new_events.purge": {"cards": 1, "ones": -2}}
    (event,) = moments(played("scoring", arrange, rules, players=2), "event")
    assert of_seats(event, "draw") == [(6, 0, 0)] * 2


def test_all_who_lead_pay_what_they_have():
    def arrange(games):
        for seat, points in zip(games.seats, (1, 1, 0), strict=False):
            seat.points = points

    trace = played("scoring", arrange, TWO_ROUNDS | NO_EVENTS | LEADER_PAYS, players=3)
    (event,) = moments(trace, "event")
    assert (of_seats(event, "points"), event["affected"]) == ([0, 0, 0], (0, 1))


def test_each_set_scores():
    def arrange(games):
        place(games.seats[0], draw=(4, 2, 3), gold=0, points=0)

    (scoring,) = moments(played("last turn", arrange, ONE_ROUND | SETS), "scoring")
    assert of_seats(scoring, "points")[0] == 2


def test_gold_at_the_end_changes_the_winner_and_not_the_ending():
    def arrange(games):
        place(games.seats[0], draw=(6, 0, 0), gold=2, points=40)
        place(games.seats[1], draw=(6, 0, 0), gold=11, points=38)

    cash = {"counts": "gold", "at": [3], "points": [1], "pays": "each", "when": "game_end"}
    untaxed = {"gold": {"at": [], "pay_points": []}, "points": {"at": [], "pay_gold": []}}
    end = played("last turn", arrange, {"new_scoring.cash": cash, "scoring": untaxed})[-1]
    assert (of_seats(end, "points")[:2], end["ending"], end["winners"]) == (
        [40, 41],
        "target",
        (1,),
    )


@pytest.mark.parametrize(("order", "points"), [("rewards_first", 1), ("taxes_first", 2)])
def test_the_order_of_scoring(order, points):
    def arrange(games):
        place(games.seats[0], draw=(1, 5, 0), gold=10, points=0)

    trace = played("last turn", arrange, ONE_ROUND | {"play.scoring_order": order})
    assert (of_seats(trace[-1], "gold")[0], of_seats(trace[-1], "points")[0]) == (10, points)


@pytest.mark.parametrize("amount", [1, 10_000, -10_000])
@pytest.mark.parametrize("short_payment", ["what_you_have", "nothing"])
def test_interest_on_an_unlimited_bank_stays_within_the_stated_limit(amount, short_payment):
    interest = {"counts": "gold", "at": [1], "gold": [10_000], "pays": "each"}
    rules = {"new_scoring.a": interest, "new_scoring.b": interest | {"at": [7], "gold": [amount]}}
    rules |= {"new_scoring.c": interest | {"gold": [0], "points": [9_999], "when": "game_end"}}
    rules |= {"readings": {"gold_bank": "unlimited", "short_payment": short_payment}}
    scenario = scenario_of(rules | {"play.last_round": 5}, 3, "greedy,random")
    for result in check_against_twin(scenario, [0, 1], among=2):
        # Sales and events still add their few gold.
        assert max(result.gold) < 10_000_100 and max(result.points) <= 10_000_000


def test_where_nobody_can_move_all_pass_until_the_game_is_stopped():
    rules = gm.Rules().replace(ALL_OFF | NO_EVENTS | {"play.max_rounds": 7})
    run = gm.run(rules, policies="random,greedy", games=100).to_dict()
    assert run["endings"]["unfinished"]["mean"] == 1
    assert run["actions"]["pass"]["mean"] == run["turns"]["mean"] == 7 * 12


def test_rules_that_no_game_meets_change_no_game():
    idle = {"new_actions.dear": {"gold": -10_000}, "new_events.unprinted": {"cards": 0, "gold": 5}}
    idle |= {"new_scoring.far": {"counts": "cards", "at": [900], "points": [1]}}
    plain, with_them = (rows_of(scenario_of(each, 3, "random,trained"), 600) for each in ({}, idle))
    assert all((plain[name] == with_them[name]).all() for name in plain)


def test_figures_have_the_new_names_only_where_the_rules_do():
    plain, new = (
        gm.run(gm.Rules().replace(each), policies="random", games=200).to_dict()
        for each in ({}, EXAMPLES | {"play.last_round": 9})
    )
    gained = {key: list(new[key].keys() - plain[key]) for key in ("actions", "events", "endings")}
    assert gained == {"actions": ["swap"], "events": ["leader_pays"], "endings": ["last_round"]}
    for key in ("thresholds", "reached", "reached_in_game"):
        assert new[key].keys() - plain[key] == {"sets"}


def test_a_group_for_the_end_is_reached_in_a_share_of_its_own_scorings():
    last = {"counts": "cards", "at": [0], "points": [1], "when": "game_end"}
    run = gm.run(gm.Rules().replace({"new_scoring.last": last}), policies="greedy", games=200)
    figures = run.to_dict()
    assert (figures["reached"]["last"][0]["mean"], figures["thresholds"]["last"][0]["mean"]) == (
        1,
        4,
    )
