"""A guide's rules as sentences, list by list, and the policy file that holds them."""

import json
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from giramazzo.policy.toml_rules.action_grammar import LAST_TURNS
from giramazzo.policy.toml_rules.rule_tables import LISTS
from giramazzo.presentation.explain.guide.conditions import condition_text, glossary
from giramazzo.presentation.text.names import listed, upper_first
from giramazzo.settings.catalogue import Catalogue
from giramazzo.studies.explain.guide.decision_list import Guide, GuideRule
from giramazzo.studies.explain.guide.repertoire import actions_of, turn_actions
from giramazzo.translation import _


class Part(NamedTuple):
    """One kind of decision."""

    title: str
    # By place in the guide.
    rules: dict[int, str]
    otherwise: str


def _action(kind: str, action: str, catalogue: Catalogue) -> str:
    if action.startswith("use "):
        return _("use “{title}”").format(title=turn_actions(catalogue)[action].title)
    words = action.replace("ones", "1").replace("twos", "2").replace("threes", "3")
    value = next((letter for letter in words if letter.isdigit()), "")
    words = words.replace(value, "N") if value and kind != "raise" else words
    if kind == "give" and action.startswith("give"):
        card, _to, place = words.removeprefix("give ").partition(" to ")
        cards = {
            "a N": _("a {value}"),
            "my lowest": _("your lowest card"),
            "my highest": _("your highest card"),
        }
        places = {
            "the right": _("make the card for your right neighbour {card}"),
            "the left": _("make the card for your left neighbour {card}"),
            "the supply": _("make the card that goes to the supply {card}"),
        }
        return places[place].format(card=cards[card].format(value=value))
    phrases = {
        "take a N": _("take a {value}"),
        "sell a pair": _("sell two cards"),
        "sell my hand": _("sell your hand"),
        "keep my N": _("keep your {value}s, and give any other card first"),
        "take it": _("take the card"),
        "refuse it": _("refuse the card"),
        "refuse a N": _("refuse a {value}"),
        "open on a N": _("open on a {value}, at the lowest bid"),
        "bid my gold on a N": _("open on a {value}, with all your gold"),
        "pass": _("do not open"),
        "raise by 1": _("raise by 1"),
        "raise to my gold": _("bid all your gold"),
        "drop out": _("drop out"),
    }
    return phrases[words].format(value=value)


def rule_sentence(rule: GuideRule, catalogue: Catalogue) -> str:
    action = _action(rule.kind, rule.action, catalogue)
    if not rule.tests:
        return f"{upper_first(action)}."
    condition = condition_text(rule.tests, catalogue)
    return _("If {condition}, {action}.").format(condition=condition, action=action)


def _title(kind: str, rules: int) -> str:
    title = {
        "turn": _("Your action"),
        "give": _("Which cards to give"),
        "free_card": _("A free card"),
        "opening": _("Opening an auction"),
        "raise": _("Bidding in an auction, whoever opened it"),
    }[kind]
    how = _("{title}: follow the first rule that applies. If its move is not allowed, go on.")
    if kind == "give":
        how = _("{title}: follow all the rules that apply. If two conflict, the earlier wins.")
    return how.format(title=title) if rules > 1 else title


def _otherwise(kind: str, has_rules: bool, catalogue: Catalogue) -> str:
    """Without a list, a file leaves the decision to `greedy`."""
    if kind == "give":
        return _(
            "Where the choice is still open, give your lowest cards. The lowest goes to the right "
            "before the left, and to the left before the supply."
        )
    on = turn_actions(catalogue)
    order = [*(each for each in LAST_TURNS if each in on), *(x for x in on if on[x].is_new)]
    said = {
        "turn": _("do the first of these that is allowed: {actions}").format(
            actions=listed([_action("turn", each, catalogue) for each in order] or [""], "or")
        ),
        "free_card": _("refuse the card") if has_rules else _("take a 2 or a 3, and refuse a 1"),
        "opening": _("do not open")
        if has_rules
        else _("open at the lowest bid on a 3, or if there is none on a 2"),
        "raise": _("drop out")
        if has_rules
        else _("raise by 1 gold, up to 3 for a 3, 2 for a 2 and 1 for a 1, and then drop out"),
    }[kind]
    return (_("Otherwise, {action}.") if has_rules else _("Always {action}.")).format(action=said)


def parts_of(guide: Guide, catalogue: Catalogue) -> Iterator[Part]:
    """With what a player does where no rule decides, so that nothing is left to guess."""
    for kind in actions_of(catalogue):
        own = {n: rule_sentence(x, catalogue) for n, x in enumerate(guide) if x.kind == kind}
        is_final = any(
            x.kind == kind and str(x) in ("pass", "drop out", "refuse it", "take it") for x in guide
        )
        yield Part(
            _title(kind, len(own)), own, "" if is_final else _otherwise(kind, bool(own), catalogue)
        )


def _comment(text: str, indent: str = "") -> list[str]:
    mark = f"{indent}# "
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(plain, 100, initial_indent=mark, subsequent_indent=mark)


def policy_file(guide: Guide, name: str, about: str, catalogue: Catalogue) -> bytes:
    """Each rule has its sentence above it."""
    lines = [line for each in (about, *glossary(guide, catalogue)) for line in _comment(each)]
    lines += ["", f"name = {json.dumps(name)}"]
    # A file needs a rule, and this is the first that it would follow anyway.
    rules = guide or (GuideRule("turn", LAST_TURNS[0]),)
    for kind in LISTS:
        if own := [each for each in rules if each.kind == kind]:
            lines += ["", f"{kind} = ["]
            for rule in own:
                lines += _comment(rule_sentence(rule, catalogue), "    ")
                lines.append(f"    {json.dumps(str(rule))},")
            lines.append("]")
    return "\n".join([*lines, ""]).encode(errors="replace")
