"""The figures agree with those of an independent implementation, within sampling error."""

import json
import math
from functools import reduce
from pathlib import Path

import pytest

import giramazzo as gm

CASES = json.loads((Path(__file__).parents[1] / "data" / "reference.json").read_text())["cases"]
GAMES = 120_000
# Of some 900 figures, one lies this many standard errors out in about one run of 160.
FAR = 4.5


@pytest.mark.parametrize(
    "case", CASES, ids=[f"{c['players']} {c['policies']} {len(c['set'])} changes" for c in CASES]
)
def test_figures_agree_with_the_reference(case):
    rules = gm.Rules().replace(dict(typed.split("=") for typed in case["set"]))
    run = gm.run(rules, players=case["players"], policies=case["policies"], games=GAMES).to_dict()
    for path, (mean, deviation) in case["figures"].items():
        parts = [int(part) if part.isdigit() else part for part in path.split(".")]
        found = reduce(lambda branch, part: branch[part], parts, run)["mean"]
        error = deviation * math.sqrt(1 / GAMES + 1 / case["games"])
        # What is very rare is far from normal, and may never have come up in the reference.
        assert abs(found - mean) <= FAR * error + 4 / GAMES, path
