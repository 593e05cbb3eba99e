"""Recursive descent for conditions and amounts. Loosest first: or, and, not, comparisons, + -."""

from collections.abc import Callable
from typing import NamedTuple

from giramazzo.errors import InputError
from giramazzo.policy.toml_rules.new_names import Named
from giramazzo.policy.toml_rules.rule_tables import (
    ABOVE,
    AND,
    BELOW,
    COMPARE,
    EQUAL,
    NOT,
    NUMBER,
    OR,
    Step,
    Steps,
)
from giramazzo.policy.toml_rules.scanner import Scanner
from giramazzo.policy.toml_rules.vocabulary import (
    COMPARISONS,
    HOLDINGS,
    NAMING,
    VALUES,
    WORDS,
    Word,
    word_naming,
)
from giramazzo.settings.error_wording import listed, shortened
from giramazzo.settings.fields import field_of
from giramazzo.settings.keys import Key, item_word, parse_key
from giramazzo.translation import _

# Each level can leave two booleans waiting on a stack of 31.
DEEPEST = 8
LARGEST_NUMBER = 1_000_000
_CARDS = ("ones", "twos", "threes")
_ANY_SIGN = BELOW | EQUAL | ABOVE
_SIGNS = {
    **COMPARISONS,
    **{f"is {words}": sign for words, sign in COMPARISONS.items() if words[0].isalpha()},
    **{f"is not {words}": _ANY_SIGN - s for words, s in COMPARISONS.items() if words[0].isalpha()},
    "is": EQUAL,
    "is not": BELOW | ABOVE,
}


class _Parsed(NamedTuple):
    steps: Steps
    is_statement: bool


def negated(amount: Steps) -> Steps:
    return tuple(step._replace(times=-step.times) for step in amount)


def compared(left: Steps, sign: int, right: Steps) -> Steps:
    return (*left, *negated(right), Step(COMPARE, sign))


def _allowed(list_name: str) -> str:
    """The phrases, with those that differ only in the cards or the side named once."""
    alike = ("ones", "threes", "cards", "right", ".")
    shown = [
        f'"{phrase}"'
        for phrase, word in WORDS.items()
        if list_name in word.lists
        and not any(part in phrase for part in alike)
        and ("event" not in phrase or "auction" in phrase)
    ]
    return _(
        'a whole number, a setting such as play.laps, "I hold", {phrases}; and the same for '
        "ones, threes and cards, for the right, and for other events"
    ).format(phrases=", ".join(shown))


