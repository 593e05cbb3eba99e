"""The kit as a file: written under the rule on overwriting, and printed by a real browser."""

import subprocess
import sys

import pytest

import giramazzo as gm
from giramazzo.api.kit import write_kit
from giramazzo.settings.playtest_log.columns import headings
from giramazzo.settings.rules import fingerprint
from giramazzo.translation import speaking
from printing import HOSTILE, PAPERS, largest_rules, printed, squeezed

PIXELS_A_MM = 96 / 25.4
CARDS = """[...document.querySelectorAll('.card')].map(card => {
    const box = card.getBoundingClientRect(), foot = card.lastElementChild;
    const fits = card.firstElementChild.nextElementSibling.getBoundingClientRect().top > box.top
        && foot.previousElementSibling.getBoundingClientRect().bottom
            < foot.getBoundingClientRect().top
        && card.scrollWidth <= card.clientWidth && card.scrollHeight <= card.clientHeight;
    return [box.width, box.height, fits];
})"""


def test_the_command_writes_it_for_the_players_asked_for_without_numba(tmp_path):
    code = (
        "import sys; sys.modules.update(numba=None, numpy=None);"
        "from giramazzo.cli import main; main()"
    )
    words = ["rules", "--players", "3", "--lang", "it", "--out", tmp_path / "Kit.HTML"]
    subprocess.run([sys.executable, "-c", code, *words], check=True)
    page = (tmp_path / "Kit.HTML").read_text(encoding="utf-8")
    assert "per 3 giocatori" in page and "almeno 50 punti" in page and "60 punti" not in page


def test_a_number_of_players_that_the_box_cannot_hold_is_left_out_or_refused(tmp_path):
    rules, path = gm.Rules().replace({"cards.ones": 20}), tmp_path / "kit.html"
    with pytest.raises(gm.InputError, match=r"cards\.ones"):
        write_kit(rules, path, 4)
    assert not path.exists()
    rules.save(path)
    assert "for 2 or 3 players" in path.read_text(encoding="utf-8")


def test_only_an_unedited_kit_is_replaced_without_a_copy(tmp_path):
    path, other = tmp_path / "kit.html", tmp_path / "mine.html"
    gm.Rules().replace({"name": "giramazzo_0123456789abcdef"}).save(path, lang="it")
    gm.Rules().save(path)
    assert [each.name for each in tmp_path.iterdir()] == ["kit.html"]
    edited = path.read_bytes().replace(b"pencil", b"pen")
    path.write_bytes(edited)
    gm.Rules().save(path)
    assert (tmp_path / "kit-copy.html").read_bytes() == edited != path.read_bytes()
    other.write_text("<p>Mine</p>")
    with pytest.raises(gm.InputError, match="is not a kit"):
        gm.Rules().save(other)
    assert other.read_text() == "<p>Mine</p>"
    with pytest.raises(gm.InputError, match="cannot be read from a page"):
        gm.Rules.load(path)


def opened(browser, folder, rules, lang):
    rules.save(folder / "kit.html", lang=lang)
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((folder / "kit.html").as_uri())
    page.emulate_media(media="print")
    assert asked == [page.url] and page.locator("script").count() == 0
    return page


def assert_cards_are_whole(page, count):
    cards = page.evaluate(CARDS)
    sizes = {(round(w / PIXELS_A_MM, 1), round(h / PIXELS_A_MM, 1), ok) for w, h, ok in cards}
    assert len(cards) == count and sizes == {(63, 88, True)}


@pytest.mark.parametrize("lang", ["en", "it"])
def test_the_rulebook_prints_on_ten_sides(browser, tmp_path, lang):
    """Three of rules, the aid, the score sheet, and five of cards."""
    page, mark = opened(browser, tmp_path, gm.Rules(), lang), fingerprint(gm.Rules())
    assert_cards_are_whole(page, 40)
    with speaking(lang):
        columns = "".join(headings())
    for paper in PAPERS:
        sides = printed(page, paper)
        assert [side.count(mark) for side in sides] == [1] * 4 + [2] + [10] * 4 + [5]
        assert columns in sides[4]


def test_the_aid_of_a_much_changed_version_prints_on_one_side(browser, tmp_path):
    group = {"counts": "gold", "at": [3], "points": [1], "pays": "each"}
    changes = {"new_scoring": {"a": group, "b": group | {"when": "game_end"}}}
    changes |= {"play.pass_every": 2, "play.last_round": 6, "readings.first_player": "rotating"}
    changes |= {"readings.penalty_tiers": "cumulative", "readings.short_payment": "nothing"}
    page = opened(browser, tmp_path, gm.Rules().replace(changes), "it")
    *_rules, aid, score_sheet = printed(page, "Letter")[:-5]
    assert "Schedadiriepilogo" in aid and "L’asta" in aid and "6bPuntifinali" in score_sheet


@pytest.mark.parametrize(("lang", "paper"), [("en", "A4"), ("it", "Letter")])
def test_the_largest_rules_have_their_name_on_every_side(browser, tmp_path, lang, paper):
    rules = gm.Rules().replace(largest_rules())
    page = opened(browser, tmp_path, rules, lang)
    assert_cards_are_whole(page, 48)
    # A browser shrinks all the sides, cards included, if anything is wider than one.
    page.set_viewport_size({"width": round(196 * PIXELS_A_MM), "height": 1000})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    sides = printed(page, paper)
    assert len(sides) > 12 and all(squeezed(HOSTILE) in side for side in sides)
    marks = [side.count(fingerprint(rules)) for side in sides]
    assert marks == [1] * (len(sides) - 7) + [2] + [10] * 5 + [4]
