"""A digest of some games, for comparing one way of running the kernel with another."""

import hashlib
import json

from games import generated_version, measured, rows_of, scenario_of
from giramazzo.kernel.batch_runner import Muting


def digests():
    found = []
    for number in range(8):
        rows = rows_of(generated_version(number), 35, seed=2**64 - 1 - number, first=2**32 - 9)
        found.append([column.tolist() for column in rows.values()])
    # A full batch, so that the last lane is used; and the sums, of one version and across two.
    short = {"target.two_players": 2, "play.laps": 2, "play.max_rounds": 3}
    scenarios = [scenario_of(short, 2, muting=Muting(kinds)) for kinds in [(), ("auction",)]]
    for each in measured(scenarios, 550):
        found.append([list(each.estimates.values()), list(each.differences.values())])
    return [hashlib.sha256(json.dumps(each).encode()).hexdigest() for each in found]
