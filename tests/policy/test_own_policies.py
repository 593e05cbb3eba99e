"""A user's own policy: finding it, compiling it, editing it, and its parameters."""

import statistics
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import giramazzo as gm
from games import differing, in_python, rows_of, scenario_of
from giramazzo.kernel.machine.compiling import when_compiling
from giramazzo.kernel.move_masks import MOVES, moves_of
from giramazzo.policy import Bid, Policy, any_of, branch_free, giving, highest, lowest
from giramazzo.policy.function_snapshots import version_of as code_version
from giramazzo.policy.lookup import find_policy

HOARDER = Path(__file__).parents[2] / "policies" / "examples" / "hoarder.py"
FILE = """
import enum
from giramazzo.policy import Policy

LEAST = 2

class Mood(enum.IntEnum):
    KEEN = 0

def wanted(card):
    return card >= LEAST + Mood.KEEN

def free_card(view):
    return wanted(view.card)

mine = Policy(free_card=free_card)
"""


def compiled_rows(policy, games=60):
    scenario = scenario_of(policies=policy)
    table = scenario.table()
    assert not table.warnings
    return rows_of(scenario, games, table=table)


def takes_from(least):
    return rows_of(scenario_of(policies=in_python(free_card=lambda view: view.card >= least)), 60)


@pytest.mark.parametrize("name", ["greedy", "random"])
def test_the_built_in_policies_compile(name):
    assert scenario_of(policies=name).table().warnings == {}


def test_the_examples_have_the_digests_that_stored_runs_hold():
    _, hoarder = find_policy(str(HOARDER))
    _, in_toml = find_policy(str(HOARDER.with_name("twos_first.toml")))
    assert code_version(in_toml.prepare) == "7750d9def2"
    # A function's digest covers its bytecode, which differs between versions of Python.
    if sys.version_info[:2] == (3, 11):
        assert code_version(hoarder.turn) == "cec05bb657"


def test_the_example_is_short_compiles_and_plays_as_in_python():
    _, hoarder = find_policy(f"{HOARDER}:hoarder")
    plain = in_python(turn=hoarder.turn, raise_by=hoarder.raise_by)
    rows = compiled_rows(str(HOARDER), 20)
    assert len(HOARDER.read_text().splitlines()) < 30
    assert not differing(rows, rows_of(scenario_of(policies=plain), 20))
    assert differing(rows, compiled_rows("greedy", 20))


def test_a_policy_that_cannot_be_compiled_plays_the_same_games_and_says_so_once(capsys):
    def free_card(view):
        return statistics.median([view.card, 1, 3]) > 1

    def figures(policy):
        summary = gm.run(policies=policy, games=1200, threads=2).to_dict()
        return [summary[key] for key in ("rounds", "win_by_seat", "actions", "reached")]

    expected = figures("greedy")
    capsys.readouterr()
    assert figures(Policy(free_card=free_card, name="slow")) == expected
    (line,) = (each for each in capsys.readouterr().err.splitlines() if "Compiling" not in each)
    assert line.startswith("Policy slow runs slowly, in Python, because its free_card cannot be")
    assert "median" in line
    assert len(line) < 350


