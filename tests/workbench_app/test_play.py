"""A game in the workbench."""

import html
import io
import itertools
import re
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import giramazzo as gm
from giramazzo.policy.line_up import line_up
from giramazzo.runner.interactive.decisions import Answer
from giramazzo.runner.interactive.saved_games import SavedGame, read_game, write_game
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.scenario import Scenario
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.play.games import Games
from processes import posix_only
from workbench_app.serving import eventually, serving

# The box holds only two players, so the figures cost little.
SMALL = {"cards.ones": 17, "target.two_players": 6}
EVENTS = ("free_one", "free_three", "gain_gold", "pay_gold", "no_pass")
SHORT = SMALL | {f"events.{name}": 0 for name in EVENTS}
SHORT |= {"events.auction": 1, "events.free_two": 1, "play.last_round": 3, "setup.gold": 15}
HOSTILE = "<img src=x onerror=alert(1)> {gold} &amp;"


@pytest.fixture(scope="module")
def short(server):
    return server.version("short", SHORT)


def saved_game(settings, **more):
    return replace(SavedGame(gm.Rules().replace(settings), 2, 0, 7, ("greedy",)), **more)


def put(server, name, saved):
    write_game(path := server.folder / "saved-games" / name, saved)
    return path


def own_moves(path):
    saved = read_game(path)
    return [answer for seat, answer in saved.made if seat == saved.seat]


def drawn(server, address):
    """Once the game is open, or is known not to be."""
    eventually(lambda: "Setting the table" not in server.text(address))
    return server.text(address)


def click(page, button):
    """And wait for the next position."""
    position = page.get_attribute(".position", "id")
    button.click()
    expect(page.locator(f"#{position}")).to_have_count(0)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def is_in_view(page, selector):
    box, main = (page.locator(each).bounding_box() for each in (selector, "#main"))
    return box["y"] + box["height"] <= main["y"] + main["height"]


def test_a_whole_game_by_clicks_ends_in_its_review(server, tab, short, monkeypatch, capsys):
    path = put(server, "whole.json", saved_game(SHORT))
    page = tab(f"/play?v={short}")
    page.locator("#games li", has_text="whole.json").get_by_text("Go on").click()
    expect(page.locator("#hand .face")).to_have_text(["1", "1", "1"])
    expect(page.locator("#ladders [aria-current]")).to_have_text("10+ −1★")
    assert "error" in server.post("/play/review?game=whole.json")

    named(page, "Hint").click()
    expect(page.locator(".hinted")).to_be_focused()
    hinted = page.get_attribute(".hinted", "aria-label")
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    gm.play(save=path)
    assert re.search(rf"Hint: \d+\. {hinted}\.", " ".join(capsys.readouterr().out.split()))
    page.keyboard.press("Enter")
    expect(page.locator("#news h2")).to_have_text("Since your last move")
    expect(page.locator("#question")).to_be_focused()
    expect(page.locator("#news")).to_contain_text("Seat 2 gives")
    expect(page.locator(".hinted")).to_have_count(0)
    assert len(own_moves(path)) == 1
    click(page, named(page, "Undo"))
    assert read_game(path).made == ()

    while not page.locator("#ending").count():
        assert is_in_view(page, "#choices")
        question = page.inner_text("#question")
        if "free" in question:
            before = page.inner_text("#felt")
            page.reload()
            assert page.inner_text("#felt") == before
            click(page, named(page, "Take the card"))
        elif "turn" in question:
            click(page, page.locator("#choices [value='1']"))
        elif "open" in question and not any(each.bid for each in own_moves(path)):
            click(page, named(page, "Open for a 3: 1 gold"))
            expect(page.locator("#seat-across .badge")).to_have_text("Bids 2")
            action = page.get_attribute(".typed-bid", "action")
            assert "can be from 3 to" in server.post(action, {"bid": "2"})["error"]
            page.get_by_label("Another bid").fill("9")
            click(page, named(page, "Bid"))
        else:
            click(page, page.locator("#choices button").last)
    assert {Answer("take_card"), Answer("raise", bid=9)} <= set(own_moves(path))

    named(page, "Review this game").click()
    with page.expect_popup() as opened:
        page.get_by_text("Open the page").click()
    expect(opened.value.locator("body")).to_contain_text("Your game in seat 1")
    expect(opened.value.locator("body")).to_contain_text(page.inner_text("#ending p:last-child"))
    page.get_by_text("Your games").click()
    expect(page.locator("#games li", has_text="whole.json")).to_contain_text("Result and review")


