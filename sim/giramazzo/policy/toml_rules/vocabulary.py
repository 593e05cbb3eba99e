"""Every phrase that a rule may hold, and what it means."""

from typing import NamedTuple

from giramazzo.kernel.move_masks import (
    ANY_ACTION,
    BY_ACTION,
    GIVES_A_CARD,
    GIVES_A_PAIR,
    TO_LEFT,
    TO_RIGHT,
    TO_SUPPLY,
)
from giramazzo.policy.toml_rules import facts
from giramazzo.policy.toml_rules.new_names import Named, new_rule
from giramazzo.policy.toml_rules.rule_tables import ABOVE, BELOW, EQUAL, FACT, LISTS, NUMBER, Step
from giramazzo.settings import READINGS
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of


class Word(NamedTuple):
    """A number, or a statement that is true or false. It means something only in some lists."""

    step: Step
    is_statement: bool = False
    lists: tuple[str, ...] = LISTS
    # A statement that holds when its step is 0.
    denies: bool = False


def _fact(part: int, item: int | Named = 0, lists: tuple[str, ...] = LISTS) -> Word:
    return Word(Step(FACT, 1, part, item), lists=lists)


def _statement(part: int, item: int | Named, lists: tuple[str, ...] = LISTS) -> Word:
    return _fact(part, item, lists)._replace(is_statement=True)


def _switch(path: tuple[str, ...], holds_if_set: bool) -> Word:
    return Word(Step(NUMBER, setting=path), True, denies=not holds_if_set)


VALUES = (1, 2, 3)
_EVENTS = names_of(RULEBOOK_CATALOGUE.events)
_CARDS = ("ones", "twos", "threes", "cards")
_WITH_HAND = tuple(name for name in LISTS if name != "free_card")
_PILES = {
    "my {}": facts.DECK,
    "{} in my hand": facts.HAND,
    "{} in my draw pile": facts.DRAW_PILE,
    "{} in my discards": facts.DISCARDS,
    "{} in the supply": facts.SUPPLY,
    "{} I passed on": facts.PASSED_ON,
    "{} I gave left": facts.GIVEN_LEFT,
    "{} I gave right": facts.GIVEN_RIGHT,
}
_SIDES = {"the left player": facts.LEFT, "the right player": facts.RIGHT}
_SEEN = ("gold", "points", "cards", "declared twos", "declared threes")

# In the order of the kernel's actions. Passing is no choice.
TURN_ACTIONS = dict(
    zip(
        ("take a 1", "take a 2", "take a 3", "sell a pair", "sell my hand"), BY_ACTION, strict=False
    )
)

WORDS: dict[str, Word] = {
    "my gold": _fact(facts.PLAIN, facts.GOLD),
    "my points": _fact(facts.PLAIN, facts.POINTS),
    "my sets": _fact(facts.SETS),
    "spare cards in my hand": _fact(facts.SPARE_IN_HAND, lists=_WITH_HAND),
    "my lead": _fact(facts.LEAD),
    "my place": _fact(facts.PLAIN, facts.PLACE),
    "the round": _fact(facts.PLAIN, facts.ROUND),
    "the lap": _fact(facts.PLAIN, facts.LAP),
    "my turns left": _fact(facts.PLAIN, facts.TURNS_LEFT),
    "the bank": _fact(facts.PLAIN, facts.BANK),
    "the target": Word(Step(NUMBER, setting=("target",))),
    "the players": Word(Step(NUMBER, setting=("players",))),
    "the card": _fact(facts.PLAIN, facts.CARD, ("free_card", "raise")),
    "the bid": _fact(facts.PLAIN, facts.BID, ("raise",)),
    "the bidders": _fact(facts.PLAIN, facts.BIDDERS, ("raise",)),
    "the lowest bid": _fact(facts.PLAIN, facts.LOWEST_BID, ("opening",)),
    **{
        phrase.format(cards): _fact(part, item, _WITH_HAND if part == facts.HAND else LISTS)
        for phrase, part in _PILES.items()
        for item, cards in enumerate(_CARDS)
    },
    **{f"my missing {_CARDS[item]}": _fact(facts.MISSING, item) for item in (1, 2)},
    **{f"my spare {_CARDS[item]}": _fact(facts.SPARE, item) for item in (1, 2)},
    **{
        f"{side}'s {seen}": _fact(part, item)
        for side, part in _SIDES.items()
        for item, seen in enumerate(_SEEN)
    },
    **{
        f"{side} {does}": _statement(part, item, ("raise",))
        for side, part in _SIDES.items()
        for item, does in enumerate(("is still in", "holds the bid"), start=len(_SEEN))
    },
    **{f"the event is {kind}": _statement(facts.EVENT, item) for item, kind in enumerate(_EVENTS)},
    **{f"{kind} events to come": _fact(facts.TO_COME, item) for item, kind in enumerate(_EVENTS)},
    **{
        f"I {action}": _statement(facts.ACTION, moves, ("give",))
        for action, moves in TURN_ACTIONS.items()
        if moves & (sum(TO_RIGHT) | sum(TO_LEFT))
    },
    **{
        f"readings.{key} is {value}": _switch(
            ("readings", f"{key}_{reading.other}"), value == reading.other
        )
        for key, reading in READINGS.items()
        for value in (reading.default, reading.other)
    },
    **{
        f"actions.{action} is {value}": _switch(("actions", action), value == "on")
        for action, _phrase in zip(names_of(RULEBOOK_CATALOGUE.actions), TURN_ACTIONS, strict=False)
        for value in ("on", "off")
    },
    **{
        f"play.scoring_order is {value}": _switch(
            ("play", "scoring_order_rewards_first"), value == "rewards_first"
        )
        for value in ("taxes_first", "rewards_first")
    },
}

# The phrases that name a new rule, with the table that it is of.
USE = "use NAME"
_NAMING = {
    "the event is NAME": ("new_events", _statement(facts.EVENT, 0)),
    "NAME events to come": ("new_events", _fact(facts.TO_COME)),
    "I use NAME": ("new_actions", _statement(facts.ACTION, 0, ("give",))),
}
NAMING = tuple(_NAMING)


def word_naming(phrase: str, name: str) -> Word:
    table, word = _NAMING[phrase]
    return word._replace(step=word.step._replace(item=new_rule(table, name)))


# What `I hold at least 5 ...` can count.
HOLDINGS = {name: WORDS[f"my {name}"].step for name in (*_CARDS, "sets", "gold", "points")}

COMPARISONS = {
    **dict.fromkeys(("less than", "fewer than", "<"), BELOW),
    **dict.fromkeys(("at most", "<="), BELOW | EQUAL),
    **dict.fromkeys(("exactly", "=", "=="), EQUAL),
    **dict.fromkeys(("at least", ">="), ABOVE | EQUAL),
    **dict.fromkeys(("more than", ">"), ABOVE),
    "!=": BELOW | ABOVE,
}

_PLACES = {"the right": TO_RIGHT, "the left": TO_LEFT, "the supply": TO_SUPPLY}
# Each is the sets of moves that it prefers, best first.
GIFTS: dict[str, tuple[int, ...]] = {
    **{
        f"give {what} to {place}": preferred
        for place, by_value in _PLACES.items()
        for what, preferred in {
            **{f"a {value}": (by_value[value - 1],) for value in VALUES},
            "my lowest": by_value,
            "my highest": by_value[::-1],
        }.items()
    },
    **{
        f"keep my {_CARDS[item]}": (
            ANY_ACTION - GIVES_A_CARD[item],
            ANY_ACTION - GIVES_A_PAIR[item],
        )
        for item in range(len(VALUES))
    },
}
