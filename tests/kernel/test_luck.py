"""Luck is the published generator's, it is fair, and nothing else disturbs it."""

import itertools
from collections import defaultdict

import numba
import numpy as np
import pytest
from scipy import stats

from games import differing, rows_of, scenario_of
from giramazzo.kernel.batch_runner import Muting, array
from giramazzo.kernel.luck import threefry
from giramazzo.kernel.piles import count, pile_of
from giramazzo.kernel.rulebook import BLANK
from twin.table import EVENTS

# For each of some 25 tests. The seeds are fixed, so a test that passes once always does.
UNLIKELY = 1e-4
ONE_TURN = {"play.max_rounds": 1, "play.laps": 1}
ENDLESS = {"target.four_players": 10_000, "cards.twos": 300, "cards.threes": 300}


def seen(scenario, games, moment, look, arrange=None):
    """What `look` finds in each game (rows) at each such moment (columns). All last as long."""
    table, found = scenario.table(), defaultdict(list)

    def watcher(kind, going_on):
        if kind == moment:
            numbers = table.game_number(array(going_on.slot))
            found[table.batch.number].append((numbers, array(look(going_on))))
        elif arrange:
            arrange(going_on)

    table.watch({"set_up", "deal", moment}, watcher)
    rows_of(scenario, games, table=table)
    result = np.full((games, len(found[0])), -1)
    for batch in found.values():
        for column, (numbers, values) in enumerate(batch):
            result[numbers - 1, column] = values
    assert result.min() >= 0
    return result


def chance_if_independent(first, second):
    return stats.chi2_contingency(stats.contingency.crosstab(first, second).count).pvalue


# Counter, key and result, from the file kat_vectors of Random123: threefry2x32 with 13 rounds.
@pytest.mark.parametrize(
    "vector",
    [
        "00000000 00000000 00000000 00000000 9d1c5ec6 8bd50731",
        "ffffffff ffffffff ffffffff ffffffff fd36d048 2d17272c",
        "243f6a88 85a308d3 13198a2e 03707344 ba3e4725 f27d669e",
    ],
)
@pytest.mark.parametrize("function", [threefry, numba.njit(lambda *words: threefry(*words))])
def test_threefry_gives_the_published_vectors(vector, function):
    low, high, key0, key1, *expected = (int(word, 16) for word in vector.split())
    assert [word % 2**32 for word in function(key0, key1, low, high)] == expected


def test_a_games_key_is_threefry_of_the_whole_seed_and_the_whole_game_number():
    scenario, keys = scenario_of(ONE_TURN), []
    table = scenario.table()
    table.watch(["set_up"], lambda _, games: keys.extend([games.key.low[0], games.key.high[0]]))
    rows_of(scenario, 1, seed=0x03707344_13198A2E, first=0x00000123_243F6A88, table=table)
    assert tuple(keys) == threefry(0x13198A2E, 0x03707344, 0x243F6A88, 0x123)


def test_large_seeds_and_game_numbers_give_other_games():
    scenario = scenario_of()
    starts = [(seed, 0) for seed in (0, 1, 2**31, 2**32, 2**63, 2**63 + 1, 2**64 - 1)]
    starts += [(0, first) for first in (2**31, 2**32 - 20, 2**33, 10**12 - 40)]
    games = set()
    for seed, first in starts:
        rows = rows_of(scenario, 40, seed, first)
        games |= set(zip(*rows.values(), strict=True))
    assert len(games) == 40 * len(starts)


