"""The end of a game: the endings, the winner and the tie-breaks."""

from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, most, when, where
from giramazzo.kernel.piles import THREE, TWO, count, lacks
from giramazzo.kernel.state import GOES_ON, LAST_ROUND, SUPPLY, TARGET, UNFINISHED, Batch, Row


@step
def check_for_end(batch: Batch) -> None:
    """The first ending that holds: the target, the supply, `last_round`, or unfinished."""
    rules = batch.rules
    by_round = UNFINISHED if batch.round == rules.play.max_rounds else GOES_ON
    by_round = LAST_ROUND if batch.round == rules.play.last_round else by_round
    for games in blocks(batch, batch.live):
        best = 0
        for seat in range(rules.players):
            best = most(best, games.seats[seat].points)
        if rules.readings.supply_end_either_pile:
            run_out = lacks(games.supply, TWO) | lacks(games.supply, THREE)
        else:
            run_out = lacks(games.supply, TWO + THREE)
        games.ending = where(best >= rules.target, TARGET, where(run_out, SUPPLY, by_round))


@step
def count_lead_changes(batch: Batch) -> None:
    """For the statistics only, once all of a round's scoring is done."""
    for games in blocks(batch, batch.live):
        best, leading = -1, 0
        for seat in range(batch.rules.players):
            points = games.seats[seat].points
            leading = where(points > best, 1 << seat, when(points < best, leading))
            best = most(best, points)
        games.leading = leading
        games.tally.lead_changes += (leading != 0) & (games.leader != 0) & (leading != games.leader)
        games.leader = where(leading != 0, leading, games.leader)


@inline
def _standing(row: Row, seat: int, tie_break: int) -> Lanes:
    if tie_break == 0:
        return row.points[seat]
    return row.gold[seat] if tie_break == 1 else count(row.deck[seat], 3)


@inline
def winners_of(row: Row, players: int) -> Lanes:
    """The seats with most points, then most gold, then most 3s, as bits. A full tie is shared."""
    winners = when(row.ending != UNFINISHED, (1 << players) - 1)
    for tie_break in range(3):
        best, ahead = -1, 0
        for seat in range(players):
            standing = where((winners & (1 << seat)) != 0, _standing(row, seat, tie_break), -2)
            ahead = when(standing <= best, ahead) | when(standing >= best, 1 << seat)
            best = most(best, standing)
        winners = ahead
    return winners
