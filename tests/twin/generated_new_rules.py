"""Generated rules with a designer's own actions, events and scoring groups, and the switches."""

from twin.generated import MOST_CARDS, MOST_TOKENS, SWITCHES, amount, generated_rules
from twin.new_rules import CARD_NAMED, MEASURES, PLACES_TO_GIVE, defaults, filled_in
from twin.table import EVENTS, PILE_NAMES, PLAYER_COUNTS, overridden, rules_for

MOST_RULES = {"new_actions": 4, "new_events": 8, "new_scoring": 4}
MOST_ROUNDS = 1000

# By character code a digit comes before an underscore, and that before a letter. Sorting by
# number, by length or by a language's alphabet would put these in another order.
NAMES = ["a", "a0", "a10", "a9", "a_", "a_1", "a_z", "aa", "b", "swap", "z", "z_9" * 8]
# A name is barred only from its own kind, and may be that of a key.
BORROWED_NAMES = {
    "new_actions": ["auction", "gold", "takes"],
    "new_events": ["take_one", "deck", "cards"],
    "new_scoring": ["sell_pair", "no_pass", "ones"],
}
TITLES = ["Scambio", "Chi è in testa paga", 'A "set": 1, 2 & 3']


def generated_new_rules(rng):
    """Full rules that are valid for 2, 3 and 4 players. Most give a game of a few rounds."""
    rules = generated_rules(rng)
    if rng.random() < 0.7:
        rules = overridden(rules, a_longer_game(rng, rules))
    rules = overridden(rules, new_settings(rng, rules["play"]["max_rounds"]))
    if rng.random() < 0.4:
        # Or the rulebook's events would often crowd out the new ones.
        rules["events"] = dict.fromkeys(EVENTS, 0)
    for players, key in PLAYER_COUNTS.items():
        if rng.random() < 0.2:
            other = new_settings(rng, rules_for(rules, players)["play"]["max_rounds"])
            changes = {section: some_keys(rng, other[section]) for section in other}
            rules = overridden(rules, {key: changes})
    for section, most in MOST_RULES.items():
        count = rng.choice([0, most, rng.randint(1, most), rng.randint(1, most)])
        for name in rng.sample(NAMES + BORROWED_NAMES[section], count):
            rules = overridden(rules, settings_of_a_rule(rng, section, name))
    return rules


def a_longer_game(rng, rules):
    """Changes that help a game past its first round, which has no event."""
    more_cards = rng.choice([4, 10, 25])
    return {
        "cards": {
            name: min(rules["cards"][name] + more_cards, MOST_CARDS) for name in ("twos", "threes")
        },
        "play": {"max_rounds": max(rules["play"]["max_rounds"], 4)},
        "target": {key: max(points, 30) for key, points in rules["target"].items()},
    }


def new_settings(rng, max_rounds):
    chance_of_off = rng.choice([0, 0, 0.2, 0.5, 1])
    earlier = rng.randint(1, max_rounds)
    return {
        "actions": {
            "one_cost": rng.choice([0, amount(rng)]),
            "two_cost": rng.choice([0, amount(rng)]),
            **{action: "off" if rng.random() < chance_of_off else "on" for action in SWITCHES},
        },
        "play": {
            "last_round": rng.choice([0, 0, earlier, max_rounds, max_rounds + 1, MOST_ROUNDS]),
            "scoring_order": rng.choice(["taxes_first", "rewards_first"]),
        },
    }


def some_keys(rng, settings):
    keys = rng.sample(list(settings), rng.randint(1, min(3, len(settings))))
    return {key: settings[key] for key in keys}


def settings_of_a_rule(rng, section, name):
    """One rule: for one number of players only, or for all and perhaps changed for some."""
    rule = as_written(rng, section, full_rule(rng, section))
    if rng.random() < 0.15:
        return {rng.choice(list(PLAYER_COUNTS.values())): {section: {name: rule}}}
    settings = {section: {name: rule}}
    for key in PLAYER_COUNTS.values():
        if rng.random() < 0.1:
            settings[key] = {section: {name: changed_keys(rng, section, rule)}}
    return settings


