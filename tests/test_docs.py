"""The manual's links lead to files and headings, and its commands can be pasted."""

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


def commented_commands(text):
    """zsh and cmd take a pasted `#`, and all that follows, as more arguments."""
    blocks = re.findall(r"(?ms)^ *```(?:sh|bash|zsh|shell|console)\n(.*?)^ *```", text)
    return [line for line in "".join(blocks).splitlines() if re.search(r"(^|\s)#", line)]


every_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix()
)


@every_page
def test_every_link_resolves(page):
    assert list(broken_links(page)) == []


@every_page
def test_no_command_has_a_comment(page):
    assert commented_commands(page.read_text(encoding="utf-8")) == []


def test_a_comment_is_found_in_a_shell_block_only():
    text = "```sh\nls  # all\n# next\nopen a#b\n```\n# Title\n```python\nx  # fine\n```\n"
    assert commented_commands(text) == ["ls  # all", "# next"]


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    links = "[a](#game_rows-a-row) [b](page.md#gone) [c](gone.md) [d](https://toml.io) [e](page.md)"
    page.write_text(f"## `game_rows`: a row\n{links}\n", encoding="utf-8")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md"]
