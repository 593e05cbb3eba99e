"""Reading a designer's own rules: their defaults, their order, measures and `who`."""

MEASURES = ("ones", "twos", "threes", "cards", "sets", "gold", "points")
CARD_NAMED = {"one": 1, "two": 2, "three": 3}
PLACES_TO_GIVE = ("right", "left", "supply")

ACTION_DEFAULTS = {
    "right": "none",
    "left": "none",
    "supply": "none",
    "takes": "none",
    "gold": 0,
    "points": 0,
}
EVENT_DEFAULTS = {
    "decks": "as_usual",
    "who": "everyone",
    "ones": 0,
    "twos": 0,
    "threes": 0,
    "gold": 0,
    "points": 0,
}


def defaults(section, rule):
    """What stands for each key that a rule of this section may leave out."""
    if section == "new_actions":
        return ACTION_DEFAULTS
    if section == "new_events":
        return EVENT_DEFAULTS
    nothing = [0] * len(rule["at"])
    return {
        "gold": nothing,
        "points": nothing,
        "pays": "highest",
        "who": "everyone",
        "when": "every_round",
    }


def filled_in(section, rule):
    return {**defaults(section, rule), **rule}


def in_name_order(rules, section):
    """A section's rules by name, each with all of its keys."""
    written = rules.get(section, {})
    return {name: filled_in(section, written[name]) for name in sorted(written)}


def measure(player, name):
    ones, twos, threes = (player.deck.count(card) for card in (1, 2, 3))
    return {
        "ones": ones,
        "twos": twos,
        "threes": threes,
        "cards": ones + twos + threes,
        "sets": min(ones, twos, threes),
        "gold": player.gold,
        "points": player.points,
    }[name]


def chosen(table, who):
    """The players whom `who` picks out, in turn order."""
    players = table.in_turn_order()
    if who == "everyone":
        return players
    end, name = who.split("_")
    extreme = {"most": max, "fewest": min}[end](measure(player, name) for player in players)
    return [player for player in players if measure(player, name) == extreme]
