"""What lies on the table, and the small things done to it: paying, earning, taking, drawing."""

from dataclasses import dataclass, field

from twin.new_rules import in_name_order

VALUES = (1, 2, 3)
PILE_NAMES = {1: "ones", 2: "twos", 3: "threes"}
PLAYER_COUNTS = {2: "two_players", 3: "three_players", 4: "four_players"}
EVENTS = (
    "free_one",
    "free_two",
    "free_three",
    "gain_gold",
    "pay_gold",
    "no_pass",
    "auction",
    "blank",
)
MOST_GIFTS_REMEMBERED = 1000


def rules_for(rules, players):
    """The rules as they stand for this number of players."""
    general = {key: value for key, value in rules.items() if key not in PLAYER_COUNTS.values()}
    return overridden(general, rules.get(PLAYER_COUNTS[players], {}))


def overridden(settings, changes):
    result = dict(settings)
    for key, value in changes.items():
        result[key] = overridden(result.get(key, {}), value) if isinstance(value, dict) else value
    return result


def cards_of(ones, twos, threes):
    return [1] * ones + [2] * twos + [3] * threes


def counted(cards):
    return (cards.count(1), cards.count(2), cards.count(3))


@dataclass
class Player:
    seat: int
    gold: int
    points: int
    draw: list
    passed_on: list
    hand: list = field(default_factory=list)
    discards: list = field(default_factory=list)
    set_aside: list = field(default_factory=list)
    given_left: list = field(default_factory=list)
    given_right: list = field(default_factory=list)
    declared_twos: int = 0
    declared_threes: int = 0

    @property
    def deck(self):
        return self.draw + self.hand + self.discards + self.set_aside

    def gather(self):
        self.draw, self.hand, self.discards, self.set_aside = self.deck, [], [], []

    def state(self):
        def remembered(gifts):
            return tuple(min(count, MOST_GIFTS_REMEMBERED) for count in counted(gifts))

        return {
            "draw": counted(self.draw),
            "hand": counted(self.hand),
            "discards": counted(self.discards),
            "set_aside": counted(self.set_aside),
            "gold": self.gold,
            "points": self.points,
            "passed_on": counted(self.passed_on),
            "given_left": remembered(self.given_left),
            "given_right": remembered(self.given_right),
            "declared_twos": self.declared_twos,
            "declared_threes": self.declared_threes,
        }


class Table:
    """A table just set up.

    The `driver` supplies all luck and all decisions, and hears of every moment. Face-down piles
    are kept in no order: the driver says which of their cards comes up, which stands for a shuffle.
    """

    def __init__(self, rules, players, driver):
        self.rules = rules = rules_for(rules, players)
        self.readings = rules["readings"]
        self.target = rules["target"][PLAYER_COUNTS[players]]
        self.new_actions = in_name_order(rules, "new_actions")
        self.new_events = in_name_order(rules, "new_events")
        self.new_scoring = in_name_order(rules, "new_scoring")
        self.event_kinds = (*EVENTS, *self.new_events)
        self.driver = driver
        self.round = 1
        self.lap = 1
        self.first = 0
        self.event = None
        self.events_to_come = self.all_event_cards()
        self.supply = cards_of(**rules["cards"])
        self.bank = rules["tokens"]["gold"] if self.readings["gold_bank"] == "limited" else None
        self.players = []
        setup = rules["setup"]
        for seat in range(players):
            deck = cards_of(setup["ones"], setup["twos"], setup["threes"])
            for card in deck:
                self.supply.remove(card)
            player = Player(seat, 0, setup["extra_points"][seat], draw=deck, passed_on=list(deck))
            self.earn_gold(player, setup["gold"] + setup["extra_gold"][seat])
            self.players.append(player)

    def all_event_cards(self):
        cards = [kind for kind in EVENTS for _ in range(self.rules["events"][kind])]
        for name, event in self.new_events.items():
            cards += [name] * event["cards"]
        return cards

    # Who sits where

    def seated_after(self, player, steps=1):
        return self.players[(player.seat + steps) % len(self.players)]

    def in_turn_order(self):
        return self.players[self.first :] + self.players[: self.first]

    def left_of(self, player):
        # Seats are numbered in turn order, whichever way play goes round.
        return self.seated_after(player, 1 if self.readings["turn_direction"] == "left" else -1)

    def right_of(self, player):
        return self.seated_after(player, -1 if self.readings["turn_direction"] == "left" else 1)

    # Gold and points

    def payable(self, owed, held):
        if owed <= held:
            return owed
        return held if self.readings["short_payment"] == "what_you_have" else 0

    def pay_gold(self, player, owed):
        paid = self.payable(owed, player.gold)
        player.gold -= paid
        if self.bank is not None:
            self.bank += paid

    def earn_gold(self, player, amount):
        if self.bank is not None:
            amount = min(amount, self.bank)
            self.bank -= amount
        player.gold += amount

    def pay_points(self, player, owed):
        player.points -= self.payable(owed, player.points)

    def gain_points(self, player, amount):
        if self.readings["point_bank"] == "limited":
            left = self.rules["tokens"]["points"] - sum(each.points for each in self.players)
            amount = min(amount, left)
        player.points += amount

    def settle(self, player, gold, points):
        """Earn the positive amounts and pay the negative ones."""
        if gold >= 0:
            self.earn_gold(player, gold)
        else:
            self.pay_gold(player, -gold)
        if points >= 0:
            self.gain_points(player, points)
        else:
            self.pay_points(player, -points)

    # Cards

    def stocked_piles(self):
        return [card for card in VALUES if card in self.supply]

    def take(self, player, card, onto):
        """Take a card from the supply, with the last card's point if it is due."""
        self.supply.remove(card)
        onto.append(card)
        if self.readings["last_card"] == "each_pile":
            was_last = card not in self.supply
        else:
            was_last = 2 not in self.supply and 3 not in self.supply
        if card != 1 and was_last:
            self.gain_points(player, self.rules["play"]["last_card_points"])

    def receive(self, player, card):
        pile = player.discards if self.readings["gifts"] == "discards" else player.set_aside
        pile.append(card)

    def draw_hand(self, player):
        for _ in range(self.rules["play"]["hand_size"]):
            if not player.draw:
                player.draw, player.discards = player.discards, []
            if not player.draw:
                player.draw, player.set_aside = player.set_aside, []
            card = self.driver.top_card(player)
            player.draw.remove(card)
            player.hand.append(card)

    # Telling the driver

    def note(self, kind, **facts):
        self.driver.note(self, {"kind": kind, "round": self.round, "lap": self.lap, **facts})

    def state(self):
        return {
            "supply": counted(self.supply),
            "bank": self.bank,
            "first": self.first,
            "event": self.event,
            "events_to_come": {kind: self.events_to_come.count(kind) for kind in self.event_kinds},
            "seats": [player.state() for player in self.players],
        }
