"""The two pinned policies. An opening is (card, bid); a raise of 0 drops out."""

NO_OPENING = (0, 0)


class Random:
    def __init__(self, rng):
        self.rng = rng

    def move(self, player, legal):
        # Sorted, because the order of a set would make a seed play differently in each process.
        return self.rng.choice(sorted(legal))

    def takes_free_card(self, player, card):
        return self.rng.random() < 0.5

    def opening(self, player, piles, bids, may_pass):
        # Counted rather than listed, because a new scoring group can pay millions.
        amounts = bids.stop - bids.start
        pile, step = divmod(self.rng.randrange(len(piles) * amounts + int(may_pass)), amounts)
        return (piles[pile], bids.start + step) if pile < len(piles) else NO_OPENING

    def raise_by(self, player, card, bid):
        return self.rng.randint(0, player.gold - bid)


class Greedy:
    PREFERENCE = ("take_three", "take_two", "sell_pair", "sell_hand", "take_one", "pass")

    def move(self, player, legal):
        # A move lists its places in the order of the table of actions, so the least move gives
        # the lowest cards, and the lowest of all to the place named first.
        for action in self.PREFERENCE:
            if moves := [move for move in legal if move[0] == action]:
                return min(moves)
        # Only new actions are left, and a move starts with its name.
        return min(legal)

    def takes_free_card(self, player, card):
        return card != 1

    def opening(self, player, piles, bids, may_pass):
        if max(piles) == 1 and may_pass:
            return NO_OPENING
        return (max(piles), min(bids))

    def raise_by(self, player, card, bid):
        return 1 if bid < card and bid < player.gold else 0
