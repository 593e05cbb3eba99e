"""Every relative link of the manual leads to a file, and every anchor to a heading in it."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
PLACES = ("README.md", "docs/*.md", "reports/README.md", "notebooks/README.md")
PAGES = sorted(page for place in PLACES for page in PROJECT.glob(place))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_every_link_resolves(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    links = "[a](#game_rows-a-row) [b](page.md#gone) [c](gone.md) [d](https://toml.io) [e](page.md)"
    page.write_text(f"## `game_rows`: a row\n{links}\n", encoding="utf-8")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md"]
