"""An auction: the opening, the raises and the sale.

A lot is one game's auction, and its speaker is the seat to answer next, which differs between lots.
"""

from giramazzo.kernel.bank import pay_gold, pay_points, take_from_supply
from giramazzo.kernel.lane_lists import list_lanes
from giramazzo.kernel.machine.compiling import inline, step
from giramazzo.kernel.machine.cursors import blocks, one
from giramazzo.kernel.machine.lanes import Lanes, Mask, lanes_of, least, when, where, word
from giramazzo.kernel.piles import card_of, lacks
from giramazzo.kernel.policy_calls import pose, refuse
from giramazzo.kernel.rulebook import AUCTION, Rulebook
from giramazzo.kernel.state import UNLIMITED, Batch
from giramazzo.kernel.turn_order import everybody, next_among, seat_in_place

# An opening is answered with `bid * PER_GOLD + card`, or with 0 to pass.
_CARD_BITS = 2
PER_GOLD = 1 << _CARD_BITS


@inline
def lowest_opening(rules: Rulebook, gold: Lanes) -> Lanes:
    return word(gold) if rules.readings.opening_bid_all_gold else least(gold, 1)


@inline
def must_open(rules: Rulebook, gold: Lanes) -> Mask:
    return (gold == 0) & (rules.readings.broke_opener_must_bid != 0)


@step
def list_lots(batch: Batch) -> int:
    """Make a lot for each game that holds an auction now, and count them."""
    lots = 0
    for games in blocks(batch, batch.live):
        lots = list_lanes(games, (games.event == AUCTION) & (games.supply != 0), lots)
        games.sale.buyer = 0
    for games in blocks(batch, lots):
        lot = games.lot
        lot.not_offered, lot.high_bidder, lot.card, lot.bid, lot.raised = 0, 0, 0, 0, 0
        lot.still_in = everybody(batch.rules)
    for number in range(lots):
        packed = one(batch, number)
        game = one(batch, packed.listed)
        packed.lot.game, packed.lot.supply = packed.listed, game.supply
        packed.lot.not_offered = everybody(batch.rules)
        packed.question.key.low, packed.question.key.high = game.key.low, game.key.high
    for seat in range(batch.rules.players):
        for number in range(lots):
            packed = one(batch, number)
            packed.lot.gold[seat] = one(batch, packed.listed).seats[seat].gold
    return lots


@step
def offer_opening(batch: Batch, lots: int) -> bool:
    """Turn to the poorest player not yet asked, in each unopened lot. Is there any?"""
    waiting = 0
    for games in blocks(batch, lots):
        lot, speaker, gold = games.lot, 0, UNLIMITED
        for place in range(batch.rules.players):
            seat = seat_in_place(batch, place)
            poorer = ((lot.not_offered & (1 << seat)) != 0) & (lot.gold[seat] < gold)
            speaker, gold = where(poorer, 1 << seat, speaker), where(poorer, lot.gold[seat], gold)
        lot.speaker_gold = gold
        pose(games, speaker)
        waiting |= lanes_of(speaker != 0)
    return waiting != 0


@step
def take_opening(batch: Batch, lots: int) -> None:
    """The speaker passes, or names a pile that has a card and bids on it."""
    rules = batch.rules
    for games in blocks(batch, lots):
        lot, speaker, answer = games.lot, games.question.speaker, games.question.answer
        opens, card, bid = answer != 0, answer & (PER_GOLD - 1), answer >> _CARD_BITS
        unpayable = (bid < lowest_opening(rules, lot.speaker_gold)) | (bid > lot.speaker_gold)
        refuse(
            games,
            (opens & (unpayable | lacks(lot.supply, card_of(card))))
            | ((answer == 0) & must_open(rules, lot.speaker_gold)),
        )
        lot.not_offered = where(opens, 0, lot.not_offered - speaker)
        lot.high_bidder += when(opens, speaker)
        lot.card += card
        lot.bid += bid


@step
def offer_raise(batch: Batch, lots: int) -> bool:
    """Turn to the next player who can raise, in each open lot. Is there any?

    Everybody between the high bidder and the last speaker is out, so the search starts from the
    high bidder. Those that it skips cannot raise, and drop out.
    """
    waiting = 0
    for games in blocks(batch, lots):
        lot, able = games.lot, 0
        for seat in range(batch.rules.players):
            able |= when(lot.gold[seat] > lot.bid, 1 << seat)
        able &= when(lot.high_bidder != 0, lot.still_in ^ lot.high_bidder)
        speaker, skipped = next_among(able, lot.high_bidder)
        lot.still_in = (lot.still_in ^ (lot.still_in & skipped)) | lot.high_bidder
        gold = 0
        for seat in range(batch.rules.players):
            gold = where(speaker == (1 << seat), lot.gold[seat], gold)
        lot.speaker_gold = gold
        pose(games, speaker)
        waiting |= lanes_of(speaker != 0)
    return waiting != 0


@step
def take_raise(batch: Batch, lots: int) -> None:
    """The speaker raises the high bid, or drops out for good."""
    for games in blocks(batch, lots):
        lot, speaker, raise_by = games.lot, games.question.speaker, games.question.answer
        refuse(games, (raise_by < 0) | (raise_by > lot.speaker_gold - lot.bid))
        lot.bid += raise_by
        lot.raised |= raise_by
        lot.high_bidder = where(raise_by > 0, speaker, lot.high_bidder)
        lot.still_in -= when(raise_by == 0, speaker)


@step
def close_auctions(batch: Batch, lots: int) -> None:
    """The high bidder pays the bid, and the points of an unraised one, and takes the card."""
    for number in range(lots):
        lot = one(batch, number).lot
        sale = one(batch, lot.game).sale
        sale.buyer, sale.card = lot.high_bidder, lot.card
        sale.bid, sale.raised = lot.bid, lot.raised
    rules = batch.rules
    for games in blocks(batch, batch.live):
        sale = games.sale
        any_unraised = rules.readings.auction_point_any_unraised != 0
        fined = (sale.raised == 0) & ((sale.bid == 0) | any_unraised)
        card = card_of(sale.card)
        for number in range(rules.players):
            seat, buys = games.seats[number], sale.buyer == (1 << number)
            pay_gold(games, seat, when(buys, sale.bid))
            pay_points(games, seat, when(buys & fined, rules.effects.unraised_bid_points))
            seat.discards += take_from_supply(games, seat, when(buys, card))
