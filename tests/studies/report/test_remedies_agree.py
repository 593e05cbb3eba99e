"""Planted faults that pull apart: one value for one setting, and no aim undone in silence."""

from dataclasses import replace

import pytest

import giramazzo as gm
from giramazzo.presentation.report.findings.remedies import conflict_text, lead_text
from giramazzo.presentation.report.findings.wording import worded
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.report.agreement import together
from giramazzo.studies.report.findings.registry import find
from giramazzo.studies.report.remedies import Change
from giramazzo.studies.report.remedy_trials import try_remedies
from surveys import surveyed

BOOK = gm.Rules()
NEW_RULE = {"new_actions.rest.gold": 1}


def changed(setting, value):
    return Change(setting, {setting: value}, {"value": value})


def target(table, players, value):
    return Change("targets", {f"target.{table}": value}, {"targets": {players: value}})


# The first shortens every game, and the second lengthens it.
RICH, POOR = (changed("scoring.twos.points", [each] * 5) for each in (9, 0))


@pytest.fixture(scope="module")
def played():
    """Two players are done too soon, and four too late."""
    targets = {"target.two_players": 20, "target.four_players": 70}
    return surveyed(targets, policies="trained_v1", players="2,4", games=400)


def tried(played, **changes):
    """The faults in this order, each with only these changes to try."""
    faults = [find(name, played) for name in changes]
    cures = [replace(each.cure, changes=changes[each.id] or each.cure.changes) for each in faults]
    with Executor(1) as executor:
        return list(zip(faults, try_remedies(executor, played, cures), strict=True))


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ({"target.four_players": 20}, {"target.four_players": 30}, False),
        ({"target.four_players": 20}, {"target.four_players": 20, "play.laps": 2}, True),
        ({"target.four_players": 20}, {"target.two_players": 30}, True),
        ({"play.laps": 2}, {"four_players.play.laps": 4}, False),
        ({"scoring.gold.at": [5, 10, 15]}, {"scoring.gold.pay_points": [1, 2, 3]}, False),
        ({"scoring.gold.at": [5, 10, 15]}, {"scoring.deck.at": [5, 10, 15]}, True),
        ({"new_actions.rest": "off"}, {"new_actions.rest.gold": 3}, False),
        # Each makes a game, and the two do not.
        ({"play.min_deck": 3}, {"play.hand_size": 5}, False),
    ],
)
def test_what_counts_as_one_setting(one, other, agree):
    base = BOOK.replace(NEW_RULE)
    both = together(base, base.replace(one), base.replace(other))
    assert both == (base.replace(one | other) if agree else None)


def test_aims_that_need_one_setting_both_ways_are_said_to_pull_apart(played):
    found = tried(played, too_long=[RICH], too_short=[POOR])
    (_long, first), (short, second) = found
    assert first.is_offered and second.yields_to == 0
    said = conflict_text(found, 1, played.plan)
    assert "pull apart" in said and "“Shorten the game” and “Lengthen the game”" in said
    shown = worded(played.plan, short, second, repr)
    assert "2s" not in shown.remedy + said + lead_text(found, 1, played.plan)
    assert shown.command == ""


def test_a_later_fault_picks_among_the_changes_that_agree(played):
    modest = target("two_players", 2, 28)
    _first, (_short, second) = tried(
        played,
        too_long=[RICH._replace(settings={"four_players.scoring.twos.points": [9] * 5})],
        too_short=[POOR, modest],
    )
    assert second.is_offered and second.change == modest


def test_one_value_may_serve_two_faults(played):
    (_long, first), (_unlike, second) = tried(
        played,
        too_long=[target("four_players", 4, 20)],
        unlike_lengths=[target("four_players", 4, 30)],
    )
    assert second.is_offered and second.rules == first.rules


def test_a_remedy_says_which_aim_it_undoes(played):
    found = tried(played, too_long=[target("four_players", 4, 30)], too_short=[POOR])
    assert [list(remedy.undoes) for _fault, remedy in found] == [[], [0]]
    for said in (conflict_text, lead_text):
        assert "It spoils the idea for “Shorten the game”." in said(found, 1, played.plan)


def test_it_says_so_too_of_a_fault_that_has_no_remedy(played):
    found = tried(played, too_long=[changed("cards.ones", 0)], too_short=[POOR])
    assert found[0][1] is None
    assert conflict_text(found, 1, played.plan) == "It works against “Shorten the game”."


def test_the_faults_own_changes_never_give_a_target_two_values(played):
    found = tried(played, too_short=None, too_long=None, unlike_lengths=None)
    offered = [remedy.rules for _fault, remedy in found if remedy.is_offered]
    assert len(offered) > 1
    for key in ("target.two_players", "target.four_players", "play.laps"):
        assert len({each[key] for each in offered} - {played.plan.rules[key]}) <= 1
