"""A page as a real browser prints it, and the largest rules that a page has to hold."""

import io

from pypdf import PdfReader

PAPERS = ("A4", "Letter")
HOSTILE = '</style><script>alert("x")</script> {{ 7*7 }} \\ "; & ' + "W" * 47


def printed(page, paper):
    """The text of each side, without its spaces, since a line may break anywhere."""
    sides = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return [squeezed(side.extract_text()) for side in sides]


def squeezed(text):
    return "".join(text.split())


def largest_rules():
    """Every new rule, tier and letter that is allowed, and amounts that differ by players."""

    def titled(kind, count, **keys):
        return {f"r{n}": {"title": f"{n}{kind}" + "W" * 98, **keys} for n in range(count)}

    tiers, amounts = list(range(1000, 9000, 1000)), [10_000] * 8
    event = {"cards": 1, "decks": "left", "who": "fewest_threes", "gold": -10_000, "points": 9999}
    group = {"counts": "sets", "at": tiers, "gold": amounts, "points": [-10_000] * 8}
    return {
        "name": HOSTILE,
        "new_actions": titled("a", 4, right="any", left="three", takes="two", gold=-3, points=2),
        "new_events": titled("e", 8, **event, ones=-6, twos=5, threes=4),
        "new_scoring": titled("s", 4, **group),
        "scoring.deck": {"at": tiers, "pay_gold": amounts, "pay_points": amounts},
        "two_players.new_events.r0": {"gold": -9998, "title": "M" * 100},
        "three_players.new_events.r0": {"gold": -9997, "title": "W" * 100},
    }
