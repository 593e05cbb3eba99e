"""The files that release 0.2 added or changed, as it wrote them. No sample is ever rewritten."""

import shutil
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import giramazzo as gm
from games import scenario_of
from giramazzo.policy.definition import parameters_for
from giramazzo.policy.lookup import find_policy
from giramazzo.policy.trained_file import read_fitted, write_fitted
from giramazzo.runner.interactive.saved_games import read_game, to_resume, wind_to, write_game
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.storage.study_folder import Question, StudyFolder
from giramazzo.settings.playtest_log.reader import read_log
from promises.promised import NEW_RULES, SAMPLES

RULES = gm.Rules().replace(NEW_RULES | {"name": "Più regole"})


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


def copies():
    """Of a file that was taken for an edited one when it was written over."""
    return list(Path().glob("*-copy*"))


@pytest.mark.parametrize("name", ["rules-en.toml", "rules-it.csv", "rules-it.xlsx"])
def test_a_rules_file_opens_and_its_checksum_holds(name):
    assert gm.Rules.load(name) == RULES
    gm.Rules().save(name)
    assert not copies()


def test_a_kit_is_known_for_ours():
    gm.Rules().save("kit.html")
    assert not copies()


@pytest.mark.parametrize("name", ["log-en.csv", "log-it.xlsx"])
def test_a_log_opens_and_finds_its_version_by_the_fingerprint(name):
    (game,) = read_log(name, gm.Rules()).games
    assert (game.version, game.rules, game.date) == ("E7BBC3", RULES, "2026-12-31")
    assert (game.minutes, game.rounds, game.points, game.winners) == (12, 4, [9, 14], (2,))


def test_a_run_opens_with_its_new_rules_and_its_pace():
    run = gm.load("run-new-rules")
    assert (run.rules, run.to_dict()["playtests"]["games"]) == (RULES, 1)
    assert len(run.game_rows) == 20
    assert run.game_rows["events_back"].mean() == run.events.loc["back", "mean"]
    assert "Swap" in str(run)


def test_a_run_opens_with_its_learning():
    assert gm.load("run-retrain").to_dict()["learning"] == {"games": 0, "settled": True}


def test_a_saved_game_with_new_moves_plays_to_its_end():
    saved = read_game(path := Path("saved-game.json"))
    assert (saved.rules, saved.retrain, saved.of_0_1) == (RULES, True, False)
    assert "new_actions.swap" in {answer.action for _seat, answer in saved.made}
    with closing(SteppedGame(scenario_of(RULES.to_dict(), 2, "greedy"))) as game:
        wind_to(game, saved, path, to_resume())
        assert game.outcome() == ("last_round", (0, 1))
    write_game(path, saved)
    assert not copies()


def test_a_player_trained_on_new_rules_opens_with_its_critic():
    stored, policy = read_fitted(path := Path("trained-new-rules.json")), find_policy(path.name)[1]
    weights = parameters_for(policy, 2)
    assert all(np.array_equal(weights[key], each) for key, each in stored.by_players[2].items())
    assert np.array_equal(policy._critics[2], stored.critics[2])
    write_fitted(path, stored, {})
    assert not copies()


def test_a_guide_plays():
    assert gm.run(players=2, policies="guide.toml,greedy", games=20).policies[0] == "guide-2"


def test_a_studys_answer_is_kept_under_its_question():
    StudyFolder("study", "report", by_default=True).write({"index.html": b""}, Question("x", "y"))
    kept = Path("study-2-players-200-games-en", "index.html")
    assert kept.read_bytes() == (SAMPLES / "study" / "index.html").read_bytes()
