"""The rules' form, in a browser."""

import re

import pytest
from playwright.sync_api import expect

import giramazzo as gm
from giramazzo.settings.fields import FIELDS, NEW_FIELDS
from giramazzo.settings.keys import parse_key
from giramazzo.translation import speaking
from giramazzo.workbench_app.form.layout import Form
from giramazzo.workbench_app.form.typing_in import applied
from processes import wait_until
from workbench_app.serving import enter, serving, tabs_of

HOSTILE = '<img src=x onerror="alert(1)"> {0} & "x"'


def saved(server, name):
    return gm.Rules.load(server.folder / f"{name}.toml")


def unit(page, key):
    return page.locator(f"[id='unit-{key}']")


def test_a_first_edit_starts_a_version_and_can_be_undone(browser, tmp_path):
    with serving(tmp_path) as server, tabs_of(browser, server) as tab:
        page = tab()
        expect(page.locator("#welcome")).to_contain_text("Change any number")
        page.get_by_label("3s in the box").press_sequentially("0")
        page.get_by_label("3s in the box").fill("25")
        expect(unit(page, "cards.threes")).to_contain_text("In the rulebook: 30.")
        expect(page.get_by_label("3s in the box")).to_be_focused()
        expect(page.locator("#chips [aria-current]")).to_have_text("Version 1")
        assert saved(server, "version-1")["cards.threes"] == 25
        page.keyboard.press("Tab")
        expect(page.get_by_label("Gold in the box", exact=True)).to_be_focused()
        page.get_by_label("3s in the box").press("ArrowUp")
        page.keyboard.press("Enter")
        expect(page.locator("#numbers")).to_be_visible()
        page.click("#tabs >> text=Versions")
        expect(page.locator("#changed")).to_contain_text("3s in the box 30 → 26")
        page.go_back()
        page.click("#undo button")
        expect(page.get_by_label("3s in the box")).to_have_value("25")
        page.keyboard.press("Control+Shift+Z")
        expect(page.get_by_label("3s in the box")).to_have_value("26")
        unit(page, "cards.threes").get_by_text("Reset").click()
        expect(page.get_by_label("3s in the box")).to_have_value("30")
        assert saved(server, "version-1") == gm.Rules().replace({"name": "Version 1"})


def test_a_field_that_was_left_begins_a_new_step_however_slow_the_page(server, tab):
    page, held = tab(f"/rules?v={server.version('left')}"), []
    field = page.get_by_label("2s in the box")
    field.fill("20")
    expect(unit(page, "cards.twos")).to_contain_text("In the rulebook")
    page.route("**/rules?v=*", lambda route: held.append(route), times=1)
    while not held:
        page.wait_for_timeout(50)
    for key in ("Tab", "ArrowUp", "Enter"):
        field.press(key)
    held[0].continue_()
    expect(page.locator("#undo")).to_have_attribute("action", re.compile("step=3"))


def test_half_a_number_is_no_step_to_undo(server, tab):
    page = tab(f"/rules?v={server.version('slowly')}")
    page.get_by_label("2s in the box").fill("2")
    expect(unit(page, "cards.twos")).to_contain_text("In the rulebook")
    page.keyboard.press("8")
    wait_until(lambda: page.wait_for_timeout(20) or saved(server, "slowly")["cards.twos"] == 28)
    page.click("#undo button")
    expect(page.get_by_label("2s in the box")).to_have_value("35")


def test_a_new_tier_finds_its_place():
    typed = {"scoring.twos.at.tier6": "6", "scoring.twos.points.tier6": "9"}
    assert applied(gm.Rules(), typed).rules["scoring.twos.points"] == (2, 9, 3, 4, 5, 7)


def test_a_bad_value_is_explained_and_kept_until_it_can_be_used(server, tab):
    page = tab(f"/rules?v={server.version('mistakes')}")
    enter(page, "cards.twos", "many")
    enter(page, "play.min_deck", 9)
    expect(unit(page, "cards.twos")).to_contain_text('“2s in the box” is "many"')
    expect(unit(page, "play.min_deck")).to_contain_text("The starting deck is too small")
    expect(page.locator("#status")).to_contain_text("leave out the values that are not saved")
    page.reload()
    expect(page.get_by_label("2s in the box")).to_have_value("many")
    assert saved(server, "mistakes")["play.min_deck"] == 6
    enter(page, "setup.ones", 9)
    expect(unit(page, "play.min_deck").locator(".error")).to_have_count(0)
    assert [saved(server, "mistakes")[x] for x in ("play.min_deck", "setup.ones")] == [9, 9]
    page.get_by_text("Back to the saved value").click()
    expect(page.get_by_label("2s in the box")).to_have_value("35")


