"""A real Dask cluster on loopback, whose workers have none of the user's files."""

import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import pytest
from distributed import Client

import giramazzo as gm
from giramazzo.policy import Policy, highest, lowest
from giramazzo.policy.definition import parameters_for
from processes import PATIENCE, figures, posix_only, snapshot, started, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SHORT = gm.Rules().replace({"play.max_rounds": 1, "play.laps": 1})
FILES = {
    "beside.py": "def keen(view):\n    return view.gold > 2 * view.parameters.limit\n",
    "mine.py": """
from giramazzo.policy import *
from beside import keen
def turn(view):
    return highest(view.legal.all) if keen(view) else lowest(view.legal.all)
mine = Policy(turn=turn, like="words.toml", parameters={"limit": 1})
""",
    "words.toml": 'free_card = ["take it"]',
    "looker.py": """
from giramazzo.policy import *
def turn(view):
    moves = each_move(view.legal.all)
    found = playouts(view, moves, range(2), "mine" + ".py")
    return moves[found.index(max(found))]
looker = Policy(turn=turn)
""",
    "stuck.py": """
import time
from giramazzo.policy import *
def turn(view):
    time.sleep(0.05)
    return lowest(view.legal.all)
stuck = Policy(turn=turn)
""",
}


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder, self.workers = stack, folder, {}
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", file)

        def address():
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        self.address = wait_until(address)
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def _start(self, *words):
        process = started(*words, *LOOPBACK, module="dask", cwd=self.folder, **QUIET)
        return self.stack.enter_context(process)

    def add_worker(self):
        before = set(self.client.nthreads())
        process = self._start("worker", self.address, "--nthreads", 1, "--no-nanny")
        (address,) = wait_until(lambda: set(self.client.nthreads()) - before, process)
        self.workers[address] = process

    def with_workers(self, count):
        while len(self.client.nthreads()) < count:
            self.add_worker()
        return self

    def busy(self):
        running = self.client.run(lambda dask_worker: len(dask_worker.state.executing))
        return [address for address, tasks in running.items() if tasks]

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path_factory.mktemp("workers"))


@pytest.fixture
def cluster(bare):
    return bare.with_workers(2)


