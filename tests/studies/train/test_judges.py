"""The judges learn the rules: alike, as far as they need to, and the same way every time."""

import os
import signal

import pytest

import giramazzo as gm
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import policies_digest
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.runner.storage import user_cache
from giramazzo.studies.train import settling
from giramazzo.studies.train.judges import JUDGES, Effort, learnt, pupil_of
from processes import PATIENCE, posix_only, started, wait_until

NO_PASSING = {"play.pass_every": 0}
FEWER_THREES = {"cards.threes": 25}
FULL_STAGES, FULL_CHECK = settling.STAGES, settling.CHECK_BATCHES


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GIRAMAZZO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(settling, "STAGES", (2, 2))
    return tmp_path / "cache"


def table(changes, policies="trained", players=2):
    return Scenario(gm.Rules().replace(changes), line_up(policies, players))


def learn(*scenarios, threads=1, effort=Effort.FULL):
    """With the games that it took."""
    with Executor(threads) as executor:
        return learnt(executor, scenarios, effort), executor.progress.played


def digests(results):
    return [policies_digest(each.scenario) for each in results[0]]


def test_rules_that_they_know_need_no_learning_whatever_their_name():
    tables = table({}), table({"name": "Mine", "target.four_players": 20})
    found, played = learn(*tables)
    assert [each.scenario for each in found] == list(tables) and not played


def test_beside_a_variant_the_rulebook_is_learnt_too_but_only_for_that_number_of_players():
    tables = table({}), table(FEWER_THREES), table({}, players=3)
    (base, variant, other), _played = learn(*tables)
    assert base.games and variant.games and not other.games
    assert len({policies_digest(x) for x in (tables[0], base.scenario, variant.scenario)}) == 3


def test_the_shipped_practice_is_whole_and_is_what_a_judge_would_learn(monkeypatch, tmp_path):
    """If not, run tools/practice.py."""
    monkeypatch.setattr(settling, "CHECK_BATCHES", FULL_CHECK)
    pupils = [pupil_of(judge, table({}, players=n)) for n in (2, 3, 4) for judge in JUDGES]
    with Executor(1) as executor:
        assert all(each.settled for each in settling.settle(executor, pupils, FULL_STAGES))
        shipped = settling.settle(executor, pupils[:1], FULL_STAGES[:1])
        assert not executor.progress.played
        monkeypatch.setattr(settling, "SHIPPED", tmp_path)
        afresh = settling.settle(executor, pupils[:1], FULL_STAGES[:1])
        assert executor.progress.played
    assert policies_digest(shipped[0].scenario()) == policies_digest(afresh[0].scenario())
    assert shipped[0].figures == afresh[0].figures


def test_a_change_that_no_game_meets_gives_the_same_player():
    first, second = digests(learn(table({}), table({"tokens.points": 999})))
    assert first == second


def test_only_judges_learn_and_they_keep_their_modifiers():
    before = table(FEWER_THREES, "trained2+noise=0.2,greedy,trained_v1", 3)
    (found,), _played = learn(before)
    now, then = found.scenario.line_up.contestants, before.line_up.contestants
    assert (now[0].name, now[0].noise) == (then[0].name, 0.2)
    assert now[0].deciders != then[0].deciders and now[1:] == then[1:]


def test_the_cache_and_the_threads_change_nothing(cache, tmp_path, monkeypatch):
    tables = [table(NO_PASSING, judge) for judge in JUDGES[:2]]
    first, again = learn(*tables), learn(*tables)
    assert first[1] and not again[1]
    monkeypatch.setenv("GIRAMAZZO_CACHE", str(tmp_path / "other"))
    assert digests(first) == digests(again) == digests(learn(*tables, threads=2))


@pytest.mark.parametrize("harm", ["cut", "flip", "swap", "delete"])
def test_a_damaged_entry_is_learnt_again(cache, harm, monkeypatch):
    monkeypatch.setattr(settling, "_ROUNDS", 0)
    first = learn(table(NO_PASSING))
    early, late = sorted(cache.iterdir(), key=os.path.getmtime)
    good = late.read_bytes()
    flipped = good[:900] + bytes([good[900] ^ 1]) + good[901:]
    late.write_bytes({"cut": good[:-9], "swap": early.read_bytes()}.get(harm, flipped))
    if harm == "delete":
        late.unlink()
    again = learn(table(NO_PASSING))
    assert digests(again) == digests(first) and again[1] == first[1] / 2
    assert late.read_bytes() == good


def test_the_cache_is_bounded_and_leaves_other_files_alone(cache, monkeypatch):
    monkeypatch.setattr(user_cache, "LARGEST_CACHE", 1500)
    keys = [f"{number:032x}" for number in range(4)]
    cache.mkdir()
    (cache / "notes.learnt").write_bytes(bytes(9000))
    for age, key in enumerate(keys[:3]):
        user_cache.keep(key, os.urandom(330).hex())
        os.utime(cache / f"{key}.learnt", (age, age))
    assert user_cache.recall(keys[0])
    user_cache.keep(keys[3], os.urandom(330).hex())
    assert [bool(user_cache.recall(key)) for key in keys] == [True, False, True, True]
    assert (cache / "notes.learnt").exists()


def test_a_cache_that_cannot_be_written_costs_only_time(cache, capsys):
    cache.write_text("mine")
    (found,), _played = learn(table(FEWER_THREES))
    assert found.games and cache.read_text() == "mine"
    assert capsys.readouterr().err.count("GIRAMAZZO_CACHE") == 1


def test_they_go_on_while_the_figures_move_and_say_if_they_never_stop(monkeypatch):
    monkeypatch.setattr(settling, "STAGES", (1, 1, 2))
    found = []
    for threes, (move, gain) in enumerate([(1, 1), (0, 1), (1, -1)], start=25):
        for name, limit in {"_ROUNDS": move, "_SEAT": move, "_GAIN": gain}.items():
            monkeypatch.setattr(settling, name, limit)
        (result,), _played = learn(table({"cards.threes": threes}))
        found.append((result.games, result.settled))
    # One who only gets stronger goes on too, but its figures have settled.
    assert found == [(256, True), (1024, False), (1024, True)]
    assert learn(table(FEWER_THREES), effort=Effort.SCREENING)[0][0].settled is None


def test_endless_games_get_fewer_steps(monkeypatch):
    monkeypatch.setattr(settling, "STAGES", (10,))
    endless = {"target.two_players": 9000, "cards.twos": 300, "play.laps": 12}
    assert learn(table(endless))[0][0].games <= 5 * 256


def test_a_judge_who_has_learnt_unfamiliar_rules_beats_its_earlier_self(monkeypatch):
    monkeypatch.setattr(settling, "STAGES", (60,))
    before = table(NO_PASSING, players=3)
    (found,), _played = learn(before)
    pupil = found.scenario.line_up.contestants[0].deciders[0]
    against = Scenario(before.rules, line_up([pupil, "trained"], 3))
    with Executor(1) as executor:
        (measured,) = measure(executor, [against], 3000, 1)
    assert measured.estimates["win_by_policy", "trained"].low > 0.4


@posix_only
def test_ctrl_c_stops_the_learning_and_what_was_finished_is_kept(cache):
    words = "run", "--retrain", "--set", "play.pass_every=0", "--players", "2", "--games", "10"
    with started(*words) as process:
        wait_until(lambda: list(cache.glob("*.learnt")), process)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert "learning these rules" in process.stderr.read()
    assert [path.suffix for path in cache.iterdir()] == [".learnt"]
