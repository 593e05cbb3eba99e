"""`--precision` fixes the games before play. The user is told when they were not enough."""

from collections.abc import Iterator
from contextlib import contextmanager

from giramazzo.api.common import option_checks
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.studies.common.verdicts import finished_games
from giramazzo.translation import _, marked, percent


def _missed(measured: Measurement, asked: float) -> str | None:
    """A line for the user if unfinished games left a win share less precise than was asked."""
    wins = [each for path, each in measured.estimates.items() if path[0] == "win_by_seat"]
    widest = max(1.0 if each.high is None else (each.high - (each.low or 0)) / 2 for each in wins)
    unfinished = measured.estimates["endings", "unfinished"].mean
    if widest <= asked or not unfinished:
        return None
    sentence = _(
        "{share} of the games were unfinished, so win shares are known only within ±{widest}, "
        "where ±{asked} was asked. Play more games, or raise play.max_rounds."
    )
    if unfinished == 1:
        sentence = _(
            "{share} of the games were unfinished, so win shares are not known, "
            "where ±{asked} was asked. Play more games, or raise play.max_rounds."
        )
    return sentence.format(
        share=percent(unfinished, 1), widest=marked(f"{widest:.2g}"), asked=marked(f"{asked:g}")
    )


@contextmanager
def checking_precision(
    executor: Executor, games: int, precision: float | str | None
) -> Iterator[None]:
    """Of all that the executor measures with these `games`, the least finished is checked."""
    worst: list[Measurement] = []

    def heed(measured: Measurement) -> None:
        if precision is not None and measured.games == games:
            worst[:] = [min([*worst, measured], key=finished_games)]

    executor.on_measured = heed
    yield
    if precision is not None and worst:
        line = _missed(worst[0], option_checks.precision_from(precision))
        if line:
            executor.progress.say(line)
