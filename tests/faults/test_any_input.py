"""Whatever is typed or stored gives a value or our own message. Any other error fails the test."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings, strategies as st

import giramazzo as gm
from giramazzo.api.common import option_checks
from giramazzo.api.common.option_checks import pace_from
from giramazzo.api.common.study_plan import line_ups_from
from giramazzo.policy.line_up import line_up
from giramazzo.policy.parameters import lay_out
from giramazzo.runner.interactive.saved_games import read_game, write_game
from giramazzo.settings.variants import variants_from

DATA = Path(__file__).parents[1] / "data"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)


def glued(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=6).map("".join)


NUMBERS = glued(*"0123.,_ -+e%kM²٣", "000", "nan", "inf", "1e400", "9" * 5000)
ODD = ("~", "~nobody-at-all", "\0", "\ud800", "/", "..", " ", "x" * 5000)
# No colon: `module:NAME` would import whatever the letters before it happen to spell.
NAMES = glued(*ODD, "greedy", "random", ",", "+", "=", ".py", ".toml", ".json").filter(
    lambda text: ":" not in text
)
MODIFIERS = st.tuples(st.sampled_from(["+noise=", "+without=", "+x=", "+="]), NUMBERS | NAMES)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | NUMBERS | NAMES
VALUES = st.recursive(
    SCALARS | st.just(10**400),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(DATA / "trained-format-1", tmp_path_factory.mktemp("any") / "files")


@seeded
@given(VALUES | st.fractions() | st.decimals() | st.binary())
@example(10**5000)
def test_the_numbers_of_options(typed):
    with suppress(gm.InputError):
        assert 1 <= option_checks.games_from(typed, None, 5) <= option_checks.MOST_GAMES
    with suppress(gm.InputError):
        assert 1 <= option_checks.games_from(None, typed, 5) <= option_checks.MOST_GAMES
    with suppress(gm.InputError):
        assert 0 <= option_checks.seed_from(typed) < 2**64
    with suppress(gm.InputError):
        assert typed is None or 1 <= option_checks.threads_from(typed) <= option_checks.MOST_THREADS
    with suppress(gm.InputError):
        assert {2, 3, 4} >= set(option_checks.player_counts_from(typed)) != set()
    with suppress(gm.InputError):
        assert 0 <= pace_from(typed, 1).turn <= 3600


@seeded
@given(st.sampled_from(["greedy", "random,twos"]) | NAMES, st.lists(MODIFIERS, max_size=2))
@example("~draft.toml", [])
@example("~draft.py:mine", [])
@example("giramazzo_policies.greedy:", [("+noise=", "5%")])
@example("no_such_module:mine", [])
@example("greedy", [("+without=", "sell_hand")] * 5000)
def test_policy_names_and_modifiers(name, modifiers):
    with suppress(gm.InputError):
        seated = line_up(name + "".join(map("".join, modifiers)), 3)
        assert len(seated.names) == 3
        assert all(0 <= each.noise <= 1 for each in seated.contestants)


@seeded
@given(st.lists(st.sampled_from(["greedy", "random,greedy", ["twos"]]) | VALUES, max_size=8))
def test_line_ups(typed):
    with suppress(gm.InputError):
        assert all(len(line_up(each, 4).names) == 4 for each in line_ups_from(typed))


SETTINGS = glued(*ODD, *"=,;[]3", "cards.twos=30", "scoring.twos.at=", "name=", ".toml", ".xlsx")


@seeded
@given(SETTINGS | VALUES | st.dictionaries(SETTINGS, SETTINGS | VALUES, max_size=2))
@example("name=a" + " " * 100_000 + "b")
def test_variants(typed):
    with suppress(gm.InputError):
        names = [each.name for each in variants_from(typed, gm.Rules())]
        assert len({"base", *names}) == len(names) + 1 > 1


@st.composite
def spoilt(draw, path, *places):
    """A real file, cut short, or with any value in one of these places."""
    text = path.read_text()
    if not draw(st.integers(0, 9)):
        return text[: draw(st.integers(0, len(text)))]
    stored = inner = json.loads(text)
    *way, last = draw(st.sampled_from([*((key,) for key in stored), *places]))
    for step in way:
        inner = inner[step]
    inner[last] = draw(VALUES)
    return json.dumps(stored)


@seeded
@given(
    spoilt(DATA / "trained-format-1/keen.json", ("parameters", "2"), ("parameters", "2", "keen"))
)
@example("[" * 100_000)
@example('{"format": 1, "policy": "spoilt.json", "parameters": {}}')
@example('{"format": 1, "policy": "~draft.toml", "parameters": {}}')
def test_trained_files(folder, text):
    (path := folder / "spoilt.json").write_text(text)
    with suppress(gm.InputError):
        found = line_up(str(path), 2).contestants[0].deciders[0]
        assert abs(lay_out("spoilt", found, SimpleNamespace(players=2)).keen) <= 2**31


DECISION = [("decisions", 0), *(("decisions", 0, key) for key in ("seat", "action", "right"))]


@seeded
@given(spoilt(DATA / "saved-game-1.json", ("rules", "cards"), ("policies", 0), *DECISION))
@example('{"giramazzo saved game": ' + "[" * 100_000)
def test_saved_games(folder, text):
    (path := folder / "game.json").write_text(text)
    try:
        game = read_game(path)
    except gm.InputError as error:
        assert str(error).startswith(str(path))
    else:
        write_game(path, game)
        assert read_game(path) == game