@pytest.fixture
def files(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("beside", None)


def assert_same(cluster, *rules, **options):
    there = gm.run(*rules, scheduler=cluster.client, **options)
    assert figures(there) == figures(gm.run(*rules, **options))


def test_the_command_waits_for_a_worker_and_prints_the_same_figures(bare):
    if workers := list(bare.client.nthreads()):
        bare.client.retire_workers(workers)
    words = ["--policies", "greedy,random", "--games", "100k", "--json"]
    with started("run", *words, "--scheduler", bare.address) as process:
        assert "has no workers. Waiting" in process.stderr.readline()
        bare.add_worker()
        printed, said = process.communicate(timeout=PATIENCE)
    assert (process.returncode, said) == (0, "")
    expected = figures(gm.run(policies="greedy,random", games=100_000))
    assert json.loads(printed) | {"timing": None} == expected


def test_a_stored_run_and_a_report_have_the_same_files(cluster, tmp_path):
    written = []
    for scheduler in (cluster.address, None):
        out, options = tmp_path / str(bool(scheduler)), {"policies": "greedy", "players": 2}
        gm.run(games=420_001, out=out / "run", scheduler=scheduler, **options)
        gm.report(games=2000, out=out / "report", scheduler=scheduler, **options)
        found = snapshot(out)
        del found["run/run.json"]
        written.append({name: content for name, (content, _) in found.items()})
    assert written[0] == written[1]


def test_a_users_policy_travels_with_all_that_it_names_and_compiles_once(cluster, files):
    def compiled():
        from giramazzo.policy import vectorised_loops

        return len(vectorised_loops._loops)

    assert_same(cluster, policies="mine.py,words.toml", players=2, games=20_000)
    before = cluster.client.run(compiled)
    options = {"policies": "mine.py", "against": "words.toml", "players": 2, "games": 1}
    there = gm.train(scheduler=cluster.client, out="fitted.json", **options)
    here = gm.train(**options)
    assert parameters_for(there.policy, 2) == parameters_for(here.policy, 2) != {"limit": 1}
    assert there.to_dict()["checks"] == here.to_dict()["checks"]
    assert_same(cluster, policies="fitted.json", players=2, games=3000)
    assert cluster.client.run(compiled) == before
    assert_same(cluster, SHORT, policies="looker.py,greedy", players=2, games=8)


def test_a_policy_from_a_notebook_cell(cluster):
    cell = {"__name__": "__main__", "highest": highest, "lowest": lowest}
    exec("def pick(moves): return highest(moves)\nturn = lambda view: pick(view.legal.all)", cell)
    assert_same(cluster, policies=Policy(turn=cell["turn"]), games=3000)


def test_an_illegal_move_gives_the_usual_message(cluster):
    messages = []
    for scheduler in (cluster.client, None):
        with pytest.raises(gm.RunError, match="returned no move") as raised:
            gm.run(policies=Policy(turn=lambda view: 0), games=5000, scheduler=scheduler)
        messages.append(str(raised.value))
    assert messages[0] == messages[1]


def test_a_worker_speaks_the_caller_s_language(cluster, capsys):
    slow = Policy(turn=partial(lambda view, move: move, move=0))
    with pytest.raises(gm.RunError, match="non ha restituito nessuna mossa"):
        gm.run(policies=slow, games=10, scheduler=cluster.client, lang="it")
    slow = Policy(turn=partial(lambda view, pick: pick(view.legal.all), pick=lowest))
    gm.run(SHORT, policies=slow, games=10, scheduler=cluster.client, lang="it")
    assert "in Python, perché" in capsys.readouterr().err


def test_a_busy_worker_that_is_killed_changes_nothing(cluster):
    options = {"policies": "greedy", "players": 2, "games": 3_000_000}
    with ThreadPoolExecutor() as pool:
        there = pool.submit(gm.run, scheduler=cluster.address, **options)
        victim, *_ = wait_until(cluster.busy)
        cluster.workers[victim].kill()
        assert not there.done()
        assert figures(there.result()) == figures(gm.run(**options))
    assert victim not in cluster.client.nthreads()


@posix_only
def test_few_tasks_are_in_flight_and_ctrl_c_stops_even_those_that_run(bare, files):
    cluster = bare.with_workers(1)
    words = ["--policies", "stuck.py", "--games", "1e10", "--scheduler", cluster.address]
    with started("run", *words) as process:
        wait_until(lambda: cluster.tasks() and cluster.busy(), process)
        assert cluster.tasks() <= 3 * len(cluster.client.nthreads())
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
    # Left alone, a task of this policy would take an hour.
    wait_until(lambda: not cluster.tasks() and not cluster.busy())


def test_another_version_is_refused_at_the_start_and_later(bare, monkeypatch):
    def pose_as(number):
        from giramazzo import version

        version.__version__ = number

    client = bare.with_workers(1).client
    client.run(pose_as, "0.0.1")
    try:
        with pytest.raises(gm.InputError, match=r"worker at tcp.* has giramazzo 0\.0\.1"):
            gm.run(policies="greedy", games=10, scheduler=client)
        monkeypatch.setattr("giramazzo.runner.execution.cluster.Cluster._check", lambda _: None)
        with pytest.raises(gm.RunError, match=r"worker that joined has giramazzo 0\.0\.1"):
            gm.run(policies="greedy", games=10, scheduler=client)
    finally:
        client.run(pose_as, gm.__version__)


def test_a_scheduler_that_is_lost_ends_the_command(tmp_path):
    with ExitStack() as stack:
        own = Cluster(stack, tmp_path)
        process = stack.enter_context(started("run", "--scheduler", own.address))
        wait_until(own.tasks, process)
        own.client.close()
        own.scheduler.kill()
        _, said = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "no longer answers" in said and "Traceback" not in said, said


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_where_nobody_answers(listens, tmp_path, monkeypatch):
    monkeypatch.setattr("giramazzo.runner.execution.cluster._CONNECT_SECONDS", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(gm.InputError, match="No Dask scheduler answers"):
            gm.run(policies="greedy", scheduler=address, out=tmp_path / "out")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("given", ["", 8786, "127.0.0.1:port", "nonsense://127.0.0.1"])
def test_what_is_no_address(given):
    with pytest.raises(gm.InputError, match=r"(must be|is not) an address"):
        gm.run(policies="greedy", scheduler=given)
