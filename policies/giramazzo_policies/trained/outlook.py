"""What a player can work out about the coming scoring: everybody's decks, points, and the end."""

from typing import Any, NamedTuple

from giramazzo.policy import View, where


class Guess(NamedTuple):
    """A deck, and the points that its holder would have if it were scored now."""

    twos: int
    threes: int
    size: int
    points: int


class Outlook(NamedTuple):
    own: Guess
    left: Guess
    right: Guess
    # Over the best opponent, after that scoring.
    lead: int
    # From the best player's points, after that scoring, to the target.
    to_go: int


def due(ladder: Any, steps: Any, held: int) -> int:
    """What a ladder gives or takes, from what each of its tiers adds to the one below."""
    total = 0
    for tier in range(ladder.tiers):
        total += where(held >= ladder.at[tier], steps[tier], 0)
    return total


def _guess(view: View, points: int, twos: int, threes: int, size: int) -> Guess:
    scoring, steps = view.rules.scoring, view.parameters
    points += due(scoring.twos, steps.twos_steps, twos)
    points += due(scoring.threes, steps.threes_steps, threes)
    return Guess(twos, threes, size, points - due(scoring.deck, steps.deck_steps, size))


def _shared_out(players: int, unseen: int, known: int, tilt: int) -> tuple[int, int, int]:
    """The unseen cards of one value, for the right, the left and the player across.

    The right has about the deck that it was passed. With four players, what was declared for the
    other two decks tilts the rest.
    """
    right = unseen if players == 2 else min(known, unseen)
    rest = unseen - right
    left = min(max(rest + tilt, 0) >> 1, rest)
    return right, (unseen if players == 2 else rest if players == 3 else left), rest - left


def outlook(view: View) -> Outlook:
    rules, deck, supply = view.rules, view.deck, view.supply
    left, right, across = view.left, view.right, view.after(2)
    kept = (view.event.no_pass != 0) | (rules.play.pass_every == 0)
    twos_tilt = where(
        kept, left.declared_twos - across.declared_twos, across.declared_twos - right.declared_twos
    )
    threes_tilt = where(
        kept,
        left.declared_threes - across.declared_threes,
        across.declared_threes - right.declared_threes,
    )
    twos = _shared_out(
        rules.players,
        rules.cards.twos - supply.twos - deck.twos,
        view.passed_on.twos + view.given_right.twos,
        twos_tilt,
    )
    threes = _shared_out(
        rules.players,
        rules.cards.threes - supply.threes - deck.threes,
        view.passed_on.threes + view.given_right.threes,
        threes_tilt,
    )
    own = _guess(view, view.points, deck.twos, deck.threes, deck.size)
    on_right = _guess(view, right.points, twos[0], threes[0], right.deck_size)
    on_left = _guess(view, left.points, twos[1], threes[1], left.deck_size)
    opposite = _guess(view, across.points, twos[2], threes[2], across.deck_size)
    best = max(max(on_left.points, on_right.points), where(rules.players == 4, opposite.points, 0))
    return Outlook(own, on_left, on_right, own.points - best, rules.target - max(own.points, best))


def within(value: int, limit: int) -> int:
    return min(max(value, 0 - limit), limit)


def gold_due(view: View) -> int:
    """The gold that the coming scoring will take."""
    scoring, steps = view.rules.scoring, view.parameters
    on_points = due(scoring.points, steps.points_gold_steps, view.points)
    return on_points + due(scoring.deck, steps.deck_gold_steps, view.deck.size)
