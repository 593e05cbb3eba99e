"""The manual's links lead to files and headings, and its commands can be pasted, and work."""

import contextvars
import io
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from giramazzo import InputError, Rules
from giramazzo.cli.app import command_group, obey
from giramazzo.presentation.plots.style import Plot
from giramazzo.runner.execution.executor import Executor
from giramazzo.settings.playtest_log.writer import append_game

PROJECT = Path(__file__).parents[1]
PLACES = ("README.md", "docs/**/*.md", "reports/README.md", "notebooks/README.md")
PAGES = sorted(page for place in PLACES for page in PROJECT.glob(place))
DOCS = PROJECT / "docs"
TWINS = {
    "designer/start.md": "guida-rapida.md",
    "designer/try-an-idea.md": "it/provare-un-idea.md",
    "designer/cure.md": "it/curare.md",
    "designer/explain.md": "it/capire.md",
    "designer/table.md": "it/al-tavolo.md",
    "designer/trust.md": "it/quanto-fidarsi.md",
}
IN_ITALIAN = TWINS | {
    "pictures/workbench.png": "pictures/laboratorio.png",
    "../reports/examples/en/index.html": "../reports/examples/it/index.html",
    "../reports/examples/explain-en/index.html": "../reports/examples/explain-it/index.html",
}
SHELLS = ("sh", "bash", "zsh", "shell", "console")
# These stop where their work begins: one never ends, and the others are long even with few games.
TOO_LONG = ("workbench", "explain", "audit")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    """Each as it is written, with its file and its heading."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        yield link, (page.parent / file if file else page).resolve(), anchor


def broken_links(page):
    for link, target, anchor in links(page):
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def blocks(text):
    """Each block of code, with the prose before it and its language."""
    parts = re.split(r"(?ms)^ *```(\w*)\n(.*?)^ *```", text)
    return zip(parts[:-1:3], parts[1::3], parts[2::3], strict=True)


def commands(text):
    return [x for _, kind, code in blocks(text) if kind in SHELLS for x in code.splitlines()]


def commented_commands(text):
    """zsh and cmd take a pasted `#`, and all that follows, as more arguments."""
    return [line for line in commands(text) if re.search(r"(^|\s)#", line)]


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


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for _, target, _ in links(page) if target != page}
    assert {*DOCS.glob("**/*.md"), *DOCS.glob("pictures/*")} - linked == set()


def test_every_page_for_the_designer_has_a_twin():
    assert {DOCS / each for each in TWINS} == set(DOCS.glob("designer/*"))


@pytest.mark.parametrize(("english", "italian"), TWINS.items())
def test_twins_have_the_same_commands_and_links(english, italian):
    english, italian = DOCS / english, DOCS / italian
    ours, theirs = (commands(page.read_text(encoding="utf-8")) for page in (english, italian))
    assert theirs == [f"{each} --lang it" for each in ours]
    swap = {(DOCS / one).resolve(): (DOCS / other).resolve() for one, other in IN_ITALIAN.items()}
    swap[italian] = english
    assert [link[1:] for link in links(italian)] == [
        (swap.get(target, target), anchor) for _, target, anchor in links(english)
    ]


class WorkBegins(Exception):
    """All that was typed has been checked."""


def work_begins(*_):
    raise WorkBegins


def obeyed(words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["giramazzo", *words])
        patch.setattr(sys, "stdin", io.StringIO("1\nquit\n"))
        # The command line sets these, and they must not outlast it.
        patch.setenv("GIRAMAZZO_LANG", "en")
        patch.setenv("GIRAMAZZO_STARTED_AS", "giramazzo")
        contextvars.copy_context().run(obey)


def cheaply(words):
    """Of an option that is given twice, the last value holds."""
    name, typed = words[0], " ".join(words)
    takes = {flag for each in command_group().commands[name].params for flag in each.opts}
    cheap = {"--games": "20", "--threads": "1"}
    if name in ("playtests", "train"):
        cheap["--games"] = "200"
    elif not re.search("--save|--policies", typed) and name != "tournament":
        cheap["--policies"] = "greedy"
    if not re.search("--save|players", typed):
        cheap["--players"] = "2"
    if "--precision" in words:
        cheap["--precision"] = "0.2"
        del cheap["--games"]
    added = [word for flag, value in cheap.items() if flag in takes for word in (flag, value)]
    return [*words, *added, *["--no-retrain"] * ("--retrain" in takes)]


def run_command(line):
    """First as it is typed, up to its first game. Then to its end, with few games."""
    program = re.match(r"(giramazzo|python3 start\.py) ", line)
    assert program, f"The manual has no such program: {line}"
    name, *rest = words = shlex.split(line[program.end() :])
    if "start.py" in program[0] and name in runpy.run_path(PROJECT / "start.py")["TOOLS"]:
        # They start other programs, which have tests of their own.
        assert name != "python" or (PROJECT / rest[0]).is_file()
        return
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Executor, "__enter__", work_begins)
            patch.setattr("giramazzo.workbench_app.launch._listening", work_begins)
            obeyed(words)
    except WorkBegins:
        if name not in TOO_LONG and "--scheduler" not in words:
            obeyed(cheaply(words))


def follow(text):
    """Do as a reader would: save what it says to save, type the commands, and fill in a log."""
    file = None
    for before, kind, code in blocks(text):
        if named := re.search(r"Save \w+ as `(.+?)`", before):
            file = Path(named[1])
        if file and file.suffix == {"toml": ".toml", "python": ".py"}.get(kind):
            file.write_text(code, encoding="utf-8")
        for line in code.splitlines() if kind in SHELLS else []:
            run_command(line)
            if log := re.search(r"playtests --new (\S+)", line):
                append_game(log[1], {"players": "2", "minutes": "25", "rounds": "12"}, Rules())


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """Pages are written with blank plots, since drawing them would take most of the time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Plot, "svg", lambda plot: b"<svg/>")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if commands(page.read_text(encoding="utf-8"))],
    ids=lambda page: page.relative_to(PROJECT).as_posix(),
)
def test_the_commands_work_in_the_order_of_their_page(page, empty_folder):
    follow(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("giramazzo reprot", "reprot"),
        ("giramazzo test", "test"),
        ("giramazzo run --gmes 10", "--gmes"),
        ("giramazzo run --games lots", "lots"),
        ("giramazzo explain --set cards.fours=3", "cards.fours"),
        ("giramazzo tune --goal fun=1..2", "fun"),
        ("giramazzo workbench --colour", "--colour"),
        ("python3 start.py report --rules unwritten.xlsx", "unwritten.xlsx"),
    ],
)
def test_a_wrong_command_flag_key_or_file_is_found(empty_folder, line, cause):
    with pytest.raises(InputError, match=cause):
        follow(f"```sh\n{line}\n```")


def test_a_command_runs_to_its_end(empty_folder):
    follow("```sh\ngiramazzo compare cards.threes=25 --out fewer\n```")
    assert Path("fewer/differences.csv").is_file()
