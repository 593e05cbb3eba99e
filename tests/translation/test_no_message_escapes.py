"""No text for the user is written in the source without going through the catalogue."""

import ast
import re
from pathlib import Path

import pytest

import giramazzo
from giramazzo.translation import catalogue

SOURCE = Path(giramazzo.__file__).parent
TRANSLATORS = {"_", "ngettext", "pgettext"}
# Here a single word is a message. Elsewhere it takes two, or one beside a field.
OUTLETS = {
    "InputError",
    "RunError",
    "MissingExtra",
    "say",
    "_say",
    "tell",
    "print",
    "input",
    "Line",
}
A_WORD = re.compile(r"(?<![\w.=/-])[A-Za-z]{2,}(?![\w=/(-]|\.\w|: {})")
A_PHRASE = re.compile(r"(?<![\w.=/-])[A-Za-z]{2,}[,:.]? [A-Za-z{]|} [a-z]{2,}(?![\w=])")
# Only a programmer meets these: a broken invariant, a docstring, a pattern.
FOR_PROGRAMMERS = {"AssertionError", "AttributeError", "IndexError", "NotAllowed", "_Figure"}
# Their texts are translated when shown, and tools/catalogues.py gathers them.
GATHERED = ("api/common/option_declarations.py", "cli/", "settings/meanings.py")
# The keys by which settings/text_files.py looks up what to call a file.
FILE_KINDS = {"playtest log", "rules file", "policy file", "trained policy", "saved game"}
NO_SENTENCE = r"^[a-z{IN][^.]*$|^(readings|actions|play)\.\S+ is {}$"
# By file, a pattern for the English that is meant to stay so.
ALLOWED = {
    # What a log may hold, in either language.
    "settings/playtest_log/cell_values.py": "half an hour|un quarto",
    # The TOML policy language.
    "policy/toml_rules/vocabulary.py": NO_SENTENCE,
    "policy/toml_rules/action_grammar.py": NO_SENTENCE,
    "policy/toml_rules/condition_grammar.py": "^is ",
    "policy/toml_rules/reader.py": "^turn = |^Unclosed array$",
    "studies/explain/guide/decision_list.py": NO_SENTENCE,
    "studies/explain/guide/repertoire.py": NO_SENTENCE,
    "studies/explain/guide/edits.py": NO_SENTENCE,
    "studies/explain/guide/imitation.py": NO_SENTENCE,
    "presentation/explain/guide/conditions.py": f"{NO_SENTENCE}|^X in ",
    "presentation/explain/guide/wording.py": NO_SENTENCE,
    "presentation/explain/guide/sections.py": "^giramazzo explain$",
    # What a library says, or is told.
    "cli/common/usage_errors.py": "^(requires an|extra) argument$",
    "settings/toml_reader.py": "^Unclosed array$",
    "kernel/machine/python_overloads.py": r"^[\w ]+\(?$",
    "kernel/machine/cursors.py": "^a policy cannot change what it sees$",
    "kernel/machine/lanes.py": "^one for each game$",
    "presentation/plots/chart_parts.py": "^outside lower left$",
    "presentation/plots/style.py": "^DejaVu Sans$",
    "presentation/review/chart.py": "^outside lower center$",
    "presentation/report/page.py": "names a section that is not there$",
    "workbench_app/routes.py": "^d MMM y",
    "workbench_app/views/results.py": "^sandbox ",
    # Names and stored marks.
    "api/train.py": "^{} retrained$",
    "cli/app.py": "^giramazzo {}$",
    "runner/execution/build_id.py": "^giramazzo {} ",
    "runner/execution/cluster.py": "^Python {}$",
    "runner/interactive/saved_games.py": "^giramazzo saved game$",
    "studies/train/policy_gradient/critic.py": "^(to_target|points lead) ",
    # Italian already, or both languages.
    "settings/near_keys.py": "^(one|two|three|four) ",
    "settings/files_of_0_1.py": r"Only with\|Solo con",
    "settings/sheets/labels.py": r"\|",
    "translation/italian_articles.py": "^una quota $| (del|il) {}$",
}


def called(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", "")


def texts(node, outlet=False):
    """Each text that no translator is given, with its line and whether it goes to an outlet."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.lineno, node.value, outlet
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.JoinedStr):
        parts = (each.value if isinstance(each, ast.Constant) else "{}" for each in node.values)
        yield node.lineno, "".join(parts), outlet
        children = [each for each in children if not isinstance(each, ast.Constant)]
    elif isinstance(node, ast.Call):
        if called(node) in FOR_PROGRAMMERS or ast.unparse(node.func).startswith("re."):
            return
        if called(node) in TRANSLATORS:
            children = [each for each in children if not isinstance(each, ast.Constant)]
        outlet = called(node) in OUTLETS
        if called(node) == "Line":  # The second is its style.
            children = children[:2]
    elif isinstance(node, ast.Subscript | ast.Compare):
        outlet = False
    for child in children:
        if child not in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            yield from texts(child, outlet)


def untranslated(source):
    for line, text, outlet in texts(ast.parse(source)):
        if (A_WORD if outlet else A_PHRASE).search(re.sub(r"<[^<>]*>", "", text)):
            yield line, text


def on_import(node):
    """The lines of translations that would be made before the language is known."""
    if isinstance(node, ast.Call) and called(node) in TRANSLATORS:
        yield node.lineno
    deferred = isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in [node.args] if deferred else ast.iter_child_nodes(node):
        yield from on_import(child)


def sources():
    for file in sorted(SOURCE.rglob("*.py")):
        yield file.relative_to(SOURCE).as_posix(), file.read_text(encoding="utf-8")


def test_every_message_goes_through_the_catalogue():
    known = {english for _context, english in catalogue("it")}
    escaped, used = [], set()
    for name, source in sources():
        for line, text in untranslated(source):
            if name in ALLOWED and re.search(ALLOWED[name], text):
                used.add(name)
            elif text not in FILE_KINDS and not (name.startswith(GATHERED) and text in known):
                escaped.append(f"{name}:{line}: {text}")
    assert escaped == [], "See docs/languages.md."
    assert used == set(ALLOWED)


def test_nothing_is_translated_on_import():
    assert [(name, line) for name, text in sources() for line in on_import(ast.parse(text))] == []
    assert list(on_import(ast.parse('def f(a=_("x")):\n    _("y")\nB = _("z")'))) == [1, 3]


@pytest.mark.parametrize(
    "source",
    [
        'raise InputError("No such file.")',
        'raise RunError(f"{path}: damaged")',
        'print("Done")',
        'progress.say("Waiting" if late else _("Ready."))',
        'fix = "Choose another name."',
        'place = f"{path}, line {line}"',
        'size = f"{count} games"',
        '_(f"There is no {name}.")',
        '_("Cannot read the {what}.").format(what="second sheet")',
        'raise InputError(_("It is wrong.") + " Sorry.")',
    ],
)
def test_an_escaped_message_is_found(source):
    assert len(list(untranslated(source))) == 1


@pytest.mark.parametrize(
    "source",
    [
        'raise InputError(_("There is no {name}.").format(name=options["out"]))',
        'raise InputError(f"{path}: {error}")',
        '"""A docstring is for programmers."""',
        'key = f"scoring.{group}.at"',
    ],
)
def test_what_is_no_message_passes(source):
    assert list(untranslated(source)) == []