def test_each_new_game_has_fresh_luck_and_the_chosen_table(server, tab):
    page = tab("/play?v=rulebook")
    page.get_by_label("Players", exact=False).first.select_option("3")
    page.get_by_label("Your seat").select_option("4")
    page.get_by_text("Careless players").click()
    named(page, "Deal the cards").click()
    expect(page.locator("#new-game .error")).to_contain_text("no such seat")
    page.get_by_label("Your seat").select_option("2")
    named(page, "Deal the cards").click()
    expect(page.locator("#seat-left .who")).to_contain_text("Seat 3")
    expect(page.locator("#seat-right .who")).to_contain_text("Seat 1")
    for width, height in ((768, 1024), (1024, 768), (1219, 768), (1220, 768), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        assert is_in_view(page, "#choices"), width
        for part in ("html", "#main", "#figures"):
            assert page.locator(part).evaluate("x => x.scrollWidth <= x.clientWidth"), width
    expect(page.get_by_role("progressbar", name="Points: seat 3")).to_be_visible()
    assert not page.locator("progress:not([aria-label], [aria-labelledby])").count()
    page.close()
    fields = {"players": "3", "seat": "2", "level": "careless"}
    assert "game-2.json" in server.post("/play/start?v=rulebook", fields)["go"]
    first, second = (read_game(server.folder / f"saved-games/game-{n}.json") for n in (1, 2))
    assert (first.players, first.seat, first.policies) == (3, 1, ("trained+noise=0.2",) * 2)
    assert first.seed != second.seed
    assert "error" in server.post("/play/start?v=rulebook", fields | {"level": "mine.py"})


def test_a_stale_click_is_never_another_move(server, tab, short):
    path = put(server, "stale.json", saved_game(SHORT))
    page = tab(f"/play?v={short}&game=stale.json")
    first = page.get_attribute("#choices form", "action")
    # Both before the answer, and then the second half of a double click, after it.
    named(page, "Take a 1").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator("#news h2")).to_have_text("Since your last move")
    named(page, "Take a 1").dispatch_event("click", {"detail": 2})
    assert "moved on" in server.post(first, {"choice": "2"})["said"]
    assert "moved on" in server.post(first.replace("/move", "/undo"))["said"]
    now = page.get_attribute("#choices form", "action")
    for choice in ("0", "99", "-1", "x", "²"):
        assert "error" in server.post(now, {"choice": choice})
    click(page, page.get_by_role("button", name="Take a 2"))
    assert [each.action for each in own_moves(path)] == ["take_one", "take_two"]


def test_a_game_outlasts_a_kill_and_follows_the_terminal(tmp_path, monkeypatch):
    address = "/play?v=rulebook&game=kept.json"

    def move_in(server):
        return html.unescape(re.search(r'action="(/play/move[^"]*)"', drawn(server, address))[1])

    with serving(tmp_path) as server:
        path = put(server, "kept.json", saved_game(SHORT))
        first = move_in(server)
        server.post(first, {"choice": "1"})
        eventually(lambda: move_in(server) != first)
        second = move_in(server)
        server.process.kill()
    with serving(tmp_path) as server:
        assert move_in(server) == second
        monkeypatch.setattr("sys.stdin", io.StringIO("2\n"))
        gm.play(save=path)
        assert "moved on" in server.post(second, {"choice": "1"})["said"]
        assert "lap 3 of 3" in drawn(server, address)
    assert [each.action for each in own_moves(path)] == ["take_one", "take_two"]


def test_the_page_is_the_same_whatever_he_cannot_see(server, short):
    """He is last of three. The second player's gift goes to the first, and the first's to him."""
    settings = {"setup.ones": 3, "setup.twos": 3}
    saved = saved_game(settings, players=3, seat=2, policies=("greedy",) * 2)
    scenario = Scenario(saved.rules, line_up("greedy", 3))

    def deals(game):
        for seed in itertools.count(123_456_000):
            game.start(seed)
            hands = [game.seen_by(seat).hand[:2] for seat in range(3)]
            if hands[2] == (2, 1) and all(map(all, hands)):
                yield seed, hands

    def page_of(game, seed, to_him, to_another):
        game.start(seed)
        for card in (to_him, to_another):
            game.take(Answer("take_two", right=card))
        put(server, "hidden.json", replace(saved, seed=seed, made=tuple(game.made)))
        page = drawn(server, f"/play?v={short}&game=hidden.json")
        assert "It is your turn." in page and str(seed) not in page
        return page[page.index("<main") :]

    with closing(SteppedGame(scenario)) as game:
        found = deals(game)
        seed, hands = next(found)
        other = next(seed for seed, own in found if own[0] != hands[0] and own[1] != hands[1])
        assert page_of(game, seed, 1, 1) == page_of(game, other, 1, 2) != page_of(game, seed, 2, 1)


