"""`search`: tries each legal move in playouts, and spends most of them on the best moves.

`search+playouts=4000` sets its budget for a turn. `trained` plays the playouts, and makes the
decisions that are not turns.
"""

from giramazzo.policy import Policy, View, each_move, playouts

# A lead of the whole target counts as this much of a win. It tells moves apart with fewer playouts.
_LEAD_WEIGHT = 0.5


def turn(view: View) -> int:
    moves = each_move(view.legal.all)
    stages = min((len(moves) - 1).bit_length(), 2)
    merit, dealt = dict.fromkeys(moves, 0.0), 0
    for _ in range(stages):
        deals = max(int(view.parameters.playouts) // stages // len(moves), 1)
        outcomes = playouts(view, moves, range(dealt, dealt + deals), "trained")
        for move, (wins, lead) in zip(moves, outcomes, strict=True):
            merit[move] += deals * (wins + _LEAD_WEIGHT * lead / max(view.rules.target, 1))
        dealt += deals
        moves = sorted(moves, key=merit.__getitem__, reverse=True)[: max(len(moves) // 3, 2)]
    return moves[0]


search = Policy(turn=turn, like="trained", parameters={"playouts": 2176}, name="search")
