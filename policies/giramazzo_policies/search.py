"""`search`: flat Monte Carlo search. Every legal move gets playouts, and then the best get more.

`search+playouts=4000` sets its budget for a turn. `trained` plays the playouts, and makes the
decisions that are not turns. In `search_v1` that is `trained_v1`, as in release 0.1.
"""

from giramazzo.policy import Policy, View, playouts, preferences

# A lead of the whole target counts as this much of a win. It tells moves apart with fewer playouts.
_LEAD_WEIGHT = 1.0
# The wins that a move must make up if `trained` prefers one other, two others, or more. Without
# this, the luck of the playouts would overrule good judgement.
_HANDICAPS = (0, 4, 7, 9)
_FINALISTS = 3


def _best_move(view: View, guide: str) -> int:
    moves = preferences(view, guide)
    merit = {move: -float(_HANDICAPS[: rank + 1][-1]) for rank, move in enumerate(moves)}
    stages, dealt = (len(moves) > 1) + (len(moves) > _FINALISTS), 0
    for _ in range(stages):
        deals = max(int(view.parameters.playouts) // stages // len(moves), 1)
        outcomes = playouts(view, moves, range(dealt, dealt + deals), guide)
        for move, (wins, lead) in zip(moves, outcomes, strict=True):
            merit[move] += deals * (wins + _LEAD_WEIGHT * lead / max(view.rules.target, 1))
        dealt += deals
        moves = sorted(moves, key=merit.__getitem__, reverse=True)[:_FINALISTS]
    return moves[0]


def turn(view: View) -> int:
    return _best_move(view, "trained")


def turn_v1(view: View) -> int:
    return _best_move(view, "trained_v1")


search = Policy(turn=turn, like="trained", parameters={"playouts": 816}, name="search")
search_v1 = Policy(turn=turn_v1, like="trained_v1", parameters={"playouts": 816}, name="search_v1")
