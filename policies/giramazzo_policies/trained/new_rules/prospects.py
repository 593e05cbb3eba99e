"""What the new scoring groups and events would pay, for what each player is thought to hold."""

from typing import Any, NamedTuple

from giramazzo.policy import View, due_from, measure_of, to_come, where
from giramazzo_policies.trained.new_rules.tables import PARTS
from giramazzo_policies.trained.rule_scales import NEVER
from giramazzo_policies.trained.scoring_outlook import (
    Guess,
    Outlook,
    outlook_if,
    to_the_end,
    within,
)

_FIRST_NEW_EVENT = 8
# No sum of payments needs to be known beyond this, and so none overflows.
_LARGE = 100_000


class Holding(NamedTuple):
    """After the rulebook's part of the coming scoring."""

    ones: int
    twos: int
    threes: int
    gold: int
    points: int


class Table(NamedTuple):
    """From one player's seat. Where there are fewer than three rivals, one stands twice."""

    own: Holding
    rivals: tuple[Holding, Holding, Holding]
    # Whether the game may end at the coming scoring.
    is_late: bool


class Due(NamedTuple):
    """From the new groups: points at this scoring, those and the end's, and all in `PARTS`."""

    now: int
    final: int
    parts: int


def holding(seen: Guess, gold: int) -> Holding:
    twos, threes = seen.twos.held, seen.threes.held
    return Holding(max(seen.size.held - twos - threes, 0), twos, threes, gold, max(seen.points, 0))


def changed(of: Holding, ones: int, twos: int, threes: int, gold: int, points: int) -> Holding:
    return Holding(
        max(of.ones + ones, 0),
        max(of.twos + twos, 0),
        max(of.threes + threes, 0),
        max(of.gold + gold, 0),
        max(of.points + points, 0),
    )


def _measure(measure: int, of: Holding) -> int:
    return measure_of(measure, of.ones, of.twos, of.threes, of.gold, of.points)


def _ahead_by(who: Any, own: Holding, table: Table) -> Any:
    """On the side that `who` means. With 0 or more the player is among those meant."""
    best = (own.gold & 0) - NEVER
    for rival in table.rivals:
        best = max(best, who.side * _measure(who.measure, rival))
    return who.side * _measure(who.measure, own) - best


def due(view: View, own: Holding, table: Table) -> Due:
    """A group for the game's end counts once that is near, and all along if it counts tokens."""
    rules = view.rules
    now = final = parts = own.gold & 0
    for number in range(rules.new_group_count):
        group = rules.new_groups[number]
        gold, points = due_from(group, _measure(group.counts, own))
        counts = (
            table.is_late | (group.at_game_end == 0) | (measure_of(group.counts, 0, 0, 0, 1, 1) > 0)
        )
        if group.who.side:
            counts &= _ahead_by(group.who, own, table) >= 0
        gold, points = (
            where(counts, within(gold, _LARGE), 0),
            where(counts, within(points, _LARGE), 0),
        )
        now += where(group.at_game_end, 0, points)
        final += points
        parts += points * PARTS + gold * view.parameters.parts_a_gold
    return Due(now, final, parts)


def gain(
    view: View, table: Table, before: Due, ones: int, twos: int, threes: int, gold: int
) -> Any:
    """What this much more would add, scaled as a feature."""
    after = due(view, changed(table.own, ones, twos, threes, gold, 0), table)
    return (after.parts - before.parts) * view.parameters.per_part


class Prospects(NamedTuple):
    seen: Outlook  # with the new groups' points in it
    own: Table
    left: Table
    right: Table
    own_due: Due
    left_due: Due
    right_due: Due


def _with(seen: Guess, more: int) -> Guess:
    return Guess(seen.twos, seen.threes, seen.size, seen.points + more)


def prospects(view: View) -> Prospects:
    seen, players = outlook_if(view, view.decks_moved == 0, view.passed_left), view.rules.players
    own, left = holding(seen.own, view.gold), holding(seen.left, view.left.gold)
    right, across = holding(seen.right, view.right.gold), holding(seen.across, view.after(2).gold)
    late = (seen.to_go < view.parameters.swing) | (view.supply.twos + view.supply.threes < players)
    at_own = Table(own, (left, right, across if players == 4 else left), late)
    at_left = Table(
        left, (own, right if players > 2 else own, across if players == 4 else own), late
    )
    at_right = Table(
        right, (own, left if players > 2 else own, across if players == 4 else own), late
    )
    dues = due(view, own, at_own), due(view, left, at_left), due(view, right, at_right)
    far = due(view, across, Table(across, (own, left, right), late)) if players == 4 else dues[1]
    opposite = seen.across.points if players == 4 else seen.left.points
    best = max(seen.left.points + dues[1].final, seen.right.points + dues[2].final)
    lead = seen.own.points + dues[0].final - max(best, opposite + far.final)
    first = max(seen.own.points + dues[0].now, seen.left.points + dues[1].now)
    first = max(first, max(seen.right.points + dues[2].now, opposite + far.now))
    guesses = _with(seen.own, dues[0].now), _with(seen.left, dues[1].now)
    others = _with(seen.right, dues[2].now), _with(seen.across, where(players == 4, far.now, 0))
    widened = Outlook(guesses[0], guesses[1], others[0], others[1], lead, to_the_end(view, first))
    return Prospects(widened, at_own, at_left, at_right, dues[0], dues[1], dues[2])


def next_event(view: View, table: Table) -> tuple[Any, Any, Any, Any]:
    """Of the new events, by their chances of coming next: what they would pay the player, the same
    by how firmly it is among those meant, and that the decks stay, and that they go left."""
    rules, p = view.rules, view.parameters
    cards = max(rules.event_cards, 1)
    left = cards - (view.round - 1) % cards
    pays = firmly = stay = go_left = (view.gold & 0) * p.per_part
    for kind in range(_FIRST_NEW_EVENT, rules.event_kind_count):
        event = rules.event_kinds[kind]
        chance = where(left == cards, event.cards, to_come(view, kind)) * (1 / left)
        worth = chance * ((event.points * PARTS + event.gold * p.parts_a_gold) * p.per_part)
        ahead = _ahead_by(event.who, table.own, table)
        pays += where(ahead >= 0, worth, 0)
        firmly += worth * within(ahead, 4) * 0.25
        stay += chance * ((rules.decks_stay >> kind) & 1)
        go_left += chance * ((rules.decks_go_left >> kind) & 1)
    return pays, firmly, stay, go_left
