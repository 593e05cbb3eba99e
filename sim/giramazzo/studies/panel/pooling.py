"""The judges' measurements of one scenario, as one measurement."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from giramazzo.runner.measure import Measurement
from giramazzo.stats.estimates import seats_of
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.lazy_estimates import Estimates
from giramazzo.stats.paced import pooled_first
from giramazzo.stats.panel import pool_difference, pool_figure, pool_gap_difference, pool_seat_gap


@dataclass(frozen=True)
class Panel(Measurement):
    """Its scenario and its figures' names are the first judge's, and `games` is the fewest that
    any judge played."""

    judges: Sequence[Measurement]

    def own(self, path: Path) -> list[Estimate]:
        """Each judge's estimate of this figure."""
        return _own(self.judges, path)

    @property
    def names(self) -> list[str]:
        """Each judge's line-up, as in `trained2+noise=0.2,greedy`."""
        tables = (each.scenario.line_up.contestants for each in self.judges)
        return [",".join(player.name for player in table) for table in tables]


def judges_of(measured: Measurement) -> Sequence[Measurement]:
    """Each judge's own; or this one, if it is no panel."""
    return measured.judges if isinstance(measured, Panel) else [measured]


def games_of(measured: Measurement) -> int:
    """All that were played for it."""
    return sum(each.games for each in judges_of(measured))


def _paths(judges: Sequence[Measurement], path: Path) -> list[Path]:
    """Each judge's wins go under its own name."""
    if path[0] != "win_by_policy":
        return [path] * len(judges)
    tables = [[player.name for player in each.scenario.line_up.contestants] for each in judges]
    return [(path[0], table[tables[0].index(str(path[1]))]) for table in tables]


def _own(judges: Sequence[Measurement], path: Path) -> list[Estimate]:
    return [each.estimates[own] for each, own in zip(judges, _paths(judges, path), strict=True)]


def _figure(judges: Sequence[Measurement], path: Path) -> Estimate:
    figures = judges[0].scenario.figures
    if path == SEAT_GAP:
        seats = [_own(judges, ("win_by_seat", seat)) for seat in seats_of(figures)]
        return pool_seat_gap(_own(judges, path), seats)
    return pooled_first(partial(pool_figure, is_share=figures[path].is_share), _own(judges, path))


def _difference(
    base: Sequence[Measurement], judges: Sequence[Measurement], path: Path, learnt: bool
) -> Estimate:
    own = [each.differences[at] for each, at in zip(judges, _paths(judges, path), strict=True)]
    if path == SEAT_GAP:
        return pool_gap_difference(own, _figure(base, path), _figure(judges, path), learnt)
    is_share = judges[0].scenario.figures[path].is_share
    sides = _own(base, path), _own(judges, path)
    return pooled_first(lambda exact: pool_difference(exact, *sides, is_share, learnt), own)


def pooled(by_judge: Sequence[Sequence[Measurement]], learnt: bool = True) -> list[Measurement]:
    """From what `measure` gave for each judge, a panel for each scenario. One judge is no panel.

    `learnt` is whether each scenario may have players of its own.
    """
    if len(by_judge) == 1:
        return list(by_judge[0])
    by_scenario = list(zip(*by_judge, strict=True))

    def panel(judges: Sequence[Measurement]) -> Panel:
        first, change = judges[0], partial(_difference, by_scenario[0], judges)
        return Panel(
            first.scenario,
            first.seed,
            min(each.games for each in judges),
            Estimates({path: partial(_figure, judges, path) for path in first.estimates}),
            Estimates({at: partial(change, at, learnt) for at in first.differences}),
            first.timing | {"seconds": sum(each.timing["seconds"] for each in judges)},
            judges,
        )

    return [panel(judges) for judges in by_scenario]
