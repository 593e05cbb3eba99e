"""The four decisions of every TOML policy: the first rule that holds, and is legal, decides.

All games follow the same rules, so no loop or branch diverges, and this stays SIMD code.
"""

from typing import Any

from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import when, where, word
from giramazzo.kernel.new_moves import lowest_new_move
from giramazzo.policy.definition import Bid, branch_free
from giramazzo.policy.move_choice import lowest
from giramazzo.policy.toml_rules.facts import fact, zeros_like
from giramazzo.policy.toml_rules.rule_tables import (
    ABOVE,
    AND,
    BELOW,
    COMPARE,
    EQUAL,
    FACT,
    FREE_CARDS,
    GIFTS,
    NUMBER,
    OPENINGS,
    OR,
    RAISES,
    TURNS,
)
from giramazzo.policy.view import View, position_of

_UNDECIDED = -1
# A reply cannot be negative.
OFFSET = 2**30


@inline
def _evaluate(view: View, rule: int, chosen: int) -> tuple[Any, int]:
    """Whether the rule's condition holds, and the gold that it names."""
    tables, zero = view.parameters, zeros_like(view.gold)
    # `truths` is a stack of bits, with its top in bit 0. It starts true, for a rule with no `if`.
    total, truths = zero, word(zero + 1)
    for at in range(tables.first_step[rule], tables.first_step[rule + 1]):
        step = tables.steps[at]
        kind, times = step[0], step[1]
        if kind == NUMBER:
            total = word(total + times)
        elif kind == FACT:
            total = word(total + times * fact(view, step[2], step[3], chosen))
        elif kind == COMPARE:
            sign = where(total < 0, BELOW, where(total == 0, EQUAL, ABOVE))
            total, truths = zero, word((truths << 1) | word((sign & times) != 0))
        elif kind == AND:
            truths = word((truths >> 1) & (truths | -2))
        elif kind == OR:
            truths = word((truths >> 1) | (truths & 1))
        else:
            truths = word(truths ^ 1)
    return (truths & 1) != 0, total


@inline
def _turn(view: View, new_actions: int) -> int:
    """`chosen` are the moves left of `action`, which is as in a turn rule's `choices`."""
    tables = view.parameters
    chosen = action = zeros_like(view.gold)
    for rule in range(tables.first_rule[TURNS], tables.first_rule[GIFTS + 1]):
        holds, _ = _evaluate(view, rule, action)
        choices = tables.choices[rule]
        if rule < tables.first_rule[GIFTS]:
            moves, holds = word(view.legal.all & choices[0]), holds & (chosen == 0)
            for number in range(new_actions):
                if choices[0] == 1 << number:
                    moves = position_of(view).question.new_offered[number]
            chosen, action = where(holds, moves, chosen), where(holds, choices[0], action)
        else:
            for preference in range(len(choices)):
                narrowed = word(chosen & choices[preference])
                for number in range(new_actions):
                    own = chosen & tables.new_choices[rule][number][preference]
                    narrowed = where(action == 1 << number, own, narrowed)
                chosen = where(holds & (narrowed != 0), narrowed, chosen)
    move = lowest(chosen)
    for number in range(new_actions):
        move = where(action == 1 << number, lowest_new_move(chosen, number), move)
    return move


@branch_free
@inline
def turn(view: View) -> int:
    # Two copies of the loop, so that the rulebook's has no code for new actions.
    if view.rules.new_action_count:
        return _turn(view, view.rules.new_action_count)
    return _turn(view, 0)


@branch_free
@inline
def free_card(view: View) -> Any:
    tables, zero = view.parameters, zeros_like(view.gold)
    takes = word(zero + _UNDECIDED)
    for rule in range(tables.first_rule[FREE_CARDS], tables.first_rule[FREE_CARDS + 1]):
        holds, _ = _evaluate(view, rule, zero)
        takes = where(holds & (takes == _UNDECIDED), tables.choices[rule][0], takes)
    return takes == 1


@branch_free
@inline
def opening(view: View) -> Bid:
    tables, zero = view.parameters, zeros_like(view.gold)
    card, bid = word(zero + _UNDECIDED), zero
    for rule in range(tables.first_rule[OPENINGS], tables.first_rule[OPENINGS + 1]):
        holds, gold = _evaluate(view, rule, zero)
        named = tables.choices[rule][0]
        if named:
            holds &= (view.supply[named - 1] > 0) & (gold >= view.lowest_bid) & (gold <= view.gold)
        else:
            holds &= word(view.must_open) == 0
        holds &= card == _UNDECIDED
        card, bid = where(holds, named, card), where(holds, gold, bid)
    return Bid(card, bid)


@branch_free
@inline
def raise_by(view: View) -> int:
    tables, zero = view.parameters, zeros_like(view.gold)
    added = word(zero + _UNDECIDED)
    for rule in range(tables.first_rule[RAISES], tables.first_rule[RAISES + 1]):
        holds, gold = _evaluate(view, rule, zero)
        if tables.choices[rule][0]:
            holds &= (gold > 0) & (gold <= view.gold - view.bid)
        added = where(holds & (added == _UNDECIDED), gold, added)
    return when(added > 0, added)


@branch_free
@inline
def amount(view: View) -> int:
    """No decision, but for whoever studies positions: the first rule's amount plus `OFFSET`, or 0
    where its condition fails."""
    holds, total = _evaluate(view, 0, zeros_like(view.gold))
    return when(holds, word(total + OFFSET))
