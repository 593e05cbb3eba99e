"""The code for ARM, compiled on any computer and read. `tools/arm.py` checks its digits."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest


def listings():
    """Run as a script, because numba compiles for one processor in a process."""
    sys.path.insert(0, str(Path(__file__).parents[3] / "tools"))
    import arm

    arm.aim_at_arm()
    from typing import Annotated

    from giramazzo.kernel.machine.compiling import BARE, compiled
    from giramazzo.kernel.machine.cursors import LayoutArgument, blocks, laid_over
    from giramazzo.kernel.machine.lanes import Lanes, below, where
    from giramazzo.kernel.machine.layout import Layout, Many
    from giramazzo.kernel.machine.matrices import multiply
    from giramazzo.kernel.machine.network_codegen import pick
    from giramazzo.kernel.machine.networks import network_layout

    class Sample(Layout):
        a: Lanes
        b: Lanes
        short: Annotated[Many[int], 3]
        long: Annotated[Many[int], 14]
        network: network_layout((6, 48, 32, 16))

    sample = LayoutArgument(Sample)

    def network(memory):
        for games in blocks(laid_over(sample, memory), 32):
            a, b = games.a, games.b
            games.a = pick(games.network, (a, b, a + b, a - b, a * b, a > b), a, b, 0, 0, 0)

    def tables(memory):
        for games in blocks(laid_over(sample, memory), 32):
            games.a, games.b = games.short[games.a], games.long[games.b]

    def mask_in_a_loop(memory):
        for games in blocks(laid_over(sample, memory), 32):
            mask = (games.a > 1) & (games.b > 2) | (games.a == games.b)
            for number in range(games.short[0]):
                games.a = where(mask, games.a * number, games.b)

    def luck(memory):
        for games in blocks(laid_over(sample, memory), 32):
            games.a = below(games.a, games.b)

    def matrices(a, b, out):
        multiply(a, b, out, False)

    kinds = dict.fromkeys((network, tables, mask_in_a_loop, luck), "void(int32[::1])")
    kinds[matrices] = "void(float32[:, ::1], float32[:, ::1], float32[:, ::1])"
    for function, kind in kinds.items():
        (code,) = compiled(function, kind, version=None, **BARE).inspect_asm().values()
        yield function.__name__, code


@pytest.fixture(scope="module")
def assembly():
    done = subprocess.run([sys.executable, __file__], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def instructions(code):
    return Counter(re.findall(r"^\t(\w+)\t\{? ?v\d", code, re.M))


def test_a_network_multiplies_16_bit_numbers_with_its_sums_in_registers(assembly):
    loops = [each for each in assembly["network"].split("\n.LBB") if "smlal" in each]
    bodies = [re.split(r"\n\t(?:b\.|cb|tb)", each)[0] for each in loops]
    # The first loop is for the features that a block's games share.
    assert len(bodies) == 4
    for body in bodies[1:]:
        assert "[sp" not in body
        found = instructions(body)
        assert found["smlal"] + found["smlal2"] == 32
        assert found.total() <= 40
    found = instructions(assembly["network"])
    assert found["sqshrn"] + found["sqxtn"]


def test_short_tables_are_looked_up_in_registers(assembly):
    assert instructions(assembly["tables"])["tbl"] == 16


def test_a_mask_is_not_taken_apart_into_its_lanes(assembly):
    assert instructions(assembly["mask_in_a_loop"])["mul"]
    assert "umov" not in assembly["mask_in_a_loop"]


def test_luck_is_scaled_in_vectors(assembly):
    found = instructions(assembly["luck"])
    assert (found["umull"], found["umull2"], found["uzp2"]) == (8, 8, 8)


def test_training_rounds_once_for_each_product_as_x86_does(assembly):
    found = instructions(assembly["matrices"])
    assert found["fmla"] >= 16
    assert not found["fmul"]


if __name__ == "__main__":
    print(json.dumps(dict(listings())))
