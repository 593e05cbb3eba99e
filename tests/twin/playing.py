"""The twin playing by itself."""

from twin.game import play_game
from twin.pinned import Greedy, Random
from twin.table import Table


def play(rules, players, policies, rng, trace=None):
    """Play one game. `policies` names "random" or "greedy" for each seat.

    If `trace` is a list, every moment is added to it, in the form that `follow` reads.
    """
    if len(policies) != players:
        raise ValueError(f"{players} players need {players} policies, not {policies!r}")
    return play_game(Table(rules, players, Playing(policies, rng, trace)))


class Playing:
    """A driver whose luck is a random generator's and whose decisions are the pinned policies'."""

    def __init__(self, policies, rng, trace=None):
        pinned = {"random": Random(rng), "greedy": Greedy()}
        self.policies = [pinned[name] for name in policies]
        self.rng = rng
        self.trace = trace

    def top_card(self, player):
        return self.rng.choice(player.draw)

    def top_event(self, events_to_come):
        return self.rng.choice(events_to_come)

    def move(self, player, legal):
        return self.policies[player.seat].move(player, legal)

    def takes_free_card(self, player, card):
        return self.policies[player.seat].takes_free_card(player, card)

    def opening(self, player, piles, bids, may_pass):
        return self.policies[player.seat].opening(player, piles, bids, may_pass)

    def raise_by(self, player, card, bid):
        return self.policies[player.seat].raise_by(player, card, bid)

    def note(self, table, moment):
        if self.trace is not None:
            self.trace.append({**moment, "state": table.state()})