def full_rule(rng, section):
    draw = {"new_actions": action, "new_events": event, "new_scoring": group}[section]
    while True:
        rule = draw(rng)
        if usable(section, rule):
            return rule


def as_written(rng, section, rule):
    """The rule with some of its defaults left out, and perhaps a title."""
    default = defaults(section, rule)
    chance_to_keep = rng.choice([0, 0, 0.5, 1])
    written = {
        key: value
        for key, value in rule.items()
        if value != default.get(key) or rng.random() < chance_to_keep
    }
    if rng.random() < 0.2:
        written["title"] = rng.choice(TITLES)
    return written


def changed_keys(rng, section, rule):
    while True:
        changes = some_keys(rng, full_rule(rng, section))
        if usable(section, filled_in(section, {**rule, **changes})):
            return changes


# Drawing a rule, which may turn out not to be usable


def signed(rng):
    if rng.random() < 0.02:
        return rng.choice([-MOST_TOKENS, MOST_TOKENS])
    return rng.choice([0, 0, 0, 0, 0, 1, 1, 2, 3, 5, 9, -1, -1, -2, -3, -7])


def who(rng):
    if rng.random() < 0.35:
        return "everyone"
    return f"{rng.choice(['most', 'fewest'])}_{rng.choice(MEASURES)}"


def action(rng):
    gifts = ["none"] * 6 + ["any"] * 3 + list(CARD_NAMED)
    return {
        **{place: rng.choice(gifts) for place in PLACES_TO_GIVE},
        "takes": rng.choice(["none", "none", *CARD_NAMED]),
        "gold": signed(rng),
        "points": signed(rng),
    }


def event(rng):
    rule = {
        "cards": rng.choice([0, 1, 1, 1, 1, 2, 2, 3, 10, 100]),
        "decks": rng.choice(["as_usual", "as_usual", "stay", "left"]),
        "who": who(rng),
        **{name: rng.choice([0, rng.randint(-6, 6)]) for name in PILE_NAMES.values()},
        "gold": signed(rng),
        "points": signed(rng),
    }
    if rng.random() < 0.1:
        rule.update(ones=0, twos=0, threes=0, gold=0, points=0)
    return rule


def group(rng):
    pays = rng.choice(["highest", "each"])
    if pays == "each":
        at = [rng.choice([1, 1, 2, 3, 3, 5, 10])]
    else:
        at = sorted(rng.sample(range(rng.choice([8, 12, 30])), rng.choice([1, rng.randint(1, 8)])))
    if rng.random() < 0.02:
        at[-1] = MOST_TOKENS
    paid_in = rng.choice([["gold"], ["points"], ["gold", "points"]])
    return {
        "counts": rng.choice(MEASURES),
        "at": at,
        **{key: [signed(rng) if key in paid_in else 0 for _ in at] for key in ("gold", "points")},
        "pays": pays,
        "who": who(rng),
        "when": rng.choice(["every_round", "every_round", "game_end"]),
    }


def usable(section, rule):
    if section == "new_actions":
        places = sum(rule[place] != "none" for place in PLACES_TO_GIVE)
        does_something = places or rule["takes"] != "none" or rule["gold"] or rule["points"]
        return bool(does_something) and places <= 2
    if section == "new_events":
        amounts = [rule[key] for key in (*PILE_NAMES.values(), "gold", "points")]
        return rule["decks"] != "as_usual" or any(amounts)
    if not len(rule["at"]) == len(rule["gold"]) == len(rule["points"]):
        return False
    if rule["pays"] == "each" and (len(rule["at"]) > 1 or rule["at"] == [0] or snowballs(rule)):
        return False
    return any(rule["gold"] + rule["points"])


def snowballs(rule):
    """Whether an `each` group multiplies gold or points so fast as to outgrow a machine's integers.

    The rules allow such a group, but its games say nothing about them.
    """
    if rule["counts"] not in ("gold", "points"):
        return False
    interest = rule[rule["counts"]][0] / rule["at"][0]
    return interest > 1 / 3 or MOST_TOKENS in rule["gold"] + rule["points"]
