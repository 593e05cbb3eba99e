"""What is shown in Italian is all Italian, and the data under it stay the same."""

import base64
import html
import io
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from babel.messages.pofile import read_po
from matplotlib.text import Text

import giramazzo as gm
from giramazzo.cli.app import command_group
from giramazzo.policy.installed import installed
from giramazzo.presentation.plots.style import Plot
from giramazzo.settings import READINGS
from giramazzo.settings.italian_names import ITALIAN
from giramazzo.settings.keys import RULEBOOK
from giramazzo.translation import catalogue_file

FEW = {"players": 2, "policies": "greedy", "games": 200, "threads": 1}
# What is typed: commands, options, keys, and the names of files.
TYPED = re.compile(
    r"(?m)^ +giramazzo .*|"
    r"[`«]giramazzo [^`»]*|--[a-z-]+( FILE)?|\S*\w[_=/]\S+|[\w-]+\.[a-z][\w.]*(=\S+)?|{\w+}"
)
NAMES = {*installed(), *(word for each in READINGS.values() for word in each[:2]), "giramazzo"}


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", TYPED.sub(" ", text).lower()))


@cache
def italian():
    with catalogue_file("it").open("rb") as file:
        known = words(" ".join(str(each.string) for each in read_po(file) if each.id))
    known |= words(" ".join(ITALIAN.values()))
    # Articles that bend to a number are made when a sentence is filled in.
    return known | NAMES | {"dell", "all", "dall", "nell", "sull", "dello", "allo", "nello", "lo"}


def readable(page):
    """A page's text, with its plots' and their text alternatives, less its commands."""
    plots = [base64.b64decode(each).decode() for each in re.findall(r'base64,([^"]+)', page)]
    marked = " ".join([page, *plots, *re.findall(r'(?:alt|aria-label)="([^"]*)"', page)])
    marked = re.sub(r"(?s)<(style|pre class=.command.|code)\b.*?</(style|pre|code)>", " ", marked)
    return html.unescape(re.sub(r"<pre>giramazzo [^<]*|<[^>]*>", " ", marked))


def assert_italian(text, typed=()):
    assert words(text) - italian() - set(typed) == set()
    assert re.findall(r"(?<![\d.])\d+\.\d{1,2}(?![\d.])", TYPED.sub(" ", text)) == []


def only_its_words(plot):
    """In place of a plot's picture, which takes far longer to lay out."""
    texts = (each.get_text() for each in plot.figure().findobj(Text))
    return html.escape(" ".join(texts)).encode()


# An audit tries every tier, so it gets few.
LADDERS = {key: value[:1] for key, value in RULEBOOK.items() if key.startswith("scoring.")}
STUDIES = {
    "report": lambda **given: gm.report(**FEW, **given),
    "compare": lambda **given: gm.compare("cards.twos=9", goal="ties=..5%", **FEW, **given),
    "sweep": lambda **given: gm.sweep(vary="cards.twos=5,35", figure="margin", **FEW, **given),
    "tune": lambda **given: gm.tune(vary="cards.twos=5,35", goal="ties=..5%", **FEW, **given),
    "cure": lambda **given: gm.tune(
        gm.Rules().replace({"setup.extra_points.seat1": 30, "scoring.twos.points.tier2": 1}),
        vary=["setup.extra_points.seat1=0,30", "readings.first_player"],
        **FEW,
        **given,
    ),
    "explain": lambda **given: gm.explain(**FEW, **given),
    "audit": lambda **given: gm.audit(gm.Rules().replace(LADDERS), **FEW, **given),
    "tournament": lambda **given: gm.tournament(**FEW | {"policies": "greedy,random"}, **given),
    "replay": lambda **given: gm.replay(
        gm.Rules().replace({"play.last_round": 4}), players=2, policies="random", **given
    ),
}


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_holds_no_english(study, tmp_path, monkeypatch):
    if study in ("report", "explain"):
        monkeypatch.setattr(Plot, "svg", only_its_words)
    result = STUDIES[study](lang="it", out=tmp_path)
    page = result.page.read_text(encoding="utf-8")
    assert '<html lang="it">' in page
    command = "tune" if study == "cure" else study
    assert re.search(rf"giramazzo {command} [^<]*--lang it", re.sub("</?span>", "", page))
    text = f"{readable(page)} {result}"
    assert_italian(text, typed={"margin"} if study == "sweep" else ())


def test_a_run_and_its_games_hold_no_english():
    assert_italian(str(gm.run(**FEW, lang="it")))
    others = gm.Rules().replace({f"readings.{key}": each.other for key, each in READINGS.items()})
    for rules in (None, others):
        for game in range(1, 4):
            told = gm.replay(rules, game=game, policies="greedy,random", lang="it")
            assert_italian(" ".join(line["text"] for line in told.to_dict()["lines"]))


def test_a_game_is_played_in_italian(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("?\nregole\nx\n1\na\n1\n1\n1\n1\nesci\n"))
    gm.play(players=3, policies="greedy", save=tmp_path / "game.json", lang="it")
    shown = capsys.readouterr().out
    assert "mossa è annullata" in shown
    assert_italian(shown.partition("giramazzo play")[0])


def test_a_result_keeps_its_language_and_its_numbers():
    english, result = (STUDIES["compare"](lang=lang) for lang in ("en", "it"))
    with ThreadPoolExecutor(1) as later:
        assert "Quanto fidarsi" in later.submit(result._repr_html_).result()
        figure = later.submit(result.plot, "goal_1_2").result()
    assert "Quanto fidarsi" not in english._repr_html_()
    assert figure.axes[0].get_xlabel() == "su 100"
    figure.axes[0].set_xlim(0, 1)
    assert "0,2" in [tick.get_text() for tick in figure.axes[0].get_xticklabels()]
    assert result.to_dict()["goals"] == english.to_dict()["goals"]
    assert all(table.equals(english.tables[name]) for name, table in result.tables.items())


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_rules_with_italian_comments_are_read_back(ending, tmp_path):
    rules, file = gm.Rules().replace({"four_players.cards.twos": 30}), tmp_path / f"mie.{ending}"
    rules.save(file, lang="it")
    assert gm.Rules.load(file) == rules
    assert ending == "xlsx" or b"Quanti 2 ci sono nella scatola" in file.read_bytes()


def test_every_command_takes_lang_and_refuses_an_unknown_one():
    for name, command in command_group().commands.items():
        assert "--lang" in [flag for each in command.params for flag in each.opts], name
    with pytest.raises(gm.InputError, match=r"en \(English\) or it \(italiano\), not 'fr'"):
        gm.run(lang="fr")
