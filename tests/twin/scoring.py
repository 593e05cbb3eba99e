"""Scoring, the end of the game, and who wins."""

from twin.new_rules import chosen, measure

GROUPS = ("gold", "points", "deck", "twos", "threes")
# A stated limit of the simulator, and no rule of the game.
MOST_FROM_MULTIPLES = 10_000_000
REWARDS = ("twos", "threes")
ORDERS = {"taxes_first": GROUPS, "rewards_first": ("twos", "threes", "gold", "points", "deck")}


def score(table):
    """Score everybody. Returns, by seat, the highest tier reached in each group (0 for none)."""
    tiers = [dict.fromkeys(GROUPS, 0) for _ in table.players]
    for player in table.in_turn_order():
        player.gather()
        for group in ORDERS[table.rules["play"]["scoring_order"]]:
            tiers[player.seat][group] = score_group(table, player, group)
        player.declared_twos = declared(table, "twos", tiers[player.seat]["twos"])
        player.declared_threes = declared(table, "threes", tiers[player.seat]["threes"])
    score_new_groups(table, "every_round", tiers)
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


def score_new_groups(table, when, tiers):
    """Score the new groups that are due at this time, and add them to each seat's `tiers`."""
    for name, group in table.new_scoring.items():
        if group["when"] == when:
            reached = score_new_group(table, group)
            for player in table.players:
                tiers[player.seat][name] = reached.get(player.seat, 0)


def score_new_group(table, group):
    """Returns the highest tier reached, by seat, for the players whom the group is for."""
    holdings = [(each, measure(each, group["counts"])) for each in chosen(table, group["who"])]
    reached = {}
    for player, held in holdings:
        tier = reached[player.seat] = sum(held >= at for at in group["at"])
        if tier:
            times = held // group["at"][0] if group["pays"] == "each" else 1
            gold, points = (
                times * group[key][tier - 1] if group[key] else 0 for key in ("gold", "points")
            )
            if group["pays"] == "each":
                gold = min(gold, max(MOST_FROM_MULTIPLES - player.gold, 0))
                points = min(points, max(MOST_FROM_MULTIPLES - player.points, 0))
            table.settle(player, gold, points)
    return reached


def declared(table, group, tier):
    return table.rules["scoring"][group]["at"][tier - 1] if tier else 0


def ending(table):
    """How the game ends after this scoring, or None if it goes on."""
    if any(player.points >= table.target for player in table.players):
        return "target"
    empty = [card not in table.supply for card in (2, 3)]
    if all(empty) if table.readings["supply_end"] == "both_piles" else any(empty):
        return "supply"
    if table.round == table.rules["play"]["last_round"]:
        return "last_round"
    if table.round == table.rules["play"]["max_rounds"]:
        return "unfinished"
    return None


def winners(table):
    def standing(player):
        return (player.points, player.gold, player.deck.count(3))

    best = max(standing(player) for player in table.players)
    return tuple(player.seat for player in table.players if standing(player) == best)
