"""Several trainings at once. Each is one thread's work, in tasks of about a second."""

from collections.abc import Iterator, Sequence

from giramazzo.policy.definition import Policy
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.train.policy_gradient.courses import GAMES_A_STEP
from giramazzo.studies.train.policy_gradient.trainee import Trainee

_STEPS_A_TASK = 40


def _practise(tables: Sequence[SeatedTable], trainee: Trainee) -> tuple[Trainee, int]:
    """A trainee makes its own tables. The job's are there to be stopped."""
    before = trainee.steps_done
    trainee.practise(_STEPS_A_TASK, lambda: bool(tables[0].batch.stop))
    return trainee, trainee.steps_done - before


def train_all(executor: Executor, trainees: Sequence[Trainee]) -> Iterator[tuple[int, Policy]]:
    """Each one's place and its result, as it finishes. The threads decide only the order."""
    going = dict(enumerate(trainees))
    if going:
        executor.compile(trainees[0].scenarios)
    stopped_by = [each.scenarios[0] for each in trainees[:1]]
    while going:
        # Few at a time, so that an interruption finds most of them finished or not begun.
        turn = list(going)[: 2 * executor.threads]
        results = list(executor.each(stopped_by, _practise, [going[place] for place in turn]))
        for place, (trainee, steps) in zip(turn, results, strict=True):
            executor.progress.advance(steps * GAMES_A_STEP)
            going[place] = trainee
            if trainee.steps_done == trainee.course.steps:
                yield place, going.pop(place).trained()
