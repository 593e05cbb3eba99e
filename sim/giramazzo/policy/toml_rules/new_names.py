"""The names of new rules in a policy's file, which mean something only once the rules are known."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from giramazzo.kernel.rule_encoding import name_code
from giramazzo.kernel.rulebook import Rulebook
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.settings.error_wording import did_you_mean, warn
from giramazzo.settings.new_rule_names import check_rule_name
from giramazzo.translation import _


class Named(NamedTuple):
    table: str  # of the rules file: new_actions or new_events
    name: str

    def _among(self, rules: Rulebook) -> Sequence[Any]:
        if self.table == "new_actions":
            return [rules.new_actions[number] for number in range(rules.new_action_count)]
        return [rules.event_kinds[number] for number in range(rules.event_kind_count)]

    def number_in(self, rules: Rulebook) -> int | None:
        """None if these rules lack it."""
        codes, code = [each._name for each in self._among(rules)], name_code(self.name)
        return codes.index(code) if code in codes else None

    def rule_in(self, rules: Rulebook) -> Any:
        number = self.number_in(rules)
        return None if number is None else self._among(rules)[number]


def new_rule(table: str, name: str) -> Named:
    """Raises InputError if no rules could have it."""
    check_rule_name(table, name)
    return Named(table, name)


class Mentions:
    """Where a file names each new rule, so that one that is misspelt gets a warning, once."""

    def __init__(self) -> None:
        self.places: dict[Named, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A policy's digest must not depend on its file's place, or on what has been said."""
        return Mentions, ()

    def warn_of_those_missing(self, rules: Rulebook) -> None:
        message = _(
            "{place}: Some or all of the games have no {rule}.{hint} In those, the policy takes it "
            "for a rule that never applies."
        )
        events = names_of(RULEBOOK_CATALOGUE.events)
        for named in list(self.places):
            if named.number_in(rules) is None and (place := self.places.pop(named, None)):
                hint = did_you_mean(named.name, events if named.table == "new_events" else ())
                warn(message.format(place=place, rule=".".join(named), hint=hint))
