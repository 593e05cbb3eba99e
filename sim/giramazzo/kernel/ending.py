"""The end of a game: the three endings, the winner and the tie-breaks."""

from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks
from giramazzo.kernel.machine.lanes import Lanes, most, when, where
from giramazzo.kernel.piles import THREE, TWO, count, lacks
from giramazzo.kernel.state import GOES_ON, SUPPLY, TARGET, UNFINISHED, Batch, Row


@inline
def _count_lead_changes(games: Batch, leading: Lanes) -> None:
    """For the statistics only. `leading` is the sole leader as a bit, or 0 in a tie."""
    games.leading = leading
    games.tally.lead_changes += (leading != 0) & (games.leader != 0) & (leading != games.leader)
    games.leader = where(leading != 0, leading, games.leader)


@step
def check_for_end(batch: Batch) -> None:
    """The first ending that holds: the target, the supply, or unfinished at `max_rounds`."""
    rules = batch.rules
    last_round = batch.round == rules.play.max_rounds
    for games in blocks(batch, batch.live):
        best, leading = -1, 0
        for seat in range(rules.players):
            points = games.seats[seat].points
            leading = where(points > best, 1 << seat, when(points < best, leading))
            best = most(best, points)
        if rules.readings.supply_end_either_pile:
            run_out = lacks(games.supply, TWO) | lacks(games.supply, THREE)
        else:
            run_out = lacks(games.supply, TWO + THREE)
        ending = where(run_out, SUPPLY, UNFINISHED if last_round else GOES_ON)
        games.ending = where(best >= rules.target, TARGET, ending)
        _count_lead_changes(games, leading)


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
