"""What was played: the rules, where they differ from the rulebook, and by whom."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.new_rules import rules_said
from giramazzo.settings import Rules, in_force
from giramazzo.settings.catalogue import catalogue_of
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, Value
from giramazzo.translation import _, number


def _as_typed(value: Value) -> str:
    return str(list(value)) if isinstance(value, tuple) else localised(str(value))


def _changed_settings(rules: Rules, players: int) -> list[tuple[str, str, str]]:
    """Each setting that differs for this number of players: its key, value and rulebook value."""
    settings = in_force(rules, players)
    idle = {"name"} | {f"target.{t}" for count, t in PLAYER_TABLES.items() if count != players}
    values = {key: attrgetter(key)(settings) for key in RULEBOOK if key not in idle}
    return [
        (localised(key), _as_typed(value), _as_typed(RULEBOOK[key]))
        for key, value in values.items()
        if value != RULEBOOK[key]
    ]


def rules_blocks(rules: Rules, players: int) -> Iterator[Block]:
    if rules.name != RULEBOOK["name"]:
        yield Line(_("The rules are called “{name}”.").format(name=rules.name))
    if changed := _changed_settings(rules, players):
        columns = [_("Setting"), _("Here"), _("Rulebook")]
        yield TextTable(_("Changed from the rulebook"), "", columns, changed, labels=3)
    if new := rules_said({players: catalogue_of(in_force(rules, players))}):
        yield TextTable(_("New rules"), "", [_("Rule"), _("What it does")], new, labels=2)
    if not changed and not new:
        yield Line(_("Every setting in force is the rulebook's."))


def learning_lines(summary: Mapping[str, Any]) -> Iterator[Line]:
    """What came of `--retrain`, if that was asked."""
    if not (learning := summary.get("learning")):
        return
    if not learning["games"]:
        yield Line(_("The trained players know these rules, so they had nothing to learn."))
        return
    sentence = _("The trained players first learnt these rules, in up to {games} games each.")
    yield Line(sentence.format(games=number(learning["games"])))
    if not learning["settled"]:
        yield Line(
            _(
                "Their figures had not settled when the learning reached its limit, so more "
                "practice may change how they play."
            )
        )


def line_up_sentence(names: Sequence[str], seating: str) -> str:
    if len(set(names)) == 1:
        return _("Every seat is played by {policy}.").format(policy=names[0])
    if seating == "fixed":
        return _("From seat 1 on, the players are {policies}.").format(policies=", ".join(names))
    sentence = _("The players are {policies}, seated in every order in turn.")
    return sentence.format(policies=", ".join(names))
