"""What a guide may say under some rules: its actions, and what a person can see or count.

It asks for nothing that has to be remembered or lies face down. Nor for what only goes with the
course of a game, such as a neighbour's points: that may fit the judges, and would teach nothing.
"""

from giramazzo.policy.toml_rules.vocabulary import GIFTS, TURN_ACTIONS, VALUES
from giramazzo.settings.catalogue import ANY, Action, Catalogue

_CARDS = ("ones", "twos", "threes", "cards")
_WITH_TIERS = ("twos", "threes")
_ABOUT_THE_HAND = ("turn", "give")


def turn_actions(catalogue: Catalogue) -> dict[str, Action]:
    """Those that are on, by their phrase."""
    found = dict(zip(TURN_ACTIONS, catalogue.actions, strict=False))
    found |= {f"use {each.name}": each for each in catalogue.actions if each.is_new}
    return {phrase: action for phrase, action in found.items() if action.is_on}


def choices_of(catalogue: Catalogue) -> list[str]:
    """The statements by which a rule on gifts is for one action alone."""
    return [f"I {phrase}" for phrase, x in turn_actions(catalogue).items() if ANY in x.gifts]


def actions_of(catalogue: Catalogue) -> dict[str, list[str]]:
    """By list, for the decisions that come up."""
    found = {"turn": list(turn_actions(catalogue))}
    if choices_of(catalogue):
        found["give"] = list(GIFTS)
    if any(catalogue.event(name).cards for name in ("free_one", "free_two", "free_three")):
        cards = ("it", *(f"a {value}" for value in VALUES))
        found["free_card"] = [f"{verb} {card}" for verb in ("take", "refuse") for card in cards]
    if catalogue.event("auction").cards:
        verbs = ("open", "bid my gold")
        found["opening"] = [*(f"{verb} on a {value}" for verb in verbs for value in VALUES), "pass"]
        found["raise"] = ["raise by 1", "raise to my gold", "drop out"]
    return {kind: actions for kind, actions in found.items() if actions}


def amounts_of(catalogue: Catalogue, kind: str) -> list[str]:
    found = [f"my {each}" for each in (*_CARDS, "gold", "points", "lead", "place", "turns left")]
    found += [f"my {how} {cards}" for how in ("missing", "spare") for cards in _WITH_TIERS]
    found += ["the round", *(f"{cards} in the supply" for cards in _WITH_TIERS)]
    if any("sets" in str(each.rule) for each in (*catalogue.groups, *catalogue.events)):
        found.append("my sets")
    if kind in _ABOUT_THE_HAND:
        found += [f"{cards} in my hand" for cards in (*_CARDS[:3], "spare cards")]
        found += ["the left player's cards", "the right player's cards"]
    return found + ["the card", "the bid"] * (kind == "raise")


def statements_of(kind: str) -> list[str]:
    found = [f"my missing {cards} is at most my turns left" for cards in _WITH_TIERS]
    if kind in _ABOUT_THE_HAND:
        found += [f"{cards} in my hand is at most my spare {cards}" for cards in _WITH_TIERS]
    return found
