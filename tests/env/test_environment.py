"""The PettingZoo environment."""

import copy
import multiprocessing
import os
import pickle
import random
import shlex
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import giramazzo as gm
from games import scenario_of, trace_of
from giramazzo.env import env
from giramazzo.kernel.machine.cursors import one
from giramazzo.kernel.piles import count, pile_of
from giramazzo.runner.interactive.decisions import Answer
from twin.generated_new_rules import generated_new_rules
from twin.table import EVENTS


def rules(**tables):
    return gm.Rules().replace(tables)


def started(players=4, seed=0, **options):
    game = env(players, **options)
    game.reset(seed=seed)
    return game


def step_at_random(game, luck):
    game.step(luck.choice(game.last()[0]["action_mask"].nonzero()[0]))


def over(game):
    return any(game.last(observe=False)[2:4])


def seen(game, agent=None):
    observed = game.observe(agent or game.agent_selection)
    return observed["observation"].tolist(), observed["action_mask"].tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_pettingzoo_s_own_tests(players):
    api_test(env(players))
    seed_test(lambda: env(players), num_cycles=60)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_run_s_game_gives_its_win_shares_as_rewards(players):
    end = trace_of(scenario_of(players=players, policies="greedy"), game=1, seed=7)[1][-1]
    game = started(players, seed=7)
    game.reset()
    bare = game.unwrapped
    actions = {bare._actions.answer(n): n for n in range(len(bare.action_names))}
    while not over(game):
        assert not any(game.rewards.values())
        game.step(actions[bare._game.policy_answer()])
    shares = [(seat in end["winners"]) / len(end["winners"]) for seat in range(players)]
    assert list(game.rewards.values()) == shares
    assert all(game.terminations.values())
    for agent, final in zip(game.agents, end["state"]["seats"], strict=True):
        named = dict(zip(bare.observation_names, seen(game, agent)[0], strict=True))
        assert (named["after0.points"], named["after0.gold"]) == (final["points"], final["gold"])


NEW = {
    "new_actions": {"open": {"title": "Scambio", "supply": "any", "takes": "two", "gold": 2}},
    "new_events": {"open": {"cards": 30, "decks": "left", "gold": 1}},
    "new_scoring": {"open": {"counts": "sets", "at": [1], "gold": [1], "pays": "each"}},
    "play": {"last_round": 5},
}


@pytest.mark.filterwarnings("error")
def test_new_rules_come_after_the_rulebook_s_actions_and_observations():
    api_test(env(3, rules(**NEW)))
    game, plain = env(3, rules(**NEW)), env(3)
    moves = tuple(f"new_actions.open supply={card}" for card in (1, 2, 3))
    assert game.action_names == plain.action_names + moves
    added = ("event.open", "events_to_come.open", "passed_left", "held.open")
    assert game.observation_names == plain.observation_names + added
    assert (len(plain.action_names), len(plain.observation_names)) == (352, 79)
    assert game.rule_titles == {f"{table}.open": "open" for table in NEW if table != "play"} | {
        "new_actions.open": "Scambio"
    }


def test_an_agent_observes_the_new_rules_as_the_trace_has_them():
    game, luck, found = started(3, rules=rules(**NEW), render_mode="ansi"), random.Random(0), set()
    while not over(game):
        moments, seat = game.unwrapped._game.moments(), game.agents.index(game.agent_selection)
        state, observed = moments[-1]["state"], seen(game)[0]
        went = [None, *(each["decks_went"] for each in moments if each.get("decks_went"))]
        piles = (state["seats"][seat][pile] for pile in ("draw", "hand", "discards"))
        sets = min(map(sum, zip(*piles, strict=True)))
        event = [state["event"] == "open", state["events_to_come"]["open"]]
        assert observed[-4:] == [*event, went[-1] == "left", sets]
        found.add(tuple(observed[-4:]))
        step_at_random(game, luck)
    assert all(len(set(values)) > 1 for values in zip(*found, strict=True))
    assert game.last()[4] == {"ending": "last_round"}
    assert "uses “Scambio”" in game.render()


@pytest.mark.parametrize("number", range(40))
def test_under_generated_new_rules_the_mask_is_what_is_legal(number):
    luck = random.Random(number)
    given = rules(**generated_new_rules(luck))
    try:
        game = started(2 + number % 3, rules=given, render_mode="ansi")
    except gm.InputError as error:
        assert "With an unlimited bank" in str(error)
        return
    bare, masks = game.unwrapped, []
    while not over(game) and len(masks) < 80:
        observed = game.last()[0]
        assert game.observation_space(game.agent_selection).contains(observed)
        if bare._game.decision.kind == "turn":
            masks.append(set(map(bare._actions.answer, np.flatnonzero(observed["action_mask"]))))
        step_at_random(game, luck)
    moments = bare._game.moments()
    legal = [each["legal"] for each in moments if each["kind"] == "turn"]
    assert [{(x.action.split(".")[-1], *x[1:4]) for x in mask} for mask in masks] == legal
    held = max(seat["gold"] for each in moments for seat in each["state"]["seats"])
    assert Answer("raise", bid=held) in map(bare._actions.answer, range(bare._actions.count))


