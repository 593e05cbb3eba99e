"""A stepped game is the kernel's game, and leaves no thread behind."""

import gc
import threading

import pytest

import giramazzo as gm
from games import generated_version, in_python, scenario_of, trace_of
from giramazzo.kernel.policy_calls import IllegalAnswer
from giramazzo.policy import any_of
from giramazzo.runner.interactive.decisions import OPENINGS, RAISE, Answer
from giramazzo.runner.interactive.stepped_game import NotAllowed, SteppedGame
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot

SHORT = {"play.max_rounds": 4, "events.auction": 60}


def started(scenario, seed=0, game=1, made=(), traced=True):
    stepped = SteppedGame(scenario, traced=traced)
    stepped.start(seed, game, made)
    return stepped


def played_out(game, most=10**6):
    while game.decision and len(game.made) < most:
        game.take(game.policy_answer())
    return game


def paused():
    return {thread for thread in threading.enumerate() if thread.name == "giramazzo-game"}


@pytest.mark.parametrize("policies", ["random,greedy", "greedy+noise=0.3+without=take_three"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_is_the_game_that_a_run_plays(players, policies):
    scenario = scenario_of(SHORT, players, policies)
    game = played_out(started(scenario, seed=2**64 - 1, game=6))
    assert game.moments() == trace_of(scenario, game=5, seed=2**64 - 1)[1]


def test_decisions_alone_give_the_position_whoever_made_them():
    first = played_out(started(scenario_of(SHORT, 3, "random")), most=40)
    again = started(scenario_of(SHORT, 3, "greedy+without=take_one"), made=first.made)
    assert (again.moments(), again.decision) == (first.moments(), first.decision)
    again.close()
    assert again.seen_by(1) == first.seen_by(1)


@pytest.mark.parametrize("number", range(6))
def test_what_is_seen_is_what_a_policy_sees(number):
    game = started(generated_version(number, "random"), traced=False)
    while game.decision and len(game.made) < 60:
        seen, view = game.seen_by(game.decision.seat), game._table.asked_view()
        for name in set(ViewSnapshot._fields) - {
            "seat",
            "left_seat",
            "right_seat",
            "players",
            "bank",
        }:
            assert getattr(seen, name) == getattr(view, name), name
        players = len(seen.players)
        assert seen.players == tuple(map(view.after, range(players)))
        assert seen.players[(seen.left_seat - seen.seat) % players] == view.left
        assert seen.players[(seen.right_seat - seen.seat) % players] == view.right
        assert seen.bank == (None if view.rules.readings.gold_bank_unlimited else view.bank)
        game.take(game.policy_answer())


@pytest.mark.parametrize(
    "readings", [{}, {"opening_bid": "all_gold"}, {"broke_opener": "must_bid"}], ids=str
)
def test_the_bids_offered_are_just_those_that_the_kernel_takes(readings):
    settings = SHORT | {"setup.gold": 0, "setup.extra_gold": [0, 4, 6, 0], "readings": readings}
    scenario = scenario_of(settings | {"cards.threes": 0}, 3, "random")
    game, probe, checked = started(scenario), SteppedGame(scenario), set()
    while game.decision:
        decision = game.decision
        if decision.bids and (case := (decision.kind, decision.bids[-1] > 0)) not in checked:
            checked.add(case)
            edges = {decision.bids[0] + k for k in (-1, 0)} | {
                decision.bids[-1] + k for k in (0, 1)
            }
            tried = [Answer("do_not_open")] if decision.kind == "opening" else []
            for choice in OPENINGS[1:] if tried else [RAISE]:
                tried += [choice._replace(bid=bid) for bid in edges if bid >= 0]
            for answer in tried:
                if answer.action == "raise" and answer.bid < decision.bids[0]:
                    continue  # To the kernel, a raise by 0 is dropping out.
                probe.start(0, 1, game.made)
                try:
                    probe._table.reply(decision.reply_for(answer))
                    taken = True
                except IllegalAnswer:
                    taken = False
                assert taken == decision.allows(answer), answer
        game.take(game.policy_answer())
    assert {kind for kind, _ in checked} == {"opening", "raise_by"}


def test_an_illegal_answer_changes_nothing():
    game = started(scenario_of())
    for answer in (Answer("sell_hand"), Answer("take_one", bid=1), RAISE):
        with pytest.raises(NotAllowed):
            game.take(answer)
    assert played_out(game, 5).moments() == played_out(started(scenario_of()), 5).moments()


@pytest.mark.parametrize(
    ("turn", "said"), [(lambda view: 1 // 0, "ZeroDivisionError"), (lambda view: 3, "returned 3")]
)
def test_a_policy_s_fault_is_named(turn, said):
    game = started(scenario_of(policies=in_python(turn=turn)))
    with pytest.raises(gm.RunError, match=f"Policy mine .*{said}"):
        game.policy_answer()


def test_ctrl_c_while_a_policy_thinks_loses_nothing():
    interrupts = [KeyboardInterrupt]

    def turn(view):
        if interrupts:
            raise interrupts.pop()
        return any_of(view.legal.all, view.luck)

    game = started(scenario_of(policies=in_python(turn=turn)))
    with pytest.raises(KeyboardInterrupt):
        game.policy_answer()
    assert len(played_out(game, 3).made) == 3


def test_no_thread_outlives_a_restart_a_close_or_the_game():
    before = paused()
    game = started(scenario_of())
    game.start(1)
    assert len(paused() - before) == 1
    game.close()
    assert not paused() - before
    game.start(2)
    del game
    gc.collect()
    assert not paused() - before
