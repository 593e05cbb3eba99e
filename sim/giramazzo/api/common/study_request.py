"""What every study does before its games: check the shared options, and the folder."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace

from giramazzo.api.common import option_checks
from giramazzo.api.common.option_declarations import Out, RulesGiven, StudyOptions
from giramazzo.api.common.pace_option import pace_for
from giramazzo.api.common.precision_warning import checking_precision
from giramazzo.api.common.study_plan import DEFAULT_LINE_UPS, plan_from, typed_options
from giramazzo.presentation.text.command_line import command_line
from giramazzo.runner.execution.executor import Executor, Scheduler
from giramazzo.runner.fingerprints import digest_of, policies_digest
from giramazzo.runner.storage.study_folder import Question, StudyFolder
from giramazzo.studies.common.plan import BoxMinutes, Plan
from giramazzo.studies.panel.measuring import stops_early
from giramazzo.studies.train.retrain import check_retrainable
from giramazzo.translation import _, language


def folder_for(out: Out, command: str) -> StudyFolder | None:
    return None if out is None else StudyFolder(out, command)


@contextmanager
def holding(folder: StudyFolder | None) -> Iterator[None]:
    """Around a study's games and its writing, so that nobody takes the folder in between."""
    try:
        with folder or nullcontext():
            yield
    except KeyboardInterrupt as interrupt:
        if folder:
            interrupt.add_note(_("Run the same command again, and it goes on where it was."))
        raise


@dataclass(frozen=True)
class Request:
    """A study as it was asked for, with every shared option checked."""

    command: str
    plan: Plan
    precision: float | str | None
    threads: int | None
    scheduler: Scheduler
    folder: StudyFolder | None
    _typed: Sequence[tuple[str, object]] | None

    def holding_folder(self) -> AbstractContextManager[None]:
        return holding(self.folder)

    @contextmanager
    def executor(self, games: int = 0) -> Iterator[Executor]:
        """With a folder, it keeps what it measures there, so that the study can be resumed."""
        checkpoints = self.folder.checkpoints if self.folder else None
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

    def question(self, own: Sequence[tuple[str, object]] = ()) -> Question:
        """All that decides the answer, with the study's `own` options and the language."""
        plan = self.plan
        matchups = [
            [each.name, each.scenario.line_up.seatings, policies_digest(each.scenario)]
            for each in plan.matchups
        ]
        options = [f"{name}={value}" for name, value in own]
        options += [f"retrain={plan.retrain}", f"stops_early={stops_early(plan)}"]
        options += [f"box={plan.box}"] * (plan.box != BoxMinutes())
        options += [f"{plan.pace}, {plan.pace.games}"] * bool(plan.pace.games)
        pace = [float(plan.pace.turn), float(plan.pace.scoring)]
        asked = [plan.rules.to_dict(), matchups, plan.games, plan.seed, pace, options, language()]
        players = "-".join(map(str, plan.player_counts))
        seed = f"-seed-{plan.seed}" if plan.seed else ""
        return Question(
            digest_of(asked), f"{players}-players-{plan.games}-games{seed}-{language()}"
        )


def request_for(
    command: str,
    rules: RulesGiven,
    options: StudyOptions,
    default_games: int,
    default_line_ups: Sequence[str] = DEFAULT_LINE_UPS,
) -> Request:
    given = option_checks.rules_from(rules)
    plan = plan_from(
        given,
        options["players"],
        default_line_ups if options["policies"] is None else options["policies"],
        options["seating"],
        option_checks.games_from(options["games"], options["precision"], default_games),
        option_checks.seed_from(options["seed"]),
        pace_for(given, options),
    )
    plan = replace(
        plan,
        retrain=option_checks.retrain_from(options["retrain"]),
        games_are_given=options["games"] is not None or options["precision"] is not None,
    )
    # Only some studies have this option.
    if (box := options.get("box_minutes")) is not None:
        plan = replace(plan, box=BoxMinutes(*option_checks.box_minutes_from(box)))
    if plan.retrain:
        check_retrainable(plan.matchups[0].scenario.line_up)
    return Request(
        command,
        plan,
        options["precision"],
        option_checks.threads_from(options["threads"]),
        options["scheduler"],
        folder_for(options["out"], command),
        typed_options(plan, options["policies"], options["seating"]),
    )
