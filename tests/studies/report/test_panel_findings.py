"""Scripted judges who agree, or do not: what the report then states, and what it leaves open."""

import html
import json
import random
import re
import shlex
from dataclasses import replace

import pytest

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.cli.app import command_group
from giramazzo.presentation.report.cautions import cautions_of
from giramazzo.presentation.report.findings import depends
from giramazzo.presentation.report.findings.wording import worded
from giramazzo.runner.execution.executor import Executor
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import on_separate_deals, pool, reach
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.experiments.skill import rewards
from giramazzo.studies.report.findings.finding import Range
from giramazzo.studies.report.findings.registry import DEPENDS, depending, find
from giramazzo.studies.report.limits import throughout
from giramazzo.studies.report.remedies import Change, Trial
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.survey import survey
from giramazzo.studies.train import judges
from giramazzo.studies.train.judges import JUDGES
from giramazzo.translation import speaking
from planted_judges import ALIKE, plant

# Two race for the target, and two take their time.
APART = ("greedy", "greedy+noise=0.002", "random", "greedy+noise=0.9")
DISPUTED, POOR_TWOS = {"target.two_players": 30}, {"scoring.twos.points": [1] * 5}
SHORT = {"target.two_players": 12}


def surveyed(changes, *experiments, games=1000, policies="trained", **options):
    plan = plan_from(gm.Rules().replace(changes), 2, policies, "all", games, 0, Pace())
    with Executor(1) as executor:
        return survey(executor, replace(plan, **options), experiments)


def remedied(played, *findings):
    """Each remedy, with its finding as the page gives it."""
    with Executor(1) as executor:
        found = try_remedies(executor, played, [each.cure for each in findings])
    pairs = zip(findings, found, strict=True)
    return [(remedy, worded(played.plan, each, remedy, repr)) for each, remedy in pairs]


@pytest.fixture
def reported(tmp_path, undrawn):
    """The result of a report, and the words of its page."""

    def report(changes, **options):
        options = {"players": 2, "games": 1000, "threads": 1, "out": tmp_path} | options
        result = gm.report(gm.Rules().replace(changes), **options)
        page = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", result.page.read_text("utf-8"))
        return result, " ".join(html.unescape(page).split())

    return report


def test_judges_who_disagree_turn_a_finding_into_depends(monkeypatch, reported):
    plant(monkeypatch, ALIKE)
    assert find("too_short", surveyed(DISPUTED)).players == [2]

    plant(monkeypatch, APART)
    result, page = reported(DISPUTED, policies="trained")
    assert "too_short" not in [each["id"] for each in result.findings + result.not_judged]
    (said,) = [each for each in result.depends if each["id"] == "too_short"]
    minutes = result.panel[0]["figures"]["minutes"]
    assert minutes["low"] < 15 < minutes["high"]
    assert said["players"] == [2]
    assert f"takes {minutes['low']:.0f} to {minutes['high']:.0f} minutes" in said["text"]
    for shown in (" ".join(str(result).split()), result._repr_html_(), page):
        assert said["text"] in shown
        assert "Games fit the" not in shown
    assert page.count(said["text"]) == 2  # On the first screen, and in its section.


def test_another_good_line_up_does_not_settle_what_the_panel_leaves_open(monkeypatch):
    plant(monkeypatch, APART)
    played = surveyed(DISPUTED, policies=["trained", "trained_v1"])
    played.matchups[1] = replace(played.matchups[1], measured=played.panels[0].members[0].measured)
    assert played.judges(2)[1].estimate("minutes").high < 14
    assert depending("too_short", played)
    assert find("too_short", played) is None


def test_a_real_fault_is_found_even_by_judges_who_play_apart(monkeypatch):
    plant(monkeypatch, APART)
    played = surveyed({"setup.extra_points.seat2": 60})
    assert find("seat_favoured", played).players == [2]
    assert depending("seat_favoured", played) == []


def test_too_few_games_are_not_blamed_on_the_players(monkeypatch):
    plant(monkeypatch, ALIKE)
    played = surveyed({}, games=150)
    assert played.witnesses[0].estimate("seat_gap").low < 0.05
    assert played.witnesses[0].seat_verdict is Verdict.TOO_CLOSE
    assert depending("seat_favoured", played) == []


