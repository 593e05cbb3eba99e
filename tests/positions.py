"""Laying out a position in a game of the kernel, and reading what came of it."""

from games import scenario_of, trace_of
from giramazzo.kernel.piles import pile_of
from twin.table import EVENTS

ONE_ROUND = {"play.max_rounds": 1}
TWO_ROUNDS = {"play.max_rounds": 2}


def only(event):
    return {"events": dict.fromkeys(EVENTS, 0) | {event: 1}}


def place(seat, draw=(0, 0, 0), hand=(0, 0, 0), discards=(0, 0, 0), **tokens):
    seat.draw, seat.hand, seat.discards = pile_of(*draw), pile_of(*hand), pile_of(*discards)
    for name, amount in tokens.items():
        setattr(seat, name, amount)


def played(after, arrange, settings=ONE_ROUND, players=4, policies="greedy", in_round=1):
    """The trace of a game in which `arrange` acts after a moment, or after the "last turn"."""

    def meddle(kind, games):
        if kind == "turn" and (games.lap, games.place) == (3, players - 1):
            kind = "last turn"
        if (kind, max(games.round, 1)) == (after, in_round):
            arrange(games)

    return trace_of(scenario_of(settings, players, policies), meddle=meddle)[1]


def moments(trace, kind):
    return [moment for moment in trace if moment["kind"] == kind]


def legal_actions(trace):
    return {move.action for move in moments(trace, "turn")[0]["legal"]}


def of_seats(moment, name):
    return [seat[name] for seat in moment["state"]["seats"]]
