"""What a player can work out about the coming scoring: everybody's decks, points, and the end."""

from typing import Any, NamedTuple

from giramazzo.policy import View, where
from giramazzo_policies.trained.rule_scales import CEILING, DUE, FLOOR, GAIN, LOSS


class TierPosition(NamedTuple):
    held: int  # the amount on the ladder
    due: int  # the reward or tax for it
    short: int  # how much more reaches the next tier
    gain: int  # what that tier adds
    spare: int  # how much can go without leaving this tier
    loss: int  # what this tier added


class Guess(NamedTuple):
    """A deck, and the points that its holder would have if it were scored now."""

    twos: TierPosition
    threes: TierPosition
    size: TierPosition
    points: int


class Outlook(NamedTuple):
    own: Guess
    left: Guess
    right: Guess
    across: Guess
    # Over the best opponent, after that scoring.
    lead: int
    # From the best player's points, after that scoring, to the target.
    to_go: int


def tier_position(ladder: Any, held: int) -> TierPosition:
    # A branch-free binary search of the ladder's eight tiers.
    at = ladder[CEILING]
    reached = where(held >= at[3], 4, 0)
    reached += where(held >= at[reached + 1], 2, 0)
    reached += where(held >= at[reached], 1, 0)
    reached += where(held >= at[reached], 1, 0)
    short, spare = ladder[CEILING][reached] - held, held - ladder[FLOOR][reached]
    due, gain, loss = ladder[DUE][reached], ladder[GAIN][reached], ladder[LOSS][reached]
    return TierPosition(held, due, short, gain, spare, loss)


def gained(at: TierPosition, more: int) -> int:
    """What the next tier adds, if this many more reach it."""
    return where(at.short <= more, at.gain, 0)


def lost(at: TierPosition, fewer: int) -> int:
    return where(at.spare < fewer, at.loss, 0)


def guess(view: View, points: int, twos: int, threes: int, size: int) -> Guess:
    p = view.parameters
    by_twos = tier_position(p.twos, twos)
    by_threes = tier_position(p.threes, threes)
    tax = tier_position(p.deck_tax, size)
    return Guess(by_twos, by_threes, tax, points + by_twos.due + by_threes.due - tax.due)


def on_the_right(players: int, unseen: int, known: int) -> int:
    """The right neighbour has about the deck that it was passed."""
    return unseen if players == 2 else min(known, unseen)


def _shared_out(players: int, unseen: int, known: int, tilt: int) -> tuple[int, int, int]:
    """The unseen cards of one value, for the right, the left and the player across.

    With four players, the left gets half of what the right leaves, shifted by `tilt`: the
    difference between the tiers declared for those two decks.
    """
    right = on_the_right(players, unseen, known)
    rest = unseen - right
    left = min(max(rest + tilt, 0) >> 1, rest) if players == 4 else rest
    return right, (unseen if players == 2 else left), rest - left


def outlook(view: View) -> Outlook:
    rules, deck, supply = view.rules, view.deck, view.supply
    left, right, across = view.left, view.right, view.after(2)
    passed, given = view.passed_on, view.given_right
    kept = (view.event.no_pass != 0) | (rules.play.pass_every == 0)
    twos_tilt = where(
        kept, left.declared_twos - across.declared_twos, across.declared_twos - right.declared_twos
    )
    threes_tilt = where(
        kept,
        left.declared_threes - across.declared_threes,
        across.declared_threes - right.declared_threes,
    )
    unseen = rules.cards.twos - supply.twos - deck.twos
    twos = _shared_out(rules.players, unseen, passed.twos + given.twos, twos_tilt)
    unseen = rules.cards.threes - supply.threes - deck.threes
    threes = _shared_out(rules.players, unseen, passed.threes + given.threes, threes_tilt)
    own = guess(view, gold_taxed(view, view.points, view.gold), deck.twos, deck.threes, deck.size)
    points = gold_taxed(view, right.points, right.gold)
    on_right = guess(view, points, twos[0], threes[0], right.deck_size)
    points = gold_taxed(view, left.points, left.gold)
    on_left = guess(view, points, twos[1], threes[1], left.deck_size)
    four = rules.players == 4
    opposite = guess(view, where(four, across.points, 0), twos[2], threes[2], across.deck_size)
    best = max(max(on_left.points, on_right.points), where(four, opposite.points, 0))
    to_go = rules.target - max(own.points, best)
    return Outlook(own, on_left, on_right, opposite, own.points - best, to_go)


def within(value: int, limit: int) -> int:
    return min(max(value, 0 - limit), limit)


def gold_tax(view: View, gold: int) -> int:
    return tier_position(view.parameters.gold_tax, gold).due


def gold_taxed(view: View, points: int, gold: int) -> int:
    """A player's points, less the tax on its gold."""
    return max(points - gold_tax(view, gold), 0)


def gold_due(view: View) -> int:
    """The gold that the coming scoring will take."""
    p = view.parameters
    on_points = tier_position(p.points_gold_tax, view.points)
    return on_points.due + tier_position(p.deck_gold_tax, view.deck.size).due


def deck_stays(view: View) -> Any:
    """The chance that the player keeps its deck after this round."""
    every = view.rules.play.pass_every
    return where(every == 0 or view.round % every != 0, 1, view.parameters.no_pass)
