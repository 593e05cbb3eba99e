"""The kit, and the log of real games."""

from playwright.sync_api import expect

from giramazzo.settings import Rules
from giramazzo.settings.playtest_log.reader import read_log
from workbench_app.serving import serving, tabs_of

NOTE = "=1+1 <b>teaching</b>"


def test_the_kit_is_that_of_the_version(server, tab):
    page = tab(f"/table?v={server.version('<i>long</i>', {'target.four_players': 77})}")
    with page.context.expect_page() as opened:
        page.get_by_text("Open the kit").click()
    expect(opened.value.locator("body")).to_contain_text("<i>long</i>")
    expect(opened.value.locator("body")).to_contain_text("77")


def test_a_game_is_written_down_and_gives_the_pace(browser, tmp_path):
    with serving(tmp_path) as server, tabs_of(browser, server) as tab:
        page = tab(f"/table?v={(version := server.version('tried', {'target.two_players': 9}))}")
        form = page.locator("#add-game")
        form.get_by_label("Players").select_option("2")
        for label, text in {"Minutes": "1h40", "Rounds": "many", "Notes": NOTE}.items():
            form.get_by_label(label).fill(text)
        page.keyboard.press("Enter")
        expect(form.locator(".error")).to_contain_text("many")
        form.get_by_label("Rounds").fill("5")
        page.keyboard.press("Enter")
        expect(page.locator(".games")).to_contain_text(NOTE)
        expect(form.get_by_label("Minutes")).to_have_value("")
        server.post(f"/rules/edit?v={version}", {"target.two_players": "10"})
        (game,) = read_log(tmp_path / "playtests.xlsx", Rules()).games
        assert (game.minutes, game.notes, game.rules["target.two_players"]) == (100, NOTE, 9)

        page.get_by_text("Use this pace").click()
        expect(page.locator("#figures")).to_contain_text("the pace of your real games")
        minutes = page.locator("#figures .key-figures tbody tr").nth(1).locator("td > b").first
        assert float(minutes.inner_text()) > 60
        page.get_by_text("Do real games agree?").click()
        expect(page.locator("#log .results li")).to_have_attribute("data-status", "done")


def test_a_log_cannot_lead_outside_the_folder(server, tab, tmp_path):
    (server.folder.parent / "outside.toml").write_text("[cards]\ntwos = 31")
    (log := tmp_path / "mine.csv").write_text("version,players,minutes\n../outside,2,30\nkept,2,9")
    version, page = server.version("kept"), tab("/table?v=rulebook")
    page.set_input_files("#upload-log input", log)
    page.get_by_text("Do real games agree?").click()
    expect(page.locator("#use-log .error")).to_contain_text("No rules file in the log's folder")
    server.post(f"/versions/describe?v={version}", {"name": "renamed"})
    assert Rules.load(server.folder / "kept.toml").name == "renamed"


def test_a_long_log_says_that_only_its_end_is_shown(tmp_path):
    with serving(tmp_path) as server:
        for games in (100, 101):
            (tmp_path / "long.csv").write_text("players,minutes\n" + "2,30\n" * games)
            assert ("Only the last 100 rows" in server.text("/table?v=rulebook")) == (games > 100)
