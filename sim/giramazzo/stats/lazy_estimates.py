"""Estimates that are worked out when first read: an experiment reads few of its many."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping

from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate


class Estimates(MutableMapping[Path, Estimate]):
    def __init__(self, thunks: Mapping[Path, Callable[[], Estimate]]) -> None:
        self._entries: dict[Path, Estimate | Callable[[], Estimate]] = dict(thunks)

    def __getitem__(self, path: Path) -> Estimate:
        entry = self._entries[path]
        if not isinstance(entry, Estimate):
            entry = self._entries[path] = entry()
        return entry

    def __setitem__(self, path: Path, estimate: Estimate) -> None:
        self._entries[path] = estimate

    def __delitem__(self, path: Path) -> None:
        del self._entries[path]

    def __contains__(self, path: object) -> bool:
        return path in self._entries

    def __iter__(self) -> Iterator[Path]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
