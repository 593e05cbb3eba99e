"""An open decision and its answers, as plain data. Seats count from 0."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from giramazzo.kernel.auction import PER_GOLD
from giramazzo.kernel.new_moves import listed_moves, moves_by_word
from giramazzo.kernel.state import DECISIONS, FREE_CARD, OPENING, TURN
from giramazzo.kernel.trace import Moment
from giramazzo.policy.view import View, position_of
from giramazzo.settings.catalogue import Action, Catalogue

# A new action may be named `open` or `raise`, so in an answer it goes by its key in the rules.
_NEW = "new_actions."


class Answer(NamedTuple):
    """A move, with the value of the card that goes to each place, or one of the answers below."""

    action: str
    right: int = 0
    left: int = 0
    supply: int = 0
    card: int = 0  # that an opening puts up
    bid: int = 0  # the whole bid, in a raise too


REFUSE_CARD, TAKE_CARD = Answer("refuse_card"), Answer("take_card")
DO_NOT_OPEN, DROP_OUT, RAISE = Answer("do_not_open"), Answer("drop_out"), Answer("raise")
OPENINGS = tuple(Answer("open", card=value) for value in (1, 2, 3))
BIDDING = (*OPENINGS, RAISE)
# The kinds of moment in a trace that an answer leads to.
DECIDED = ("turn", "free_card", "opening", "raise")


def _turn_answer(catalogue: Catalogue, name: str, *cards: int) -> Answer:
    return Answer(_NEW * catalogue.action(name).is_new + name, *cards)


@lru_cache(maxsize=16)
def turn_answers(catalogue: Catalogue) -> Mapping[int, Answer]:
    """Every move of a rule set, by the kernel's word for it."""
    return {word: _turn_answer(catalogue, *move) for word, move in moves_by_word(catalogue).items()}


def answer_in(moment: Moment, catalogue: Catalogue) -> Answer | None:
    """The one that led to a moment of the trace, if any did."""
    match moment["kind"]:
        case "turn":
            return _turn_answer(catalogue, *moment["move"])
        case "free_card":
            return TAKE_CARD if moment["taken"] else REFUSE_CARD
        case "opening" if moment["card"]:
            return Answer("open", card=moment["card"], bid=moment["bid"])
        case "opening":
            return DO_NOT_OPEN
        case "raise":
            return RAISE._replace(bid=moment["bid"]) if moment["by"] else DROP_OUT
    return None


def new_action_of(answer: Answer, catalogue: Catalogue) -> Action | None:
    is_new = answer.action.startswith(_NEW)
    return catalogue.action(answer.action.removeprefix(_NEW)) if is_new else None


class Decision(NamedTuple):
    """The legal answers are the `choices`, those in `BIDDING` with any of the `bids`."""

    seat: int
    kind: str
    choices: tuple[Answer, ...]
    bids: range = range(0)
    words: tuple[int, ...] = ()  # in a turn, the kernel's for each choice

    def allows(self, answer: Answer) -> bool:
        choice = answer._replace(bid=0)
        return choice in self.choices and answer.bid in (self.bids if choice in BIDDING else (0,))

    def reply_for(self, answer: Answer) -> int:
        """The word that the kernel takes for an answer."""
        if answer.action == "open":
            return answer.bid * PER_GOLD + answer.card
        if answer.action == "raise":
            return answer.bid - self.bids.start + 1
        return self.words[self.choices.index(answer)] if self.words else int(answer == TAKE_CARD)

    def answer_for(self, reply: int) -> Answer | None:
        """What a policy's word means; None if it is no legal answer."""
        bids = {"open": reply // PER_GOLD, "raise": self.bids.start + reply - 1}
        answers = (choice._replace(bid=bids.get(choice.action, 0)) for choice in self.choices)
        return next((a for a in answers if self.allows(a) and self.reply_for(a) == reply), None)


def decision_in(view: View, catalogue: Catalogue) -> Decision:
    """All that is legal, whatever the seat's policy is offered. The kernel checks it again."""
    at = position_of(view)
    asked = at.seat, DECISIONS[at.decision]
    if at.decision == TURN:
        words = tuple(listed_moves(at.question.legal, at.question.new_legal))
        return Decision(*asked, tuple(map(turn_answers(catalogue).__getitem__, words)), words=words)
    if at.decision == FREE_CARD:
        return Decision(*asked, (TAKE_CARD, REFUSE_CARD))
    if at.decision == OPENING:
        piles = tuple(each for each, left in zip(OPENINGS, view.supply[:3], strict=True) if left)
        choices = piles if view.must_open else (*piles, DO_NOT_OPEN)
        return Decision(*asked, choices, range(view.lowest_bid, view.gold + 1))
    return Decision(*asked, (RAISE, DROP_OUT), range(view.bid + 1, view.gold + 1))
