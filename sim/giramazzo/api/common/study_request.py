"""What every study does before its games: check the shared options, and the folder."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from giramazzo.api.common import options
from giramazzo.api.common.precision_warning import checking_precision
from giramazzo.api.common.study_plan import LineUps, PlayerCounts, plan_from, typed_options
from giramazzo.presentation.text.command_line import command_line
from giramazzo.runner.execution.executor import Executor, Scheduler
from giramazzo.runner.storage.study_folder import OutputFolder
from giramazzo.studies.common.plan import Plan

Out = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Destination:
    folder: OutputFolder
    as_typed: Path


def destination_for(out: Out, command: str) -> Destination | None:
    return None if out is None else Destination(OutputFolder(out, command), Path(out))


@dataclass(frozen=True)
class Request:
    """A study as it was asked for, with every shared option checked."""

    command: str
    plan: Plan
    precision: float | str | None
    threads: int | None
    scheduler: Scheduler
    destination: Destination | None
    _typed: Sequence[tuple[str, object]] | None

    def holding_folder(self) -> AbstractContextManager[object]:
        """Around a study's games and its writing, so that nobody takes the folder in between."""
        return self.destination.folder if self.destination else nullcontext()

    @contextmanager
    def executor(self, games: int = 0) -> Iterator[Executor]:
        """With a folder, it keeps what it measures there, so that the study can be resumed."""
        checkpoints = self.destination.folder.checkpoints if self.destination else None
        executor = Executor(self.threads, games, scheduler=self.scheduler, checkpoints=checkpoints)
        with executor, checking_precision(executor, self.plan.games, self.precision):
            yield executor

    def command_line(
        self, own: Sequence[tuple[str, object]] = (), arguments: Sequence[str] = ()
    ) -> str | None:
        """With the study's `own` options. None if a policy exists only in Python."""
        if self._typed is None:
            return None
        return command_line(self.command, self.plan.rules, [*own, *self._typed], arguments)


def request_for(
    command: str,
    rules: options.RulesGiven,
    *,
    players: PlayerCounts,
    policies: LineUps,
    seating: str,
    games: int | str | None,
    precision: float | str | None,
    default_games: int,
    seed: int | str,
    threads: int | str | None,
    scheduler: Scheduler,
    seconds_per_turn: float | str,
    seconds_per_scoring: float | str,
    out: Out,
) -> Request:
    plan = plan_from(
        options.rules_from(rules),
        players,
        policies,
        seating,
        options.games_from(games, precision, default_games),
        options.seed_from(seed),
        options.pace_from(seconds_per_turn, seconds_per_scoring),
    )
    typed = typed_options(plan, policies, seating)
    return Request(
        command,
        plan,
        precision,
        options.threads_from(threads),
        scheduler,
        destination_for(out, command),
        typed,
    )
