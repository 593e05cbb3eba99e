"""The figures that follow an edit, and the jobs."""

import re
import signal
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import giramazzo as gm
from giramazzo.api.key_figures import key_figures, scorecard
from giramazzo.presentation.text.estimates import estimate_text
from processes import PATIENCE, posix_only
from workbench_app.serving import enter, eventually, serving, tabs_of

# The box holds only two players, and their games are short.
SMALL = {"cards.ones": 17, "target.two_players": 6}


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if each.status() != psutil.STATUS_ZOMBIE]


def job_workers(server):
    """A job holds its folder's lock. The process that firms up the figures has no folder."""
    results, found = (server.folder / "results").resolve(), []
    for each in workers(server):
        with suppress(psutil.Error):
            if any(Path(file.path).is_relative_to(results) for file in each.open_files()):
                found.append(each)
    return found


def minutes(page):
    return page.locator("#figures .key-figures tbody tr").nth(1).locator("td")


def test_a_glance_has_the_digits_of_the_commands(tmp_path):
    rules, few = gm.Rules().replace({"target.two_players": 30}), {"games": 300, "retrain": False}
    (panel,) = gm.compare(rules, players=2, policies="trained", **few).to_dict()["panel"]
    found, (variant,) = key_figures(rules, gm.Rules(), players=2, **few), panel["variants"]
    for name in ("minutes", "seat_gap"):
        assert found["figures"][name] == list(variant["figures"][name].values())
        assert found["changes"][name][0] == list(variant["difference"][name].values())
    assert (found["changes"]["minutes"][1], "rounds" in variant["moved"]) == ("matters", True)
    cells = scorecard(rules, players=2, **few)["en"]["cells"]
    for each in gm.report(rules, players=2, **few, out=tmp_path).scorecard:
        assert cells[f"{each['row']} 2"][::3] == [each["verdict"], each["text"]]


@pytest.fixture
def firming(browser, tmp_path):
    with serving(tmp_path, firms_up=True) as server, tabs_of(browser, server) as tab:
        yield server, tab


def test_the_figures_follow_an_edit_and_firm_up(firming):
    server, tab = firming
    base = server.version("small", SMALL)
    page = tab(f"/rules?v={server.version('smaller', SMALL)}")
    page.get_by_label("Changes from").select_option(base)
    expect(page.locator(".caution").first).to_contain_text("The box is short of 1s for 3 players")
    expect(minutes(page).first).to_contain_text(re.compile(r"\d"))
    older = eventually(lambda: workers(server))

    page.fill("[name='target.two_players']", "2")
    # Until it is saved, and until its own figures are there, no others stand beside it.
    expect(minutes(page).first.locator(".change")).to_contain_text("real change")
    expect(page.locator("#status")).to_contain_text("players who have not learnt this change")
    eventually(lambda: not set(older) & set(workers(server)))
    expect(page.locator("#scorecard")).to_have_attribute("data-stage", "first")
    expect(page.locator("#status")).to_contain_text("Firm")
    rules = gm.Rules().replace(SMALL)
    compared = gm.compare("target.two_players=2", rules=rules, policies="trained").to_dict()
    firm = estimate_text(compared["panel"][0]["variants"][0]["figures"]["minutes"], most_decimals=1)
    expect(minutes(page).first.locator("> b")).to_have_text(firm.partition(" ")[0])
    page.get_by_label("Changes from").select_option("rulebook")


def test_no_figure_is_shown_for_rules_that_have_not_been_played(server):
    version = server.version("unplayed", SMALL)
    eventually(lambda: 'class="first' in server.text(f"/rules?v={version}").partition("<tbody")[2])
    server.post(f"/rules/edit?v={version}", {"target.two_players": "7"})
    shown = server.text(f"/rules?v={version}").partition('id="figures"')[2]
    assert 'data-stage="waiting"' in shown
    assert "<svg" not in shown


def started_job(tab, version, study):
    page = tab(f"/studies?v={version}")
    page.get_by_label("How thoroughly").select_option("quick")
    return page, page.locator(f"#study-{study}")


