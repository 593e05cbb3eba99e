"""A study that was interrupted reads back what it had finished, and ends with the same result."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import giramazzo as gm
from games import measured, scenario_of
from giramazzo.kernel.batch_runner import Muting
from giramazzo.policy import Policy, highest, lowest
from giramazzo.policy.definition import parameters_for
from giramazzo.policy.line_up import contestant
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner import measure
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.storage.checkpoints import Checkpoints
from giramazzo.runner.storage.study_folder import RECORD, StudyFolder
from giramazzo.studies.train.fit import fit
from giramazzo.studies.train.opponents import OpponentPool
from processes import posix_only, snapshot, started, wait_until

FIXTURE = Path(__file__).parents[2] / "data" / "study-format-1"


@pytest.fixture
def played(monkeypatch):
    """The games of each call to the kernel."""
    counts, play = [], SeatedTable.play

    def counting(table, seed, schedule):
        counts.append(int(schedule[:, 2].sum()))
        return play(table, seed, schedule)

    monkeypatch.setattr(SeatedTable, "play", counting)
    return counts


def executor_in(folder):
    return Executor(1, checkpoints=StudyFolder(folder, "report").checkpoints)


def measure_in(folder, scenarios, games=3000, seed=0):
    with executor_in(folder) as executor:
        return results(measure.measure(executor, scenarios, games, seed))


def results(measurements):
    return [(each.estimates, each.differences) for each in measurements]


def test_a_measurement_is_read_back_only_if_all_that_decides_it_is_the_same(tmp_path, played):
    base = scenario_of({}, 2, "greedy,random")
    others = [
        scenario_of({"cards.twos": 30}, 2, "greedy,random"),
        *(
            scenario_of({}, 2, f"greedy{more},random")
            for more in ("+noise=.1", "+without=take_two")
        ),
        scenario_of({}, 2, "random,greedy"),
        scenario_of({}, 2, "greedy,random", "fixed"),
        replace(base, muting=Muting(("auction",))),
    ]
    cases = [([each], 3000, 0) for each in (base, *others)]
    cases += [([base], 3001, 0), ([base], 3000, 1), ([base, others[0]], 3000, 0)]
    expected = [results(measured(*case)) for case in cases]
    assert [measure_in(tmp_path, *case) for case in cases] == expected
    played.clear()
    assert [measure_in(tmp_path, *case) for case in cases] == expected
    assert not played


def test_a_long_measurement_goes_on_from_where_it_was(tmp_path, monkeypatch, played):
    scenarios, keep = [scenario_of({}, 3, "greedy,random")], Checkpoints.keep
    expected = results(measured(scenarios, 20_000))

    def keep_and_stop(*arguments):
        keep(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(measure, "KEEP_EVERY_SECONDS", 0)
        patch.setattr(Checkpoints, "keep", keep_and_stop)
        measure_in(tmp_path, scenarios, 20_000)
    with executor_in(tmp_path) as executor:
        starts, play = [], executor.play
        executor.play = lambda *given: starts.append(given[1].start) or play(*given)
        assert results(measure.measure(executor, scenarios, 20_000, 0)) == expected
    assert 0 < starts[0] < 20_000


def test_a_damaged_result_is_played_again(tmp_path):
    scenarios = [scenario_of({}, 2, "greedy")]
    expected = measure_in(tmp_path, scenarios)
    (kept,) = tmp_path.glob("*/*.json")
    for damage in (kept.read_text().replace("[3000, ", "[3000, 1"), "", "[1]"):
        assert damage != kept.read_text()
        kept.write_text(damage)
        assert measure_in(tmp_path, scenarios) == expected


def fussy(view):
    return (
        highest(view.legal.all) if view.gold > 3 * view.parameters.limit else lowest(view.legal.all)
    )


def test_a_retraining_is_read_back(tmp_path, played):
    policy = Policy(turn=fussy, parameters={"limit": 1})

    def trained(against, seed=0):
        played.clear()
        with executor_in(tmp_path) as executor:
            found = fit(executor, policy, OpponentPool(gm.Rules(), 2, against), 1, seed)
        return parameters_for(found, 2), sum(played) > 100

    against = {"against": contestant("greedy", 2)}
    first, was_played = trained(**against)
    assert was_played and first != policy.parameters
    assert trained(**against) == (first, False)
    assert trained(seed=1, **against)[1]
    assert trained(against=contestant("random", 2))[1]


@posix_only
def test_a_killed_report_keeps_the_earlier_page_and_ends_the_same(tmp_path, played):
    out, whole = tmp_path / "out", tmp_path / "whole"
    options = {"players": 2, "policies": "greedy", "games": 30_000}
    StudyFolder(out, "report").write({"index.html": b"earlier"})
    words = [f"--{name}={value}" for name, value in options.items()]
    with started("report", *words, "--out", out) as process:
        # On a slow machine a result is kept in parts, so the first is whole once there is a second.
        wait_until(lambda: len(list(out.glob("*/*.json"))) > 1, process)
        with pytest.raises(gm.InputError, match="Another giramazzo is writing"):
            gm.report(out=out, **options)
    assert (out / "index.html").read_bytes() == b"earlier"
    with pytest.raises(gm.InputError, match="did not write"):
        gm.run(policies="greedy", games=10, out=out)

    gm.report(out=out, **options)
    resumed = sum(played)
    gm.report(out=whole, **options)
    assert resumed <= sum(played) - resumed - options["games"]
    pages = [{name: found[0] for name, found in snapshot(each).items()} for each in (out, whole)]
    assert pages[0] == pages[1]
    assert not any(path.is_dir() for path in out.iterdir())


def test_format_1_still_opens_and_a_newer_one_gets_a_clear_message(tmp_path):
    copy = shutil.copytree(FIXTURE, tmp_path / "copy")
    assert StudyFolder(copy, "report").checkpoints.recall("0" * 32) == [[[3, 1, 4]]]
    (copy / RECORD).write_text('{"format": 2}')
    with pytest.raises(gm.InputError, match="newer giramazzo"):
        StudyFolder(copy, "report")
