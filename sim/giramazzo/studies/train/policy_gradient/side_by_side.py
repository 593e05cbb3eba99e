"""Several trainings at once. Each is one thread's work, in tasks of about a second."""

from collections.abc import Iterator, Sequence

from giramazzo.kernel.machine.compiling import when_compiling
from giramazzo.policy.definition import Policy
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.train.policy_gradient.compiling import compile_learner
from giramazzo.studies.train.policy_gradient.courses import GAMES_A_STEP
from giramazzo.studies.train.policy_gradient.trainee import Trainee
from giramazzo.translation import _

_STEPS_A_TASK = 40


def _practise(tables: Sequence[SeatedTable], trainee: Trainee) -> tuple[Trainee, int]:
    """A trainee makes its own tables. The job's are there to be stopped."""
    before = trainee.steps_done
    trainee.practise(_STEPS_A_TASK, lambda: bool(tables[0].batch.stop))
    return trainee, trainee.steps_done - before


def train_all(executor: Executor, trainees: Sequence[Trainee]) -> Iterator[dict[int, Policy]]:
    """The results by place, some at a time as they finish. The threads decide only the order."""
    going = dict(enumerate(trainees))
    if not going:
        return
    scenarios = trainees[0].scenarios
    executor.compile(scenarios)
    note = _("Compiling the training for this computer. It takes some seconds, this time only.")
    with when_compiling(lambda: executor.progress.say(note)):
        compile_learner()
    while going:
        # Few at a time, so that an interruption finds most of them finished or not begun.
        turn = list(going)[: 2 * executor.threads]
        results = list(executor.each(scenarios[:1], _practise, [going[place] for place in turn]))
        for place, (trainee, steps) in zip(turn, results, strict=True):
            executor.progress.advance(steps * GAMES_A_STEP)
            going[place] = trainee
        if done := [
            place for place in turn if going[place].steps_done == going[place].course.steps
        ]:
            yield {place: going.pop(place).trained() for place in done}
