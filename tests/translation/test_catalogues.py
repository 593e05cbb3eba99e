"""Each catalogue has just the source's messages, all translated, with the same placeholders."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

import giramazzo
from giramazzo.translation import ENGLISH, MARKS, _, number, percent, speaking

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "catalogues.py"))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


def faults(stored, wanted):
    have, need = ({(m.id, m.context): m for m in each if m.id} for each in (stored, wanted))
    found = [("missing", key[0]) for key in need.keys() - have.keys()]
    found += [("obsolete", key[0]) for key in have.keys() - need.keys()]
    found += [("obsolete", message.id) for message in stored.obsolete.values()]
    for message in have.values():
        english, translated = forms(message.id), forms(message.string)
        if not all(translated) or len(english) != len(translated):
            found.append(("missing", message.id))
        elif message.fuzzy:
            found.append(("fuzzy", message.id))
        elif list(map(placeholders, english)) != list(map(placeholders, translated)):
            found.append(("placeholders", message.id))
    return found


@pytest.mark.parametrize("lang", sorted(MARKS.keys() - {ENGLISH}))
def test_the_catalogue_is_complete(lang):
    assert faults(TOOL["stored"](lang), TOOL["wanted"]()) == [], "See docs/languages.md."


@pytest.mark.parametrize(
    ("english", "italian", "flags", "kinds"),
    [
        ("{n} gold", "{n} oro", [], []),
        ("{n} gold", "", [], ["missing"]),
        ("{n} gold", "{n} oro", ["fuzzy"], ["fuzzy"]),
        ("{n} gold", "{m} oro", [], ["placeholders"]),
        ("{n} coins", "{n} monete", [], ["missing", "obsolete"]),
    ],
)
def test_each_kind_of_fault_is_found(english, italian, flags, kinds):
    stored, wanted = Catalog("it"), Catalog()
    stored.add(english, italian, flags=flags)
    wanted.add("{n} gold")
    assert [kind for kind, _message in faults(stored, wanted)] == kinds


def test_no_message_hides_in_an_f_string():
    """Before Python 3.12, Babel does not look inside one."""
    for file in Path(giramazzo.__file__).parent.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        assert not re.search(r"{[^{}\"\n]*\b(_|[np]gettext)\('", text), file


def test_numbers_take_the_marks_of_the_language():
    with speaking("it"):
        assert number(1234567.891, 2) == "1.234.567,89"
        assert percent(0.125, 1, signed=True) == "+12,5%"
    assert number(1234567.891, 2) == "1,234,567.89"


@pytest.mark.parametrize(
    ("share", "said"),
    [
        ("25%", "il 25%"),
        ("18%", "il 18%"),
        ("100%", "il 100%"),
        ("1,5%", "l’1,5%"),
        ("11%", "l’11%"),
        ("85%", "l’85%"),
        ("0,5%", "lo 0,5%"),
        ("<1%", "meno dell’1%"),
        ("8%–12%", "l’8–12%"),
        ("<1%–8%", "non più dell’8%"),
        ("95%–>99%", "almeno il 95%"),
        (">99%", "più del 99%"),
        ("da -1% a +5%", "una quota da -1% a +5%"),
    ],
)
def test_an_italian_article_bends_to_its_number(share, said):
    with speaking("it"):
        sentence = _("With equal chances each seat would win {par}.") + " {more}"
        assert f"vincerebbe {said} delle" in sentence.format(par=share, more="")


@pytest.mark.parametrize("name", ["il 1.csv", "8%–12% del 8.toml", "al <1", "{more}", "a\0b"])
def test_the_user_s_own_words_are_never_bent(name):
    with speaking("it"):
        said = _("{path}, line {line}").format(path=name, line=8)
        assert said == f"{name}, riga 8"
        assert _("Use {names}.").format(names=said) == f"Usa {said}."


def test_the_words_typed_in_a_game_start_with_different_letters():
    with speaking("it"):
        assert len({_(word)[0] for word in ("hint", "undo", "table", "rules", "quit")}) == 5


def test_english_reads_no_catalogue():
    code = (
        "import sys; from giramazzo.settings import Rules, rules_text; rules_text(Rules());"
        "assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
