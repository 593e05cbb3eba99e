"""The rulebook's scoring: three groups of taxes, and two of rewards."""

from giramazzo.kernel.bank import earn_points, pay_gold, pay_points
from giramazzo.kernel.hands import gather_deck
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, when, where
from giramazzo.kernel.piles import count, size
from giramazzo.kernel.rulebook import FIRST_NEW_GROUP, Ladder
from giramazzo.kernel.state import Batch

GOLD, POINTS, DECK, TWOS, THREES = range(FIRST_NEW_GROUP)


@step
def _note(games: Batch, scorer: int, group: int, ladder: Ladder, held: Lanes) -> None:
    """Write down where the group left the player, for a watcher."""
    seat, line, tier = games.seats[scorer], games.sheets[scorer][group], 0
    for rung in range(ladder.tiers):
        tier += held >= ladder.at[rung]
    line.held, line.tier, line.gold, line.points = held, tier, seat.gold, seat.points


@inline
def tax(games: Batch, scorer: int, group: int, ladder: Ladder, held: Lanes) -> None:
    """The highest tier reached is charged, or every one if penalty tiers are cumulative."""
    seat, gold, points = games.seats[scorer], 0, 0
    for tier in range(ladder.tiers):
        reached = held >= ladder.at[tier]
        games.tally.reached[group][tier] += reached
        if games.rules.readings.penalty_tiers_cumulative:
            pay_gold(games, seat, when(reached, ladder.pay_gold[tier]))
            pay_points(games, seat, when(reached, ladder.pay_points[tier]))
        else:
            gold = where(reached, ladder.pay_gold[tier], gold)
            points = where(reached, ladder.pay_points[tier], points)
    pay_gold(games, seat, gold)
    pay_points(games, seat, points)
    if games.watched:
        _note(games, scorer, group, ladder, held)


@inline
def reward(games: Batch, scorer: int, group: int, ladder: Ladder, held: Lanes) -> Lanes:
    """Earn the points for 2s or 3s. Returns the tier declared, as its number of cards."""
    points, declared, worth = 0, 0, 0
    for tier in range(ladder.tiers):
        reached = held >= ladder.at[tier]
        games.tally.reached[group][tier] += reached
        worth = ladder.points[tier] + worth * games.rules.readings.reward_tiers_cumulative
        points, declared = where(reached, worth, points), where(reached, ladder.at[tier], declared)
    earn_points(games, games.seats[scorer], points)
    if games.watched:
        _note(games, scorer, group, ladder, held)
    return declared


@step
def score(batch: Batch, scorer: int) -> None:
    """The five groups in order, each on the totals that the one before it left."""
    scoring, rewards_first = batch.rules.scoring, batch.rules.play.scoring_order_rewards_first
    for games in blocks(batch, batch.live):
        seat = games.seats[scorer]
        deck = gather_deck(seat)
        for half in range(2):
            if half == rewards_first:
                tax(games, scorer, GOLD, scoring.gold, seat.gold)
                tax(games, scorer, POINTS, scoring.points, seat.points)
                tax(games, scorer, DECK, scoring.deck, size(deck))
            else:
                seat.declared_twos = reward(games, scorer, TWOS, scoring.twos, count(deck, 2))
                seat.declared_threes = reward(games, scorer, THREES, scoring.threes, count(deck, 3))
