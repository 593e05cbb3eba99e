"""Sending a long run's parts to the disk as they come, so that they do not pile up in memory.

Left alone, the system keeps every part in fresh memory. That pushes out what other programs had
cached, and in a virtual machine fresh memory can cost a fifth as much as playing `greedy`.
"""

import os
from collections import deque
from contextlib import suppress
from pathlib import Path

# Parts that may be on their way to the disk.
_UNDER_WAY = 8


def _let_go(file: Path) -> None:
    """Starts to write what is not written yet, and forgets what is. It is only advice."""
    if hasattr(os, "posix_fadvise"):
        with suppress(OSError), file.open("rb", buffering=0) as opened:
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


class WriteBehind:
    def __init__(self) -> None:
        self._files = deque[Path]()

    def add(self, file: Path) -> None:
        _let_go(file)
        self._files.append(file)
        if len(self._files) > _UNDER_WAY:
            _let_go(self._files.popleft())
