"""A designer's own rules in every study's answer, page, plots and tables."""

import html
import io
import random
import re
import shlex
import warnings

import openpyxl
import pytest

import giramazzo as gm
from giramazzo.presentation.text.command_line import command_line
from giramazzo.settings import read_rules
from twin.generated_new_rules import generated_new_rules

FEW = {"players": 2, "policies": "random", "games": 200, "threads": 1}
AWKWARD = ["<script>", "$x^$", "{0}", "=1+1", "🎲 " + "W" * 58]
SWAP = {"new_actions.swap": {"title": "Swap", "supply": "one", "takes": "two"}}
SETS = {"new_scoring.sets": {"title": "Sets", "counts": "sets", "at": [1, 3], "points": [1, 5]}}
ALL_OFF = {
    f"actions.{name}": "off"
    for name in ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")
}


def titled(title):
    return gm.Rules().replace(
        {
            "new_actions.auction": {"title": title, "points": 1},
            "new_events.pays": {"title": title, "cards": 9, "who": "most_points", "points": -9},
            "new_scoring.ones": {"title": title, "counts": "ones", "at": [3], "points": [2]},
        }
    )


def said(result):
    return " ".join(str(result).split())


def page_of(result):
    return result.page.read_text(encoding="utf-8")


def drawn_texts(result, name):
    """It fails if the words leave the picture, or squeeze the chart."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = result.plot(name)
        figure.savefig(io.BytesIO(), format="svg")
        box = figure.get_tightbbox()
    assert box.x0 > -0.05 and box.x1 < figure.get_figwidth() + 0.05, name
    assert figure.axes[0].get_position().width > 0.4, name
    texts = figure.findobj(lambda each: hasattr(each, "get_text"))
    return " ".join(each.get_text() for each in texts).replace(r"\$", "$")


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("title", [" ".join(AWKWARD[:4]), AWKWARD[4]])
def test_a_title_stays_text_in_the_report(title, tmp_path):
    result = gm.report(titled(title), out=tmp_path, **FEW)
    page = page_of(result)
    assert "<script>" not in page
    for section in ("actions", "events", "tiers"):
        own = re.search(f'(?s)<section id="{section}".*?</section>', page)[0]
        assert f"<b>{title}</b> – " in html.unescape(own)
    for name in ("actions", "chosen", "events", "events_rounds", "tiers", "points_from"):
        assert title[:12] in drawn_texts(result, f"{name}_2")
    book = openpyxl.load_workbook(tmp_path / "tables.xlsx")
    assert any(title in row[1].value for row in book.worksheets[0])
    assert not any(cell.data_type == "f" for tab in book for row in tab for cell in row)
    data = result.to_dict()
    assert "lead_changes" in next(each for each in data["events"] if each["event"] == "pays")
    chosen = {each["action"]: each["chosen"]["mean"] for each in data["actions"]}
    assert 0 < chosen["auction"] < chosen["take_three"]


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("title", [" ".join(AWKWARD[:4]), AWKWARD[4]])
def test_a_title_stays_text_in_the_other_studies(title, tmp_path):
    rules, figure = titled(title), "reached.ones.tier1"
    goal, vary = f"{figure}=..50%", "new_scoring.ones.at.tier1=3,12"
    results = {
        "tiers": gm.run(rules, **FEW),
        "goal_1_2": gm.compare(vary.replace("3,", ""), rules=rules, goal=goal, **FEW),
        "goal_1_2 ": gm.tune(rules, vary=vary, goal=goal, out=tmp_path, **FEW),
        "reached_ones_tier1_2": gm.sweep(
            rules, vary=[vary, "cards.twos=30,35"], figure=figure, **FEW
        ),
    }
    for plot, result in results.items():
        assert title[:20] in said(result) and "<script>" not in result._repr_html_()
        drawn_texts(result, plot.strip())
    assert title[2:10] in drawn_texts(results["goal_1_2"], "moved_1_2")


@pytest.mark.parametrize("title", [*AWKWARD, 'a "b" cards.twos=3'])
def test_a_printed_command_gives_the_same_titles(title):
    words = shlex.split(command_line("run", titled(title), []))
    assert read_rules([], words[3::2]) == titled(title)


def test_run_tells_rules_of_one_title_apart_and_leaves_out_what_is_off():
    twin = {"new_actions.b": {"title": "Swap", "gold": 1}, "new_actions.c.title": "Take a 1"}
    rules = SWAP | twin | {"new_actions.c.gold": 2, "actions.sell_hand": "off"}
    text = said(gm.run(gm.Rules().replace(rules | {"play.last_round": 3}), **FEW))
    for words in ("Swap (swap)", "Swap (b)", "Take a 1 (c)", "target not reached", "may earn 2"):
        assert words in text
    assert "Sell the hand" not in text
    assert "Nobody could ever move" in said(gm.run(gm.Rules().replace(ALL_OFF), **FEW))


def test_compare_says_what_a_variant_adds_and_removes_and_how_much_it_is_used():
    variant = SWAP | {"new_scoring.sets": "off", "play.last_round": 4}
    result = gm.compare({"v": variant}, rules=gm.Rules().replace(SETS), **FEW)
    (matchup,) = result.to_dict()["matchups"]
    (own,) = matchup["variants"]
    swaps = own["run"]["actions"]["swap"]
    assert own["added"]["new_actions.swap"] == {"actions.swap": swaps}
    assert list(own["added"]) == ["new_actions.swap", "play.last_round"]
    assert list(own["removed"]["new_scoring.sets"].values()) == matchup["base"]["reached"]["sets"]
    for words in (
        "It adds the action “Swap”. As their action, a player may return a 1",
        "It removes the scoring group “Sets”. It changes play.last_round from 0 to 4.",
        f"in the variant, the action “Swap” is taken {swaps['mean']:.1f} times a game",
        "In the base, the scoring group “Sets” is reached at 1+ in",
    ):
        assert words in said(result)
    assert "number of tiers differs" not in said(result)


@pytest.mark.usefixtures("undrawn")
def test_compare_gives_the_effect_first_and_what_is_added_once(tmp_path):
    result = gm.compare({"v": SWAP | {"play.last_round": 4}}, out=tmp_path, **FEW)
    for text in (said(result), page_of(result)):
        assert text.count("It adds the action") == 1
        assert text.index("Games get shorter") < text.index("It adds the action")
        assert "end only because the last round has come" in text


@pytest.mark.usefixtures("undrawn")
def test_the_report_names_the_new_rules_and_no_limit_that_is_out_of_reach(tmp_path):
    each = {"counts": "sets", "at": [2], "points": [1], "pays": "each"}
    rules = {"new_scoring.b": each, "new_actions.a.points": 1, "play.last_round": 5}
    page = html.unescape(page_of(gm.report(gm.Rules().replace(rules), out=tmp_path, **FEW)))
    assert "The new rules are “a” and “b”." in page.partition("</header>")[0]
    assert "The game ends after round 5 at the latest." in page
    assert "end only because the last round has come" in page and "b, every 2" in page
    for words in ("reached the round limit", "b, 2+", "“Actions, events", "2s against 3s"):
        assert words not in page


def test_a_lowered_round_limit_points_to_the_last_round():
    hint, low = "set play.last_round=4 instead", gm.Rules().replace({"play.max_rounds": 4})
    assert hint in said(gm.run(low, **FEW))
    assert hint in said(gm.compare("play.max_rounds=4", **FEW))
    for rules in (ALL_OFF, {"play.max_rounds": 4, "play.last_round": 4}):
        assert "with a winner, set" not in said(gm.run(gm.Rules().replace(rules), **FEW))


def test_compare_names_the_players_of_a_rule_and_a_change_within_one():
    variants = {"a": {"three_players.new_actions.b.gold": 1}, "b": "new_actions.swap.gold=-1"}
    text = said(gm.compare(variants, rules=gm.Rules().replace(SWAP), **FEW | {"players": "2,3"}))
    assert "It adds the action “b” (3 players)." in text
    assert "It changes new_actions.swap.gold from 0 to -1." in text


def test_a_version_without_an_action_never_takes_it():
    result = gm.compare({"v": SWAP}, goal="actions.swap=..0.5", **FEW)
    assert [each["outcome"] for each in result.to_dict()["goals"]] == ["met", "missed"]


def test_the_studies_say_who_does_not_know_the_new_rules():
    rules, few = gm.Rules().replace(SWAP), FEW | {"policies": "trained", "retrain": False}
    unknown = "new rules are unknown to trained"
    assert unknown in said(gm.compare({"v": SWAP}, **few))
    assert unknown in said(gm.sweep(rules, vary="cards.twos=30,31", **few))
    field = ["trained", "greedy", "random+without=swap"]
    warned = said(gm.tournament(rules, policies=field, players=2, games=20))
    assert "new rules are unknown to greedy." in warned
    assert unknown + "_v1" in said(gm.run(rules, **FEW | {"policies": "trained_v1"}))
    assert unknown not in said(gm.compare("cards.twos=30", **few))


def _stuck(rules):
    return gm.Rules().replace(ALL_OFF | {"play.max_rounds": 6} | rules)


ODD = {
    "nobody moves": _stuck({"play.last_round": 5}),
    "no game ends": _stuck(
        {"new_scoring.a": {"counts": "gold", "at": [1], "gold": [1], "when": "game_end"}}
    ),
    **{n: gm.Rules().replace(generated_new_rules(random.Random(n))) for n in (1, 2)},
}


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("name", ODD)
def test_any_rules_get_a_report_and_a_comparison(name, tmp_path):
    few = FEW | {"players": "2,3", "games": 120}
    report = gm.report(ODD[name], out=tmp_path / "report", **few)
    comparison = gm.compare(gm.Rules(), rules=ODD[name], out=tmp_path / "compare", **few)
    for result in (report, comparison):
        assert not re.search(r"\b(nan|None|inf)\b(?! was| is| of)", page_of(result))
    assert isinstance(name, int) or "no action is legal" in said(report)