def test_bids_of_constants_and_of_the_views_numbers_compile_together():
    def opening(view):
        if view.gold > 2 and view.supply.threes:
            return Bid(3, 2)
        if view.gold and view.supply.twos:
            return Bid(card=2, gold=view.gold)
        if view.supply.ones:
            return Bid(view.place // view.place, view.lowest_bid)
        return None

    plain = rows_of(scenario_of(policies=in_python(opening=opening)), 60)
    assert not differing(compiled_rows(Policy(opening=opening)), plain)


def test_an_edited_file_plays_its_new_code(tmp_path):
    path = tmp_path / "mine.py"
    for old, new, least in [
        ("", "", 2),
        ("LEAST = 2", "LEAST = 1", 1),
        ("KEEN = 0", "KEEN = 1", 3),
    ]:
        path.write_text(FILE.replace(old, new))
        assert not differing(compiled_rows(str(path)), takes_from(least)), new


def test_a_function_whose_helper_is_defined_anew_plays_the_new_helper():
    cells = {}  # as in a notebook
    exec(FILE, cells)
    assert not differing(compiled_rows(cells["mine"]), takes_from(2))
    exec("def wanted(card):\n    return card > LEAST", cells)
    assert not differing(compiled_rows(cells["mine"]), takes_from(3))


@pytest.mark.parametrize(
    "source",
    [
        "def f(view): return view.card > {}",
        "def f(view, least={}): return view.card > least",
        "def g(least): return lambda view: view.card > least\nf = g({})",
        "LEAST = (0, {})\ndef f(view): return view.card > LEAST[1]",
        "import numpy\nLEAST = numpy.array([{}])\ndef f(view): return view.card > LEAST[0]",
        "def h(): return {}\ndef g(): return h()\ndef f(view): return view.card > g()",
        "import types\nm = types.ModuleType('m')\nm.LEAST = {}\ndef f(view): return m.LEAST",
        "import enum\nclass E(enum.IntEnum): A = {}\ndef f(view): return view.card > E.A",
        "import typing\nclass T(typing.NamedTuple): a: int = {}\ndef f(view): return T().a",
    ],
)
def test_whatever_a_function_reads_is_part_of_its_version(source, tmp_path):
    def scenario(number):
        path = tmp_path / "mine.py"
        policy = "\nfrom giramazzo.policy import Policy\nmine = Policy(free_card=f)"
        path.write_text(source.format(number) + policy)
        return code_version(find_policy(str(path))[1].free_card)

    assert scenario(1) == scenario(1) != scenario(2)


def test_two_policies_of_one_name_stay_apart(tmp_path):
    paths = [tmp_path / owner / "mine.py" for owner in ("first", "second")]
    for path, least in zip(paths, "21", strict=True):
        path.parent.mkdir()
        path.write_text(FILE.replace("LEAST = 2", f"LEAST = {least}"))
    scenario = scenario_of(players=2, policies=[f"{path}:mine" for path in paths])
    plain = ["greedy", in_python(free_card=lambda view: True)]
    assert scenario.line_up.names == ["mine", "mine (2)"]
    assert not differing(rows_of(scenario, 60), rows_of(scenario_of({}, 2, plain), 60))


def by_weight(view):
    return view.parameters.weights[view.card - 1] > view.parameters.bar


def test_parameters_are_data_and_changing_them_compiles_nothing():
    def weighing(bar):
        return Policy(free_card=by_weight, parameters={"weights": [1, 2, 3], "bar": bar})

    assert not differing(compiled_rows(weighing(1.5)), takes_from(2))
    compilations = []
    with when_compiling(lambda: compilations.append(1)):
        assert not differing(compiled_rows(weighing(2)), takes_from(3))
    assert not compilations


def test_prepare_makes_the_parameters_from_the_rules():
    def prepare(rules, given):
        return {"weights": [1.0, 2.0, 3.0], "bar": given["part"] * rules.players}

    policy = Policy(free_card=by_weight, parameters={"part": 0.6}, prepare=prepare)
    assert not differing(compiled_rows(policy), takes_from(3))


def test_choosing_among_moves():
    threes = moves_of("take_three")
    assert MOVES[lowest(threes)] == ("take_three", 1, 1, 0)
    assert MOVES[highest(giving(threes, left=2))] == ("take_three", 3, 2, 0)
    assert MOVES[giving(moves_of("sell_pair"), left=1, supply=3)] == ("sell_pair", 0, 1, 3)
    assert lowest(0) == highest(0) == any_of(0, 5) == giving(threes, supply=1) == 0
    evenly = [any_of(sum(MOVES), (2 * k + 1) * 2**31 // len(MOVES)) for k in range(len(MOVES))]
    assert evenly == list(MOVES)


@pytest.mark.parametrize(
    ("policies", "words"),
    [
        ("gredy", "Did you mean greedy?"),
        ("", "is not a policy"),
        ("greedy,,random", "is not a policy"),
        ([], "is not a policy"),
        (7, "7 is not a policy"),
        (by_weight, "is not a policy"),
        ("greedy," * 4 + "random", "names 5 players"),
        ("missing.py:mine", "missing.py"),
        ("not_a_module:mine", "cannot be imported"),
        ("math:pi", "is a float, not a policy"),
        (f"{HOARDER}:horder", "hoarder.py:hoarder."),
        (f"{HOARDER}:turn", "is a function, not a policy"),
        (Policy(turn=3), "turn must be a function"),
        (Policy(like="gredy"), "Did you mean greedy?"),
        (Policy(like=None), "like must be"),
        (Policy(like=by_weight), "like must be"),
        (Policy(name=7), "name must be"),
        (Policy(name=" "), "name must be"),
        (Policy(free_card=by_weight, parameters=[1, 2]), "parameters must be"),
        (Policy(free_card=by_weight, parameters={"a b": 1}), "cannot name a parameter"),
        (Policy(free_card=by_weight, parameters={"noise": 1}), "is a modifier of every policy"),
        (Policy(free_card=by_weight, parameters={"bar": "high"}), "bar must be a number"),
        (Policy(free_card=by_weight, parameters={"bar": float("nan")}), "bar must be a number"),
        (Policy(free_card=by_weight, parameters={"bar": [[1], [2, 3]]}), "bar must be a number"),
        (Policy(free_card=by_weight, prepare=lambda rules, given: 1 / 0), "ZeroDivisionError"),
        (Policy(free_card=by_weight, prepare=lambda rules, given: None), "prepare function"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else type(value).__name__,
)
def test_a_bad_policy_is_refused(policies, words):
    with pytest.raises(gm.InputError) as caught:
        gm.run(policies=policies, games=10)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"def turn(view)\n", "line 1"),
        (b"\nimport not_a_module\n", "line 2: ModuleNotFoundError"),
        (b"raise SystemExit\n", "SystemExit"),
        (b"x = 1\n", "Add a line NAME = Policy(...)"),
        (b"\x00\xff\x00\x01", "mine.py"),
        (FILE.encode() + b"other = Policy()\n", "holds several policies"),
        (
            FILE.replace("wanted(view.card)", "random.random() < 0.5").encode() + b"import random",
            "roll",
        ),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused(tmp_path, text, words):
    (path := tmp_path / "mine.py").write_bytes(text)
    with pytest.raises(gm.InputError) as caught:
        gm.run(policies=str(path), games=10)
    assert words in str(caught.value)


@pytest.mark.parametrize("length", [1, 3, 9, 16, 17])
def test_each_game_reads_its_own_item_of_a_table(length):
    """Short tables are held in registers, and longer ones are not."""

    @branch_free
    def free_card(view):
        return view.parameters.table[view.points - 2] > view.gold

    table = [7 * k % 5 + 0.5 for k in range(length)]
    policy = Policy(free_card=free_card, parameters={"table": table})
    plain = replace(policy, free_card=partial(free_card))
    assert not differing(compiled_rows(policy), rows_of(scenario_of(policies=plain), 60))
