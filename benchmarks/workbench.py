"""How soon the workbench answers: python benchmarks/workbench.py. Run it when nothing else does."""

import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from timing import HERE, baseline_second, print_table, processor

sys.path.insert(0, str(HERE.parent / "tests"))
from workbench_app.serving import serving

_FIRST = '<th scope="col" data-stage="first"'


def seconds_until(condition, began):
    """A page that is waiting for figures asks about this often."""
    while not condition():
        time.sleep(0.15)
    return time.perf_counter() - began


def after_an_edit(server, version, threes):
    def page():
        return server.text(f"/rules?v={version}")

    began = time.perf_counter()
    server.post(f"/rules/edit?v={version}", {"cards.threes": str(threes)})
    waits = [lambda: _FIRST in page(), lambda: page().count(_FIRST) == 3]
    waits.append(lambda: 'id="scorecard" class="scorecard" data-stage="waiting"' not in page())
    return [seconds_until(each, began) for each in waits]


def in_a_job(server, version):
    server.post(f"/studies/start?v={version}&study=audit")
    time.sleep(8)
    return psutil.Process(server.process.pid).children()


def measure(server):
    version = server.version("timed")
    # The first one compiles, and loads what every later one uses.
    _first, *edits = (after_an_edit(server, version, threes) for threes in range(20, 26))
    found = [statistics.median(each) for each in zip(*edits, strict=True)]
    workers, began = in_a_job(server, version), time.perf_counter()
    (job,) = (server.folder / ".workbench" / "jobs").glob("*.json")
    server.post(f"/jobs/cancel?job={job.stem}")
    psutil.wait_procs(workers)
    found.append(time.perf_counter() - began)
    in_a_job(server, version)
    began = time.perf_counter()
    server.process.send_signal(signal.SIGINT)
    server.process.wait()
    return [*found, time.perf_counter() - began]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), firms_up=True) as started:
        times, second = measure(started), baseline_second()
    names = "the first figure", "all three columns", "the first scorecard", "Cancel", "Ctrl-C"
    print(processor())
    rows = [(name, f"{x:.2f}", f"{x / second:.2f}") for name, x in zip(names, times, strict=True)]
    print_table(("until", "seconds", "baseline seconds"), rows)
