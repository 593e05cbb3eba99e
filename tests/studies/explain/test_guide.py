"""The guide: what the search finds on planted rules, and that its file and words are right."""

import re
from dataclasses import replace
from functools import cache

import pytest

import giramazzo as gm
from giramazzo.policy.toml_rules.rule_tables import LISTS
from giramazzo.presentation.explain.guide.conditions import glossary
from giramazzo.presentation.explain.guide.sections import (
    guide_files,
    guide_sections,
    trick_sentences,
)
from giramazzo.presentation.explain.guide.wording import parts_of, policy_file, rule_sentence
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.explain.guide import decision_list as rules
from giramazzo.studies.explain.guide.decision_list import GuideRule, is_readable
from giramazzo.studies.explain.guide.repertoire import (
    actions_of,
    amounts_of,
    choices_of,
    statements_of,
)
from giramazzo.studies.explain.guide.search import MOST_RULES
from giramazzo.studies.explain.guide.strength import GREEDY, JUDGES, guides_of
from giramazzo.translation import speaking
from planted_judges import plant
from surveys import plan_for, surveyed

WORK = {"new_actions.work.points": 4, "new_actions.work.title": "Go to <work>"}
EVERYTHING = WORK | {
    "new_actions.gift.right": "any",
    "new_actions.gift.gold": 1,
    "new_scoring.rows.counts": "sets",
    "new_scoring.rows.at": [2],
    "new_scoring.rows.points": [1],
}


def distilled(changes, threads=1, games=3000, **options):
    found = surveyed(changes, games=games, **options)
    with Executor(threads) as executor:
        (guide,) = guides_of(executor, found)
    return guide


@cache
def of_the_rulebook():
    return distilled({})


def every_rule(catalogue):
    for kind, actions in actions_of(catalogue).items():
        yield from (GuideRule(kind, action) for action in actions)
        signs = (rules.AT_LEAST, rules.AT_MOST)
        tests = [
            rules.Test(phrase, sign, number)
            for phrase in amounts_of(catalogue, kind)
            for sign in signs
            for number in ((-2, 0, 2) if phrase == "my lead" else (1, 2))
        ]
        statements = statements_of(kind) + choices_of(catalogue) * (kind == "give")
        tests += [rules.Test(phrase, rules.TRUE) for phrase in statements]
        tests += [rules.Test(phrase, rules.FALSE) for phrase in statements_of(kind)]
        yield from (GuideRule(kind, actions[0], (test,)) for test in tests)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_whatever_a_guide_may_say_is_a_rule_with_a_sentence_of_its_own(lang):
    catalogue = plan_for(gm.Rules().replace(EVERYTHING)).catalogue
    every = list(every_rule(catalogue))
    assert {rule.kind for rule in every} == set(LISTS)
    with speaking(lang):
        said = {(rule.kind, rule_sentence(rule, catalogue)) for rule in every}
    assert len(said) == len(every)
    assert all(rules.parsed(rule) for rule in every)
    assert not [text for _kind, text in said if re.search(r"[{}]|\bX\b|\bN\b", text)]


def test_two_bounds_on_one_amount_are_said_together():
    tests = (rules.Test("my gold", rules.AT_LEAST, 2), rules.Test("my gold", rules.AT_MOST, 5))
    said = rule_sentence(GuideRule("turn", "take a 3", tests), plan_for(gm.Rules()).catalogue)
    assert said == "If you have from 2 to 5 gold, take a 3."


def test_a_term_is_defined_only_where_it_is_used():
    catalogue = plan_for(gm.Rules().replace({"scoring.threes.at.tier1": 4})).catalogue
    test = rules.Test("my missing threes", rules.AT_LEAST, 2)
    said = " ".join(glossary((GuideRule("turn", "take a 1", (test,)),), catalogue))
    assert "The tiers of 3s are at 4, 7, 10, 12 and 15 cards." in said
    assert "to spare" not in said
    assert "tier" not in " ".join(glossary((), catalogue))


