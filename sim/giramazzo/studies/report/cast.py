"""Who plays a line-up: each judge of the panel, or the line-up alone, after learning the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.panel.learning import Ready, Row, made_ready
from giramazzo.studies.panel.line_ups import panel_of
from giramazzo.studies.train.judges import Effort

# Makes an experiment's table from one judge's own.
Seat = Callable[[Matchup], Matchup]


def _as_it_is(matchup: Matchup) -> Matchup:
    return matchup


@dataclass(frozen=True)
class Cast:
    # As the plan has it, before any learning.
    given: Matchup
    is_witness: bool
    ready: Ready
    seat: Seat = _as_it_is

    def seated(self, seat: Seat) -> "Cast":
        return replace(self, seat=lambda judge: seat(self.seat(judge)))

    def tables(self, place: int = 0) -> list[Matchup]:
        """One for each judge, under the rules at this place of `ready`'s rows."""
        named = panel_of(self.given) if self.is_witness else [self.given]
        rows = zip(named, self.ready.by_judge, strict=False)
        return [self.seat(replace(judge, scenario=row[place])) for judge, row in rows]

    def under(self, rules: Sequence[Rules]) -> list[list[Scenario]]:
        """For each judge, its table under each of these rules, which it has not learnt."""
        return [[replace(each.scenario, rules=own) for own in rules] for each in self.tables()]


def taught(
    executor: Executor, plan: Plan, rows: Sequence[Row], after: Sequence[Ready] = ()
) -> list[Ready]:
    with executor.progress.uncounted():
        return made_ready(executor, plan, rows, Effort.GOING_ON if after else Effort.FULL, after)
