"""Spoiling and stalling, under rules that are made to reward them or not."""

from giramazzo.presentation.explain.causes.habits import spoiling_text, stalling_text
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.explain.causes.conduct import conduct_of
from giramazzo.studies.explain.causes.interventions import NoSpoiling
from giramazzo.studies.train import settling
from surveys import surveyed

# Whoever spoils a deck is left with it.
LATE_PASSING = {"play.pass_every": 99}
ONLY_ONES_SCORE = {
    "new_scoring.low": {"counts": "ones", "at": [1], "points": [1], "pays": "each"},
    **{f"scoring.{group}.points": [0] * 5 for group in ("twos", "threes")},
}


def conduct(changes, policies="greedy", games=8000, **options):
    found = surveyed(changes, policies=policies, games=games, **options)
    with Executor(1) as executor:
        return conduct_of(executor, found, found.witnesses[0])


def test_spoiling_pays_only_where_the_rules_reward_it():
    assert spoiling_text(conduct(LATE_PASSING, "random")).startswith("No, it costs")
    assert spoiling_text(conduct(LATE_PASSING | ONLY_ONES_SCORE, "random")).startswith("Yes")


def test_spoiling_is_not_judged_without_a_spoiler_or_a_deck_to_pass():
    assert "These players never spoil" in spoiling_text(conduct({}, games=1000))
    assert "nothing to spoil" in spoiling_text(conduct({"play.pass_every": 0}, "random", 1000))


def test_dragging_pays_only_where_the_rules_reward_it():
    assert stalling_text(conduct({})).startswith("One player can drag the game out, but wins no")
    hoarding = {"new_scoring.hoard": {"counts": "gold", "at": [6], "points": [3]}}
    assert stalling_text(conduct(hoarding, games=20_000)).startswith("Yes, a player who is behind")


def test_a_player_who_can_block_the_game_is_reported():
    assert "from ending" in stalling_text(conduct(LATE_PASSING, "random", 2000))
    assert "from ending" not in stalling_text(conduct({}, games=2000))


def test_a_game_of_fixed_length_cannot_be_stalled():
    text = stalling_text(conduct({"play.last_round": 6}, games=20_000))
    assert text.startswith("No, one player could not make the game clearly longer.")


def test_a_few_games_do_not_clear_the_rules_of_stalling():
    few = conduct({}, "trained", 200)
    assert not few.dragging.lengthens
    assert not stalling_text(few).startswith("No,")


def test_each_restraint_is_practised_before_it_is_measured(short_practice, monkeypatch):
    unlearnt, pool, restraints = (
        conduct({}, "trained", 2000, retrain=False),
        settling.OpponentPool,
        set(),
    )

    def noting_the_games(*given, **options):
        restraints.add(options["intervention"])
        return pool(*given, **options)

    monkeypatch.setattr(settling, "OpponentPool", noting_the_games)
    learnt = conduct({}, "trained", 2000)
    assert "had not learnt" in spoiling_text(unlearnt)
    assert "had not learnt" not in spoiling_text(learnt)
    assert learnt.spoiling.gain != unlearnt.spoiling.gain
    assert {None, NoSpoiling()} <= restraints
