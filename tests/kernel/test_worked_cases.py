"""The worked cases of the rules. A watcher lays out each position, and the kernel plays on."""

import pytest

from games import in_python, scenario_of, trace_of
from giramazzo.kernel.piles import pile_of
from giramazzo.policy import Bid, giving, lowest
from positions import ONE_ROUND, TWO_ROUNDS, legal_actions, moments, of_seats, only, place, played


def test_the_first_turn_of_four_players():
    trace = trace_of(scenario_of(ONE_ROUND))[1]
    assert (trace[0]["state"]["supply"], trace[0]["state"]["bank"]) == ((31, 35, 30), 56)
    assert legal_actions(trace) == {"take_one", "take_two"}


def test_eight_cards_and_one_gold():
    trace = played("set_up", lambda games: place(games.seats[0], draw=(8, 0, 0), gold=1))
    assert legal_actions(trace) == {"take_one", "take_two", "sell_pair"}


def test_the_draw_pile_is_used_up_before_the_discards_are_shuffled():
    def arrange(games):
        place(games.seats[0], draw=(0, 0, 1), hand=(2, 1, 0), discards=(3, 0, 0))

    takes_ones = in_python(turn=lambda view: view.legal.take_one)
    seat = moments(played("deal", arrange, policies=takes_ones), "turn")[0]["state"]["seats"][0]
    assert (seat["hand"][2], sum(seat["hand"])) == (1, 3)
    assert (sum(seat["draw"]), seat["discards"]) == (5, (0, 0, 0))


@pytest.mark.parametrize(
    ("gold", "points", "deck", "after"),
    [
        (10, 10, (6, 0, 0), (10, 9)),
        (21, 22, (2, 14, 7), (17, 27)),
        (2, 0, (10, 5, 5), (0, 7)),
        (10, 40, (6, 0, 0), (5, 39)),
    ],
)
def test_scoring(gold, points, deck, after):
    def arrange(games):
        place(games.seats[0], draw=deck, gold=gold, points=points)

    trace = played("last turn", arrange, TWO_ROUNDS)
    scoring = moments(trace, "scoring")[0]
    assert (of_seats(scoring, "gold")[0], of_seats(scoring, "points")[0]) == after
    assert trace[-1]["round"] == 2


@pytest.mark.parametrize(
    ("threes", "winners"), [((6, 5), (0,)), ((5, 6), (1,)), ((6, 6), (0, 1))], ids=str
)
def test_the_threes_break_a_tie_on_points_and_gold(threes, winners):
    def arrange(games):
        for seat, count in enumerate(threes):
            place(games.seats[seat], draw=(1, 0, count), gold=8, points=56)

    end = played("last turn", arrange, {}, players=2)[-1]
    assert (of_seats(end, "points"), of_seats(end, "gold")) == ([61, 61], [3, 3])
    assert (end["ending"], end["winners"]) == ("target", winners)


def test_the_last_two_earns_a_point_each_time_that_it_is_taken():
    def arrange(games):
        games.supply = pile_of(20, 1, 20)
        place(games.seats[1], draw=(0, 8, 0))

    def turn(view):
        legal = view.legal
        return lowest(legal.take_two or giving(legal.sell_pair, supply=2) or legal.all)

    turns = moments(played("set_up", arrange, policies=in_python(turn=turn)), "turn")[:3]
    assert [each["move"].action for each in turns] == ["take_two", "sell_pair", "take_two"]
    assert of_seats(turns[2], "points") == [1, 0, 1, 0]


def test_the_last_two_as_a_free_card():
    def arrange(games):
        games.supply = pile_of(20, 1, 0)

    not_the_first = in_python(free_card=lambda view: view.place > 1)
    settings = only("free_two") | {"play.max_rounds": 5}
    trace = played("event", arrange, settings, policies=not_the_first, in_round=2)
    declined, accepted = (each for each in moments(trace, "free_card") if each["round"] == 2)
    assert (declined["taken"], accepted["taken"], accepted["seat"]) == (False, True, 1)
    assert accepted["state"]["supply"] == (20, 0, 0)
    assert of_seats(accepted, "points")[1] == of_seats(declined, "points")[1] + 1
    assert of_seats(accepted, "draw")[1][1] == of_seats(declined, "draw")[1][1] + 1
    assert sum(turn["round"] == 2 for turn in moments(trace, "turn")) == 12


def test_an_opening_with_no_gold_that_nobody_raises_costs_a_point():
    def arrange(games):
        for seat in range(4):
            games.seats[seat].gold = 5
        games.seats[2].gold, games.seats[2].points = 0, 4

    meek = in_python(opening=lambda view: Bid(3, view.lowest_bid), raise_by=lambda view: 0)
    trace = played("deal", arrange, only("auction") | TWO_ROUNDS, policies=meek, in_round=2)
    sale = moments(trace, "sale")[0]
    assert (sale["seat"], sale["card"], sale["bid"]) == (2, 3, 0)
    assert (of_seats(sale, "points")[2], of_seats(sale, "discards")[2]) == (3, (0, 0, 1))


def test_a_player_with_no_legal_action_passes():
    def arrange(games):
        games.supply = pile_of(0, 0, 5)

    assert legal_actions(played("set_up", arrange)) == {"pass"}
