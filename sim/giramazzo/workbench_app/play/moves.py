"""A decision's choices as buttons, in a row for each action."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from giramazzo.presentation import play
from giramazzo.presentation.kit.game import Game
from giramazzo.runner.interactive.decisions import BIDDING, Answer, Decision, new_action_of
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings.catalogue import Action

# So many bids fit on a line. Of more, the lowest get buttons, beside a field for any other.
_ALL_BIDS, _LOWEST_BIDS = 9, 5


class Choice(NamedTuple):
    # Its place among the decision's, from 1.
    number: int
    answer: Answer
    name: str


class Row(NamedTuple):
    title: str
    # What it costs and earns, beside the cards that are given.
    terms: str
    choices: Sequence[Choice]
    bids: range

    @property
    def has_gifts(self) -> bool:
        answer = self.choices[0].answer
        return bool(answer.right or answer.left or answer.supply)

    def bid_buttons(self, hint: Answer | None) -> list[int]:
        bids = list(self.bids if len(self.bids) <= _ALL_BIDS else self.bids[:_LOWEST_BIDS])
        if hint and hint._replace(bid=0) == self.choices[0].answer and hint.bid not in bids:
            bids[-1] = hint.bid
        return bids


def _action_of(answer: Answer, game: Game) -> Action:
    return new_action_of(answer, game.catalogue) or game.catalogue.action(answer.action)


def _rows(decision: Decision, seen: ViewSnapshot, game: Game) -> Iterator[Row]:
    choices = (
        Choice(number, answer, play.answer_name(answer, seen, game.settings))
        for number, answer in enumerate(decision.choices, start=1)
    )
    for _key, group in groupby(choices, lambda each: (each.answer.action, each.answer.card)):
        own = list(group)
        answer, title, terms = own[0].answer, own[0].name, ""
        if decision.kind == "turn":
            action = _action_of(answer, game)
            # The rulebook's titles name the card that is taken.
            rest = replace(action, right=0, left=0, supply=0, takes=action.takes * action.is_new)
            title, terms = game.title(action), play.new_move_steps(answer, rest, seen)
        yield Row(title, terms, own, decision.bids if answer in BIDDING else range(0))


def rows_of(decision: Decision, seen: ViewSnapshot, game: Game) -> list[Row]:
    """Those that are one button come last, where they share a line."""
    return sorted(_rows(decision, seen, game), key=lambda row: not (row.bids or row.has_gifts))


def barred_in(decision: Decision, game: Game) -> list[str]:
    """The titles of the actions that are not legal in this turn."""
    if decision.kind != "turn":
        return []
    legal = {_action_of(each, game) for each in decision.choices}
    return [game.title(each) for each in game.actions if each not in legal]
