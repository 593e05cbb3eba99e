"""The features that follow `trained`'s own, named as those are. Gains are from the new groups.

Trained files hold weights for them: never move one.
"""

from collections import namedtuple
from typing import Any

from giramazzo.policy import View, new_move, where
from giramazzo_policies.trained.new_rules.prospects import Prospects, changed, due, gain, next_event
from giramazzo_policies.trained.new_rules.tables import PARTS
from giramazzo_policies.trained.scoring_outlook import gold_taxed, guess

NewTurnFeatures = namedtuple(
    "NewTurnFeatures",
    "ones sets reward gain_by_one gain_by_two gain_by_three gain_without_one gain_without_two "
    "gain_without_three gain_by_sale gain_after_paying left_reward left_gain_by_one "
    "left_gain_by_two left_gain_by_three right_reward right_gain_by_one right_gain_by_two "
    "right_gain_by_three event_pays event_pays_firmly decks_stay decks_go_left passed_left",
)
# For each new action: whether it is legal, and all that it adds at once and at the coming scoring.
ActionFeatures = namedtuple(
    "ActionFeatures", "legal_0 legal_1 legal_2 legal_3 gain_0 gain_1 gain_2 gain_3"
)
NewOfferFeatures = namedtuple(
    "NewOfferFeatures",
    "ones sets gain_by_one gain_by_two gain_by_three card_gain gain_after_bid lead",
)


def new_turn_features(view: View, known: Prospects) -> NewTurnFeatures:
    p, actions, deck = view.parameters, view.rules.actions, view.deck
    own, left, right = known.own, known.left, known.right
    event = next_event(view, own)
    return NewTurnFeatures(
        ones=deck.ones * p.per_card,
        sets=min(deck.ones, min(deck.twos, deck.threes)) * p.per_three,
        reward=known.own_due.parts * (p.per_swing / PARTS),
        gain_by_one=gain(view, own, known.own_due, 1, 0, 0, 0),
        gain_by_two=gain(view, own, known.own_due, 0, 1, 0, 0),
        gain_by_three=gain(view, own, known.own_due, 0, 0, 1, 0),
        gain_without_one=gain(view, own, known.own_due, -1, 0, 0, 0),
        gain_without_two=gain(view, own, known.own_due, 0, -1, 0, 0),
        gain_without_three=gain(view, own, known.own_due, 0, 0, -1, 0),
        gain_by_sale=gain(view, own, known.own_due, 0, 0, 0, actions.sell_pair_gold),
        gain_after_paying=gain(view, own, known.own_due, 0, 0, 0, -actions.three_cost),
        left_reward=known.left_due.parts * (p.per_swing / PARTS),
        left_gain_by_one=gain(view, left, known.left_due, 1, 0, 0, 0),
        left_gain_by_two=gain(view, left, known.left_due, 0, 1, 0, 0),
        left_gain_by_three=gain(view, left, known.left_due, 0, 0, 1, 0),
        right_reward=known.right_due.parts * (p.per_swing / PARTS),
        right_gain_by_one=gain(view, right, known.right_due, 1, 0, 0, 0),
        right_gain_by_two=gain(view, right, known.right_due, 0, 1, 0, 0),
        right_gain_by_three=gain(view, right, known.right_due, 0, 0, 1, 0),
        event_pays=event[0],
        event_pays_firmly=event[1],
        decks_stay=event[2],
        decks_go_left=event[3],
        passed_left=view.passed_left,
    )


def _more(value: int, takes: int, right: int, left: int, supply: int) -> int:
    gifts = where(right == value, 1, 0) + where(left == value, 1, 0) + where(supply == value, 1, 0)
    return where(takes == value, 1, 0) - gifts


def _gain_from(view: View, known: Prospects, number: int) -> tuple[bool, Any]:
    """Whether a new action is legal, and its gain with its lowest cards."""
    p, action, deck = view.parameters, view.rules.new_actions[number], view.deck
    lowest, ones = new_move(view, number), view.gold & 0
    twos = threes = ones
    for index in range(p.move_counts[number]):
        move = p.moves[number][index]
        is_it = new_move(view, number, move[0], move[1], move[2]) == lowest
        ones = where(is_it, _more(1, action.takes, move[0], move[1], move[2]), ones)
        twos = where(is_it, _more(2, action.takes, move[0], move[1], move[2]), twos)
        threes = where(is_it, _more(3, action.takes, move[0], move[1], move[2]), threes)
    points = gold_taxed(view, view.points + action.points, view.gold + action.gold)
    scored = guess(view, points, deck.twos + twos, deck.threes + threes, deck.size - action.shrinks)
    more = scored.points + known.own_due.now - known.seen.own.points
    after = due(view, changed(known.own.own, ones, twos, threes, action.gold, more), known.own)
    parts = more * PARTS + action.gold * p.parts_a_gold + after.parts - known.own_due.parts
    return lowest != 0, where(lowest != 0, parts, 0) * p.per_part


def action_features(view: View, known: Prospects) -> ActionFeatures:
    a = b = c = d = view.gold < 0, (view.gold & 0) * view.parameters.per_part
    for number in range(view.rules.new_action_count):
        found = _gain_from(view, known, number)
        a, b = found if number == 0 else a, found if number == 1 else b
        c, d = found if number == 2 else c, found if number == 3 else d
    return ActionFeatures(a[0], b[0], c[0], d[0], a[1], b[1], c[1], d[1])


def new_offer_features(view: View, known: Prospects) -> NewOfferFeatures:
    p, deck, card = view.parameters, view.deck, view.card
    one = gain(view, known.own, known.own_due, 1, 0, 0, 0)
    two = gain(view, known.own, known.own_due, 0, 1, 0, 0)
    three = gain(view, known.own, known.own_due, 0, 0, 1, 0)
    return NewOfferFeatures(
        ones=deck.ones * p.per_card,
        sets=min(deck.ones, min(deck.twos, deck.threes)) * p.per_three,
        gain_by_one=one,
        gain_by_two=two,
        gain_by_three=three,
        card_gain=where(card == 1, one, where(card == 2, two, where(card == 3, three, 0))),
        gain_after_bid=gain(view, known.own, known.own_due, 0, 0, 0, 0 - view.bid - p.coin),
        lead=min(max(known.seen.lead, -2 * p.swing), 2 * p.swing) * p.per_swing,
    )
