"""Faults planted in tiers, taxes, events, twist and box are found, and go when the fault does."""

from functools import cache

import pytest

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.presentation.report.findings.remedy_changes import change_text
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.presentation.report.line_up_names import looks_of
from giramazzo.presentation.report.sections import box, events
from giramazzo.presentation.report.sections.appendix import appendix
from giramazzo.presentation.report.sections.tiers import tiers_section
from giramazzo.presentation.report.sections.twist import twist_section
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.round_and_auction_rows import TAXES
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.catalogues import choices_of
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.experiments.sample_game import sample_game
from giramazzo.studies.report.experiments.twist import twist
from giramazzo.studies.report.findings.actions import made_better, made_worse
from giramazzo.studies.report.findings.events import stronger
from giramazzo.studies.report.findings.registry import find
from giramazzo.studies.report.findings.tiers import easier_to_pay
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.survey import survey

# Rules with none of the faults, whose games are short.
SOUND = {
    "target.two_players": 45,
    "setup.extra_points": (5, 5, 5, 5),
    "scoring.twos.at": (5, 6, 7, 8, 9),
    "scoring.threes.at": (2, 3, 4, 5, 6),
    "scoring.gold.at": (4, 5, 6),
    "scoring.deck.at": (10, 12, 14),
    "scoring.deck.pay_gold": (0, 0, 0),
    "scoring.points.at": (10, 15, 20),
    "scoring.points.pay_gold": (1, 1, 1),
}
NO_EVENTS = {f"events.{kind}": 0 for kind in gm.Rules().to_dict()["events"]}
NO_TIERS = {
    f"scoring.{group}.{column}": ()
    for group, ladder in gm.Rules().to_dict()["scoring"].items()
    for column in ladder
}
NOBODY_DARES_OPEN = {
    "readings.opening_bid": "all_gold",
    "readings.auction_point": "any_unraised",
    "setup.gold": 30,
    "scoring.gold.pay_points": (0, 0, 0),
}


@cache
def _surveyed(rules, policies, games, studies=(events_tried, twist, sample_game)):
    plan = plan_from(rules, 2, list(policies), "all", games, 0, Pace())
    with Executor(1) as executor:
        return survey(executor, plan, studies)


def surveyed(changes, policies=("trained_v1",), games=2000):
    return _surveyed(gm.Rules().replace(SOUND | changes), policies, games)


def put_to(name, changes):
    """The survey with only what this test reads, and what it finds."""
    studies = (twist,) if name.startswith("twist") else ()
    found = _surveyed(gm.Rules().replace(SOUND | changes), ("trained_v1",), 1500, studies)
    return found, find(name, found)


def details_of(found):
    return wording_of(found).details


def sections(found):
    looks = looks_of(found)
    makers = tiers_section, events.events_section, twist_section, box.box_section
    every = [*(make(found, looks) for make in makers), appendix(found, "", [])]
    return {section.id: section for section in every}


def said(section):
    return " ".join([section.answer, *(answer for _question, answer in section.also)])


# Each with the finding's id, and words that it has to use.
DEAD = [
    ({"scoring.threes.at.tier5": 31}, "tier_never_reached", "at 31"),
    (
        {"scoring.twos.at.tier5": 23, "scoring.threes.at.tier5": 21},
        "tier_rarely_reached",
        "at 21",
    ),
    (NOBODY_DARES_OPEN, "auctions_unsold", "is sold in"),
    ({"play.pass_every": 50}, "twist_changes_nothing", "the decks stay"),
]
SHORT = [
    ({"scoring.deck.pay_gold": (9, 9, 9)}, "tax_unpaid", "size, in gold”"),
    ({"tokens.points": 75}, "box_short_of_points", "point tokens run out"),
    ({"tokens.gold": 12}, "box_short_of_gold", "runs out of gold"),
    ({"cards.threes": 9}, "box_short_of_cards", "the 3s run out"),
]


@pytest.mark.parametrize(("fault", "name", "words"), DEAD + SHORT)
def test_a_planted_fault_is_found_and_a_remedy_helps(fault, name, words):
    assert put_to(name, {})[1] is None
    planted, found = put_to(name, fault)
    assert (found.id, found.players) == (name, [2])
    assert words in " ".join(details_of(found))
    assert all(change_text(each, planted.plan) for each in found.cure.changes)
    with Executor(1) as executor:
        (remedy,) = try_remedies(executor, planted, [found.cure])
    assert remedy.verdict is Verdict.MATTERS


def test_the_remedies_that_no_planted_fault_asks_for_have_their_words():
    found = put_to("tax_unpaid", {})[0]
    rules, matchups = found.plan.rules, found.matchups
    changes = [
        each
        for action in choices_of(found.plan.catalogue)
        for made in (made_better, made_worse)
        for each in made(matchups, action.name)
    ]
    changes += [each for kind in rules.to_dict()["events"] for each in stronger(matchups, kind)]
    changes += [each for tax in TAXES for each in easier_to_pay(matchups, tax)]
    said = {change_text(each, found.plan) for each in changes}
    assert "Let a 3 cost 1 gold." in said
    assert "Make “Gain gold” move 3 more gold." in said
    assert "Halve “Tax on deck size, in points”." in said