def test_new_rules_are_learnt_and_their_titles_stay_text(server, tab):
    rules = {"new_actions.swap": {"title": HOSTILE, "left": "any", "takes": "three", "gold": -1}}
    rules["new_scoring.sets"] = {"title": HOSTILE, "counts": "ones", "at": [6], "points": [1]}
    rules["new_events.tax"] = {"title": HOSTILE, "cards": 1, "who": "most_gold", "gold": -2}
    settings = SHORT | {"events.auction": 0, "events.free_two": 0, "play.laps": 1}
    for rule, own in rules.items():
        settings |= {f"{rule}.{key}": value for key, value in own.items()}
    gm.Rules().replace(settings | {"name": "hostile"}).save(server.folder / "hostile.toml")
    page = tab("/play")
    page.locator("#chips").get_by_text("hostile").click()
    expect(page.get_by_label("Let the computer learn")).to_be_checked()
    named(page, "Deal the cards").click()
    expect(page.locator("#story")).to_contain_text("first learnt these rules")
    expect(page.locator(".ladder", has_text=HOSTILE).locator("[aria-current]")).to_be_visible()
    click(page, page.locator("#choices").get_by_role("button", name=HOSTILE).first)
    expect(page.locator("#event")).to_contain_text(f"{HOSTILE} Whoever has the most gold")
    expect(page.locator("#news")).to_contain_text(f"uses “{HOSTILE}”")
    assert page.locator("#main img").count() == 0
    path = server.folder / "saved-games" / page.url.partition("game=")[2]
    assert (own_moves(path)[0].action, read_game(path).retrain) == ("new_actions.swap", True)


def test_learning_can_be_stopped_and_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr("giramazzo.studies.train.settling.STAGES", (100_000,))
    with Folder(tmp_path) as folder:
        games = Games(folder)
        file = games.start(saved_game(SMALL, policies=("trained",), retrain=True), "")
        game = games.opened(file.name)
        eventually(lambda: games.is_learning)
        game.stop()
        eventually(lambda: not game.task.is_running)
        assert (game.table, game.task.error, games.opened(file.name)) == (None, "", game)
        game = games.reopen(file, replace(file.saved, retrain=False))
        eventually(lambda: not game.task.is_running)
        assert game.table.question == "It is your turn."
    assert not read_game(tmp_path / "saved-games" / file.name).retrain


def test_a_game_keeps_its_rules_and_other_figures_are_not_shown(server, tab):
    version = server.version("edited", SHORT)
    started = server.post(f"/play/start?v={version}", {"players": "2", "level": "simple"})
    page = tab(started["go"])
    expect(page.locator("#figures .key-figures")).to_be_visible()
    server.post(f"/rules/edit?v={version}", {"target.two_players": "9"})
    expect(page.locator("#figures")).to_contain_text("have changed since this game began")
    expect(page.locator("#figures .differences")).to_contain_text("6 → 9")
    expect(page.locator(".key-figures")).to_have_count(0)
    expect(page.locator("#game-bar")).to_contain_text("the target is 6 points")


@pytest.mark.parametrize("name", ["{path}", "{path}:mine", "mine:mine", None, "search+x=1"])
def test_a_strangers_opponent_is_never_run(server, short, name):
    code, sign = server.folder / "mine.py", server.folder / "it ran"
    code.write_text(f"open({str(sign)!r}, 'w')")
    stored = name and name.format(path=code)
    path = put(server, "strange.json", saved_game(SHORT, seat=1, policies=(stored,)))
    before, address = path.read_bytes(), f"/play?v={short}&game=strange.json"
    server.post("/play/reopen?game=strange.json")
    assert "does not run it" in drawn(server, address)
    assert path.read_bytes() == before
    server.post("/play/reopen?game=strange.json&level=good")
    assert "It is your turn." in drawn(server, address)
    assert (read_game(path).policies, sign.exists()) == (("trained",), False)


def test_a_damaged_game_gets_a_message_and_is_left(server, short):
    path = put(server, "damaged.json", saved_game(SHORT, made=((0, Answer("sell_hand")),)))
    whole, address = path.read_bytes(), f"/play?v={short}&game=damaged.json"
    for content, said in (
        (whole, "decision 1 is not legal"),
        (whole[:200], "it is cut short"),
        (b"[]", "This is not a saved game"),
    ):
        path.write_bytes(content)
        assert said in drawn(server, address)
        assert path.read_bytes() == content
    assert "damaged.json: This is not a saved game" in server.text(f"/play?v={short}")


@posix_only
def test_nothing_outside_the_folder_is_used(server, short, tmp_path):
    put(server, "inside.json", saved_game(SHORT))
    write_game(outside := server.folder.parent / "outside.json", saved_game(SHORT, seat=1))
    before, games = outside.read_bytes(), server.folder / "saved-games"
    (games / "link.json").symlink_to(outside)
    for name in ("link.json", "../../outside.json", outside):
        assert "no longer in the folder" in server.text(f"/play?v={short}&game={name}")
    games.rename(aside := games.with_name("aside"))
    games.symlink_to(tmp_path)
    try:
        reply = server.post(f"/play/start?v={short}", {"players": "2", "level": "simple"})
        assert "outside" in reply["error"] and "is outside" in server.text(f"/play?v={short}")
    finally:
        games.unlink()
        aside.rename(games)
    assert (outside.read_bytes(), list(tmp_path.iterdir())) == (before, [])