def test_ladders_readings_and_exceptions(server, tab):
    page = tab(f"/rules?v={server.version('ladders')}")
    enter(page, "scoring.twos.at.tier6", 18)
    expect(unit(page, "scoring.twos.at")).to_contain_text("Tier 6 has an empty cell")
    enter(page, "scoring.twos.points.tier6", 9)
    expect(unit(page, "scoring.twos.at").locator(".error")).to_have_count(0)
    unit(page, "scoring.twos.at").get_by_label("Remove tier 1").click()
    expect(page.locator("[name='scoring.twos.at.tier1']")).to_have_value("7")
    page.get_by_label("The next seat becomes first player").check()
    page.select_option("[name='actions.sell_hand']", "off")
    page.get_by_text("Only with 2").click()
    page.wait_for_selector("#scope")
    enter(page, "two_players.setup.extra_points.seat1", 4)
    expect(unit(page, "two_players.setup.extra_points")).to_contain_text("For all")
    page.get_by_text("All games").click()
    expect(unit(page, "setup.extra_points")).to_contain_text("2 players: 4")
    assert saved(server, "ladders") == gm.Rules().replace(
        {"name": "ladders", "readings.first_player": "rotating", "actions.sell_hand": "off"}
        | {"scoring.twos.at": [7, 10, 12, 15, 18], "scoring.twos.points": [3, 4, 5, 7, 9]}
        | {"two_players.setup.extra_points": [4, 0]}
    )


def test_a_rule_is_built_from_menus_and_read_back(server, tab):
    page = tab(f"/rules?v={server.version('inventions')}")
    page.get_by_label("An action of your own").fill(HOSTILE)
    page.keyboard.press("Enter")
    rule = page.locator("#group-actions .new-rule")
    expect(rule.locator("h3")).to_have_text(HOSTILE)
    expect(page.get_by_label("An action of your own")).to_have_value("")
    rule.get_by_label("Return to the supply").select_option("one")
    rule.get_by_label("Take from the supply").select_option("two")
    rule.get_by_label("Gold earned").fill("-1")
    expect(rule.locator("blockquote")).to_contain_text(re.compile("1 .*supply.* 2.*pays? 1 gold"))
    for table, title in (("new_events", "Aiuto"), ("new_scoring", "Gold")):
        page.fill(f"#title-{table}", title)
        page.click(f"#add-{table} button")
    enter(page, "new_scoring.gold_2.points.tier1", 5)
    expect(page.locator("#group-scoring blockquote")).to_contain_text("5 points")
    rule.get_by_text("Take this rule out").click()
    expect(rule).to_have_count(0)
    page.click("#toast form button")
    expect(rule).to_have_count(1)
    (action,) = saved(server, "inventions").to_dict()["new_actions"].values()
    assert (action["title"], action["takes"], action["gold"]) == (HOSTILE, "two", -1)
    assert saved(server, "inventions")["new_events.aiuto.cards"] == 4


def test_two_tabs_keep_each_others_edits(server, tab):
    version = server.version("shared")
    one, other = tab(f"/rules?v={version}"), tab(f"/rules?v={version}")
    enter(one, "cards.twos", 33)
    enter(other, "cards.threes", 22)
    expect(one.get_by_label("3s in the box")).to_have_value("22")
    expect(other.get_by_label("2s in the box")).to_have_value("33")
    reply = server.post(f"/rules/edit?v={version}", {"cards.twos": "31"}, {"cards.twos": "35"})
    assert "had just been set to 33" in reply["said"]
    assert "changed elsewhere" in server.post(f"/rules/undo?v={version}&step=3")["error"]
    server.post(f"/rules/undo?v={version}&step=4")
    assert saved(server, "shared")["cards.twos"] == 33


def test_it_speaks_italian_and_fits_a_tablet(browser, tmp_path):
    with serving(tmp_path, "--lang", "it") as server, tabs_of(browser, server) as tab:
        page = tab()
        page.set_viewport_size({"width": 768, "height": 1024})
        enter(page, "cards.twos", 999)
        expect(unit(page, "cards.twos")).to_contain_text("«Carte da 2 nella scatola»")
        for address in page.locator("#tabs a").evaluate_all("all => all.map(a => a.href)"):
            page.goto(address)
            expect(page.locator("#figures")).to_be_in_viewport()
            boxes = page.locator("html, #main, #figures")
            assert boxes.evaluate_all("all => all.every(x => x.scrollWidth <= x.clientWidth)")
            controls = page.locator("input:visible, select:visible, textarea:visible")
            assert controls.evaluate_all("all => all.every(x => x.labels.length || x.ariaLabel)")
        page.get_by_text("English").click()
        expect(page.locator("#tabs")).to_contain_text("The rules")


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("players", [None, 3])
def test_every_setting_has_a_field_and_a_name(lang, players):
    new = {"new_actions.a.gold": 1, "new_events.b.cards": 1, "new_events.b.gold": 1}
    new |= {"new_scoring.c.counts": "sets", "new_scoring.c.at": [1], "new_scoring.c.gold": [1]}
    with speaking(lang):
        groups = list(Form(gm.Rules().replace(new), {}, players).groups())
    units = [x for group in groups for part in (group, *group.new_rules) for x in part.units]
    shown = {parse_key(x.name).setting for each in units for row in each.rows for x in row}
    wanted = {x for x in FIELDS if x != "name" and not (players and x.startswith("target."))}
    wanted |= {
        f"{x}.{n}.{key}" for x, n in zip(NEW_FIELDS, "abc", strict=True) for key in NEW_FIELDS[x]
    }
    assert shown >= wanted
    assert all(each.label and "_" not in each.label + each.meaning for each in units)
    assert all(len(set(each.choices.values())) == len(each.choices) for each in units)


def test_an_exception_that_is_typed_back_is_dropped():
    rules = gm.Rules().replace({"two_players.cards.twos": 20})
    assert applied(rules, {"two_players.cards.twos": "35"}).rules == gm.Rules()
