"""Rules to test with: the rulebook's, and generated ones that reach the corners."""

from twin.table import EVENTS, PILE_NAMES, PLAYER_COUNTS

# The default comes first.
READINGS = {
    "reward_tiers": ("highest", "cumulative"),
    "penalty_tiers": ("highest", "cumulative"),
    "short_payment": ("what_you_have", "nothing"),
    "turn_direction": ("left", "right"),
    "first_player": ("fixed", "rotating"),
    "free_card": ("once", "every_lap"),
    "auctions": ("every_lap", "once"),
    "opening_bid": ("any_amount", "all_gold"),
    "broke_opener": ("may_pass", "must_bid"),
    "auction_point": ("zero_bid", "any_unraised"),
    "last_card": ("each_pile", "both_piles"),
    "supply_end": ("both_piles", "either_pile"),
    "gold_bank": ("limited", "unlimited"),
    "point_bank": ("unlimited", "limited"),
    "gifts": ("discards", "set_aside"),
}

ACTION_AMOUNTS = {"three_cost": 2, "sell_pair_gold": 3, "sell_hand_gold": 5}
SWITCHES = ("take_one", "take_two", "take_three", "sell_pair", "sell_hand")
# Settings that `generated_rules` leaves at these defaults, and `generated_new_rules` varies.
NEW_ACTION_SETTINGS = {"one_cost": 0, "two_cost": 0, **dict.fromkeys(SWITCHES, "on")}
NEW_PLAY_SETTINGS = {"last_round": 0, "scoring_order": "taxes_first"}

RULEBOOK = {
    "name": "Rulebook",
    "cards": {"ones": 55, "twos": 35, "threes": 30},
    "tokens": {"gold": 80, "points": 200},
    "setup": {
        "ones": 6,
        "twos": 0,
        "threes": 0,
        "gold": 6,
        "extra_gold": [0, 0, 0, 0],
        "extra_points": [0, 0, 0, 0],
    },
    "play": {
        "hand_size": 3,
        "laps": 3,
        "min_deck": 6,
        "last_card_points": 1,
        "pass_every": 1,
        "max_rounds": 100,
        **NEW_PLAY_SETTINGS,
    },
    "actions": {**ACTION_AMOUNTS, **NEW_ACTION_SETTINGS},
    "events": {
        "free_one": 5,
        "free_two": 5,
        "free_three": 5,
        "gain_gold": 5,
        "pay_gold": 5,
        "no_pass": 5,
        "auction": 10,
        "blank": 0,
    },
    "effects": {"gain_gold": 3, "pay_gold": 2, "unraised_bid_points": 1},
    "target": {"two_players": 60, "three_players": 50, "four_players": 40},
    "scoring": {
        "gold": {"at": [10, 20, 30], "pay_points": [1, 3, 5]},
        "points": {"at": [10, 20, 30], "pay_gold": [1, 3, 5]},
        "deck": {"at": [10, 20, 30], "pay_gold": [1, 3, 5], "pay_points": [1, 3, 5]},
        "twos": {"at": [5, 7, 10, 12, 15], "points": [2, 3, 4, 5, 7]},
        "threes": {"at": [5, 7, 10, 12, 15], "points": [5, 6, 7, 8, 10]},
    },
    "readings": {key: values[0] for key, values in READINGS.items()},
}

MOST_CARDS = 300
MOST_TOKENS = 10_000


def generated_rules(rng):
    """Full rules that are valid for 2, 3 and 4 players. Most give a game of a few rounds."""
    rules = {"name": "Generated", **settings(rng, players=4)}
    rules["target"] = {key: target(rng) for key in PLAYER_COUNTS.values()}
    for players, key in PLAYER_COUNTS.items():
        if rng.random() < 0.3:
            rules[key] = overrides(rng, rules, players)
    return rules


def settings(rng, players):
    """All that can differ by number of players, with a box that is enough for this many."""
    readings = {key: rng.choice(values) for key, values in READINGS.items()}
    hand_size = rng.randint(2, 6)
    min_deck = hand_size + rng.choice([0, 0, 1, 2, 3])
    setup = set_up(rng, min_deck)
    return {
        "cards": cards(rng, setup, players),
        "tokens": tokens(rng, setup, readings, players),
        "setup": setup,
        "play": {
            "hand_size": hand_size,
            "laps": rng.choice([1, 1, 2, 2, 3, 3, 3, 4, 5, 12]),
            "min_deck": min_deck,
            "last_card_points": amount(rng),
            "pass_every": rng.choice([0, 1, 1, 2, 3]),
            "max_rounds": rng.choice([1, 2, 3, 4, 5, 6, 6, 8, 8, 10, 12, 30]),
            **NEW_PLAY_SETTINGS,
        },
        "actions": {**{key: amount(rng) for key in ACTION_AMOUNTS}, **NEW_ACTION_SETTINGS},
        "events": events(rng),
        "effects": {key: amount(rng) for key in RULEBOOK["effects"]},
        "scoring": {group: scale(rng, group) for group in RULEBOOK["scoring"]},
        "readings": readings,
    }


