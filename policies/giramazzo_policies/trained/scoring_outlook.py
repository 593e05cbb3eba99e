"""What a player can work out about the coming scoring: everybody's decks, points, and the end."""

from typing import Any, NamedTuple

from giramazzo.policy import View, where
from giramazzo_policies.trained.rule_scales import CEILING, DUE, FLOOR, GAIN, LOSS, NEVER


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
    # A branch-free binary search of the first seven tiers, so that a table fits an AVX2 register.
    at = ladder[CEILING]
    reached = where(held >= at[3], 4, 0)
    reached |= where(held >= at[reached | 1], 2, 0)
    reached |= where(held >= at[reached], 1, 0)
    due, ceiling, gain = ladder[DUE][reached], at[reached], ladder[GAIN][reached]
    floor, loss = ladder[FLOOR][reached], ladder[LOSS][reached]
    if at[7] != NEVER:
        top = held >= at[7]
        due, ceiling, gain = (
            where(top, ladder[DUE][8], due),
            where(top, NEVER, ceiling),
            where(top, 0, gain),
        )
        floor, loss = where(top, at[7], floor), where(top, ladder[LOSS][8], loss)
    return TierPosition(held, due, ceiling - held, gain, held - floor, loss)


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
    """The unseen cards of one value: for the neighbour who got the player's deck, for the other,
    and for the player across.

    With four players, the other neighbour gets half of what the first leaves, shifted by `tilt`:
    the difference between the tiers declared for those two decks.
    """
    near = on_the_right(players, unseen, known)
    rest = unseen - near
    far = min(max(rest + tilt, 0) >> 1, rest) if players == 4 else rest
    return near, (unseen if players == 2 else far), rest - far


def _held_around(view: View, value: int, kept: bool, leftwards: bool) -> tuple[int, int, int]:
    """The 2s or the 3s of the right, the left and the player across."""
    rules, index = view.rules, value - 1
    in_the_box = rules.cards.twos if value == 2 else rules.cards.threes
    right, left, across = (
        (view.right.declared_twos, view.left.declared_twos, view.after(2).declared_twos)
        if value == 2
        else (view.right.declared_threes, view.left.declared_threes, view.after(2).declared_threes)
    )
    tilt = where(
        kept, where(leftwards, right, left) - across, across - where(leftwards, left, right)
    )
    known = view.passed_on[index] + where(
        leftwards, view.given_left[index], view.given_right[index]
    )
    unseen = in_the_box - view.supply[index] - view.deck[index]
    near, far, rest = _shared_out(rules.players, unseen, known, tilt)
    return where(leftwards, far, near), where(leftwards, near, far), rest


def to_the_end(view: View, best: int) -> int:
    """The points from `best` to the target, or fewer if the last round will come first."""
    rules = view.rules
    by_rounds = (rules.play.last_round - view.round) * view.parameters.swing
    return min(rules.target - best, where(rules.play.last_round != 0, by_rounds, NEVER))


def outlook_if(view: View, kept: bool, leftwards: bool) -> Outlook:
    """Given whether the decks stayed before this round, and whether they last went left."""
    deck, left, right, across = view.deck, view.left, view.right, view.after(2)
    twos, threes = _held_around(view, 2, kept, leftwards), _held_around(view, 3, kept, leftwards)
    own = guess(view, gold_taxed(view, view.points, view.gold), deck.twos, deck.threes, deck.size)
    points = gold_taxed(view, right.points, right.gold)
    on_right = guess(view, points, twos[0], threes[0], right.deck_size)
    points = gold_taxed(view, left.points, left.gold)
    on_left = guess(view, points, twos[1], threes[1], left.deck_size)
    four = view.rules.players == 4
    opposite = guess(view, where(four, across.points, 0), twos[2], threes[2], across.deck_size)
    best = max(max(on_left.points, on_right.points), where(four, opposite.points, 0))
    to_go = to_the_end(view, max(own.points, best))
    return Outlook(own, on_left, on_right, opposite, own.points - best, to_go)


def outlook(view: View) -> Outlook:
    return outlook_if(view, (view.event.no_pass != 0) | (view.rules.play.pass_every == 0), False)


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
