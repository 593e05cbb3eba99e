"""The report as its users meet it: the command, the result in Python, and the page in a browser."""

import csv
import html
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import giramazzo as gm
from giramazzo.cli.app import command_group
from giramazzo.policy import Policy
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.stats.intervals import Estimate

AWKWARD = "=1+1 <b>$x_{$"


def report_in(folder, *words):
    command = [sys.executable, "-m", "giramazzo", "report", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """The one page that is drawn, since drawing takes most of a small report's time."""
    folder = tmp_path_factory.mktemp("report")
    rules = gm.Rules().replace({"name": AWKWARD + "W" * 80, "setup.extra_points.seat1": 9})
    mine = Policy(like="greedy", name=AWKWARD)
    policies = [[mine, "random"], "random"]
    return rules, gm.report(rules, players="2,3", policies=policies, games=300, seed=4, out=folder)


@pytest.mark.usefixtures("undrawn")
def test_the_page_names_the_command_that_makes_it_again(tmp_path, monkeypatch, capsys):
    def printed_by(words):
        command_group().main(words, standalone_mode=False)
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    Path("v2.toml").write_text('name = "Gio\'s $2"\n[setup]\nextra_points = [30,0,0,0]\n')
    options = ["--rules", "v2.toml", "--players", "2", "--precision", "0.09", "--seed", "7"]
    options += ["--policies", "greedy", "--threads", "1", "--json"]
    answer = json.loads(printed_by(["report", *options]))
    assert list(answer)[:6] == ["page", "games", "findings", "not_judged", "depends", "panel"]
    assert {"id": "seat_favoured", "players": [2]}.items() < answer["findings"][0].items()
    page = Path(answer["page"])
    assert page.parent.parent == tmp_path.resolve() / "reports"
    first = page.read_text(encoding="utf-8")
    assert "Changed: the rulebook has [0,0,0,0]." in first

    page.unlink()
    command = html.unescape(re.search("<code>(giramazzo report .*)</code>", first)[1])
    again = printed_by(shlex.split(command)[1:])
    assert page.read_text(encoding="utf-8") == first
    assert "A seat is favoured" in again
    assert again.endswith(f"{page.relative_to(tmp_path.resolve())}\n")


@pytest.mark.usefixtures("undrawn")
def test_the_default_line_ups_and_too_few_games(tmp_path):
    result = gm.report(players=2, games=20, out=tmp_path)
    line_ups = list(result.tables["seat_gap"]["line_up"])
    assert line_ups[:4] == ["trained", "trained2", "trained+noise=0.2", "greedy"]
    assert line_ups[4:] == ["trained3", "trained4", "panel"]
    text = result.page.read_text(encoding="utf-8")
    assert result.findings == result.depends == []
    assert "What looks healthy" not in text
    for words in ("(trained, trained2, trained3 and trained4)", "too close to call", "Few games"):
        assert words in text


def test_a_folder_of_the_users_is_refused_before_any_game(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = report_in(tmp_path, "--out", ".", "--games", "1e12")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "notes.txt" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.usefixtures("undrawn")
def test_a_report_that_fails_leaves_the_earlier_one(tmp_path):
    before = gm.report(players=2, policies="greedy", games=1, out=tmp_path).page.read_bytes()
    with pytest.raises(gm.RunError):
        gm.report(players=2, policies=Policy(turn=lambda view: 0), games=10, out=tmp_path)
    assert (tmp_path / "index.html").read_bytes() == before


def test_with_no_events_no_tiers_and_no_winner_it_says_what_it_cannot_know(tmp_path):
    rulebook = gm.Rules().to_dict()
    bare = {f"events.{kind}": 0 for kind in rulebook["events"]} | {"play.max_rounds": 2}
    bare |= {f"scoring.{g}.{key}": [] for g, lists in rulebook["scoring"].items() for key in lists}
    result = gm.report(
        gm.Rules().replace(bare), players=2, policies="greedy", games=200, out=tmp_path
    )
    text = re.sub('base64,[^"]*', "", result.page.read_text(encoding="utf-8"))
    assert [finding["id"] for finding in result.findings] == ["unfinished_games"]
    for words in ("nobody won", "has no events", "have no tiers", "cannot be judged"):
        assert words in text
    assert not re.search(r"\b(nan|None|inf)\b", text)
    assert result.tables["win_by_seat"]["mean"].isna().all()


def test_the_result_gives_the_figures_of_run_as_tables_and_plots(shared):
    rules, result = shared
    for name, table in result.tables.items():
        stored = pd.read_csv(result.page.with_name(f"{name}.csv"))
        assert list(stored) == list(table)
        assert list(stored["mean"]) == pytest.approx(list(table["mean"]), nan_ok=True)
    run = gm.run(rules, players=3, policies="greedy,random", games=300, seed=4)
    mixed = result.tables["win_by_policy"].query("players == 3")
    assert list(mixed["low"]) == list(run.win_by_policy["low"])
    run = gm.run(rules, players=3, policies="random", games=300, seed=4)
    seats = result.tables["win_by_seat"].query("players == 3 and line_up == 'random'")
    assert list(seats["mean"]) == list(run.win_by_seat["mean"])

    figure = result.plot("seats_others_3")
    assert figure.canvas.manager is None  # pyplot does not hold it
    assert [bar.get_width() for bar in figure.axes[0].patches] == list(seats["mean"])
    with pytest.raises(gm.InputError, match="Did you mean seats_3"):
        result.plot("seat_3")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@x", " =1", "\t=1", "a;=1+1", "a\n=1"])
def test_no_cell_becomes_a_formula(name):
    sheet = Sheet("name", "Title", ["policy"])
    sheet.add([name], Estimate(-1.5, -2.0, -1.0))
    text = sheet.csv().decode("utf-8-sig")
    cell, *numbers = list(csv.reader(io.StringIO(text)))[1]
    assert cell.replace("'", "") == name
    assert not any(part.strip().startswith(tuple("=+-@")) for part in re.split("[;\t\n]", cell))
    assert numbers == ["-1.5", "-2", "-1"]


def test_the_page_in_a_browser(shared, browser):

    rules, result = shared
    folder = result.page.parent
    assert result.page.stat().st_size < 3_000_000
    assert "<b>$" not in result._repr_html_()
    assert result.plot("seats_2")._repr_png_().startswith(b"\x89PNG")
    assert "'=1+1" in (folder / "win_by_policy.csv").read_text(encoding="utf-8")
    for width, abreast in ((320, 1), (1280, 2)):
        page, asked = browser.new_page(viewport={"width": width, "height": 800}), []
        page.on("request", lambda request, asked=asked: asked.append(request.url))
        page.goto(result.page.as_uri())
        assert page.locator("#findings > ol > li:visible").count() == len(result.findings)
        for section in page.locator("section:has(img)").all():
            assert section.locator(".panels:visible").count() == 1
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert [url for url in asked if not url.startswith("data:")] == [result.page.as_uri()]
        assert rules.name in page.inner_text("header")
        pictures = page.evaluate(
            "[...document.images].map(i => [i.naturalWidth, i.width, i.alt, i.y])"
        )
        assert len(pictures) == len(result.plots)
        assert all(drawn and shown >= 280 and alt for drawn, shown, alt, _ in pictures)
        assert sum(top == pictures[0][3] for *_, top in pictures) == abreast
    for link in page.evaluate("[...document.links].map(a => a.getAttribute('href'))"):
        assert page.locator(link).count() if link[0] == "#" else (folder / link).is_file()
    page.goto(page.get_attribute("#seats_2", "src"))
    assert AWKWARD in page.evaluate("document.documentElement.textContent")
