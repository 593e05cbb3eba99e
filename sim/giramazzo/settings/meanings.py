"""What each setting, reading and assumption means, in whole sentences that can be translated."""

from typing import NamedTuple

from giramazzo.settings.fields import rule_of
from giramazzo.translation import _


class Reading(NamedTuple):
    """Two ways to read one passage of the rulebook."""

    default: str
    other: str
    default_means: str
    other_means: str

    @property
    def choices(self) -> tuple[str, str]:
        return self.default, self.other


def _reading(**meanings: str) -> Reading:
    """The default comes first."""
    return Reading(*meanings, *meanings.values())


def reading_of(key: str) -> Reading | None:
    table, _mark, name = key.rpartition(".")
    return READINGS.get(name) if table.rpartition(".")[2] == "readings" else None


def meaning_of(setting: str) -> str:
    """In the language in force, for a key of a new rule too."""
    if not rule_of(setting):
        return _(MEANINGS[setting])
    table, _name, *key = setting.split(".")
    if not key:
        return _("Whether the game has this new rule.")
    return _new_meanings()[table].get(key[0]) or _("What people call the rule. It may be empty.")


def _new_meanings() -> dict[str, dict[str, str]]:
    who = " " + _(
        "For example, most_ones is whoever has the most 1s in their deck, and fewest_gold is "
        "whoever has the least gold."
    )
    return {
        "new_actions": {
            "right": _("The card that the player gives from the hand to the right neighbour."),
            "left": _("The card that the player gives from the hand to the left neighbour."),
            "supply": _("The card that the player returns from the hand to the supply."),
            "takes": _("The card that the player takes from the supply."),
            "gold": _("The gold that the action earns, or with a minus sign costs."),
            "points": _("The points that the action earns, or with a minus sign costs."),
        },
        "new_events": {
            "cards": _("How many event cards bring this event."),
            "decks": _("Whether the decks move as usual, stay where they are, or go to the left."),
            "who": _("Whom the event's cards, gold and points apply to. All who tie are included.")
            + who,
            "ones": _("How many 1s they take from the supply, or with a minus sign return."),
            "twos": _("How many 2s they take from the supply, or with a minus sign return."),
            "threes": _("How many 3s they take from the supply, or with a minus sign return."),
            "gold": _("The gold that they earn, or with a minus sign pay."),
            "points": _("The points that they earn, or with a minus sign pay."),
        },
        "new_scoring": {
            "counts": _("What is counted for each player. A set is a 1, a 2 and a 3."),
            "at": _("How many a player needs for each tier."),
            "gold": _("The gold earned at each tier, or with a minus sign paid."),
            "points": _("The points earned at each tier, or with a minus sign paid."),
            "pays": _(
                "With highest, only the highest tier reached pays, once. With each, there is one "
                "tier and it pays again and again: if it is at 3, a player who has 7 is paid twice."
            ),
            "who": _("Who can reach a tier. All who tie are included.") + who,
            "when": _("Whether it is scored after every round, or once at the end of the game."),
        },
    }


MEANINGS: dict[str, str] = {
    "name": "The name of this version of the rules.",
    "cards.ones": "How many 1s are in the box, starting decks included.",
    "cards.twos": "How many 2s are in the box, starting decks included.",
    "cards.threes": "How many 3s are in the box, starting decks included.",
    "tokens.gold": "The gold in the box, which counts when the gold bank is limited.",
    "tokens.points": "The points in the box, which count when the point bank is limited.",
    "setup.ones": "How many 1s each player starts with.",
    "setup.twos": "How many 2s each player starts with.",
    "setup.threes": "How many 3s each player starts with.",
    "setup.gold": "The gold that each player starts with.",
    "setup.extra_gold": "A head start in gold for each seat; the rulebook has none.",
    "setup.extra_points": "A head start in points for each seat; the rulebook has none.",
    "play.hand_size": "How many cards make a hand.",
    "play.laps": "How many turns each player takes in a round.",
    "play.min_deck": "No action may leave a player with fewer cards than this.",
    "play.last_card_points": "The points for taking the supply's last 2 or last 3.",
    "play.pass_every": "The decks move after every this many rounds; with 0 they never move.",
    "play.max_rounds": (
        "A game that has not ended after this many rounds counts as unfinished. "
        "To end it with a winner, use play.last_round."
    ),
    "play.last_round": "The game ends, with a winner, after this round; 0 means no such round.",
    "play.scoring_order": "Whether each player pays the taxes or earns the rewards first.",
    "actions.three_cost": "The gold that it costs to take a 3.",
    "actions.sell_pair_gold": "The gold earned by selling two cards.",
    "actions.sell_hand_gold": "The gold earned by selling the whole hand.",
    "actions.one_cost": "The gold that it costs to take a 1.",
    "actions.two_cost": "The gold that it costs to take a 2.",
    "actions.take_one": "Whether a player may take a 1.",
    "actions.take_two": "Whether a player may take a 2.",
    "actions.take_three": "Whether a player may take a 3.",
    "actions.sell_pair": "Whether a player may sell two cards.",
    "actions.sell_hand": "Whether a player may sell the whole hand.",
    "events.free_one": "How many event cards offer everyone a free 1.",
    "events.free_two": "How many event cards offer everyone a free 2.",
    "events.free_three": "How many event cards offer everyone a free 3.",
    "events.gain_gold": "How many event cards give everyone gold.",
    "events.pay_gold": "How many event cards take gold from everyone.",
    "events.no_pass": "How many event cards keep the decks where they are.",
    "events.auction": "How many event cards bring a round with auctions.",
    "events.blank": "How many event cards do nothing; the rulebook has none.",
    "effects.gain_gold": "The gold that a gain_gold event gives each player.",
    "effects.pay_gold": "The gold that a pay_gold event takes from each player.",
    "effects.unraised_bid_points": "The points that it costs to win an auction with a bid of 0.",
    "target.two_players": "The points that end a game of two players.",
    "target.three_players": "The points that end a game of three players.",
    "target.four_players": "The points that end a game of four players.",
    "scoring.gold.at": "The gold held at which each tier of the tax on gold starts.",
    "scoring.gold.pay_points": "The points paid at each tier of the tax on gold.",
    "scoring.points.at": "The points held at which each tier of the tax on points starts.",
    "scoring.points.pay_gold": "The gold paid at each tier of the tax on points.",
    "scoring.deck.at": "The number of cards at which each tier of the tax on deck size starts.",
    "scoring.deck.pay_gold": "The gold paid at each tier of the tax on deck size.",
    "scoring.deck.pay_points": "The points paid at each tier of the tax on deck size.",
    "scoring.twos.at": "How many 2s a deck needs for each tier of the reward for 2s.",
    "scoring.twos.points": "The points earned at each tier of the reward for 2s.",
    "scoring.threes.at": "How many 3s a deck needs for each tier of the reward for 3s.",
    "scoring.threes.points": "The points earned at each tier of the reward for 3s.",
    "readings.reward_tiers": "Which tiers of the rewards for 2s and 3s pay out.",
    "readings.penalty_tiers": "Which tiers of the three taxes are charged.",
    "readings.short_payment": "What a player pays who owes more than they have.",
    "readings.turn_direction": "Which neighbour plays next.",
    "readings.first_player": "Who plays first in each round.",
    "readings.free_card": "How often a free card is offered in its round.",
    "readings.auctions": "How many auctions an auction event brings.",
    "readings.opening_bid": "How much the opener of an auction may bid.",
    "readings.broke_opener": "Whether a player with no gold has to open an auction.",
    "readings.auction_point": "Which unraised opening bids cost points.",
    "readings.last_card": "Which last card earns points.",
    "readings.supply_end": "Which empty piles end the game.",
    "readings.gold_bank": "Whether the gold can run out.",
    "readings.point_bank": "Whether the points can run out.",
    "readings.gifts": "Where the cards received from a neighbour go.",
}

