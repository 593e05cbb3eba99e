"""A designer can print the report's ideas, and understand its sentences."""

import re
from itertools import product
from types import SimpleNamespace

import pytest

import giramazzo as gm
from giramazzo.api.common import study_request
from giramazzo.cli.common import exit_status
from giramazzo.presentation.report.findings import depends, remedies, remedy_changes
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.report.first_screen.cell_figures import figure_of
from giramazzo.presentation.report.first_screen.next_steps import next_steps
from giramazzo.presentation.report.sections import event_places
from giramazzo.presentation.text.changes import changes_text
from giramazzo.runner.storage.study_folder import StudyFolder
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.printable_values import has_even_steps, is_round
from giramazzo.studies.report import scorecard
from giramazzo.studies.report.answers.events import EventPlace, Worth
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.findings import candidate_changes as candidates
from giramazzo.studies.report.findings.finding import Range
from giramazzo.studies.report.findings.registry import EXPERIMENTS, find, findings_of
from giramazzo.studies.report.remedies import Aim
from giramazzo.studies.report.scorecard import Cell, Standing
from surveys import plan_for, remedy_for, surveyed

LADDERS = [(10, 20, 30), (6, 8, 10, 12, 14), (11, 12, 13, 14, 15), (2, 90), (7,), (17, 23, 48)]


@pytest.fixture(scope="module")
def played():
    return surveyed({}, *EXPERIMENTS, policies="trained_v1", games=1000)


def test_a_moved_ladder_has_even_steps_and_round_numbers():
    for now, count in product(LADDERS, range(50)):
        ending, starting = candidates.ending_by(now, count), candidates.starting_by(now, count)
        assert len(ending) == (count < now[-1])
        assert all(each[-1] <= max(count, len(now)) for each in ending)
        assert all(each[0] <= count for each in starting)
        for new in (*ending, *starting):
            assert len(new) == len(now) and has_even_steps(new) and all(map(is_round, new))


def test_going_back_to_the_rulebook_is_said_in_words():
    changes = {"scoring.threes.points": [1] * 5, "actions.take_three": "off"}
    plan = plan_for(gm.Rules().replace(changes))
    said = " ".join(
        remedy_changes.change_text(each, plan) for each in candidates.undone(plan.rules)
    )
    assert "5, 6, 7, 8 and 10" in said and "Allow “" in said
    assert not re.search(r"[a-z][._][a-z]|\[", said)
    tables = {name for name, own in gm.Rules().to_dict().items() if own and isinstance(own, dict)}
    assert all(map(remedy_changes._table_name, tables))


@pytest.mark.parametrize(
    ("now", "said"), [("fixed", "rotates. "), ("rotating", "no longer rotates. ")]
)
def test_whether_the_first_player_rotates_comes_first(now, said):
    plan = plan_for(gm.Rules().replace({"readings.first_player": now}))
    change = candidates.other_reading(plan.rules, "first_player")
    assert remedy_changes.change_text(change, plan).startswith(f"The first player {said}")


def test_a_head_start_is_listed_for_the_seats_that_were_played():
    said = changes_text(plan_for(gm.Rules()), (("setup.extra_gold", (0, 1, 2, 3)),))
    assert said.endswith(": 0 and 1, instead of 0 and 0.")


def test_a_count_has_no_decimals():
    odd = surveyed({"scoring.twos.points": [2, 3, 1, 5, 7]}, games=100)
    found = find("odd_prices", odd)
    said = remedies.remedy_text(remedy_for(odd, found), wording_of(found), odd.plan)
    assert "after the change: 0." in said and "0.0" not in said


@pytest.mark.parametrize(("worst", "is_doubtful"), [(0.38, True), (0.12, False)])
def test_an_idea_whose_range_reaches_the_fault_is_doubtful(worst, is_doubtful, monkeypatch):
    monkeypatch.setattr(remedies, "ends", lambda every: every[0][1:])
    before, after = (
        SimpleNamespace(estimates={("seat_gap",): each})
        for each in (Estimate(0.38, 0.28, 0.48), Estimate(0.04, 0, worst))
    )
    remedy = SimpleNamespace(outcomes=[(Aim(None, ("seat_gap",), high=0.05), before, after)])
    assert remedies._may_change_nothing(remedy) == is_doubtful


