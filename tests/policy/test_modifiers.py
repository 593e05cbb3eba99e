"""`+noise=` and `+without=`, on every sort of policy."""

from collections import Counter
from functools import partial

import pytest

from giramazzo import InputError
from giramazzo.kernel.move_masks import moves_of
from giramazzo.kernel.state import DECISIONS
from giramazzo.policy.line_up import line_up
from seating import EXAMPLES, outcomes, overhear, table_of

SLOW = """
from giramazzo.policy import Policy, lowest

def turn(view):
    with open(__file__):
        return lowest(view.legal.take_three or view.legal.take_two or view.legal.all)

slow = Policy(turn=turn)
"""
SHORT = {"play.max_rounds": 4}


@pytest.fixture(scope="module", params=["built-in", "python", "slow python", "toml"])
def policy(request, tmp_path_factory):
    if request.param == "slow python":
        path = tmp_path_factory.mktemp("a+b") / "slow.py"
        path.write_text(SLOW)
        assert table_of(str(path)).warnings
        return f"{path}:slow"
    files = {"python": "hoarder.py:hoarder", "toml": "twos_first.toml"}
    return f"{EXAMPLES}/{files[request.param]}" if request.param in files else "threes"


def test_no_noise_changes_nothing_and_all_noise_is_random(policy):
    plain, none, every, random = (
        outcomes(table_of([each, "greedy"], SHORT), 40)
        for each in (policy, f"{policy}+noise=0", f"{policy}+noise=1", "random")
    )
    assert plain == none != every == random


def test_noise_is_a_share_of_every_kind_of_decision(policy):
    table, made = table_of(f"{policy}+noise=25%", SHORT | {"play.laps": 1}), Counter()

    def count(who, decision, asked, answer):
        made[who, decision] += len(asked)
        answer()

    overhear(table, 0, partial(count, "policy"))
    overhear(table, 1, partial(count, "noise"))
    outcomes(table, 500)
    for decision in DECISIONS:
        asked = made["policy", decision] + made["noise", decision]
        assert asked > 300
        assert made["noise", decision] / asked == pytest.approx(0.25, abs=1.5 / asked**0.5)


@pytest.mark.parametrize("noise", ["", "+noise=0.5"])
def test_a_barred_action_is_taken_only_when_nothing_else_is_legal(policy, noise):
    def times_taken(typed):
        table, taken = table_of(typed, SHORT | {"cards.ones": 26}), Counter()

        def watcher(_, games):
            move, legal = games.question.answer, games.question.legal
            took = ((move & moves_of("take_two")) != 0) & (games.playing != 0)
            taken.update(((legal & ~moves_of("take_two")) == 0)[took].tolist())

        table.watch(["turn"], watcher)
        outcomes(table, 20)
        return {"forced": taken[True], "freely": taken[False]}

    assert times_taken(policy + noise)["freely"] > 0
    barred = times_taken(f"{policy}+without=take_two{noise}")
    assert barred["freely"] == 0 < barred["forced"]


def test_modifiers_show_in_the_name():
    typed = f"{EXAMPLES}/twos_first.toml + noise=0.2+without=sell_hand+without=take_one"
    assert line_up(typed, 2).names[0] == "twos first+noise=0.2+without=sell_hand+without=take_one"


@pytest.mark.parametrize(
    ("modifier", "message"),
    [
        ("+noise=2", "noise must be a share from 0 to 1"),
        ("+noise=-0.1", "noise must be a share from 0 to 1"),
        ("+noise=nan", "noise must be a share from 0 to 1"),
        ("+noise=", "noise must be a share from 0 to 1"),
        ("+noise=0.1+noise=0.2", "noise is given twice"),
        ("+nois=0.1", "Did you mean noise? Use noise, without."),
        ("+without=sell_hands", "Did you mean sell_hand? Use take_one, take_two"),
        ("+without=pass", "'pass' is not an action"),
    ],
)
def test_a_wrong_modifier_is_refused(policy, modifier, message):
    with pytest.raises(InputError) as refusal:
        line_up(policy + modifier, 4)
    assert str(refusal.value).startswith(f"{policy}{modifier}: ")
    assert message in str(refusal.value)