READINGS: dict[str, Reading] = {
    "reward_tiers": _reading(
        highest="The 2s and the 3s each pay only the highest tier reached.",
        cumulative="The 2s and the 3s pay every tier reached.",
    ),
    "penalty_tiers": _reading(
        highest="Each tax charges only the highest tier reached.",
        cumulative="Each tax charges every tier reached, one by one from the lowest.",
    ),
    "short_payment": _reading(
        what_you_have="A player who cannot pay in full pays all that they have.",
        nothing="A player who cannot pay in full pays nothing.",
    ),
    "turn_direction": _reading(
        left="The left neighbour plays next, so a deck goes to the player who played before.",
        right="The right neighbour plays next, so a deck goes to the player who plays after.",
    ),
    "first_player": _reading(
        fixed="The same seat starts every round.",
        rotating="The next seat becomes first player just before each event is turned.",
    ),
    "free_card": _reading(
        once="A free card is offered once, before its round.",
        every_lap="A free card is offered again before each later lap, and goes to the discards.",
    ),
    "auctions": _reading(
        every_lap="An auction is held before every lap of the event's round.",
        once="An auction is held only before the first lap of the event's round.",
    ),
    "opening_bid": _reading(
        any_amount="An opener bids any amount that they can pay.",
        all_gold="An opener has to bid all their gold.",
    ),
    "broke_opener": _reading(
        may_pass="A player with no gold may turn down the opening.",
        must_bid="A player with no gold who is offered the opening has to bid.",
    ),
    "auction_point": _reading(
        zero_bid="An opening bid that nobody raises costs points only if it is 0.",
        any_unraised="Every opening bid that nobody raises costs points as well as its gold.",
    ),
    "last_card": _reading(
        each_pile="The last 2 and the last 3 each earn the last-card points.",
        both_piles="Only the 2 or 3 that leaves both piles empty earns the last-card points.",
    ),
    "supply_end": _reading(
        both_piles="The game ends when both the 2s and the 3s have run out.",
        either_pile="The game ends when either the 2s or the 3s have run out.",
    ),
    "gold_bank": _reading(
        limited="The bank has only the gold in the box, and pays what it has left.",
        unlimited="The bank never runs out of gold.",
    ),
    "point_bank": _reading(
        unlimited="Points never run out, as if the score were kept on paper.",
        limited="The players share the points in the box, and a gain is cut to what is left.",
    ),
    "gifts": _reading(
        discards="Cards received go to the discards, and can be drawn after the next shuffle.",
        set_aside="Cards received wait until the scoring, unless there is nothing else to draw.",
    ),
}

ASSUMPTIONS: tuple[str, ...] = (
    "The opening of an auction is offered from the poorest player up; raises go in turn order.",
    "An auction event lasts for the laps of one round, and not for three rounds.",
    "A free card joins the deck before the deck is shuffled.",
    "A last card earns its points when it comes from an event or an auction too.",
    "An event that gives or takes gold applies to every player.",
    "An empty supply ends the game only after that round has been scored.",
    "When the event cards run out, they are all shuffled again.",
    "A player who has no legal action passes.",
    "Players who are tied on points, gold and 3s share the win.",
    "A player may look through their own deck.",
)
