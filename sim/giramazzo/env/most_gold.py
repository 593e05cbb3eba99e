"""The most gold that a player could ever hold, if the bank had no limit."""

from giramazzo.settings import Settings
from giramazzo.settings.catalogue import Group, catalogue_of


def _most_paid(group: Group, amounts: tuple[int, ...], held: int) -> int:
    """To a player who holds no more than this."""
    if group.pays == "each":
        return max(amounts[0], 0) * (held // group.at[0])
    earned = [max(amount, 0) for amount in amounts]
    return sum(earned) if group.pays == "cumulative" else max(earned, default=0)


def most_gold(settings: Settings) -> int:
    """Round by round, since a group can pay for each gold or point that is held."""
    catalogue, play, setup = catalogue_of(settings), settings.play, settings.setup
    gains = {
        what: play.laps * max(getattr(action, what) for action in catalogue.actions)
        + max(getattr(event, what) for event in catalogue.events)
        for what in ("gold", "points")
    }
    # A lap has a free card, an auction and a turn, and an event can empty two piles.
    gains["points"] += (3 * play.laps + 2) * play.last_card_points
    held = {"gold": setup.gold + max(setup.extra_gold), "points": max(setup.extra_points)}
    cards = settings.cards.ones + settings.cards.twos + settings.cards.threes
    for _round in range(min(play.max_rounds, play.last_round or play.max_rounds)):
        held = {what: held[what] + gains[what] for what in held}
        for group in (group for group in catalogue.scored if group.when == "every_round"):
            count = held.get(group.counts, cards)
            paid = {what: _most_paid(group, getattr(group, what), count) for what in held}
            held = {what: min(held[what] + paid[what], 2**31) for what in held}
        # With more, the game would have ended.
        held["points"] = min(held["points"], max(dict(settings.target).values()))
    return held["gold"]
