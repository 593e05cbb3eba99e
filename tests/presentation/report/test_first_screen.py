"""The first screen alone tells what is wrong with the game, and what to do next."""

import re
from dataclasses import replace
from functools import cache

import pytest

import giramazzo as gm
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.findings.aims import aims
from giramazzo.presentation.report.first_screen import cell_figures
from giramazzo.presentation.report.first_screen.answer import answer_of
from giramazzo.presentation.report.first_screen.screen import first_screen
from giramazzo.presentation.text.blocks import as_text
from giramazzo.studies.report.findings.finding import MINOR, Range
from giramazzo.studies.report.findings.needs import NEEDS, TOPICS
from giramazzo.studies.report.findings.registry import DEPENDS, EXPERIMENTS, TESTS, findings_of
from giramazzo.studies.report.scorecard import ROWS, Cell, Standing, cells_of
from surveys import surveyed

MANY = {"target.two_players": 12, "target.four_players": 80, "tokens.gold": 40}
MANY |= {"scoring.twos.points": [0, 0, 0, 2, 1], "actions.sell_hand_gold": 0}


@cache
def rulebook(policies="trained_v1", games=1000, players=2):
    return surveyed({}, *EXPERIMENTS, policies=policies, games=games, players=players)


def screen_of(played, findings=None):
    findings = findings_of(played) if findings is None else findings
    return first_screen(played, [(each, None) for each in findings], "giramazzo tune")


def healthy(played):
    return [each for each in findings_of(played) if not each.is_fault]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """In Italian, which takes more room."""
    options = {"policies": "trained_v1", "games": 200, "box_minutes": "20..40", "threads": 1}
    out = tmp_path_factory.mktemp("report")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Plot, "svg", lambda plot: b"")
        return gm.report(gm.Rules().replace(MANY), lang="it", out=out, **options)


def test_every_finding_is_in_exactly_one_row():
    placed = [key for row in ROWS.values() for topic in row.topics for key in TOPICS[topic]]
    assert sorted(placed) == sorted(TESTS)


def test_every_fault_has_its_aim():
    assert aims().keys() == {*DEPENDS, "tier_never_reached"}


def test_every_reason_that_a_row_can_lack_has_its_words():
    assert all(cell_figures._why_not(need) for row in ROWS.values() for need in NEEDS[row.main])


def test_the_cells_say_what_the_findings_say(faulty):
    cells = faulty.scorecard
    assert [(x["row"], x["players"]) for x in cells] == [(r, n) for r in ROWS for n in (2, 3, 4)]
    marked = {(i, x["players"]) for x in cells if x["verdict"] == "fault" for i in x["findings"]}
    assert marked == {(each["id"], n) for each in faulty.findings for n in each["players"]}
    assert all(each["text"] for each in cells)
    assert faulty.verdict["answer"] == "no"
    table = faulty.tables["scorecard"]
    assert sorted(zip(table["row"], table["players"], table["verdict"], strict=True)) == sorted(
        (x["row"], x["players"], x["verdict"]) for x in cells
    )


def test_the_page_the_terminal_and_the_notebook_open_alike(faulty):
    answer, command = faulty.verdict["text"], re.search("giramazzo tune .*", str(faulty))[0]
    assert command.split(" --policies ")[1].split(" --lang")[0] == (
        "trained_v1 --box-minutes 20..40 --games 200"
    )
    page = faulty.page.read_text(encoding="utf-8")
    for shown in (page, " ".join(str(faulty).split()), faulty._repr_html_()):
        places = [shown.index(each) for each in (answer[:25], "✗", "giramazzo tune")]
        assert places == sorted(places)
    assert max(len(line) for line in str(faulty).splitlines()[:-1] if "tune" not in line) <= 80


def test_a_cells_figure_is_the_one_that_the_page_gives_below(tmp_path, undrawn):
    result = gm.report(players=2, games=1000, threads=1, out=tmp_path)
    below = result.page.read_text(encoding="utf-8").partition('id="findings"')[2]
    quantity = r"[<>]?[\d.]+% to [\d.]+%|[\d.]+ to [\d.]+|[<>]\d+%"
    figures = [x for cell in result.scorecard for x in re.findall(quantity, cell["text"])]
    assert len(figures) > 4
    for figure in figures:
        assert figure.replace(">", "&gt;").replace("<", "&lt;") in below
    assert "giramazzo tune --players 2 --games 1000\n" in str(result)