def amount(rng):
    if rng.random() < 0.005:
        return MOST_TOKENS
    return rng.choice([0, 0, 1, 1, 2, 2, 3, 5, 9])


def target(rng):
    return rng.choice([rng.randint(0, 15), rng.randint(15, 60), rng.randint(40, 120), MOST_TOKENS])


def set_up(rng, min_deck):
    values = rng.choice([[1], [1, 1, 1, 2, 3], [1, 2, 3], [2, 3]])
    deck = rng.choices(values, k=min_deck + rng.choice([0, 0, 1, 2, 6]))

    def head_starts():
        return [rng.randint(0, 12) for _ in range(4)] if rng.random() < 0.3 else [0] * 4

    return {
        **{name: deck.count(card) for card, name in PILE_NAMES.items()},
        "gold": rng.choice([0, 0, 1, 2, 6, 6, 15]),
        "extra_gold": head_starts(),
        "extra_points": head_starts(),
    }


def cards(rng, setup, players):
    spare = rng.choice([[0, 1, 2, 3], [0, 2, 5, 12], [8, 15, 30], [0, 30, 30, MOST_CARDS]])
    return {
        name: min(players * setup[name] + rng.choice(spare), MOST_CARDS)
        for name in PILE_NAMES.values()
    }


def tokens(rng, setup, readings, players):
    # An unlimited bank need not hold the set-up.
    gold = points = 0
    if readings["gold_bank"] == "limited":
        gold = players * setup["gold"] + sum(setup["extra_gold"][:players])
    if readings["point_bank"] == "limited":
        points = sum(setup["extra_points"][:players])
    return {
        "gold": gold + rng.choice([0, 1, 4, 10, 60]),
        "points": points + rng.choice([0, 3, 15, 40, 200]),
    }


def events(rng):
    counts = dict.fromkeys(EVENTS, 0)
    style = rng.choice(["none", "one kind", "one kind", "auctions", "few", "few", "many"])
    if style == "one kind":
        counts[rng.choice(EVENTS)] = rng.choice([1, 2, 100])
    elif style == "auctions":
        counts[rng.choice(EVENTS)] = 1
        counts["auction"] = 3
    elif style == "few":
        # Few enough to be reshuffled in a short game.
        for kind in rng.choices(EVENTS, k=rng.randint(2, 5)):
            counts[kind] += 1
    elif style == "many":
        counts = {kind: rng.choice([0, 1, 5, 10, 100]) for kind in EVENTS}
    return counts


def scale(rng, group):
    tiers = rng.randint(0, 8)
    highest = rng.choice([8, 15] if group in ("twos", "threes") else [8, 20, 40])
    lists = {key: [amount(rng) for _ in range(tiers)] for key in RULEBOOK["scoring"][group]}
    return {**lists, "at": sorted(rng.sample(range(1, highest + 1), tiers))}


def overrides(rng, rules, players):
    other = settings(rng, players)
    if rng.random() < 0.25:
        for key in ("extra_gold", "extra_points"):
            other["setup"][key][players:] = [0] * (4 - players)
        return other
    # Only what cannot clash with the general settings, since those stay in force around it.
    free = {
        "play": ["laps", "last_card_points", "pass_every", "max_rounds"],
        "readings": [key for key in READINGS if key not in ("gold_bank", "point_bank")],
        "actions": list(ACTION_AMOUNTS),
        **{section: list(other[section]) for section in ("events", "effects", "scoring")},
    }
    changes = {}
    for section in rng.sample(list(free), rng.randint(1, 3)):
        keys = rng.sample(free[section], rng.randint(1, 3))
        changes[section] = {key: other[section][key] for key in keys}
    if rng.random() < 0.5:
        name = rng.choice(list(PILE_NAMES.values()))
        changes["cards"] = {name: cards(rng, rules["setup"], players)[name]}
    if rng.random() < 0.3 and rules["scoring"]["twos"]["at"]:
        # One list of a group, leaning on the general `at`.
        points = [amount(rng) for _ in rules["scoring"]["twos"]["at"]]
        changes.setdefault("scoring", {})["twos"] = {"points": points}
    return changes
