"""The new rules of a whole rule set, said back so that the designer sees what was understood."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from giramazzo.settings.catalogue import Action, Event, Group, catalogue_of
from giramazzo.settings.error_wording import listed
from giramazzo.settings.fields import Value
from giramazzo.settings.keys import PLAYER_TABLES, Key
from giramazzo.settings.model import Settings
from giramazzo.settings.new_rules import rules_among, tables_in_force
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.translation import _


class SaidRule(NamedTuple):
    """A new rule, as games of some numbers of players have it."""

    rule: str  # as new_actions.swap
    counts: list[int]
    entry: Action | Event | Group

    @property
    def sentence(self) -> str:
        sentence = rule_sentence(self.entry)
        if len(self.counts) == len(PLAYER_TABLES):
            return sentence
        players = listed([str(count) for count in self.counts], "or")
        return _("Only with {players} players.").format(players=players) + " " + sentence

    @property
    def titled(self) -> str:
        return f"{self.entry.title}: {self.sentence}"


def said_rules(values: Mapping[Key, Value]) -> list[SaidRule]:
    """By table and name. A rule is there once for each form that it has."""
    found: dict[Action | Event | Group, SaidRule] = {}
    for players in PLAYER_TABLES if rules_among(values) else ():
        own = catalogue_of(Settings.model_validate(tables_in_force(values, players)))
        tables: dict[str, Sequence[Action | Event | Group]]
        tables = {"new_actions": own.actions, "new_events": own.events, "new_scoring": own.groups}
        for table, entries in tables.items():
            for entry in (each for each in entries if each.is_new):
                said = found.setdefault(entry, SaidRule(f"{table}.{entry.name}", [], entry))
                said.counts.append(players)
    return sorted(found.values(), key=lambda each: each.rule)


def _in_turn(names: Sequence[str]) -> str:
    return _("first {first}, then {others}").format(first=names[0], others=", ".join(names[1:]))


def scoring_order(said: Sequence[SaidRule]) -> str | None:
    """Where some game scores one new group straight after another, since the order can matter."""
    times = {
        "every_round": _("at the end of every round, {names}"),
        "game_end": _("at the end of the game, {names}"),
    }
    orders = []
    for when, words in times.items():
        groups = [x for x in said if isinstance(x.entry, Group) and x.entry.when == when]
        names = {
            each.entry.name
            for each, other in permutations(groups, 2)
            if set(each.counts) & set(other.counts)
        }
        if names:
            orders.append(words.format(names=_in_turn(sorted(names))))
    if not orders:
        return None
    return _(
        "New groups are scored in the alphabetical order of their names: {orders}. To change the "
        "order, rename them."
    ).format(orders="; ".join(orders))


def sentences_for(said: list[SaidRule], key: Key) -> list[str]:
    """Beside a rule's keys: all its forms, or under a number of players, just theirs."""
    own = [x for x in said if x.rule == key.rule and key.players in (None, *x.counts)]
    if key.players:
        own = [each._replace(counts=[key.players]) for each in own]
    if not own and key.players:
        return [_("Games of {players} players do not have this rule.").format(players=key.players)]
    return [each.sentence for each in own] or [_("No number of players has this rule.")]
