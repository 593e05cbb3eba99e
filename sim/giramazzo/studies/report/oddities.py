"""Prices that make no sense, as the rules alone show them: no game is played."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import ANY, Action, Group
from giramazzo.studies.common.catalogues import choices_of, groups_as_shown


class Amounts(NamedTuple):
    """Earned, or paid if negative."""

    gold: int
    points: int


class OddStep(NamedTuple):
    """A tier of a reward that pays less in all than the one below, or of a tax that takes less."""

    group: Group
    # From 0.
    tier: int
    below: Amounts
    own: Amounts
    is_tax: bool

    @property
    def is_arguable(self) -> bool:
        return False


class BeatenAction(NamedTuple):
    action: Action
    better: Action
    # The two do not move the same cards. Losing a poor card can be a gain, and a pile can run out,
    # so only games can confirm it.
    is_arguable: bool


Oddity = OddStep | BeatenAction


def _totals(group: Group) -> list[Amounts]:
    """All that a player gets at each tier."""
    coins = [group.gold, group.points]
    if group.pays == "cumulative":
        coins = [tuple(itertools.accumulate(each)) for each in coins]
    return list(map(Amounts, *coins))


def _odd_steps(group: Group, smallest_deck: int) -> Iterator[OddStep]:
    """The first step that changes anything sets a ladder's direction. So a new group may fall
    steadily, like a bonus for small decks. A step may trade one coin for the other."""
    totals = _totals(group)
    least = smallest_deck if group.counts == "cards" else 0
    # Nobody is below a new group's first tier if it starts at the least that one can hold.
    start = totals[0] if group.is_new and group.at[0] <= least else Amounts(0, 0)
    way = 0
    for tier, (below, own) in enumerate(itertools.pairwise([start, *totals])):
        gold, points = own.gold - below.gold, own.points - below.points
        if not way:
            way = points or gold
        elif own != below and way * gold <= 0 and way * points <= 0:
            yield OddStep(group, tier, below, own, way < 0)


def cards_given(action: Action, hand_size: int) -> int:
    return hand_size if action.gives_hand else sum(map(bool, action.gifts))


def _named_cards(action: Action) -> Counter[int]:
    """Those that the hand has to hold."""
    return Counter(each for each in action.gifts if each > 0)


def _can_copy(better: Action, action: Action) -> bool:
    """It can move just the same cards to the same places."""
    gifts = zip(better.gifts, action.gifts, strict=True)
    alike = (better.takes, better.gives_hand) == (action.takes, action.gives_hand)
    return alike and all(own == other or (own == ANY and other) for own, other in gifts)


def _beats(better: Action, action: Action, hand_size: int) -> bool:
    """A card that is one higher may take one more gift, as in the rulebook, if it is cheaper."""
    if better.gold < action.gold or better.points < action.points:
        return False
    if _can_copy(better, action):
        return True
    if bool(better.takes) != bool(action.takes) or _named_cards(better) - _named_cards(action):
        return False
    higher = better.takes - action.takes
    more_gifts = cards_given(better, hand_size) - cards_given(action, hand_size)
    if higher < 0 or more_gifts > higher:
        return False
    is_cheaper = (better.gold, better.points) != (action.gold, action.points)
    return is_cheaper or more_gifts < 0 or (higher > 0 and not more_gifts)


def _beaten_actions(scenario: Scenario) -> Iterator[BeatenAction]:
    """Each once, by the surest of those that beat it. Of two that are the same, the later."""
    actions, settings = choices_of(scenario.catalogue), scenario.settings
    hand_size, cards = settings.play.hand_size, settings.cards
    # An action is never legal if the box has no card for it to take.
    stocked = [x for x in actions if (1, cards.ones, cards.twos, cards.threes)[x.takes]]
    for place, action in enumerate(actions):
        found = [
            BeatenAction(action, other, not _can_copy(other, action))
            for other in stocked
            if other is not action and _beats(other, action, hand_size)
            if other in actions[:place] or not _beats(action, other, hand_size)
        ]
        yield from sorted(found, key=lambda each: each.is_arguable)[:1]


def oddities(scenario: Scenario) -> list[Oddity]:
    """The ladders' steps, and then the actions."""
    groups, smallest = groups_as_shown(scenario.catalogue), scenario.settings.play.min_deck
    steps = [step for group in groups for step in _odd_steps(group, smallest)]
    return [*steps, *_beaten_actions(scenario)]