@pytest.mark.parametrize(
    ("gaps", "verdict"),
    [
        ((0.09, 0.10, 0.10, 0.11), Verdict.MATTERS),
        ((0.04, 0.06, 0.07, 0.08), Verdict.DEPENDS),
        ((0.01, 0.03, 0.04, 0.045), Verdict.DEPENDS),
        ((0.01, 0.01, 0.02, 0.02), Verdict.TOO_SMALL),
    ],
)
def test_a_limit_has_to_hold_at_both_ends_of_the_interval(gaps, verdict):
    found = pool([Estimate(each, each - 0.002, each + 0.002) for each in gaps], 0.005)
    assert throughout(found, 0.05, 10_000) is verdict


def test_judges_who_differ_only_by_their_deals_are_seldom_said_to_play_apart():
    luck = random.Random(0)

    def verdict():
        means = [luck.gauss(0, 0.05) for _judge in JUDGES]
        found = pool([Estimate(each, each - 0.098, each + 0.098) for each in means], 0.002)
        return throughout(on_separate_deals(found), 0.02, 2000)

    assert [verdict() for _trial in range(1000)].count(Verdict.DEPENDS) < 15


def test_one_judge_who_stalls_is_no_grave_fault_and_leaves_the_length_unknown(monkeypatch):
    plant(monkeypatch, (*ALIKE[:3], "greedy+without=take_two+without=take_three"))
    played = surveyed({"play.max_rounds": 40})
    assert [each.stalls for each in played.witnesses[0].members] == [False] * 3 + [True]
    for name in ("unfinished_games", "games_finish", "too_short", "too_long", "fits_the_box"):
        assert find(name, played) is None
    assert depending("unfinished_games", played)


def test_the_tables_keep_their_line_ups_and_the_page_shows_the_judges_as_one(monkeypatch, reported):
    plant(monkeypatch, APART)
    named = ["trained", "greedy", "trained2"]
    result, page = reported({}, games=300, policies=named)
    further = ["trained3", "trained4", "panel"]
    for name, table in result.tables.items():
        if "line_up" in table and len(table):
            order = list(dict.fromkeys(table["line_up"]))
            assert order == [each for each in named if each in order] + further, name
    rounds = result.tables["length"].query("unit == 'rounds'").set_index("line_up")
    alone = gm.run(players=2, policies=APART[1], games=300, threads=1).to_dict()["rounds"]
    assert dict(rounds.loc["trained2", ["mean", "low", "high"]]) == alone
    (panel,) = result.panel
    assert panel["judges"] == list(JUDGES)
    assert dict(rounds.loc["panel", ["mean", "low", "high"]]) == panel["figures"]["rounds"]
    assert rounds.loc["panel", "mean"] == pytest.approx(rounds.loc[list(JUDGES), "mean"].mean())
    assert len(result.plot("seats_2").axes[0].patches) == 2
    assert page.count("trained3") == 2  # Where it says who played, and among the assumptions.
    for words in ("prefer to win sooner", "1% of a win", "No simulated player can tell"):
        assert words in page
    assert "It does not cover how people play" not in page


def test_shared_games_cost_and_tell_about_as_much_as_one_judges(monkeypatch):
    plant(monkeypatch, ["greedy"] * 4)
    (shared,), (alone,) = (
        surveyed({}, events_tried, policies=each).of(events_tried)[2]
        for each in ("trained", "greedy")
    )
    assert shared.impact.muted["auction"].games == alone.impact.muted["auction"].games
    ratios = [
        reach(shared.effect(kind, "rounds")[0].luck) / reach(alone.effect(kind, "rounds")[0])
        for kind in ("auction", "gain_gold", "free_three")
    ]
    assert sum(ratios) / len(ratios) == pytest.approx(1, abs=0.15)
    # The same player four times over, so only their deals can tell them apart.
    assert len({each.effect("auction", "rounds")[0] for each in shared.members}) == 4


def test_an_experiment_hears_every_judge(monkeypatch):
    plant(monkeypatch, ["threes"] * 4)
    assert find("twos_not_viable", surveyed(POOR_TWOS, rewards))
    plant(monkeypatch, ["threes"] * 3 + ["twos"])
    played = surveyed(POOR_TWOS, rewards)
    assert find("twos_not_viable", played) is None
    assert depending("twos_not_viable", played)


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("name", DEPENDS)
def test_whatever_can_depend_has_its_words(name, lang):
    subject = {
        "simple_strategy_wins": "miser",
        "dominant_NAME": "chosen",
        "twist_changes_nothing": ("comebacks",),
        "odd_prices": RULEBOOK_CATALOGUE.actions[:2],
        "tax_unpaid": ("deck", "gold"),
        "box_short_of_cards": "twos",
        "event_changes_nothing": ("auction", ("score",)),
        "tier_rarely_reached": ("twos", 4),
    }.get(name)
    amounts = ("too_short", "too_long", "unlike_lengths", "slow_start", "event_changes_nothing")
    scale = 100 if name in amounts else 1
    matchup = plan_from(gm.Rules(), 3, "greedy", "all", 1, 0, Pace()).matchups[0]
    with speaking(lang):
        text = depends._worded(
            BoxMinutes(),
            name.replace("NAME", "take_two"),
            [Range(matchup, Estimate(*(scale * x for x in (0.3, 0.21, 0.47))), subject)],
        ).text
    assert re.search(r"(how people play|come si gioca)\. (With|Con) 3 .*21(.0)?\D+47", text)