class Conditions:
    """`held` counts the card that the rule is about, if it is about one."""

    def __init__(self, scanner: Scanner, list_name: str, held: Step | None = None) -> None:
        self._scanner, self._list, self._held = scanner, list_name, held
        self._depth = 0

    def condition(self) -> Steps:
        return self._statement(self._disjunction())

    def amount(self) -> Steps:
        return self._number(self._sum())

    def _statement(self, parsed: _Parsed) -> Steps:
        if not parsed.is_statement:
            allowed = _(
                '+, -, or a comparison: "is", "is not", "is less than", "is at most", '
                '"is at least", "is more than", < or >'
            )
            raise self._scanner.unknown(_SIGNS, allowed)
        return parsed.steps

    def _number(self, parsed: _Parsed) -> Steps:
        if parsed.is_statement:
            raise InputError(
                _(
                    "Something that is true or false stands where a number is needed. Join "
                    'statements with "and" or "or", and put "not" before one to deny it.'
                )
            )
        return parsed.steps

    def _joined(self, word: str, kind: int, part: Callable[[], _Parsed]) -> _Parsed:
        parsed = part()
        while self._scanner.next() == word:
            before = self._statement(parsed)
            self._scanner.skip()
            parsed = _Parsed((*before, *self._statement(part()), Step(kind)), True)
        return parsed

    def _disjunction(self) -> _Parsed:
        return self._joined("or", OR, lambda: self._joined("and", AND, self._negation))

    def _negation(self) -> _Parsed:
        # An event's name may begin with any word.
        if any(map(self._scanner.names, NAMING)):
            return self._comparison()
        if self._scanner.take(["not"]):
            return _Parsed((*self._statement(self._negation()), Step(NOT)), True)
        return self._holding() if self._scanner.take(["I hold"]) else self._comparison()

    def _holding(self) -> _Parsed:
        sign, amount = COMPARISONS[self._scanner.need(COMPARISONS)], self.amount()
        named = self._scanner.take(HOLDINGS)
        held = HOLDINGS[named] if named else self._held
        if held is None:
            raise self._scanner.unknown(HOLDINGS)
        return _Parsed(compared((held,), sign, amount), True)

    def _comparison(self) -> _Parsed:
        left = self._sum()
        words = self._scanner.take(_SIGNS)
        if words is None:
            return left
        return _Parsed(compared(self._number(left), _SIGNS[words], self.amount()), True)

    def _sum(self) -> _Parsed:
        parsed = _Parsed((), False) if self._scanner.next() == "-" else self._term()
        while sign := self._scanner.take(["+", "-", "plus", "minus"]):
            term = self._number(self._term())
            added = term if sign in ("+", "plus") else negated(term)
            parsed = _Parsed(self._number(parsed) + added, False)
        return parsed

    def _term(self) -> _Parsed:
        scanner, token = self._scanner, self._scanner.next()
        for naming in NAMING:
            if name := scanner.take_name(naming, unless=WORDS):
                return self._word(naming.replace("NAME", name), word_naming(naming, name))
        if phrase := scanner.take(WORDS):
            return self._word(phrase, WORDS[phrase])
        if scanner.take(["("]):
            return self._bracketed()
        if card := scanner.take(f"a {value}" for value in VALUES):
            return _Parsed((Step(NUMBER, int(card[-1])),), False)
        if token.isascii() and token[:1].isdigit() and token.replace(".", "").isdigit():
            if not token.isdigit() or int(token) > LARGEST_NUMBER:
                raise InputError(
                    _(
                        "{token} is not a whole number from 0 to {most}. Write one in digits alone."
                    ).format(token=shortened(token), most=LARGEST_NUMBER)
                )
            step = Step(NUMBER, int(token))
        elif "." in token and (own := [each for each in WORDS if each.startswith(f"{token} ")]):
            raise scanner.unknown(own)
        elif token.startswith("readings."):
            raise scanner.unknown(phrase for phrase in WORDS if phrase.startswith("readings."))
        elif "." in token[1:]:
            step = Step(NUMBER, setting=_path(parse_key(token)))
        else:
            known = [phrase for phrase, word in WORDS.items() if self._list in word.lists]
            raise scanner.unknown([*known, "I hold"], _allowed(self._list))
        scanner.skip()
        return _Parsed((step,), False)

    def _word(self, phrase: str, word: Word) -> _Parsed:
        if self._list not in word.lists:
            raise InputError(
                _('"{phrase}" means nothing under {list}. It can stand under {lists}.').format(
                    phrase=phrase, list=self._list, lists=listed(word.lists, "or")
                )
            )
        if word.is_statement:
            return _Parsed(compared((word.step,), EQUAL if word.denies else ABOVE, ()), True)
        return _Parsed((word.step,), False)

    def _bracketed(self) -> _Parsed:
        self._depth += 1
        if self._depth > DEEPEST:
            raise InputError(
                _("Brackets go more than {deepest} deep. Split this rule in two.").format(
                    deepest=DEEPEST
                )
            )
        inside = self._disjunction()
        self._scanner.need([")"], _('")", "and", "or", + or -'))
        self._depth -= 1
        return inside


def _path(key: Key) -> tuple[str | int | Named, ...]:
    """Where a setting is in the rules that a policy sees."""
    if key.setting.startswith("target."):
        raise InputError(
            _('Write "the target" for {key}: it is that of the game being played.').format(key=key)
        )
    if key.players is not None:
        raise InputError(
            _("Write {key}: it is that of the game being played.").format(
                key=key._replace(players=None)
            )
        )
    if not field_of(key.setting).limits:
        message = _("{key} is not a number, so a rule cannot count with it.")
        raise InputError(message.format(key=key))
    if key.setting.startswith("new_scoring."):
        message = _("A policy in words cannot read {key}. Write the number in its place.")
        raise InputError(message.format(key=key))
    if key.is_list:
        raise InputError(
            _("{key} is a list. Name one of it, as in {key}.{item}1.").format(
                key=key, item=item_word(key.setting)
            )
        )
    if not key.rule:
        return (*key.setting.split("."), *([] if key.item is None else [key.item]))
    table, name, own = key.setting.split(".")
    named = Named(table, name)
    return (named, "takes", _CARDS.index(own)) if own in _CARDS else (named, own)
