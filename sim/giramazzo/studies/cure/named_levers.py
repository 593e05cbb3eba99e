"""The levers that `--vary` names, which move only within their ranges."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from giramazzo.errors import InputError
from giramazzo.settings import Rules, in_force
from giramazzo.studies.common.vary import Point, changes_at, rules_at
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.cure.versions import Move, Reach, Version
from giramazzo.studies.tune.search_space import SearchSpace, moved


class NamedLevers:
    def __init__(
        self, base: Rules, counts: Sequence[int], space: SearchSpace, playable: Sequence[Point]
    ) -> None:
        self.base, self._counts, self._space = base, counts, space
        self._points: dict[Version, Point] = {}
        self.start = self._version(min(playable, key=space.distance))

    def _version(self, point: Point) -> Version:
        version = tuple(changes_at(self._space.axes, point).items())
        self._points.setdefault(version, point)
        return version

    def rules(self, version: Version) -> Rules | None:
        try:
            rules = rules_at(self.base, self._space.axes, self._points[version])
            for players in self._counts:
                in_force(rules, players)
        except InputError:
            return None
        return rules

    def moves(self, at: Version, _players: int, _reach: Reach) -> dict[Move, Version]:
        space, point, found = self._space, self._points[at], {}
        near = [each for reach in (0, 0.05, 0.15) for each in space.neighbours(point, reach)]
        for axis, own in enumerate(space.axes):
            for place in dict.fromkeys(each[axis] for each in [*space.landmarks(), *near]):
                if place != point[axis]:
                    move = tuple(own.settings(place).items())
                    found[move] = self._version(moved(point, axis, place))
        return found

    def undoings(self, _at: Version) -> Sequence[Version]:
        return ()

    def without_rule(self, _at: Version, _gauge: Gauge) -> Version | None:
        return None

    def only_for(self, _at: Version, _move: Move, _players: int) -> Version | None:
        return None

    def suggest(self, _changes: Iterable[Mapping[str, object]]) -> None:
        """They would lie outside the ranges."""

    def moved(self, version: Version) -> Collection[str]:
        return self.parts(version).keys()

    def differ(self, one: Version, other: Version) -> bool:
        space, (a, b) = self._space, (self._points[each] for each in (one, other))
        return space.differ(a, b) and not (space.overdoes(a, b) or space.overdoes(b, a))

    def parts(self, at: Version) -> dict[str, Version]:
        point, home = self._points[at], self._space.home
        return {
            own.name: self._version(moved(point, axis, home[axis]))
            for axis, own in enumerate(self._space.axes)
            if point[axis] != home[axis]
        }

    def size(self, version: Version) -> float:
        return sum(1 + abs(each) for each in self._space.position(self._points[version]) if each)
