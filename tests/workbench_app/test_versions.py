"""Versions: their history, their files, and what is done to those outside."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import giramazzo as gm
from giramazzo.errors import InputError
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.versions import Versions
from workbench_app.serving import enter, serving

HOSTILE = "../<b>x</b> 'CON'"


def test_a_version_is_named_noted_duplicated_restored_and_deleted(server, tab):
    version = server.version("first", {"cards.threes": 25})
    server.post(f"/rules/edit?v={version}", {"target.four_players": "20"})
    page = tab(f"/versions?v={version}")
    page.get_by_label("Why this version?").fill("<script>shorter</script>\ngames")
    enter(page, "name", HOSTILE)
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator("#all-versions")).to_contain_text("<script>shorter</script>")
    file = server.folder / "b-x-b-con.toml"
    assert gm.Rules.load(file).name == HOSTILE
    assert not (server.folder / "first.toml").exists()
    page.locator("#step-3").get_by_text("What did it do?").click()
    minutes = page.locator("#step-3 tbody tr").nth(1).locator("td")
    expect(minutes.nth(2)).to_contain_text("real change")
    expect(minutes.nth(0)).to_contain_text("same rules")
    page.locator("#step-2").get_by_text("Go back to this").click()
    expect(page.locator("#step-4")).to_contain_text("Target with 4 players 20 → 40")
    page.get_by_text("Duplicate").click()
    expect(page.locator("h1")).to_have_text(f"Copy of {HOSTILE}")
    page.get_by_label("Compared with").select_option(label="Rulebook")
    expect(page.locator("#changed")).to_contain_text("3s in the box 30 → 25")
    enter(page, "name", HOSTILE)
    expect(page.locator("#name")).to_contain_text("Another version is named")
    expect(page.get_by_label("Name")).to_have_value(HOSTILE)

    page, before = tab(f"/versions?v={version}"), file.read_bytes()
    page.click("#delete button")
    expect(page.locator("#deleted")).to_contain_text(HOSTILE)
    assert not file.exists()
    page.click("#toast form button")
    expect(page.locator("#step-4")).to_be_visible()
    assert file.read_bytes() == before


def test_a_file_that_is_edited_outside_is_noticed_and_never_lost(server, tab):
    file = server.folder / "by hand.toml"
    file.write_text("# my idea\n[cards]\ntwos = 31\n")
    (server.folder / "policy.toml").write_text('turn = ["take a 3"]')
    page = tab()
    page.locator("#chips").get_by_text("by hand").click()
    expect(page.get_by_label("2s in the box")).to_have_value("31")
    expect(page.locator("#chips")).not_to_contain_text("policy")
    file.write_text(broken := "# my idea\n[cards]\ntwos = 999\n")
    expect(page.locator("#problem")).to_contain_text("cards.twos is 999")
    expect(page.locator("#numbers")).to_have_count(0)
    edit = page.url.removeprefix(server.origin).replace("?", "/edit?")
    assert "999" in server.post(edit, {"cards.ones": "50"})["error"]
    assert file.read_text() == broken
    file.write_text(his := "# my idea\n[cards]\ntwos = 32\n")
    assert "a copy of it is kept" in server.post(edit, {"cards.ones": "50"})["said"]
    assert [gm.Rules.load(file)[key] for key in ("cards.ones", "cards.twos")] == [50, 32]
    assert (server.folder / "copies" / "by hand-copy.toml").read_text() == his
    page.click("#tabs >> text=Versions")
    expect(page.locator("#step-2")).to_contain_text("Edited outside the workbench")
    file.unlink()
    page.locator("#deleted li", has_text="by hand").get_by_text("Restore").click()
    expect(page.locator("h1")).to_have_text("by hand")
    assert gm.Rules.load(file)["cards.ones"] == 50


@pytest.mark.parametrize("button", ["Download for Excel", "CSV"])
def test_a_spreadsheet_goes_out_and_in(server, tab, tmp_path, button):
    name = f"sheet {len(button)}"
    page = tab(f"/versions?v={server.version(name, {'two_players.cards.twos': 21})}")
    with page.expect_download() as download:
        page.get_by_text(button, exact=True).click()
    download.value.save_as(sheet := tmp_path / download.value.suggested_filename)
    (tmp_path / "bad.csv").write_text("key,value\ncards.twos,many\n")
    page.set_input_files("#upload input", tmp_path / "bad.csv")
    expect(page.locator("#upload .error")).to_contain_text("bad.csv")
    expect(page.locator("#upload .error")).not_to_contain_text(".workbench")
    page.set_input_files("#upload input", sheet)
    expect(page.locator("#chips [aria-current]")).to_have_text(f"{name} (2)")
    assert gm.Rules.load(server.folder / f"{sheet.stem}-2.toml")["two_players.cards.twos"] == 21


def test_a_sheet_with_too_many_versions_is_refused_whole(tmp_path):
    def uploaded(count):
        names = ",".join(f"v{each}" for each in range(count))
        sheet = f"key,{names}\ncards.twos{',31' * count}\n"
        return json.loads(server.ask("/upload?name=many.csv", sheet).body)

    with serving(tmp_path) as server:
        for lang, words in (("it", "contiene 51 versioni"), ("en", "holds 51 versions")):
            server.post("/language", {"lang": lang})
            assert re.match(rf"many\.csv: .*{words}.* 50 ", uploaded(51)["error"])
        assert list(tmp_path.glob("*.toml")) == []
        assert uploaded(50)["said"] == "The file gave 50 versions."


def test_a_folder_of_format_1_opens_whole(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "data" / "workbench-format-1", tmp_path / "old")
    with Folder(tmp_path / "old") as folder:
        bench = Bench(folder, None)
        bench.versions.refresh()
    (_rulebook, own), (gone,) = bench.versions.listed, bench.versions.deleted
    assert (own.name, own.history.note, own.rules["cards.threes"]) == ("Più corto", "Meno 3", 25)
    assert [each.why for each in own.steps] == ["start", "edit"]
    assert (own.history.undone, own.history.typed) == (1, {"cards.twos": "molte"})
    assert (gone.name, bench.pinned, bench.preferences.lang) == ("Scartata", own, "it")
    assert bench.options == {"box_minutes": (20, 40)}
    ((job),) = bench.jobs.listed.values()
    assert (job.call.function, job.status, job.version) == ("report", "stopped", own.id)
    chosen = bench.preferences
    assert (chosen.log, chosen.effort, chosen.players) == ("playtests.csv", "quick", "2")
    game = bench.games.files.note_of(bench.games.files.get("game-1.json"))
    assert (game.version, game.round, game.outcome) == (own.id, 4, "lost")


def test_the_length_on_the_box_is_kept_until_it_is_the_rulebooks_again(server):
    stored = server.folder / ".workbench" / "preferences.json"
    for typed, kept in (((20, 40), [20, 40]), ((15, 30), None)):
        server.post("/box", {"shortest": str(typed[0]), "longest": str(typed[1])})
        assert json.loads(stored.read_text())["box_minutes"] == kept
        assert f'value="{typed[1]}"' in server.text("/studies?v=rulebook")


def test_a_folder_of_a_later_format_is_refused(tmp_path):
    with Folder(tmp_path) as folder:
        folder.write(".workbench/versions/a.json", b'{"format": 2}')
        with pytest.raises(InputError, match="newer giramazzo"):
            Versions(folder)
