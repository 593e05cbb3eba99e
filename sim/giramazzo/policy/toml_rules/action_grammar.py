"""The grammar of a rule: an action of its list, and perhaps `if` and a condition."""

from collections.abc import Callable

from giramazzo.errors import InputError
from giramazzo.kernel.move_masks import PASS, TAKES
from giramazzo.policy.toml_rules import facts
from giramazzo.policy.toml_rules.condition_grammar import Conditions, compared, negated
from giramazzo.policy.toml_rules.new_names import new_rule
from giramazzo.policy.toml_rules.rule_tables import (
    AND,
    EQUAL,
    FACT,
    LONGEST_RULE,
    NUMBER,
    Rule,
    Step,
)
from giramazzo.policy.toml_rules.scanner import Scanner
from giramazzo.policy.toml_rules.vocabulary import GIFTS, TURN_ACTIONS, USE, VALUES, WORDS
from giramazzo.translation import _

# The action, and the count of the card that it is about.
_Action = tuple[Rule, Step | None]
# What a turn tries where no rule decides.
LAST_TURNS = ("take a 3", "take a 2", "sell a pair", "sell my hand", "take a 1")
_HELD_OF_THE_CARD = Step(FACT, 1, facts.HELD)


def _held(value: int) -> Step:
    return Step(FACT, 1, facts.DECK, value - 1)


def _turn(scanner: Scanner) -> _Action:
    if name := scanner.take_name(USE):
        return Rule((new_rule("new_actions", name),)), None
    if not (phrase := scanner.take(TURN_ACTIONS)):
        raise scanner.unknown([*TURN_ACTIONS, USE])
    moves = TURN_ACTIONS[phrase]
    return Rule((moves,)), _held(TAKES.index(moves) + 1) if moves in TAKES else None


def _give(scanner: Scanner) -> _Action:
    return Rule(GIFTS[scanner.need(GIFTS)]), None


def _free_card(scanner: Scanner) -> _Action:
    cards = {"it": 0, **{f"a {value}": value for value in VALUES}}
    said = scanner.need(f"{verb} {card}" for verb in ("take", "refuse") for card in cards)
    verb, _space, card = said.partition(" ")
    offered = compared((WORDS["the card"].step,), EQUAL, (Step(NUMBER, cards[card]),))
    return Rule((int(verb == "take"),), offered if cards[card] else ()), _HELD_OF_THE_CARD


def _opening(scanner: Scanner) -> _Action:
    verbs = [*(f"open on a {value}" for value in VALUES), "bid", "pass"]
    said = scanner.need(verbs, _('"open on a 3", "bid 2 on a 3", the same for a 1 or a 2, "pass"'))
    if said == "pass":
        return Rule((0,)), None
    gold: tuple[Step, ...] = (WORDS["the lowest bid"].step,)
    if said == "bid":
        gold = Conditions(scanner, "opening").amount()
        said = scanner.need(f"on a {value}" for value in VALUES)
    return Rule((int(said[-1]),), gold=gold), _held(int(said[-1]))


def _raise(scanner: Scanner) -> _Action:
    said = scanner.need(["raise by", "raise to", "drop out"])
    if said == "drop out":
        return Rule((0,)), _HELD_OF_THE_CARD
    gold = Conditions(scanner, "raise").amount()
    less = negated((WORDS["the bid"].step,)) if said == "raise to" else ()
    return Rule((1,), gold=gold + less), _HELD_OF_THE_CARD


_ACTIONS: dict[str, Callable[[Scanner], _Action]] = {
    "turn": _turn,
    "give": _give,
    "free_card": _free_card,
    "opening": _opening,
    "raise": _raise,
}


def parse_rule(list_name: str, text: str) -> Rule:
    if len(text) > LONGEST_RULE:
        raise InputError(
            _("This rule has more than {most} characters. Split it in two.").format(
                most=LONGEST_RULE
            )
        )
    scanner = Scanner(text)
    rule, held = _ACTIONS[list_name](scanner)
    if not scanner.next():
        return rule
    scanner.need(["if"], _('"if" and a condition, or the end of the rule'))
    condition = Conditions(scanner, list_name, held).condition()
    if scanner.next():
        raise scanner.unknown(["and", "or"], _('"and", "or", + or -, or the end of the rule'))
    both = (*rule.condition, *condition, Step(AND))
    return rule._replace(condition=both if rule.condition else condition)


def last_resorts(list_name: str) -> list[Rule]:
    """What follows a file's own rules, so that there is always a legal answer."""
    texts = {
        "turn": LAST_TURNS,
        "opening": ("pass", "open on a 3", "open on a 2", "open on a 1"),
    }
    rules = [parse_rule(list_name, text) for text in texts.get(list_name, ())]
    return [*rules, Rule((PASS,))] if list_name == "turn" else rules


def hides(list_name: str, earlier: Rule, later: Rule) -> bool:
    """Whether the later rule can never decide, since the earlier one always does before it."""
    final = list_name == "free_card" or (list_name == "raise" and earlier.choices == (0,))
    same = (earlier.choices, earlier.gold) == (later.choices, later.gold)
    return earlier.condition in ((), later.condition) and (final or same)