def test_a_job_goes_on_without_its_tab_and_its_result_outlasts_the_server(browser, tmp_path):
    with serving(tmp_path) as server, tabs_of(browser, server) as tab:
        page, form = started_job(tab, server.version("<i>swept</i>", SMALL), "sweep")
        form.get_by_role("combobox").select_option("target.two_players")
        form.get_by_label("Lowest").fill("4")
        form.get_by_text("Start").last.click()
        expect(form.locator(".error")).to_contain_text("the lowest and the highest")
        form.get_by_label("Highest").fill("5")
        page.keyboard.press("Enter")
        expect(page.locator(".job progress")).to_be_visible()
        page.close()
        eventually(lambda: 'data-status="done"' in server.text("/studies?v=rulebook"))
    with serving(tmp_path) as server, tabs_of(browser, server) as tab:
        page = tab("/studies")
        expect(page.locator("#results .chip")).to_have_text("<i>swept</i>")
        with page.context.expect_page() as opened:
            page.get_by_text("Open the page").click()
        assert opened.value.locator("img").first.evaluate("x => x.decode().then(() => true)")
        assert "<i>swept</i>" in opened.value.inner_text("header")


def test_a_cure_becomes_a_version(server, tab):
    odd = SMALL | {"scoring.twos.points.tier2": 1, "target.two_players": 1}
    page, form = started_job(tab, server.version("ailing", odd), "tune")
    form.get_by_text("Leave some settings alone").click()
    for group in ("The box", "Set-up", "A round", "Actions", "Events", "The end", "Unclear rules"):
        form.get_by_label(group).check()
    page.locator("#effort").get_by_label("Players").select_option("2")
    form.locator("button").click()
    expect(page.locator("#results .user-text").first).to_contain_text(re.compile(r"\d change"))
    page.get_by_text("Make cure 1 a version").click()
    expect(page.locator("#chips [aria-current]")).to_have_text("Cure 1 of ailing")
    cured = gm.Rules.load(server.folder / "cure-1-of-ailing.toml")
    assert cured["cards.ones"] == 17
    theirs = cured["two_players.scoring.twos.points"]
    assert (list(theirs), cured["scoring.twos.points.tier2"]) == (sorted(theirs), 1)


@pytest.mark.parametrize("study", ["report", "compare", "explain", "audit"])
def test_each_study_starts_shows_its_progress_and_is_cancelled(server, tab, study):
    page = tab(f"/studies?v={server.version(f'for {study}', {'cards.twos': 30})}")
    page.get_by_label("How thoroughly").select_option("full")
    page.locator("#effort").get_by_label("Players").select_option("")
    page.locator(f"#study-{study} > button").click()
    expect(page.locator(".job progress")).not_to_have_attribute("value", "0.000")
    going = eventually(lambda: job_workers(server))
    assert len(going) == 1
    page.locator(".job").get_by_text("Cancel").click()
    expect(page.locator("#results li").first).to_have_attribute("data-status", "stopped")
    assert psutil.wait_procs(going, timeout=PATIENCE)[1] == []


@posix_only
@pytest.mark.parametrize("how", [signal.SIGINT, 9])
def test_stopping_it_in_a_job_loses_nothing_and_the_page_says_so(browser, tmp_path, how):
    with (
        serving(tmp_path, firms_up=True) as server,
        tabs_of(browser, server, expects_errors=True) as tab,
    ):
        page = tab(f"/rules?v={(version := server.version('doomed'))}")
        server.post(f"/studies/start?v={version}&study=audit")
        enter(page, "cards.twos", 33)
        expect(page.locator(".is-changed")).to_have_count(1)
        going = eventually(lambda: job_workers(server)) + workers(server)
        server.process.send_signal(how)
        assert server.process.wait(PATIENCE) == (130 if how == signal.SIGINT else -9)
        assert "Traceback" not in server.process.stderr.read()
        expect(page.locator("#gone")).to_contain_text(f"workbench {tmp_path}")
        expect(page.locator("#gone")).to_be_visible()
        eventually(lambda: all(not x.is_running() or x.status() == "zombie" for x in going))
    assert gm.Rules.load(tmp_path / "doomed.toml")["cards.twos"] == 33
    with serving(tmp_path) as server:
        assert 'data-status="stopped"' in server.text(f"/studies?v={version}")
