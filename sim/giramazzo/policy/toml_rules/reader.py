"""From a policy's TOML file to a `Policy`. Every mistake is named with its line."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from giramazzo.errors import InputError
from giramazzo.policy.definition import Policy
from giramazzo.policy.fault_messages import line_of_file
from giramazzo.policy.installed import installed
from giramazzo.policy.toml_rules import interpreter
from giramazzo.policy.toml_rules.action_grammar import hides, last_resorts, parse_rule
from giramazzo.policy.toml_rules.new_names import Mentions
from giramazzo.policy.toml_rules.rule_tables import LISTS, MOST_RULES, Rule, names_in, tables_of
from giramazzo.settings.error_wording import at_place, did_you_mean, listed, placed, shortened
from giramazzo.settings.keys import tidy
from giramazzo.settings.toml_reader import key_lines, parsed, read_lines
from giramazzo.translation import _

LONGEST_NAME = 60
_KEYS = ("name", "like", *LISTS)
_EXAMPLE = 'turn = ["take a 3", "take a 2"]'
# A comment, or a quotation with the sign that follows it if it is a key.
_QUOTED = re.compile(
    r"#.*"
    r'|("""(?:\\[\s\S]|[^\\])*?"{3,5}|'
    r"'''[\s\S]*?'{3,5}"
    r'|"(?:\\.|[^"\\])*"'
    r"|'[^']*')([ \t]*=)?"
)
# Each text of a key, with its line.
_Texts = list[tuple[str, int]]


def read_policy(path: Path) -> Policy:
    given, line_of = _texts(path)
    if sum(len(given.get(name, ())) for name in LISTS) > MOST_RULES:
        raise placed(
            str(path),
            _("This policy has more than {most} rules. Remove some.").format(most=MOST_RULES),
        )
    mentions = Mentions()
    lists = {name: _rules(path, name, given[name], mentions) for name in LISTS if name in given}
    if not lists:
        raise placed(
            str(path), _("This policy has no rules. Start with {example}.").format(example=_EXAMPLE)
        )
    if "give" in lists and "turn" not in lists:
        raise placed(
            line_of_file(path, line_of["give"]),
            _("give chooses the cards for the action that turn chooses. Add {example}.").format(
                example=_EXAMPLE
            ),
        )
    name, like = path.stem, "greedy"
    for text, line in given.get("name", ()):
        with at_place(line_of_file(path, line)):
            name = _name(text)
    for text, line in given.get("like", ()):
        with at_place(line_of_file(path, line)):
            like = _like(text, needed=bool(set(LISTS) - {"give", *lists}))
    return policy_of(lists, name, like, mentions)


def policy_of(
    lists: Mapping[str, list[Rule]],
    name: str,
    like: str = "greedy",
    mentions: Mentions | None = None,
) -> Policy:
    prepare = partial(tables_of, [lists.get(each, []) for each in LISTS])
    return Policy(
        turn=interpreter.turn if "turn" in lists else None,
        free_card=interpreter.free_card if "free_card" in lists else None,
        opening=interpreter.opening if "opening" in lists else None,
        raise_by=interpreter.raise_by if "raise" in lists else None,
        like=like,
        # Stored runs hold digests of policies without it.
        prepare=partial(prepare, mentions=mentions) if mentions and mentions.places else prepare,
        name=name,
    )


def _texts(path: Path) -> tuple[dict[str, _Texts], dict[str, int]]:
    lines = read_lines(path, _("policy file"))
    tables, line_of = parsed(path, lines, _fix), key_lines(lines)
    starts, given = _lines_of_texts("\n".join(lines)), dict[str, _Texts]()
    for typed, value in tables.items():
        key = tidy(typed)
        line = next((n for each, n in line_of.items() if each.partition(".")[0] == key), 1)
        with at_place(line_of_file(path, line)):
            if key in given:
                raise InputError(
                    _("{key} is given twice. Keep only one of the two.").format(key=key)
                )
            texts = _checked(typed, key, value)
        # A number with a point is read as text, though it has no quotation marks.
        given[key] = [(text, next(starts, line)) for text in texts]
    return given, {key: texts[0][1] for key, texts in given.items()}


def _lines_of_texts(text: str) -> Iterator[int]:
    """In the file's order. The parser keeps no lines."""
    for match in _QUOTED.finditer(text):
        if match[1] and not match[2]:
            yield text.count("\n", 0, match.start()) + 1


def _checked(typed: str, key: str, value: object) -> list[str]:
    if key not in _KEYS:
        raise InputError(
            _("A policy file has no {key}.{hint} It can have {keys}.").format(
                key=shortened(typed), hint=did_you_mean(key[:50], list(_KEYS)), keys=listed(_KEYS)
            )
        )
    if isinstance(value, str):
        return [value]
    if key not in LISTS:
        raise InputError(
            _('{key} must be text in quotation marks, as in {key} = "greedy".').format(key=key)
        )
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise InputError(
            _("{key} must be a list of rules in quotation marks, as in {example}.").format(
                key=key, example=_EXAMPLE
            )
        )
    if not value:
        raise InputError(_("{key} has no rules. Add one, or remove {key}.").format(key=key))
    return value


def _rules(path: Path, list_name: str, texts: _Texts, mentions: Mentions) -> list[Rule]:
    rules: list[Rule] = []
    for text, line in texts:
        with at_place(line_of_file(path, line)):
            rule = parse_rule(list_name, text)
            for earlier, (its_text, _its_line) in zip(rules, texts, strict=False):
                if hides(list_name, earlier, rule):
                    raise InputError(
                        _(
                            "{rule} would never be used, because {earlier} comes before it. "
                            "Change their order, or remove one."
                        ).format(rule=shortened(text), earlier=shortened(its_text))
                    )
        rules.append(rule)
        for named in names_in(rule):
            mentions.places.setdefault(named, line_of_file(path, line))
    return rules + last_resorts(list_name)


def _name(text: str) -> str:
    name = unicodedata.normalize("NFC", text).strip()
    if not 0 < len(name) <= LONGEST_NAME or re.search(
        "[\\x00-\\x1f\\x7f-\\x9f\\u2028\\u2029]", name
    ):
        raise InputError(
            _("name must be one line of 1 to {most} characters.").format(most=LONGEST_NAME)
        )
    return name


def _like(text: str, needed: bool) -> str:
    """Only a name, so that reading somebody's policy file never runs a file of theirs."""
    known = sorted(installed())
    like = text.strip() if text.strip() in known else text.strip().lower()
    if like not in known:
        raise InputError(
            _("like cannot be {text}.{hint} Use {names}.").format(
                text=shortened(text), hint=did_you_mean(like[:50], known), names=listed(known, "or")
            )
        )
    if not needed:
        raise InputError(
            _("like would do nothing: this file makes every decision itself. Remove it.")
        )
    return like


def _fix(line: str, cause: str) -> str:
    if cause.startswith(("Cannot", "Duplicate")):
        return _("This is already given further up. Keep only one of the two.")
    if re.search("[“”«»]|[=\\[,] *[‘’]|^[‘’]", line):
        return _('Its quotation marks are curly. Use straight ones: "like this".')
    if cause.startswith("Unclosed array"):
        return _("A comma is missing after the rule before, or a list lacks its closing bracket.")
    return _("Put each rule in quotation marks, with a comma after it, as in {example}.").format(
        example=_EXAMPLE
    )
