"""What a policy can ask about the designer's own actions and events.

Each is named by text, or by its place in `view.rules.new_actions` or `view.rules.event_kinds`. One
that the rules in force lack is never legal and never turned, so a policy can play with and without.
"""

from giramazzo.kernel.events import still_to_come
from giramazzo.kernel.machine.compiling import inline
from giramazzo.kernel.machine.lanes import below, popcount, when, where, word
from giramazzo.kernel.machine.python_overloads import of_a_literal
from giramazzo.kernel.move_masks import PASS
from giramazzo.kernel.new_moves import NEW_MOVE, listed_moves, lowest_new_move
from giramazzo.kernel.rule_encoding import name_code
from giramazzo.kernel.rulebook import MOST_EVENTS
from giramazzo.kernel.state import TURN
from giramazzo.policy.move_choice import place_of_bit, with_value
from giramazzo.policy.view import View, position_of
from giramazzo.settings.model import MAX_NEW_ACTIONS


@of_a_literal
def _key(rule: str | int) -> int:
    return name_code(rule) if isinstance(rule, str) else rule


@inline
def _action_number(view: View, key: int) -> int:
    """-1 if there is none. A loop of fixed length, so that a caller's can be vectorised."""
    rules, found = view.rules, word(-1)
    for number in range(MAX_NEW_ACTIONS):
        named = (key == number) | (key == rules.new_actions[number]._name)
        found = where(named & (number < rules.new_action_count), number, found)
    return found


@inline
def _event_number(view: View, key: int) -> int:
    rules, found = view.rules, word(-1)
    for number in range(MOST_EVENTS):
        named = (key == number) | (key == rules.event_kinds[number]._name)
        found = where(named & (number < rules.event_kind_count), number, found)
    return found


@inline
def _offered(view: View, number: int) -> int:
    at = position_of(view)
    return when((at.decision == TURN) & (number >= 0), at.question.new_offered[number])


@inline
def new_move(view: View, action: str | int, right: int = 0, left: int = 0, supply: int = 0) -> int:
    """A legal move of a new action, or 0 if it has none. It gives a card of the value named for
    each place, and otherwise the lowest: right before left before supply."""
    number = _action_number(view, _key(action))
    masks = view.rules.new_actions[number]._masks
    moves = word(_offered(view, number) & with_value(masks.to_right, right))
    moves = word(moves & with_value(masks.to_left, left) & with_value(masks.to_supply, supply))
    return lowest_new_move(moves, number)


@inline
def any_move(view: View) -> int:
    """One of a turn's legal moves, the rulebook's or new, each as likely, by `view.luck`."""
    moves, count = view.legal.all, view.rules.new_action_count
    new = word(moves & 0)
    for number in range(count):
        new = word(new + popcount(_offered(view, number)))
    moves = when((moves != PASS) | (new == 0), moves)
    skip, tag = below(view.luck, word(popcount(moves) + new)), word(moves & 0)
    for number in range(count):
        beyond = skip >= popcount(moves)
        skip = word(skip - when(beyond, popcount(moves)))
        moves = where(beyond, _offered(view, number), moves)
        tag = where(beyond, (number + 1) * NEW_MOVE, tag)
    place = place_of_bit(moves, skip)
    return where(tag != 0, tag + place, (1 << place) & moves)


@inline
def event_is(view: View, event: str | int) -> bool:
    """Whether it is this round's."""
    return position_of(view).game.event == _event_number(view, _key(event))


@inline
def to_come(view: View, event: str | int) -> int:
    """How many of its cards have yet to be turned before the next shuffle."""
    number = _event_number(view, _key(event))
    return when(number >= 0, still_to_come(position_of(view).game, number))


def moves_on_offer(view: View) -> list[int]:
    """Every move that the view offers, one by one. `pass` is among them only if it is legal."""
    new = [_offered(view, number) for number in range(view.rules.new_action_count)]
    return listed_moves(view.legal.all & ~(PASS * any(new)), new)
