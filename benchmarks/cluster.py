"""A Dask cluster on loopback against local threads, and how many workers a scheduler can feed.

python benchmarks/cluster.py [GAMES]

GAMES is for `greedy`, 60 million by default; `trained` plays a tenth of them.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distributed import Client
from timing import print_table, processor, speed

from giramazzo import Rules
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.cluster import Cluster
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario

REPEATS = 3


@contextmanager
def loopback_cluster(workers):
    """The scheduler has a process of its own, so that its time can be told from ours."""
    with ExitStack() as stack:
        file = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "scheduler.json"))
        shared = ["--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard"]
        shared += ["--dashboard-address", "127.0.0.1:0"]
        worker = ["worker", "--nthreads", "1", "--no-nanny"]
        for words in (["scheduler", "--port", "0"], *[worker] * workers):
            command = [sys.executable, "-m", "dask", *words, *shared]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
        client = stack.enter_context(Client(scheduler_file=file))
        client.wait_for_workers(workers)
        yield client


def shares(client, games):
    for policy, count in (("greedy", games), ("trained", max(games // 10, 1))):
        places = [{"threads": 2}, {"scheduler": client}]
        for place in places:
            speed(4, policy, min(count, 20_000), **place)
        rounds = [
            [speed(4, policy, count, time.perf_counter, **place)[0] for place in places]
            for _ in range(REPEATS)
        ]
        local, remote = map(max, zip(*rounds, strict=True))
        yield policy, f"{local:,.0f}", f"{remote:,.0f}", f"{remote / local:.0%}"


def task_cost(client, tasks):
    """CPU-seconds of the scheduler, and of this process, for a real task of one game."""
    scenario = Scenario(Rules(), line_up("trained", 4))

    def clocks():
        return client.run_on_scheduler(lambda: time.process_time()), time.process_time()

    with Executor(scheduler=client) as executor:
        executor._hands.task_seconds = 0  # Tasks then never grow.
        before = clocks()
        measure(executor, [scenario], tasks, 0, batch_size=1)
        return [(now - then) / tasks for then, now in zip(before, clocks(), strict=True)]


if __name__ == "__main__":
    games = int(float(sys.argv[1])) if sys.argv[1:] else 60_000_000
    print(processor())
    with loopback_cluster(2) as client:
        header = ["policy", "2 threads, games/s", "2 workers, games/s", "share"]
        print_table(header, list(shares(client, games)))
        costs = task_cost(client, min(1000, games // 1000))
    # Each is one thread, and a worker's thread asks it for one task in this many seconds.
    rows = [
        (name, f"{cost * 1000:.1f}", int(Cluster.task_seconds / cost))
        for name, cost in zip(("scheduler", "giramazzo"), costs, strict=True)
    ]
    print_table(["process", "ms a task", "one-thread workers that it can feed"], rows)