def test_a_doubt_beside_its_fault_says_which_case_it_is(played):
    doubt = Range(played.witnesses[0], Estimate(0.5, 0.4, 0.6), ("gold", "points"))
    for players, start in ((2, "Another tax may "), (3, "With 2 players, whether a tax ")):
        fault = SimpleNamespace(players=[players])
        said = depends._worded(played.plan.box, "tax_unpaid", [doubt], fault)
        assert said.headline.startswith(start)


def test_every_healthy_sign_gives_a_figure(played):
    signs = {x.id: wording_of(x) for x in findings_of(played) if not x.is_fault}
    assert "twist_matters" in signs
    for name in signs.keys() - {"games_finish"}:
        assert re.search(r"\d", " ".join(signs[name].details)), name


def test_like_effects_are_written_alike_with_what_tells_them_apart(played):
    def said(worth, mean):
        place = EventPlace(2, "free_two", worth, {"rounds": Estimate(mean, -0.4, -0.1)}, {})
        return event_places._answer(played, [place])

    yes, open_ = said(Worth.EARNS, -0.2515), said(Worth.DEPENDS, -0.248)
    assert "it saves " in yes and "at least a quarter of a round" in yes
    assert "it saves " in open_ and "under a quarter of a round" in open_
    # The sentences spell these limits out.
    (tried, *_others) = played.of(events_tried)[2]
    limits = [tried.least("free_two", on) for on in ("rounds", "score", "lead_changes")]
    assert limits == [0.25, 1, 0.25]


def test_the_scorecard_says_of_the_events_what_their_section_says(played, monkeypatch):
    monkeypatch.setattr(scorecard, "worth_of_events", lambda *_: [Worth.HARDLY, Worth.DEPENDS])
    (cell,) = (each for each in scorecard.cells_of(played, []) if each.row == "events")
    assert cell.standing is Standing.DEPENDS
    assert next_steps(played, [], [cell])[0].link == "events"


def test_players_who_had_not_learnt_a_new_rule_are_said_to():
    own = surveyed({"new_actions.rest.gold": 1}, policies="trained_v1", games=100, retrain=False)
    assert figure_of(Cell("skill", 2, Standing.NOT_JUDGED), own) == "new rules not learnt"


def test_each_fault_shows_its_id_and_the_cure_has_one_heading(tmp_path, undrawn):
    rules = gm.Rules().replace({"target.two_players": 12})
    result = gm.report(rules, players=2, policies="greedy", games=200, threads=1, out=tmp_path)
    assert result.findings and str(result).count("THE CURE") == 1
    for shown in (" ".join(str(result).split()), result.page.read_text(encoding="utf-8")):
        assert all(f"--goal {each['id']}" in shown for each in result.findings)


@pytest.mark.parametrize("has_folder", [True, False])
def test_after_ctrl_c_a_study_with_a_folder_says_that_it_goes_on(has_folder, tmp_path, monkeypatch):
    folder = StudyFolder(tmp_path / "out", "report") if has_folder else None
    request, told = study_request.Request("report", None, None, 1, None, folder, None), []

    def work():
        with request.holding_folder():
            raise KeyboardInterrupt

    def leave(status):
        raise SystemExit(status)

    monkeypatch.setattr(exit_status, "_interrupted", exit_status.threading.Event())
    monkeypatch.setattr(exit_status.gc, "set_threshold", lambda *_counts: None)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    stubs = {"_answer_ctrl_c": id, "prepare_streams": list, "tell": told.append, "_leave": leave}
    for name, stub in stubs.items():
        monkeypatch.setattr(exit_status, name, stub)
    with pytest.raises(SystemExit, match="130"):
        exit_status.run_to_exit(work)
    assert ("goes on where it was" in told[0]) == has_folder
