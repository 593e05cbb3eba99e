"""Work in a thread is stopped, and its failure is told, in one way for games and for figures."""

import threading

import pytest

import giramazzo as gm
from giramazzo.runner.execution.progress import Progress
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.work.figures import Figures, Question
from giramazzo.workbench_app.work.task import Task
from processes import wait_until


def test_a_stopped_task_ends_at_its_next_step_without_an_error():
    go_on, steps = threading.Event(), []

    def work():
        go_on.wait()
        Progress(2).advance(1)
        steps.append("second")

    (task := Task(work)).stop()
    go_on.set()
    task.wait()
    assert (steps, task.error) == ([], "")


@pytest.mark.parametrize(
    ("error", "text"),
    [(gm.RunError("No move."), "No move."), (KeyError("x"), "This is a fault in giramazzo")],
)
def test_a_failure_is_put_in_words(error, text):
    def work():
        raise error

    (task := Task(work)).wait()
    assert task.error.startswith(text)
    assert ("Traceback" in task.error) == isinstance(error, KeyError)


def test_an_estimate_gives_way_to_that_of_newer_rules(tmp_path, monkeypatch):
    monkeypatch.setattr("giramazzo.workbench_app.work.figures.FIRST", {})
    rules, lock = gm.Rules().replace({"cards.ones": 17}), threading.RLock()
    endless, short = (
        Question(rules, rules, {"games": games, "retrain": False}) for games in (10**9, 50)
    )
    figures = Figures(Folder(tmp_path), lock)

    def shown(question):
        with lock:
            assert figures.subscribe("page", question, firmly=False) == ""
            return figures.column(question, 2)

    try:
        wait_until(lambda: shown(endless) or (figures._estimating and figures._estimating[1].share))
        wait_until(lambda: shown(short))
        with lock:
            assert figures.column(endless, 2) is None
    finally:
        figures.close()