def test_nothing_is_called_dead_on_a_weak_players_word_alone():
    dead = {"scoring.threes.at.tier5": 31, "effects.pay_gold": 0, "play.pass_every": 50}
    weak = surveyed(dead, ("greedy",))
    assert [find(name, weak) for _fault, name, _words in DEAD] == [None] * len(DEAD)
    assert find("event_changes_nothing", weak) is None
    assert "better ones may get there" in said(sections(weak)["tiers"])


def test_a_tier_that_any_line_up_reaches_is_not_called_unreached():
    hoarding = gm.Rules().replace(SOUND | {"scoring.gold.at.tier3": 30})
    assert find("tier_never_reached", _surveyed(hoarding, ("trained_v1",), 500, ()))
    assert not find("tier_never_reached", _surveyed(hoarding, ("trained_v1", "random"), 500, ()))


def test_what_is_healthy_is_said_only_while_it_is():
    for name, fault in [
        ("tiers_in_use", {"scoring.threes.at.tier5": 31}),
        ("twist_matters", {"play.pass_every": 50}),
        ("auctions_sell", NOBODY_DARES_OPEN),
        ("points_suffice", {"tokens.points": 75}),
    ]:
        assert put_to(name, {})[1]
        assert put_to(name, fault)[1] is None


def test_an_event_that_does_nothing_is_found_and_one_that_does_something_is_not():
    def effect(found):
        sheets = {sheet.name: sheet for sheet in sections(found)["events"].sheets}
        return sheets["events_rounds"].frame().set_index("event").loc["gain_gold"]

    rules = gm.Rules().replace({"events.free_one": 0, "events.gain_gold": 15})
    sound = _surveyed(rules, ("trained_v1",), 2000)
    assert effect(sound).verdict == "matters"
    assert effect(sound).high < 0  # Gold buys 3s, which bring the target nearer.
    assert find("event_changes_nothing", sound) is None
    planted = _surveyed(rules.replace({"effects.gain_gold": 0}), ("trained_v1",), 2000)
    assert list(effect(planted)[["verdict", "low", "high"]]) == ["too_small", 0, 0]
    found = find("event_changes_nothing", planted)
    assert found.id == "event_changes_nothing"
    assert "“Gain gold”" in details_of(found)[0]
    with Executor(1) as executor:
        (remedy,) = try_remedies(executor, planted, [found.cure])
    assert remedy.verdict is Verdict.MATTERS
    assert remedy.rules["effects.gain_gold"] == 3


def test_the_twin_wins_its_par_among_twins_and_plays_unlike_the_spoiler():
    among = surveyed({}).of(twist).among_twins[2]
    spoiling, refraining = among.wins
    assert refraining.low < 0.5 < refraining.high
    assert among.gain.mean == pytest.approx(spoiling.mean - refraining.mean) != 0


@pytest.mark.parametrize(
    ("changes", "games", "expected"),
    [
        ({}, 1, {"tiers": "too few games", "events": "more games", "box": "too few games"}),
        ({}, 20, {"twist": "more games", "events": "Too few games had an auction"}),
        (NO_EVENTS, 150, {"events": "has no events"}),
        ({"play.pass_every": 0}, 150, {"twist": "nothing to spoil"}),
        (
            {"play.max_rounds": 2, "setup.extra_points": (20, 20, 20, 20)},
            150,
            dict.fromkeys(("tiers", "events", "twist"), "No game finish"),
        ),
        (NO_TIERS | {"play.max_rounds": 5}, 150, {"tiers": "have no tiers"}),
    ],
)
def test_each_section_says_what_it_cannot_know(changes, games, expected):
    found = surveyed(changes, games=games)
    written = sections(found)
    for name, words in expected.items():
        assert words in said(written[name])
    for section in written.values():
        for plot in section.panels[0].plots if section.panels else ():
            assert plot.svg().startswith(b"<svg")
    assert [name for _fault, name, _words in DEAD + SHORT if find(name, found)] == []


def test_the_sample_game_is_the_one_that_its_command_tells():
    found = surveyed({})
    *_others, glossary, game = appendix(found, "", []).facts
    assert "Tier" in dict(glossary.items)
    assert game.code.endswith("--players 2 --policies trained_v1")
    told = gm.replay(found.plan.rules, players=2, policies="trained_v1").to_dict()["lines"]
    sentences = [line["text"] for line in told if line["kind"] in ("sentence", "detail")]
    assert " ".join(text for _heading, text in game.items) == " ".join(sentences)
