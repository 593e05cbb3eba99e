"""Scoring, the end of the game, and who wins."""

GROUPS = ("gold", "points", "deck", "twos", "threes")
REWARDS = ("twos", "threes")


def score(table):
    """Score everybody. Returns, by seat, the highest tier reached in each group (0 for none)."""
    tiers = [{} for _ in table.players]
    for player in table.in_turn_order():
        player.gather()
        for group in GROUPS:
            tiers[player.seat][group] = score_group(table, player, group)
        player.declared_twos = declared(table, "twos", tiers[player.seat]["twos"])
        player.declared_threes = declared(table, "threes", tiers[player.seat]["threes"])
    return tiers


def score_group(table, player, group):
    scale = table.rules["scoring"][group]
    held = {
        "gold": player.gold,
        "points": player.points,
        "deck": len(player.deck),
        "twos": player.deck.count(2),
        "threes": player.deck.count(3),
    }[group]
    reached = [tier for tier, at in enumerate(scale["at"]) if held >= at]
    reading = table.readings["reward_tiers" if group in REWARDS else "penalty_tiers"]
    for tier in reached if reading == "cumulative" else reached[-1:]:
        if group in ("points", "deck"):
            table.pay_gold(player, scale["pay_gold"][tier])
        if group in ("gold", "deck"):
            table.pay_points(player, scale["pay_points"][tier])
        if group in REWARDS:
            table.gain_points(player, scale["points"][tier])
    return len(reached)


def declared(table, group, tier):
    return table.rules["scoring"][group]["at"][tier - 1] if tier else 0


def ending(table):
    """How the game ends after this scoring, or None if it goes on."""
    if any(player.points >= table.target for player in table.players):
        return "target"
    empty = [card not in table.supply for card in (2, 3)]
    if all(empty) if table.readings["supply_end"] == "both_piles" else any(empty):
        return "supply"
    if table.round == table.rules["play"]["max_rounds"]:
        return "unfinished"
    return None


def winners(table):
    def standing(player):
        return (player.points, player.gold, player.deck.count(3))

    best = max(standing(player) for player in table.players)
    return tuple(player.seat for player in table.players if standing(player) == best)
