"""A fault is planted in the rules, and its cause is named."""

from dataclasses import replace
from functools import cache

import pytest

from giramazzo.presentation.explain.causes import causes_listed, causes_sections
from giramazzo.presentation.pages.page import Page
from giramazzo.runner.execution.executor import Executor
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.explain.causes import causes_of
from giramazzo.studies.explain.causes.inquiry import inquiries_of
from giramazzo.studies.report.findings.registry import EXPERIMENTS, find
from giramazzo.translation import speaking
from surveys import surveyed

INNOCENT = {"effects.gain_gold": 4}
HEAD_START = {"setup.extra_points": [12, 0, 0, 0]}


def explained(changes, threads=1, **options):
    found = surveyed(changes, *EXPERIMENTS, **options)
    with Executor(threads) as executor:
        return found, causes_of(executor, found)


def inquiry_into(fault, found):
    with Executor(1) as executor:
        (inquiry,) = inquiries_of(executor, found, [find(fault, found)])
    return inquiry


def named(found, causes):
    return {each["finding"]: each["causes"] for each in causes_listed(found, causes)}


def page_of(found, causes):
    page = Page("", "", "", [], [], causes_sections(found, causes))
    return page.files()["index.html"].decode()


@cache
def head_start():
    return explained(HEAD_START | INNOCENT, games=10_000)


def test_a_head_start_is_named_and_no_innocent_rule():
    found, causes = head_start()
    assert named(found, causes)["seat_favoured"] == ["change.setup.extra_points"]
    sifted = {each.suspect.id: each for each in causes.inquiries[0].sifted}
    assert sifted["change.effects.gain_gold"].gone.mean == pytest.approx(0, abs=0.15)
    assert "the cause is the head start in points." in causes_sections(found, causes)[0].answer
    with speaking("it"):
        assert "la causa è il vantaggio iniziale" in causes_sections(found, causes)[0].answer


def test_a_head_start_stays_with_its_seat_and_is_the_source_of_its_lead():
    edge = head_start()[1].edges[2]
    assert (edge.best, edge.goes_with, edge.leads[0].mean) == (0, "seat", 12)
    lead = edge.table.mean("points_by_seat", 0) - edge.table.mean("points_by_seat", 1)
    assert sum(each.mean for each in edge.sources.values()) == pytest.approx(lead, abs=0.7)


def test_two_threads_give_the_same_digits():
    def digits(found, causes):
        sheets = [x for section in causes_sections(found, causes) for x in section.sheets]
        return [each.csv() for each in sheets], causes_listed(found, causes)

    assert digits(*explained(HEAD_START | INNOCENT, 2, games=10_000)) == digits(*head_start())


def test_a_seat_that_takes_the_last_card_owes_it_to_its_place():
    """Both take a 2 in each turn, and the sixth and last ends the game."""
    rules = {"cards.twos": 6, "cards.threes": 0, "play.last_card_points": 5}
    found, causes = explained(rules, games=4000)
    assert (causes.edges[2].best, causes.edges[2].goes_with) == (1, "start")
    assert causes.edges[2].sources["play"].mean == 5
    assert "gains most on seat 1 through “Last cards" in causes_listed(found, causes)[0]["text"]


def test_the_judges_practise_the_game_without_the_cause(short_practice):
    rules = {"setup.extra_points": [40, 0, 0, 0]} | INNOCENT
    found = surveyed(rules, policies="trained", games=4000)
    inquiry = inquiry_into("seat_favoured", found)
    assert [each.suspect.id for each in inquiry.causes] == ["change.setup.extra_points"]
    assert inquiry.learnt > 0
    as_they_were = replace(found, plan=replace(found.plan, retrain=False))
    unlearnt = inquiry_into("seat_favoured", as_they_were)
    assert unlearnt.learnt == 0
    rounds = [each.causes[0].after.estimates["rounds",].mean for each in (inquiry, unlearnt)]
    assert rounds[0] != rounds[1]


def test_a_new_rule_is_named_by_its_title_as_text():
    loot = {"title": "<b>{x} $5%$</b>", "points": 20, "takes": "three"}
    found, causes = explained({"new_actions.loot": loot} | INNOCENT, policies="random", games=3000)
    assert set(named(found, causes)["too_short"]) == {"action.loot", "points_of.loot"}
    page = page_of(found, causes)
    assert "&lt;b&gt;{x} $5%$&lt;/b&gt;" in page
    assert "<b>{x}" not in page


def test_games_that_never_finish_are_blamed_on_the_limit_and_no_habit_is_judged():
    found, causes = explained({"play.max_rounds": 3} | INNOCENT, games=2000)
    assert named(found, causes)["unfinished_games"] == ["change.play.max_rounds"]
    assert page_of(found, causes).count('"answer">This cannot be judged') == 2


def test_an_action_that_is_off_is_named_for_a_long_game():
    off = {f"actions.{x}": "off" for x in ("take_two", "take_three", "sell_pair", "sell_hand")}
    inquiry = inquiry_into("too_long", surveyed(off | {"play.pass_every": 0}))
    assert inquiry.causes[0].suspect.id == "change.actions.take_two"


def test_where_no_one_rule_accounts_for_a_fault_none_is_named():
    """The box promises a length that no switch comes near."""
    found, causes = explained({}, games=2000, box=BoxMinutes(600, 900))
    (entry,) = (each for each in causes_listed(found, causes) if each["finding"] == "too_short")
    assert entry["causes"] == []
    assert entry["text"].startswith("No single rule accounts for it.")
