"""Set-up: each game's luck, the starting decks, gold and points."""

from giramazzo.kernel.luck import threefry
from giramazzo.kernel.machine.compiling import step
from giramazzo.kernel.machine.cursors import blocks, one
from giramazzo.kernel.machine.lanes import word
from giramazzo.kernel.machine.vectors import WIDTH, round_up
from giramazzo.kernel.piles import pile_of
from giramazzo.kernel.rulebook import FIRST_NEW_ACTION, FIRST_NEW_GROUP, MOST_TIERS, NO_EVENT
from giramazzo.kernel.state import UNLIMITED, Batch


@step
def seat_games(batch: Batch, seed: int, first: int, stride: int, count: int) -> None:
    """Fill the lanes with `count` games: game `first`, and every `stride`th after it."""
    batch.live, moves = count, batch.start.move_count
    for lane in range(round_up(count, WIDTH)):
        game, number = one(batch, lane), first + lane * stride
        game.slot, game.playing = lane, lane < count
        if moves:
            # Playouts take turns among the moves, and all moves get the same luck.
            number, move = divmod(number, moves)
            game.first_move = batch.start.moves[move] * game.playing
        game.key.low, game.key.high = word(number), word(number >> 32)
    for games in blocks(batch, count):
        key = games.key
        key.low, key.high = threefry(word(seed), word(seed >> 32), key.low, key.high)
        tally = games.tally
        games.leader = tally.lead_changes = 0
        for action in range(FIRST_NEW_ACTION + batch.rules.new_action_count):
            tally.actions[action] = 0
        for group in range(FIRST_NEW_GROUP + batch.rules.new_group_count):
            for tier in range(MOST_TIERS):
                tally.reached[group][tier] = 0


@step
def set_up(batch: Batch) -> None:
    rules, setup, readings = batch.rules, batch.rules.setup, batch.rules.readings
    batch.round, batch.lap, batch.first, batch.shuffles, batch.question.number = 0, 1, 0, 1, 0
    deck = pile_of(setup.ones, setup.twos, setup.threes)
    for games in blocks(batch, batch.live):
        games.supply = pile_of(rules.cards.ones, rules.cards.twos, rules.cards.threes)
        games.bank = UNLIMITED if readings.gold_bank_unlimited else rules.tokens.gold
        games.point_bank = rules.tokens.points
        games.event = NO_EVENT
        games.decks_moved = games.passed_left = 0
        for kind in range(rules.event_kind_count):
            games.tally.events[kind] = 0
        for number in range(rules.players):
            seat = games.seats[number]
            seat.draw, seat.hand, seat.discards, seat.set_aside = deck, 0, 0, 0
            seat.gold = setup.gold + setup.extra_gold[number]
            seat.points = setup.extra_points[number]
            games.supply -= deck
            games.bank -= seat.gold
            games.point_bank -= seat.points
            seat.passed_on, seat.given_left, seat.given_right = deck, 0, 0
            seat.declared_twos, seat.declared_threes = 0, 0