def test_what_is_switched_off_is_not_in_the_guide():
    off = {"actions.sell_hand": "off", "events.auction": 0}
    parts = list(parts_of((), plan_for(gm.Rules().replace(off)).catalogue))
    assert len(parts) == 3
    assert "sell two cards" in parts[0].otherwise
    assert "sell your hand" not in parts[0].otherwise


def test_the_search_beats_greedy_and_finds_no_trick_in_the_rulebook():
    guide = of_the_rulebook()
    assert 3 < len(guide.guide) <= MOST_RULES
    assert is_readable(guide.guide)
    assert guide.wins[GREEDY].low > 0.75
    assert guide.depth[GREEDY][0].wins.low < 0.5 < guide.depth[GREEDY][0].wins.high
    assert max(each.low for each in guide.worth[GREEDY]) > 0
    assert not guide.has_trick
    assert trick_sentences([guide]) == []
    assert "one was found" in guide_sections([guide])[0].answer


@pytest.mark.parametrize("kinds", [LISTS, ("turn",), ("opening",), ()])
def test_the_file_plays_the_games_that_were_measured(tmp_path, kinds):
    guide = of_the_rulebook()
    extra = (GuideRule("free_card", "take a 1"), GuideRule("opening", "open on a 1"))
    own = tuple(each for each in (*guide.guide, *extra) if each.kind in kinds)
    own = tuple(sorted(own, key=lambda each: LISTS.index(each.kind)))
    own = next(filter(is_readable, (own, own[:-1], own[:-2], guide.guide)))
    (file := tmp_path / "guide.toml").write_bytes(policy_file(own, "mine", "", guide.catalogue))
    assert "like" not in file.read_text(encoding="utf-8")
    games = [
        gm.run(players=2, policies=[each, "greedy"], games=500, rows="games").game_rows
        for each in (str(file), rules.as_policy(own))
    ]
    assert games[0].select_dtypes("number").equals(games[1].select_dtypes("number"))


def test_threads_do_not_change_the_guide():
    guide = distilled({}, threads=2)
    assert (guide.guide, guide.wins) == (of_the_rulebook().guide, of_the_rulebook().wins)


def test_a_planted_trick_is_found_and_written_down(tmp_path, monkeypatch):
    """The judges have learnt to work, which is all that there is to this game."""
    (file := tmp_path / "worker.toml").write_text('turn = ["use work"]\nopening = ["pass"]')
    plant(monkeypatch, [f"{file}+noise={noise}" for noise in (0.002, 0.004, 0.006, 0.008)])
    guide = distilled(WORK, players=3)
    assert guide.has_trick
    assert "use work" in map(str, guide.best_short.guide)
    (said,) = trick_sentences([guide])
    assert "has a trick" in said
    assert "Use “Go to <work>”." in said
    assert guide.worth[JUDGES][0].mean > 0.2
    assert set(guide_files([guide])) == {"guide-3.toml", "trick-3.toml"}


def test_the_judges_own_way_is_a_trick_even_if_they_win_on_details():
    guide = of_the_rulebook()
    near = guide.best_short._replace(wins=Estimate(0.3, 0.28, 0.32))
    assert guide.short_agreement < 0.9
    assert not replace(guide, best_short=near).has_trick
    assert not replace(guide, short_agreement=1).has_trick
    (said,) = trick_sentences([replace(guide, best_short=near, short_agreement=1)])
    assert "in 100% of the turns" in said
    assert "wins 30% of the games" in said


def test_a_trick_against_judges_who_have_not_learnt_says_so():
    guide = distilled(WORK, games=1000, retrain=False)
    assert "have not learnt these rules" in trick_sentences([guide])[0]


def test_games_that_never_end_have_no_trick():
    endless = {"target.two_players": 10_000, "play.max_rounds": 3}
    guide = distilled(endless, games=500, retrain=False)
    assert guide.wins[GREEDY].mean is None
    assert not guide.has_trick
    assert "unknown" in guide_sections([guide])[1].answer
