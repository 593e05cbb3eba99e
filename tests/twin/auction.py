"""An auction: the opening, the raises, the sale."""


def hold_auction(table):
    if not table.supply:
        return
    opening = offer_the_opening(table)
    if opening is None:
        return
    opener, card, opening_bid = opening
    buyer, bid = go_round(table, opener, card, opening_bid)

    table.pay_gold(buyer, bid)
    unraised = bid == opening_bid
    if unraised and (bid == 0 or table.readings["auction_point"] == "any_unraised"):
        table.pay_points(buyer, table.rules["effects"]["unraised_bid_points"])
    table.take(buyer, card, onto=buyer.discards)
    table.note("sale", seat=buyer.seat, card=card, bid=bid)


def offer_the_opening(table):
    """Returns the opener, the card and the bid, or None if all pass."""
    # The sort is stable, so ties stay in turn order.
    for player in sorted(table.in_turn_order(), key=lambda player: player.gold):
        if player.gold == 0:
            bids = range(1)
        elif table.readings["opening_bid"] == "all_gold":
            bids = range(player.gold, player.gold + 1)
        else:
            bids = range(1, player.gold + 1)
        may_pass = player.gold > 0 or table.readings["broke_opener"] == "may_pass"
        card, bid = table.driver.opening(player, table.stocked_piles(), bids, may_pass)
        table.note("opening", seat=player.seat, card=card, bid=bid)
        if card:
            return player, card, bid
    return None


def go_round(table, opener, card, bid):
    """Returns the last player left in, and their bid."""
    still_in = {player.seat for player in table.players}
    high_bidder = player = opener
    while len(still_in) > 1:
        player = table.seated_after(player)
        if player.seat not in still_in or player is high_bidder:
            continue
        by = 0
        if player.gold > bid:
            by = table.driver.raise_by(player, card, bid)
            table.note("raise", seat=player.seat, by=by, still_in=tuple(sorted(still_in)))
        if by:
            high_bidder, bid = player, bid + by
        else:
            still_in.remove(player.seat)
    return high_bidder, bid
