"""Whether the new rules in force are complete, do something, and are not too many."""

from collections.abc import Mapping
from typing import Any

from giramazzo.errors import InputError
from giramazzo.settings.draft import Draft, RulesConflict, key_in_force, zero_for_none
from giramazzo.settings.error_wording import listed, placed
from giramazzo.settings.fields import MOST_NEW_RULES, Value, settings_of
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import PLAYER_TABLES, Key
from giramazzo.settings.new_rules import own_values, rule_in_force, rules_among
from giramazzo.settings.values import allowed_values
from giramazzo.translation import _

_PLACES = ("right", "left", "supply")


class _Rule:
    """One rule, as games of one number of players have it."""

    def __init__(self, draft: Draft, rule: str, players: int) -> None:
        self._draft, values = draft, draft.values
        self._values, self._in_force = values, rule_in_force(values, rule, players)
        self.whole = Key(rule, players if own_values(values, rule, players) else None)

    def __getitem__(self, name: str) -> Any:
        return self._in_force[f"{self.whole.setting}.{name}"]

    def key(self, name: str) -> Key:
        key = key_in_force(self._values, f"{self.whole.setting}.{name}", self.whole.players)
        return key if key in self._values else key._replace(players=self.whole.players)

    def conflict(self, message: str, *names: str) -> RulesConflict:
        """It is placed where one of these keys was given, or failing that any of the rule's."""
        others = [self.key(each.rpartition(".")[2]) for each in self._in_force]
        return RulesConflict(message, *map(self.key, names), otherwise=others)

    def _empty_cell(self, name: str, item: int | None) -> tuple[Key, str] | None:
        """The key and place of the cell that a sheet has for it, if that was left empty."""
        own, cells = self.key(name)._replace(item=item), self._draft.empty_cells
        return next(((x, cells[x]) for x in (own, own._replace(players=None)) if x in cells), None)

    def unequal(self, name: str) -> RulesConflict | InputError:
        lengths = [
            _("{key} has {count}").format(key=self.key(each).shown, count=len(self[each]))
            for each in ("at", name)
        ]
        short, long = sorted(("at", name), key=lambda each: len(self[each]))
        message, tiers = unequal_lists(lengths) + zero_for_none(self.key(short)), len(self[short])
        if len(self[long]) == tiers + 1 and self._draft.like_decimals.get(self.key(long)):
            message += " " + _("Amounts are whole numbers, and a comma separates tiers.")
        if cell := self._empty_cell(short, tiers):
            return placed(cell[1], message)
        return self.conflict(message, "at", name)

    def check_complete(self) -> None:
        for setting in settings_of(self.whole.setting):
            name = setting.rpartition(".")[2]
            if setting not in self._in_force or (name == "at" and not self[name]):
                if cell := self._empty_cell(name, 0 if name == "at" else None):
                    message = _("{key} is empty, and the rule needs it. It takes {allowed}.")
                    allowed = allowed_values(setting, one_item=True)
                    raise placed(cell[1], message.format(key=cell[0].shown, allowed=allowed))
                raise self.conflict(
                    _("{rule} lacks its key {name}. Add {key}, which takes {allowed}.").format(
                        rule=self.whole.shown,
                        name=localised(name),
                        key=self.key(name).shown,
                        allowed=allowed_values(setting),
                    ),
                    name,
                )

    def check_acts(self, *names: str) -> None:
        idle = (0, "none", "as_usual")
        values = (self[name] for name in names)
        if not any(any(x) if isinstance(x, tuple) else x not in idle for x in values):
            raise self.conflict(
                _(
                    "{rule} does nothing. Give it a value that has an effect, in {keys}, or "
                    "remove it with {rule}={off}."
                ).format(
                    rule=self.whole.shown,
                    keys=listed([localised(name) for name in names], "or"),
                    off=localised("off"),
                ),
                *names,
            )


def _check_action(rule: _Rule) -> None:
    rule.check_acts(*_PLACES, "takes", "gold", "points")
    if all(rule[place] != "none" for place in _PLACES):
        raise rule.conflict(
            _(
                "{rule} gives three cards, and an action gives at most two. Make {keys} {none}."
            ).format(
                rule=rule.whole.shown,
                keys=listed([localised(place) for place in _PLACES], "or"),
                none=f'"{localised("none")}"',
            ),
            *_PLACES,
        )


def _check_event(rule: _Rule) -> None:
    rule.check_acts("decks", "ones", "twos", "threes", "gold", "points")


def _check_group(rule: _Rule) -> None:
    at = rule["at"]
    for name in ("gold", "points"):
        if rule[name] and len(rule[name]) != len(at):
            raise rule.unequal(name)
    rule.check_acts("gold", "points")
    if rule["pays"] == "each" and (len(at) > 1 or at[0] < 1):
        raise rule.conflict(
            _(
                "{key} is {each}, which needs exactly one tier, of 1 or more, and {at} is "
                "{ladder}. Give it one such tier, or choose {highest}."
            ).format(
                key=rule.key("pays").shown,
                each=localised("each"),
                at=rule.key("at").shown,
                ladder=list(at),
                highest=localised("highest"),
            ),
            "pays",
            "at",
        )


def unequal_lists(lengths: list[str]) -> str:
    return _(
        "The lists of one scoring group differ in their number of tiers: {lengths}. "
        "Make them equally long, with one number for each tier."
    ).format(lengths=listed(lengths))


_CHECKS = {"new_actions": _check_action, "new_events": _check_event, "new_scoring": _check_group}


def _check_count(values: Mapping[Key, Value], table: str, rules: list[str], players: int) -> None:
    if len(rules) <= MOST_NEW_RULES[table]:
        return
    is_general = all(own_values(values, rule, None) for rule in rules)
    raise RulesConflict(
        _(
            "{table} has {count} rules, and the most is {most}: {names}. Remove one, as with "
            "{rule}={off}."
        ).format(
            table=Key(table, None if is_general else players).shown,
            count=len(rules),
            most=MOST_NEW_RULES[table],
            names=", ".join(rule.partition(".")[2] for rule in rules[:12])
            + ", ..." * bool(rules[12:]),
            rule=Key(rules[-1], None if is_general else players).shown,
            off=localised("off"),
        ),
        *(key for key in values if key.rule in rules and key.players in (None, players)),
    )


def check_new_rules(draft: Draft) -> None:
    """Each number was held to its limits when it was given."""
    values = draft.values
    named = rules_among(values)
    for players in PLAYER_TABLES if named else ():
        in_force = [rule for rule in named if rule_in_force(values, rule, players)]
        for table, check in _CHECKS.items():
            rules = [rule for rule in in_force if rule.startswith(f"{table}.")]
            for each in rules:
                rule = _Rule(draft, each, players)
                rule.check_complete()
                check(rule)
            _check_count(values, table, rules, players)