@pytest.mark.parametrize(
    ("changes", "options", "settled", "words"),
    [
        (SHORT, {}, True, ["judges learnt these rules"]),
        (SHORT, {}, False, ["judges learnt these rules", "had not settled"]),
        (SHORT, {"retrain": False}, True, ["did not learn these rules"]),
        ({"name": "The same rules"}, {"retrain": False}, True, []),
    ],
)
def test_it_says_what_the_judges_learnt(monkeypatch, changes, options, settled, words):
    calls = plant(monkeypatch, ALIKE, settled)
    said = " ".join(cautions_of(surveyed(changes, games=20, **options)))
    known = ["judges learnt these rules", "had not settled", "did not learn these rules"]
    assert [each for each in known if each in said] == words
    assert len(calls) == (not options)


def test_games_of_learning_are_not_counted(monkeypatch, reported):
    plant(monkeypatch, ALIKE)
    few = {"games": 20, "policies": "trained"}
    from_the_cache, kept = reported(SHORT, **few)[0].games, judges.learnt

    def afresh(executor, *rest):
        executor.progress.advance(50_000)
        return kept(executor, *rest)

    monkeypatch.setattr(judges, "learnt", afresh)
    assert reported(SHORT, **few)[0].games == from_the_cache


def test_a_remedy_is_offered_on_the_word_of_judges_who_learnt_it(monkeypatch, capsys):
    calls = plant(monkeypatch, ALIKE)
    played = surveyed(SHORT)
    ((remedy, finding),) = remedied(played, find("too_short", played))
    assert (remedy.trial, len(calls)) == (Trial.LEARNT, 2)
    assert "The players learnt the change first." in finding.remedy
    command_group().main([*shlex.split(finding.command)[1:], "--json"], standalone_mode=False)
    (variant,) = json.loads(capsys.readouterr().out)["panel"][0]["variants"]
    assert variant["figures"]["minutes"] == remedy.outcomes[0].after.estimates["minutes",]._asdict()


def test_a_remedy_that_players_learn_to_undo_is_not_offered(monkeypatch):
    plant(monkeypatch, ALIKE)
    played = surveyed(SHORT)
    planted = judges.learnt

    def undoing(executor, scenarios, effort, starts):
        """Once they have learnt the change, their games go just as before."""
        return planted(executor, [replace(e, rules=played.plan.rules) for e in scenarios], effort)

    monkeypatch.setattr(judges, "learnt", undoing)
    ((_remedy, finding),) = remedied(played, find("too_short", played))
    assert "no clear help once the players had learnt it" in finding.remedy
    assert finding.command == ""


def test_only_the_first_promising_remedy_is_learnt_and_the_rest_are_not_recommended(monkeypatch):
    plant(monkeypatch, ALIKE, settled=False)
    played = surveyed(SHORT | {"tokens.points": 10})
    short, box = find("too_short", played), find("box_short_of_points", played)
    useless = replace(
        short, cure=replace(short.cure, changes=[Change("No.", {"target.two_players": 5})])
    )
    found = remedied(played, useless, box, short, short)
    assert [remedy.trial for remedy, _finding in found] == [
        Trial.SCREENED,
        Trial.AS_THEY_ARE,  # More tokens change no game, so there is nothing to learn.
        Trial.UNSETTLED,
        Trial.SCREENED,
    ]
    *_others, (_remedy, learnt), (_remedy, lead) = found
    assert "after the change" in learnt.remedy
    assert "still learning" in learnt.remedy
    assert lead.remedy.startswith("None is confirmed")
    assert "after the change" not in lead.remedy
    assert "--games" not in lead.command


def test_without_retraining_a_remedy_is_not_learnt_and_its_command_says_so(monkeypatch):
    calls = plant(monkeypatch, ALIKE)
    played = surveyed(SHORT, games=200, retrain=False)
    ((remedy, finding),) = remedied(played, find("too_short", played))
    assert (remedy.trial, calls) == (Trial.AS_THEY_ARE, [])
    assert "--no-retrain" in finding.command
