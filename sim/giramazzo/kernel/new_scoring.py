"""The designer's own scoring groups."""

from giramazzo.kernel.bank import earn_gold, earn_points, pay_gold, pay_points
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, below, lanes_of, least, most, when, where, word
from giramazzo.kernel.measures import held_by, seats_meant
from giramazzo.kernel.rulebook import FIRST_NEW_GROUP, GroupRule
from giramazzo.kernel.state import GOES_ON, UNFINISHED, Batch
from giramazzo.kernel.turn_order import seat_in_place

# A group that pays for each multiple can double a player's gold in every round. It lifts nobody's
# gold or points above this, so that they stay within 32 bits.
MOST_FROM_MULTIPLES = 10_000_000
# More than anybody can hold, and so as good as any greater debt.
_MOST_OWED = 2**29


@inline
def _multiples(group: GroupRule, held: Lanes) -> Lanes:
    """Vectors have no division: multiplying by the reciprocal falls short by one at most."""
    if group.at[0] == 1:
        return word(held)
    times = below(held, group._each)
    return word(times + (held - times * group.at[0] >= group.at[0]))


@inline
def _times(times: Lanes, amount: int) -> Lanes:
    return word(least(times, _MOST_OWED // abs(amount)) * amount if amount else times & 0)


@inline
def due_from(group: GroupRule, held: Lanes) -> tuple[Lanes, Lanes]:
    """The signed gold and points for holding this much, to a player whom the group means."""
    if group._each:
        times = _multiples(group, held)
        return _times(times, group.gold[0]), _times(times, group.points[0])
    gold = points = word(held & 0)
    for tier in range(group.tiers):
        reached = held >= group.at[tier]
        gold = where(reached, group.gold[tier], gold)
        points = where(reached, group.points[tier], points)
    return gold, points


@inline
def _score(games: Batch, scorer: int, number: int, seats: Lanes) -> None:
    group, seat = games.rules.new_groups[number], games.seats[scorer]
    # A payment changes nothing that another player holds, so each can be counted in turn.
    held, meant, tier = held_by(seat, group.counts), (seats & (1 << scorer)) != 0, 0
    for rung in range(group.tiers):
        reached = meant & (held >= group.at[rung])
        games.tally.reached[FIRST_NEW_GROUP + number][rung] += reached
        tier += reached
    gold, points = due_from(group, held)
    if group._each:
        gold = least(gold, most(MOST_FROM_MULTIPLES - seat.gold, 0))
        points = least(points, most(MOST_FROM_MULTIPLES - seat.points, 0))
    # As two payments, each earned if it is positive, and paid like a tax if it is negative.
    earn_gold(games, seat, when(meant, most(gold, 0)))
    pay_gold(games, seat, when(meant, most(0 - gold, 0)))
    earn_points(games, seat, when(meant, most(points, 0)))
    pay_points(games, seat, when(meant, most(0 - points, 0)))
    if games.watched:
        line = games.sheets[scorer][FIRST_NEW_GROUP + number]
        line.held, line.tier, line.gold, line.points = held, tier, seat.gold, seat.points


@step
def score_new_groups(batch: Batch, at_game_end: bool) -> None:
    """One group at a time: those of every round, or those for the games that have just finished."""
    rules = batch.rules
    for number in range(rules.new_group_count):
        if rules.new_groups[number].at_game_end != at_game_end:
            continue
        for games in blocks(batch, batch.live):
            seats = seats_meant(games, rules.new_groups[number].who)
            if at_game_end:
                seats = when((games.ending != GOES_ON) & (games.ending != UNFINISHED), seats)
            if lanes_of(seats != 0):
                for place in range(rules.players):
                    _score(games, seat_in_place(batch, place), number, seats)