@pytest.mark.parametrize("hand_size", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("deck", [(4, 3, 2), (6, 0, 1), (300, 300, 300), (300, 1, 299)], ids=str)
def test_hands_are_dealt_as_from_a_shuffled_deck(deck, hand_size):
    def arrange(games):
        games.seats[0].draw = pile_of(*deck)

    scenario, games = scenario_of(ONE_TURN | {"play.hand_size": hand_size}, 2), 100_000
    hands = seen(scenario, games, "deal", lambda games: games.seats[0].hand, arrange)
    piles, observed = np.unique(hands, return_counts=True)
    counts = [[count(pile, value) for value in (1, 2, 3)] for pile in piles]
    expected = games * stats.multivariate_hypergeom.pmf(counts, deck, hand_size)
    assert expected.min() > 0
    assert expected.sum() == pytest.approx(games, abs=20)
    assert stats.chisquare(observed, expected * games / expected.sum()).pvalue > UNLIKELY


def test_hands_are_independent_across_seats_laps_rounds_and_games():
    def hand_from_the_same_deck(games):
        hands = sum(count(games.seats[seat].hand, 2) * 4**seat for seat in range(2))
        for seat in games.seats:
            seat.draw, seat.discards = pile_of(9, 9, 0), 0
        return hands

    def arrange(games):
        for seat in games.seats:
            seat.draw = pile_of(9, 9, 0)

    scenario = scenario_of({"play.max_rounds": 2, "play.laps": 2, "target.two_players": 999}, 2)
    hands = seen(scenario, 50_000, "turn", hand_from_the_same_deck, arrange)
    # The hand that each turn draws.
    drawn = [hands[:, turn] // 4 ** (turn % 2) % 4 for turn in range(8)]
    pairs = [*itertools.combinations(drawn, 2), (drawn[0][1:], drawn[0][:-1])]
    assert min(chance_if_independent(*pair) for pair in pairs) > UNLIKELY / len(pairs)


def events_of(settings, games=500, rounds=9, **others):
    scenario = scenario_of(ENDLESS | {"play.max_rounds": rounds} | settings, **others)
    return seen(scenario, games, "event", lambda games: games.event)


def test_every_order_of_the_events_is_as_likely_in_each_shuffle():
    box = dict.fromkeys(EVENTS, 0) | {"free_one": 1, "no_pass": 2, "blank": 1}
    events = events_of({"events": box}, 30_000)
    assert (np.sort(events.reshape(-1, 4)) == [0, 5, 5, 7]).all()
    _, observed = np.unique(events, axis=0, return_counts=True)
    assert len(observed) == 12 * 12
    assert stats.chisquare(observed).pvalue > UNLIKELY


def test_the_largest_box_of_events_is_fair():
    events = events_of({"events": dict.fromkeys(EVENTS, 100)}, 50_000, rounds=3)
    assert stats.chisquare(np.bincount(events.ravel(), minlength=8)).pvalue > UNLIKELY


def test_neither_the_policies_nor_other_rules_disturb_the_events():
    events = events_of({})
    assert (events == events_of({}, policies="greedy")).all()
    assert (events == events_of({"play.laps": 2}, policies="greedy,random")).all()


def test_the_policies_do_not_disturb_the_deal():
    def deals(policies):
        scenario = scenario_of(ENDLESS | {"play.max_rounds": 4}, policies=policies)
        table, hands = scenario.table(), []

        def watcher(kind, games):
            if kind == "deal":
                hands.append([array(seat.hand) for seat in games.seats])
            else:
                for seat in games.seats:
                    seat.draw = pile_of(4, 4, 4)

        table.watch(["set_up", "free_card", "deal"], watcher)
        return hands, rows_of(scenario, 500, table=table)

    (hands, rows), (other_hands, other_rows) = deals("greedy"), deals("random")
    assert differing(rows, other_rows)
    assert np.shape(hands) == (4, 4, 500)
    assert np.array_equal(hands, other_hands)


@pytest.mark.parametrize("kind", [kind for kind in EVENTS if kind != "blank"])
def test_a_muted_kind_is_a_blank_in_the_same_place(kind):
    events = events_of({})
    expected = np.where(events == EVENTS.index(kind), BLANK, events)
    assert (events_of({}, muting=Muting((kind,))) == expected).all()


def test_a_muted_round_leaves_the_other_rounds_alone():
    expected = events_of({})
    expected[:, 2] = BLANK
    assert (events_of({}, muting=Muting(round=4)) == expected).all()


def test_muting_every_kind_plays_as_a_box_of_blanks():
    muted = rows_of(scenario_of(muting=Muting(EVENTS)), 500)
    blanks = rows_of(scenario_of({"events": dict.fromkeys(EVENTS, 0) | {"blank": 40}}), 500)
    assert {name.rpartition(".")[0] for name in differing(muted, blanks)} == {"tally.events"}
