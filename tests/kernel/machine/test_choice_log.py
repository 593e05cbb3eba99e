"""Blocks of either width must write the same log, or two processors would learn differently."""

import numpy as np
import pytest

from giramazzo.kernel.machine.choice_log import FEATURES, RECORD, WHO, ChoiceLog, take_place


def written(width, loops, records):
    """A loop has its lanes, whether each is asked, and the choices that a block makes."""
    log, block = ChoiceLog(0, records), 0
    for loop, (asked, choices) in enumerate(loops):
        block += RECORD - block % RECORD
        for first in range(0, len(asked), width):
            own = np.zeros(width, bool)
            own[: len(asked[first : first + width])] = asked[first : first + width]
            for choice in range(choices * own.any()):
                if place := take_place(log._memory, FEATURES, block + first, True):
                    who = 10_000 * loop + 1000 * choice + first + np.arange(width)
                    log._memory[place + WHO * RECORD :][:width] = np.where(own, who, -1)
        block += len(asked)
    return log.take()[:, WHO].tolist()


@pytest.mark.parametrize("records", [7, 1000])
@pytest.mark.parametrize("share_asked", [0.03, 1])
def test_narrow_blocks_write_the_log_of_wide_ones(records, share_asked):
    rng = np.random.default_rng(1)
    loops = [
        (rng.random(rng.integers(1, 100)) < share_asked, rng.integers(1, 4)) for _ in range(40)
    ]
    wide = written(RECORD, loops, records)
    assert written(RECORD // 2, loops, records) == wide
    made = sum(asked.sum() * choices for asked, choices in loops)
    kept = (np.array(wide) >= 0).sum()
    assert (len(wide) == 7 and kept < made) if records == 7 else kept == made