def test_odd_prices_go_to_the_row_of_their_evidence():
    def rows(changes):
        played = surveyed(changes, *EXPERIMENTS, games=100)
        cells = screen_of(played).scorecard.to_list()
        return {each["row"]: each["text"] for each in cells if "odd_prices" in each["findings"]}

    assert rows({"scoring.twos.points": [2, 3, 1, 5, 7]}) == {
        "thresholds": "“Reward for 2s” drops at 10"
    }
    twins = {"new_actions.rest.gold": 1, "new_actions.nap.gold": 2}
    assert list(rows(twins)) == ["actions"]


def test_the_answer_names_the_worst_fault():
    played = rulebook()
    screen = screen_of(played)
    assert screen.answer.text.startswith("No: a seat is favoured, and there are")
    assert (screen.steps[0].text, len(screen.steps)) == ("Even out the seats.", 3)
    slight = [replace(findings_of(played)[0], severity=MINOR)]
    assert screen_of(played, slight).answer == ("mostly", "Mostly, but a seat is favoured.")


def test_without_a_fault_no_cure_is_offered():
    played = rulebook()
    screen = screen_of(played, healthy(played))
    assert screen.answer.answer == "yes"
    assert "some doubt remains about the seats" in screen.answer.text
    assert "nothing to cure" in (text := as_text(screen.blocks())) and "tune" not in text
    fine = [Cell(row, 2, Standing.FINE) for row in ROWS]
    assert answer_of(played, [], fine) == ("yes", "Yes: no fault was found.")


def test_weak_players_or_few_games_clear_nothing():
    weak, few = rulebook("greedy"), rulebook(games=20)
    assert "(no good player judged it" in screen_of(weak).answer.text
    cells = {each.row: each.standing for each in cells_of(weak, findings_of(weak))}
    assert cells["actions"] is cells["events"] is Standing.NOT_JUDGED
    for played, advice in ((weak, "good players"), (few, "more --games")):
        screen = screen_of(played, healthy(played))
        assert screen.answer.answer == "unknown"
        assert advice in screen.steps[0].text


def test_games_that_never_end_are_all_that_is_judged():
    screen = screen_of(surveyed({"play.max_rounds": 2}, *EXPERIMENTS, games=200))
    assert screen.answer.text.startswith("No: no game finishes (")
    assert "most things cannot be judged" in screen.answer.text
    judged = [x for x in screen.scorecard.to_list() if x["verdict"] != "not_judged"]
    assert [(each["row"], each["text"]) for each in judged] == [("length", "100% do not finish")]


@pytest.mark.parametrize("key", DEPENDS)
def test_whatever_depends_has_its_figure(key, monkeypatch):
    played = rulebook("trained", 400, 3)
    witness, (one, other, *_more) = played.witnesses[0], played.plan.catalogue.actions
    subjects = {
        "tax_unpaid": ("gold", "points"),
        "odd_prices": type("Beaten", (), {"action": one, "better": other}),
    }
    doubt = Range(witness, witness.estimate("seat_gap"), subjects.get(key, "twos"))
    for each in DEPENDS:
        monkeypatch.setitem(DEPENDS, each, lambda *_given, is_it=each == key: [doubt] * is_it)
    cells = screen_of(played, []).scorecard.to_list()
    (cell,) = (each for each in cells if each["verdict"] == "depends" and each["findings"])
    assert cell["text"] and cell["findings"][0].startswith(key.removesuffix("NAME"))


def test_it_fits_a_laptops_screen_a_phones_width_and_a_sheet_of_paper(faulty, browser):

    def bottom(page):
        return page.evaluate(
            "document.querySelector('#first-screen').getBoundingClientRect().bottom"
        )

    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(faulty.page.as_uri())
    assert bottom(page) <= 768
    assert page.locator("#cure code").is_visible() and page.locator("#next li").count() == 3
    for link in page.locator("#first-screen a").all():
        assert page.locator(link.get_attribute("href")).count() == 1
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    # A4, inside its margins.
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1016})
    assert bottom(page) <= 1016
