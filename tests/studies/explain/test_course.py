"""The course of a game, against the traces of the same games and under odd rules."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from giramazzo.presentation.explain.course import course_sections
from giramazzo.presentation.explain.luck import luck_section
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.trace_game import trace_game
from giramazzo.studies.explain.course import compare_winners, game_courses, usual_rounds
from giramazzo.studies.explain.course_log import CourseLog
from giramazzo.studies.explain.luck import luck_and_skill
from giramazzo.studies.report.experiments.skill import ladders
from surveys import surveyed

TRADE = {"right": "any", "left": "two", "takes": "three", "title": "<Trade> {x} $1"}
OWN_ACTION = {f"new_actions.trade.{key}": value for key, value in TRADE.items()}


def courses_of(found, threads=1):
    with Executor(threads) as executor:
        return game_courses(executor, found)


def count_trace(trace, above, below):
    def add(figure, part, whole=1):
        for when in (moment["round"], "all"):
            above[*figure, when] += part
            below[*figure, when] += whole

    for moment in trace:
        if moment["kind"] == "turn":
            move = moment["move"]
            for action in ("take_one", "take_two", "take_three", "sell_hand", "trade"):
                add(("action", action), move.action == action)
            for side, card in (("right", move.right), ("left", move.left)):
                add(("gives", side), card > 0, 0)
                add(("gives_high", side), card > 1, card > 0)
        elif moment["kind"] == "sale":
            add(("pays", moment["card"]), moment["bid"])
            for value in (1, 2, 3):
                add(("buys", value), moment["card"] == value)
        elif moment["kind"] == "scoring":
            for seat in moment["state"]["seats"]:
                add(("gives", "right"), 0)
                add(("gives", "left"), 0)
                held = dict(zip(("ones", "twos", "threes"), seat["draw"], strict=True))
                for what, amount in (held | {x: seat[x] for x in ("gold", "points")}).items():
                    add(("holds", what), amount)


def ahead_for_good(trace):
    scorings = [[x["points"] for x in m["state"]["seats"]] for m in trace if m["kind"] == "scoring"]
    winner = trace[-1]["winners"][0]
    behind = [n for n, x in enumerate(scorings, 1) if sum(y >= x[winner] for y in x) > 1]
    return min(max(behind, default=0) + 1, len(scorings))


def test_every_count_agrees_with_the_traces(monkeypatch):
    rules, games = OWN_ACTION | {"target.three_players": 12}, 30
    monkeypatch.setattr("giramazzo.studies.explain.course.FEWEST_GAMES", games)
    found = surveyed(rules, policies="greedy+noise=0.4,twos", players=3, games=games)
    (course,), above, below = courses_of(found), Counter(), Counter()
    with Executor(1) as executor:
        scenario = course.judge.scenario
        traces = [trace_game(executor, scenario, 0, game + 1)[1] for game in range(games)]
    for trace in traces:
        count_trace(trace, above, below)
    shown = {*usual_rounds(course.judge), "all"}
    figures = [x for x in below if below[x] and x[2] in shown and x[::2] != ("holds", "all")]
    assert above["action", "trade", "all"] and above["pays", 3, "all"]
    for figure in figures:
        mean = course.tally.amount(*figure).mean
        assert mean == pytest.approx(above[figure] / below[figure]), figure
    assert course.settled_in.counts == Counter(map(ahead_for_good, traces))


def test_a_lucky_seats_habit_is_not_a_winners():
    luck = np.random.default_rng(0)
    second = luck.random(4000) < 0.85
    won = np.stack([~second, second], axis=1)
    of_the_seat, of_winners = np.zeros_like(won) + np.array([1000, 3000]), 1000 + 500 * won
    times = np.stack([of_the_seat, of_winners], axis=2) + luck.integers(0, 400, (4000, 2, 2))
    assert times[won][:, 0].mean() - times[~won][:, 0].mean() > 1000
    log = CourseLog(won=[won], habits=[times])
    compare_winners(log, [("seat",), ("real",)])
    for habit, more in (("seat", 0), ("real", 500)):
        found = log.tally.signed("more", habit)
        assert found.low < more < found.high < found.low + 40
        sides = [log.tally.amount(who, habit).mean for who in ("winners", "losers")]
        assert sides[0] - sides[1] == pytest.approx(more, abs=25)


def test_an_action_that_wins_the_game_marks_the_winners():
    rules = {"new_actions.cash.points": 5, "new_actions.cash.title": "Cash in"}
    found = surveyed(rules | {"play.last_round": 3}, policies="random")
    answer = course_sections(found, courses_of(found))[2].answer
    assert answer.startswith("Winners choose “Cash in” more often")
    assert "no cause" in answer


def test_a_caption_follows_the_commonest_action_from_very_few_games():
    """`greedy` takes 3s while its gold lasts, and then 2s."""
    found = surveyed({"setup.ones": 7, "events.gain_gold": 0, "play.last_round": 3}, games=3)
    assert course_sections(found, courses_of(found))[0].panels[0].plots[0].finding == (
        "The commonest action changes: “Take a 3” from round 1 and “Take a 2” from round 2."
    )


def test_threads_change_no_digit():
    found = surveyed({}, policies="random,greedy", games=1500)
    one, two = (replace(courses_of(found, threads)[0], judge=None) for threads in (1, 2))
    assert one == two


def test_the_panel_is_pooled_and_late_rounds_are_left_out():
    found = surveyed({}, policies="trained", games=400, retrain=False)
    (course,) = courses_of(found)
    assert len(course.figure("holds", "points", 3).judges) == 4
    sheet = course_sections(found, [course])[0].sheets[0].frame()
    assert 5 < sheet["round"].max() <= course.rounds.quantile(0.6) < max(course.rounds.counts)


ACTIONS = ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")


@pytest.mark.parametrize(
    ("rules", "said", "missing"),
    [
        (OWN_ACTION | {"events.auction": 0}, "Too few cards are sold", "course_bids_2"),
        ({"play.last_round": 1, "play.pass_every": 0}, "round 1 of about 1", "course_bids_2"),
        ({"play.max_rounds": 3}, "No game finished", "course_settled_2"),
        ({"setup.extra_points": [70, 0, 0, 0]}, "The same seat wins", "course_winners_2"),
        (
            {f"actions.{x}": "off" for x in ACTIONS[1:]} | {"play.last_round": 3},
            "hardly ever give a card",
            "course_gifts_2",
        ),
    ],
)
def test_odd_rules_get_sections_that_say_so(rules, said, missing):
    found = surveyed(rules, ladders, policies="greedy+noise=0.3", games=300)
    with Executor(1) as executor:
        luck = luck_section(found, luck_and_skill(executor, found))
    sections = [*course_sections(found, courses_of(found)), luck]
    plots = {x.name: x for each in sections for panels in each.panels for x in panels.plots}
    text = " ".join(x for each in sections for x in (each.answer, *each.notes))
    text += " ".join(each.heading + each.finding + each.chart.in_words for each in plots.values())
    assert said in text
    assert "good players" not in text and "nan" not in text
    assert missing not in plots
    assert plots["course_actions_2"].svg()
