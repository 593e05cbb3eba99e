"""A buffer of the choices that a network makes, for training. When full, it drops the rest.

A record has a row for each word and a lane for each choice. It is as wide as the widest block, and
narrower blocks share one, so that every processor writes the same log and learns the same.
"""

import ctypes
from collections.abc import Sequence
from typing import Any

from giramazzo.kernel.machine.layout import Memory, new_memory
from giramazzo.kernel.machine.vectors import WIDEST, round_up

RECORD = WIDEST
# A choice has these six words, and then the features, two to a word. It had `ODDS` in `ALL_ODDS`.
# `appraise` writes its four sums in place of the last four. `WHO` is -1 in a lane with no choice.
WHO, WHEN, OPTIONS, CHOICE, ODDS, ALL_ODDS, FEATURES = range(7)
SUMS = OPTIONS
# The head counts in lanes: those taken, the room for them, the last block's number, and where that
# block's first and next choices go.
_HEAD = 16
_TAKEN, _ROOM, _BLOCK, _FIRST, _NEXT = range(5)


class ChoiceLog:
    def __init__(self, features: int, records: int) -> None:
        self._words = FEATURES + (features + 1) // 2
        self._memory = new_memory(_HEAD + records * self._words * RECORD)
        self._memory[_ROOM], self._memory[_BLOCK] = records * RECORD, -1
        self.address: int = self._memory.ctypes.data

    def take(self) -> Memory:
        """By record, word and lane, until the next choice writes over them."""
        count = -(-self._memory[_TAKEN] // RECORD)
        self._memory[_TAKEN], self._memory[_BLOCK] = 0, -1
        return self._memory[_HEAD:].reshape(-1, self._words, RECORD)[:count]


def take_place(log: Any, words: int, block: int, is_block: bool) -> int:
    """Where a choice's first word goes; 0 if the log is full. A single choice takes the next lane.
    A block takes a record for each of its choices, in the lanes that its number gives."""
    first, last = log[_TAKEN], log[_TAKEN] + 1
    if is_block:
        if block // RECORD != log[_BLOCK] // RECORD:
            log[_FIRST] = round_up(log[_TAKEN], RECORD)
        start = log[_NEXT] if block == log[_BLOCK] else log[_FIRST]
        first, last = start + block % RECORD, start + RECORD
        log[_BLOCK], log[_NEXT] = block, last
    if first >= log[_ROOM]:
        return 0
    record: int = _HEAD + first // RECORD * words * RECORD
    if first // RECORD * RECORD >= log[_TAKEN]:
        for lane in range(RECORD):
            log[record + WHO * RECORD + lane] = -1
    log[_TAKEN] = max(log[_TAKEN], last)
    return record + int(first % RECORD)


def log_choice(address: int, words: Sequence[int]) -> None:
    """From Python."""
    log = ctypes.cast(address, ctypes.POINTER(ctypes.c_int32))
    if place := take_place(log, len(words), 0, False):
        for row, word in enumerate(words):
            log[place + row * RECORD] = int(word)
