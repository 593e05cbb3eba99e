"""A turn: a network reads its features, and gives each legal move its odds."""

from giramazzo.policy import Network, View, branch_free, choose, giving, where
from giramazzo_policies.trained.scoring_outlook import Guess, Outlook, TierPosition, gained, outlook
from giramazzo_policies.trained.turn_features import FEATURES, flattened, turn_features

NETWORK = Network(len(FEATURES), hidden=(48, 32))


def _hands_the_win(view: View, to: Guess, own: Guess) -> tuple[bool, bool]:
    """Whether a 2, and a 3, would lift a neighbour to the target and past the player."""
    to_win = max(view.rules.target, own.points) - to.points
    return (
        (to_win > 0) & (to_win <= gained(to.twos, 1)),
        (to_win > 0) & (to_win <= gained(to.threes, 1)),
    )


def _ends_behind(view: View, seen: Outlook, pile: int, other_pile: int, own: TierPosition) -> bool:
    rules = view.rules
    ends = (pile == 1) & ((other_pile == 0) | (rules.readings.supply_end_either_pile != 0))
    return ends & (seen.lead + gained(own, 1) + rules.play.last_card_points < 0) & (seen.to_go > 0)


def without_blunders(view: View, seen: Outlook) -> int:
    """An action mask for moves that lose at once: too rare for training to rule them out."""
    legal, supply, own = view.legal, view.supply, seen.own
    right, left = _hands_the_win(view, seen.right, own), _hands_the_win(view, seen.left, own)
    blunders = (
        where(right[0], giving(legal.all, 2), 0)
        | where(right[1], giving(legal.all, 3), 0)
        | where(left[0], giving(legal.all, 0, 2), 0)
        | where(left[1], giving(legal.all, 0, 3), 0)
        | where(_ends_behind(view, seen, supply.twos, supply.threes, own.twos), legal.take_two, 0)
    )
    last_three = _ends_behind(view, seen, supply.threes, supply.twos, own.threes)
    blunders |= where(last_three, legal.take_three, 0)
    return where(blunders == legal.all, legal.all, legal.all ^ blunders)


@branch_free
def turn(view: View) -> int:
    seen = outlook(view)
    features = flattened(turn_features(view, seen))
    return choose(view, view.parameters.turn, features, without_blunders(view, seen))