def test_an_unfinished_game_is_truncated_and_pays_nothing():
    game = started(2, rules=rules(play={"max_rounds": 1}))
    for _ in range(6):
        game.step(0)
    assert game.last(observe=False)[1:] == (0, False, True, {"ending": "unfinished"})


@pytest.mark.parametrize("players", [3, 4])
def test_no_observation_depends_on_a_hidden_card(players):
    game, luck, kinds = (
        started(players, rules=rules(play={"max_rounds": 9})),
        random.Random(1),
        set(),
    )
    table = one(game.unwrapped._game._table.batch, 0)
    piles = ("hand", "draw", "discards", "passed_on", "given_left", "given_right")
    while not over(game):
        kinds.add(game.unwrapped._game.decision.kind)
        agent, owner = luck.sample(range(players), 2)
        before = [seen(game, f"player_{seat}") for seat in (agent, owner)]
        held, key = {pile: getattr(table.seats[owner], pile) for pile in piles}, table.key.low
        for pile, cards in held.items():
            setattr(table.seats[owner], pile, pile_of(*(count(cards, v) for v in (2, 3, 1))))
        table.key.low = table.question.key.low = key ^ 1
        assert seen(game, f"player_{agent}") == before[0]
        assert seen(game, f"player_{owner}") != before[1]
        for pile, cards in held.items():
            setattr(table.seats[owner], pile, cards)
        table.key.low = key
        step_at_random(game, luck)
    assert kinds == {"turn", "free_card", "opening", "raise_by"}


def test_with_an_unlimited_bank_every_bid_has_an_action():
    rich = {"setup": {"gold": 500}, "play": {"laps": 1}}
    rich["events"] = dict.fromkeys(EVENTS, 0) | {"auction": 1}
    game = started(2, rules=rules(readings={"gold_bank": "unlimited"}, **rich))
    names = game.unwrapped.action_names
    for action in ("take_one", "take_one", "open card=2 bid=498"):
        game.step(names.index(action))
    legal = [names[n] for n in np.flatnonzero(seen(game)[1])]
    assert legal == ["drop_out", "raise bid=499", "raise bid=500"]
    with pytest.raises(gm.InputError, match=r"Lower play\.max_rounds"):
        env(rules=rules(readings={"gold_bank": "unlimited"}, actions={"sell_hand_gold": 1000}))


def test_with_an_unlimited_bank_the_bids_allow_for_interest():
    interest = {"counts": "gold", "at": [1], "gold": [1], "pays": "each"}
    sales = {"sell_pair_gold": 0, "sell_hand_gold": 0}
    doubling = {"new_scoring": {"interest": interest}, "actions": sales, "effects.gain_gold": 0}
    game = env(2, rules(readings={"gold_bank": "unlimited"}, play={"last_round": 4}, **doubling))
    assert game.action_names[-1] == f"raise bid={6 * 2**4}"


@pytest.mark.parametrize("action", [22, -1, 10**9, 0.0, None])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    game = started()
    before = seen(game)
    with pytest.raises(ValueError, match="not legal for player_0"):
        game.step(action)
    assert seen(game) == before


def test_rendering_tells_what_is_new_and_changes_no_observation():
    told, plain = started(render_mode="ansi"), started()
    assert "Set-up" in told.render()
    for _ in range(11):
        told.step(0)
        plain.step(0)
    assert told.render().startswith("Seat 1 holds 1-1-1, and takes a 1.")
    assert all(seen(told, agent) == seen(plain, agent) for agent in told.agents)


def test_a_copy_goes_on_by_itself():
    game = started()
    game.step(1)
    copies = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    for each in (game, *copies):
        each.step(0)
    assert seen(game) == seen(copies[0]) == seen(copies[1])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_goes_on_with_the_game():
    game, context = started(), multiprocessing.get_context("fork")
    results = context.Queue()
    worker = context.Process(target=lambda: results.put((game.step(1), seen(game))), daemon=True)
    worker.start()
    assert results.get(timeout=60) == (game.step(1), seen(game))
    worker.join()


def test_without_the_extra_the_import_says_how_to_install_it():
    code = "import sys; sys.modules['pettingzoo'] = None\ntry: import giramazzo.env\n"
    code += "except ImportError as error: print(error)"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    command = shlex.split(said.splitlines()[-1], posix=os.name == "posix")
    assert {"install", "pettingzoo"} <= set(command)
    assert sys.executable in said
