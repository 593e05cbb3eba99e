"""Every study ends with the same result when it is interrupted, and when a cluster plays it."""

from functools import cache

import pytest
from distributed import Client, LocalCluster

import giramazzo as gm
from games import scenario_of
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.storage.checkpoints import Checkpoints
from giramazzo.runner.storage.locked_folder import LockedFolder
from giramazzo.studies.train import settling
from giramazzo.studies.train.policy_gradient.trainee import Trainee
from processes import posix_only, snapshot, started, wait_until
from promises.promised import FEW_TIERS

SHARED = {"players": 2, "policies": "greedy", "games": 300, "threads": 1}
STUDIES = {
    "compare": {"variants": "cards.twos=30", "players": "2,3"},
    "sweep": {"vary": "cards.twos=30,31", "players": "2,3", "figure": "rounds"},
    "tune": {"vary": "target.two_players=40..44", "goal": "rounds=..30"},
    "audit": {"rules": gm.Rules().replace(FEW_TIERS)},
    "tournament": {"policies": "greedy,random"},
}


def study(name, **more):
    return getattr(gm, name)(**SHARED | STUDIES[name] | more)


def lasting(data):
    """Without the timings, and the names of the files that were written."""
    if isinstance(data, dict):
        return {
            k: lasting(v) for k, v in data.items() if k not in ("timing", "page", "file", "sheet")
        }
    return list(map(lasting, data)) if isinstance(data, list) else data


def written(folder):
    return {name: content for name, (content, _) in snapshot(folder).items()}


class Counted:
    """How many games this process plays within a `with`."""

    def __enter__(self):
        self.games, self._patch, play = 0, pytest.MonkeyPatch(), SeatedTable.play

        def counting(table, seed, schedule):
            self.games += int(schedule[:, 2].sum())
            return play(table, seed, schedule)

        self._patch.setattr(SeatedTable, "play", counting)
        return self

    def __exit__(self, *_):
        self._patch.undo()


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    @cache
    def result_files_and_games(name):
        out = tmp_path_factory.mktemp(name)
        with Counted() as played:
            result = study(name, out=out)
        return lasting(result.to_dict()), written(out), played.games

    return result_files_and_games


def check_resumed(name, out, uninterrupted):
    result, files, games = uninterrupted(name)
    assert not (out / "index.html").exists()
    with Counted() as played:
        assert lasting(study(name, out=out).to_dict()) == result
    assert written(out) == files
    assert played.games <= games - SHARED["games"]


@pytest.mark.parametrize("name", [name for name in STUDIES if name != "audit"])
def test_after_ctrl_c(name, tmp_path, monkeypatch, uninterrupted):
    keep = Checkpoints.keep

    def keep_and_stop(*arguments):
        keep(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoints, "keep", keep_and_stop)
        study(name, out=tmp_path)
    check_resumed(name, tmp_path, uninterrupted)


@posix_only
def test_after_kill_9(tmp_path, uninterrupted):
    words = [f"--{name}={value}" for name, value in SHARED.items()]
    words += [f"--set={key}={value}" for key, value in FEW_TIERS.items()]
    with started("audit", *words, "--out", tmp_path) as process:
        wait_until(lambda: list(tmp_path.glob("*/*.json")), process)
    assert process.returncode == -9
    check_resumed("audit", tmp_path, uninterrupted)


@pytest.fixture(scope="module")
def address():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("name", STUDIES)
def test_on_a_cluster(name, address, uninterrupted, tmp_path, monkeypatch):
    result, _, games = uninterrupted(name)
    monkeypatch.chdir(tmp_path)
    with Counted() as here:
        assert lasting(study(name, scheduler=address).to_dict()) == result
    assert here.games < games / 10


def test_the_judges_learn_on_the_cluster(address, tmp_path, monkeypatch):
    def learning(place, **more):
        monkeypatch.setenv("GIRAMAZZO_CACHE", str(tmp_path / place))
        return lasting(study("compare", policies="trained", **more).to_dict())

    def check_in(batches):
        settling.CHECK_BATCHES = batches

    # The worker is another process, and its checks have to be as short as those here.
    with Client(address, set_as_default=False) as client:
        client.run(check_in, settling.CHECK_BATCHES)
    here = learning("here")
    monkeypatch.setattr(Trainee, "practise", lambda *_: pytest.fail("It learnt in this process."))
    assert learning("there", scheduler=address) == here
    assert written(tmp_path / "there") == written(tmp_path / "here") != {}


def test_a_study_speaks_only_of_results_that_an_earlier_command_kept(tmp_path, capsys):
    scenario = scenario_of(policies="greedy")
    for said in (False, True):
        with Executor(1, checkpoints=Checkpoints(LockedFolder(tmp_path), "report")) as executor:
            first, again = (measure(executor, [scenario], 50, 0)[0] for _ in range(2))
        assert first.estimates == again.estimates
        assert ("Using results" in capsys.readouterr().err) == said
