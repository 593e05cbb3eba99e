"""A game that is played on from one of its decisions."""

import numpy as np
import pytest

from games import generated_new_version, generated_version, scenario_of
from giramazzo.kernel.result_rows import WHOLE_WIN
from giramazzo.kernel.state import DECISIONS, FREE_CARD
from giramazzo.runner.interactive.forks import OWN_CHOICE, play_on
from giramazzo.runner.interactive.stepped_game import SteppedGame

SEED = 5
EVERY_LAP = {"readings.free_card": "every_lap", "readings.first_player": "rotating"}


def forks_and_end(scenario, most=400):
    game, forks = SteppedGame(scenario, traced=True), []
    game.start(SEED)
    while game.decision:
        answer = game.policy_answer()
        if len(forks) < most:
            forks.append((game.fork(), game.decision.reply_for(answer), game.decision.seat))
        game.take(answer)
    points = [seat["points"] for seat in game.moments()[-1]["state"]["seats"]]
    return forks, [list(game.outcome().win_shares), points]


def ends_as_it_did(scenario, most=400):
    """With the game's own luck, the same players must repeat it exactly."""
    (forks, end), table, rounds = forks_and_end(scenario, most), scenario.table(), {1}
    for fork, reply, _seat in forks:
        ways = [(fork, [reply, OWN_CHOICE])]
        if fork.clock["round"] not in rounds:
            rounds.add(fork.clock["round"])
            ways.append((fork.before_the_deal(), [OWN_CHOICE]))
        for start, replies in ways:
            found = play_on(table, start, replies, SEED, range(1), face_up=True)
            for wins, points in zip(found.wins[0], found.points[0], strict=True):
                assert [(wins / WHOLE_WIN).tolist(), points.tolist()] == end
    return [fork for fork, _reply, _seat in forks]


def test_every_kind_of_decision_leads_to_the_real_end():
    forks = ends_as_it_did(scenario_of(EVERY_LAP, 3, "trained"))
    assert {fork.decision for fork in forks} == set(range(len(DECISIONS)))
    assert {fork.clock["lap"] for fork in forks if fork.decision == FREE_CARD} == {1, 2, 3}


@pytest.mark.parametrize("number", range(9))
@pytest.mark.parametrize("version", [generated_version, generated_new_version])
def test_so_it_does_under_any_rules(version, number):
    ends_as_it_did(version(number, "random"), most=80)


def test_a_view_keeps_the_seats_and_every_card():
    """Seat 2 cannot lose. A card that a deal mislaid would show in the tax on deck size."""
    rules = EVERY_LAP | {"setup.extra_points": [0, 900, 0, 0], "target.three_players": 5000}
    rules |= {"play.last_round": 6, "events.auction": 30, "scoring.points.pay_gold": [0, 0, 0]}
    scenario = scenario_of(rules, 3, "greedy")
    table = scenario.table()
    for fork, reply, _seat in forks_and_end(scenario)[0]:
        seen, real = (
            play_on(table, fork, [reply], 1, range(64), face_up=each) for each in (False, True)
        )
        assert (seen.wins == [0, WHOLE_WIN, 0]).all()
        assert np.abs(seen.scored.mean(axis=0) - real.scored.mean(axis=0)).max() < 4
