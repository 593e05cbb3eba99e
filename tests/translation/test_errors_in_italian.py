"""Bad input of many kinds, under lang="it", is answered with no English word."""

import re
from functools import partial
from pathlib import Path

import pytest

import giramazzo as gm
from giramazzo.policy import Policy, lowest
from giramazzo.runner.execution.progress import Progress
from giramazzo.translation import catalogue, speaking

FEW = {"players": 2, "policies": "greedy", "games": 10, "threads": 1, "lang": "it"}
QUOTED = re.compile(r""""[^"]*"|\B'[^']*'|`[^`]*`|\S*\w[_=/.(]\S+|--\S+|{\w+}""")
FILES = {
    "typo.toml": "[cards]\ntwo = 30",
    "broken.toml": "[cards\n",
    "notes.csv": "ciao,mondo\n",
    "fake.xlsx": "ciao",
    "game.json": "{}",
    "words.toml": 'turn = ["take a 3 if my gld > 2"]',
    "hidden.toml": 'turn = ["take a 3", "take a 3"]',
    "curly.toml": "turn = [“take a 3”]",
    "none.py": "x = 1",
}


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", QUOTED.sub(" ", text).lower()))


def english_in(text):
    """The words that only the catalogue's English has."""
    messages = catalogue("it")
    english = {word for _context, message in messages for word in words(message)}
    italian = {word for forms in messages.values() for word in words(" ".join(forms))}
    # These are names of policies, modifiers and keywords, which are given unquoted.
    names = {"random", "search", "twos", "threes", "without", "save", "seating"}
    return words(text) & english - italian - names


def run(rules=None, **options):
    return gm.run(rules, **FEW | options)


CASES = {
    "games": lambda: run(games="tante"),
    "players": lambda: run(players=7),
    "seed": lambda: run(seed=-1),
    "games and precision": lambda: run(precision=0.01),
    "rows": lambda: run(rows="x"),
    "seating": lambda: run(seating="x"),
    "a folder that is a file": lambda: run(out="none.py"),
    **{name: partial(run, name) for name in ("no.toml", *list(FILES)[:4])},
    **{
        name: partial(run, policies=name)
        for name in ("gredy", "greedy+noise=2", "greedy+x=1", "no.py", *list(FILES)[4:])
    },
    "too many policies": lambda: run(policies="greedy,greedy,greedy"),
    "a fault in another thread": lambda: run(policies=Policy(turn=partial(lambda view: 0))),
    "a result's rows": lambda: run().game_rows,
    "a result's plot": lambda: run().plot("x"),
    "an impossible variant": lambda: gm.compare("cards.ones=0", **FEW),
    "a value": lambda: gm.compare("cards.ones=molti", **FEW),
    "a reading": lambda: gm.compare("readings.gifts=x", **FEW),
    "a range": lambda: gm.sweep(vary="cards.twos=9..3", **FEW),
    "an impossible sweep": lambda: gm.sweep(vary="cards.ones=0,1", **FEW),
    "a goal": lambda: gm.tune(vary="cards.twos=5,35", goal="rounds=9", **FEW),
    "no such finding": lambda: gm.tune(goal="zzz", **FEW),
    "kept and varied": lambda: gm.tune(vary="cards.twos=5,35", keep="carte", **FEW),
    "a field": lambda: gm.tournament(**FEW | {"policies": "greedy,greedy"}),
    "nothing to train": lambda: gm.train(policies="random", lang="it"),
    "a saved game": lambda: gm.play(save="game.json", lang="it"),
    "a format": lambda: gm.Rules().save("x.odt", lang="it"),
}


@pytest.mark.parametrize("case", CASES)
def test_an_error_holds_no_english(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    with pytest.raises((gm.InputError, gm.RunError)) as raised:
        CASES[case]()
    assert english_in(str(raised.value)) == set(), raised.value


def test_a_slow_policy_s_warning_follows_each_call_s_language(capsys):
    slow = Policy(turn=partial(lambda view, pick: pick(view.legal.all), pick=lowest), name="mia")
    run(policies=slow)
    warning = capsys.readouterr().err
    assert "La strategia mia gira lentamente" in warning
    assert english_in(warning) == set()
    run(policies=slow, lang="en")
    assert {"runs", "slowly", "plain"} <= english_in(capsys.readouterr().err)


def test_the_progress_bar_has_italian_words_and_marks(monkeypatch):
    monkeypatch.setattr("giramazzo.runner.execution.progress._is_watched", lambda: True)
    with speaking("it"):
        progress = Progress(2_500_000)
        progress.advance(1_250_000)
    drawn = str(progress._bar)
    progress.close()
    assert "1,25M/2,50M" in drawn
    assert "partite/s" in drawn
