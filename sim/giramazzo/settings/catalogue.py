"""The actions, events, scoring groups and endings of one rule set: the rulebook's, then its own.

An entry's place in its list is its number in the kernel and in the games' rows. The rulebook's keep
theirs for good, since an event's number decides which card a game's luck turns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from giramazzo.settings.model import NewAction, NewEvent, NewGroup, NewRule, Settings
from giramazzo.translation import _

# As a gift: a card of the player's choice.
ANY = -1
# The value of the card that each of these events offers.
FREE_CARDS = {"free_one": 1, "free_two": 2, "free_three": 3}
_CARD = {"none": 0, "any": ANY, "one": 1, "two": 2, "three": 3}


def _rulebook_titles() -> dict[str, dict[str, str]]:
    return {
        "Action": {
            "take_one": _("Take a 1"),
            "take_two": _("Take a 2"),
            "take_three": _("Take a 3"),
            "sell_pair": _("Sell two cards"),
            "sell_hand": _("Sell the hand"),
            "pass": _("Pass"),
        },
        "Event": {
            "free_one": _("Free 1"),
            "free_two": _("Free 2"),
            "free_three": _("Free 3"),
            "gain_gold": _("Gain gold"),
            "pay_gold": _("Pay gold"),
            "no_pass": _("Decks stay"),
            "auction": _("Auction"),
            "blank": _("Blank"),
        },
        "Group": {
            "gold": _("Tax on gold"),
            "points": _("Tax on points"),
            "deck": _("Tax on deck size"),
            "twos": _("Reward for 2s"),
            "threes": _("Reward for 3s"),
        },
        "Ending": {
            "target": _("Target reached"),
            "supply": _("Supply ran out"),
            "unfinished": _("Unfinished"),
            "last_round": _("Last round, target not reached"),
        },
    }


@dataclass(frozen=True)
class Entry:
    name: str
    # What the designer wrote, if it is not the rulebook's.
    rule: NewRule | None = None

    @property
    def is_new(self) -> bool:
        return self.rule is not None

    @property
    def title(self) -> str:
        """For people: the rulebook's in the language in force, or else the user's text."""
        if self.rule:
            return self.rule.title or self.name
        return _rulebook_titles()[type(self).__name__][self.name]


@dataclass(frozen=True)
class Action(Entry):
    """A card is its value, or 0 for none. An amount is earned, or paid if it is negative."""

    right: int = 0
    left: int = 0
    supply: int = 0
    takes: int = 0
    gold: int = 0
    points: int = 0
    gives_hand: bool = False
    is_on: bool = True

    @property
    def gifts(self) -> tuple[int, int, int]:
        return self.right, self.left, self.supply


@dataclass(frozen=True)
class Event(Entry):
    cards: int = 0
    decks: str = "as_usual"
    who: str = "everyone"
    # The 1s, 2s and 3s that are taken from the supply, or returned if negative.
    takes: tuple[int, int, int] = (0, 0, 0)
    gold: int = 0
    points: int = 0


@dataclass(frozen=True)
class Group(Entry):
    """`gold` and `points` have a signed amount for each tier of `at`."""

    counts: str = "cards"
    at: tuple[int, ...] = ()
    gold: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    # "highest", "each", or under a reading of the rulebook "cumulative".
    pays: str = "highest"
    who: str = "everyone"
    when: str = "every_round"


@dataclass(frozen=True)
class Ending(Entry):
    pass


E = TypeVar("E", bound=Entry)


def names_of(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(each.name for each in entries)


def _named(entries: Sequence[E], name: str) -> E:
    return {each.name: each for each in entries}[name]


@dataclass(frozen=True)
class Catalogue:
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    groups: tuple[Group, ...]
    endings: tuple[Ending, ...]
    # The groups again, in the order in which they are scored.
    scored: tuple[Group, ...]

    @property
    def has_new_rules(self) -> bool:
        return any(each.is_new for each in (*self.actions, *self.events, *self.groups))

    def action(self, name: str) -> Action:
        return _named(self.actions, name)

    def event(self, name: str) -> Event:
        return _named(self.events, name)

    def group(self, name: str) -> Group:
        return _named(self.groups, name)

    def ending(self, name: str) -> Ending:
        return _named(self.endings, name)


def _action(rule: NewAction) -> Action:
    cards = (_CARD[each] for each in (rule.right, rule.left, rule.supply, rule.takes))
    right, left, supply, takes = cards
    return Action(rule.name, rule, right, left, supply, takes, rule.gold, rule.points)


def _actions(settings: Settings) -> tuple[Action, ...]:
    of = settings.actions
    return (
        Action("take_one", takes=1, gold=-of.one_cost, is_on=of.take_one == "on"),
        Action("take_two", right=ANY, takes=2, gold=-of.two_cost, is_on=of.take_two == "on"),
        Action(
            "take_three",
            right=ANY,
            left=ANY,
            takes=3,
            gold=-of.three_cost,
            is_on=of.take_three == "on",
        ),
        Action(
            "sell_pair", left=ANY, supply=ANY, gold=of.sell_pair_gold, is_on=of.sell_pair == "on"
        ),
        Action("sell_hand", gives_hand=True, gold=of.sell_hand_gold, is_on=of.sell_hand == "on"),
        Action("pass"),
        *map(_action, settings.new_actions),
    )


def _event(rule: NewEvent) -> Event:
    takes = rule.ones, rule.twos, rule.threes
    return Event(rule.name, rule, rule.cards, rule.decks, rule.who, takes, rule.gold, rule.points)


def _events(settings: Settings) -> tuple[Event, ...]:
    """The free cards and the auction ask for decisions, and the kernel knows them by number."""
    cards, effects = settings.events, settings.effects
    return (
        Event("free_one", cards=cards.free_one),
        Event("free_two", cards=cards.free_two),
        Event("free_three", cards=cards.free_three),
        Event("gain_gold", cards=cards.gain_gold, gold=effects.gain_gold),
        Event("pay_gold", cards=cards.pay_gold, gold=-effects.pay_gold),
        Event("no_pass", cards=cards.no_pass, decks="stay"),
        Event("auction", cards=cards.auction),
        Event("blank", cards=cards.blank),
        *map(_event, settings.new_events),
    )


def _group(rule: NewGroup) -> Group:
    gold, points = (each or (0,) * len(rule.at) for each in (rule.gold, rule.points))
    return Group(
        rule.name, rule, rule.counts, rule.at, gold, points, rule.pays, rule.who, rule.when
    )


def _ladder(settings: Settings, name: str, counts: str, pays: str) -> Group:
    lists = dict(getattr(settings.scoring, name))
    nothing = (0,) * len(lists["at"])
    gold, paid = (tuple(-x for x in lists.get(key, nothing)) for key in ("pay_gold", "pay_points"))
    return Group(name, None, counts, lists["at"], gold, lists.get("points", paid), pays)


def _groups(settings: Settings) -> tuple[Group, ...]:
    taxes, rewards = settings.readings.penalty_tiers, settings.readings.reward_tiers
    return (
        _ladder(settings, "gold", "gold", taxes),
        _ladder(settings, "points", "points", taxes),
        _ladder(settings, "deck", "cards", taxes),
        _ladder(settings, "twos", "twos", rewards),
        _ladder(settings, "threes", "threes", rewards),
        *map(_group, settings.new_scoring),
    )


@lru_cache(maxsize=64)
def catalogue_of(settings: Settings) -> Catalogue:
    endings = ["target", "supply", "unfinished", *["last_round"] * bool(settings.play.last_round)]
    groups, rewards_first = _groups(settings), settings.play.scoring_order == "rewards_first"
    taxes, rewards, new = groups[:3], groups[3:5], groups[5:]
    scored = rewards + taxes if rewards_first else taxes + rewards
    scored += tuple(sorted(new, key=lambda group: group.when == "game_end"))
    return Catalogue(
        _actions(settings), _events(settings), groups, tuple(map(Ending, endings)), scored
    )


# What every rule set starts from. Its names are taken.
RULEBOOK_CATALOGUE = catalogue_of(Settings.model_construct())
