"""The designer's own rules: their titles, and each said in a sentence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from giramazzo.presentation.text.names import players_name, quoted, rules_name, title_of
from giramazzo.settings import Rules, changes
from giramazzo.settings.catalogue import Action, Catalogue, Event, Group
from giramazzo.settings.keys import parse_key
from giramazzo.settings.rule_sentences import rule_sentence
from giramazzo.translation import ngettext

Entries = Sequence[Action | Event | Group]
Kind = Callable[[Catalogue], Entries]
# By the table of the settings that holds the new ones.
KINDS: dict[str, Kind] = {
    "new_actions": lambda catalogue: catalogue.actions,
    "new_events": lambda catalogue: catalogue.events,
    "new_scoring": lambda catalogue: catalogue.groups,
}


def rule_titled(catalogue: Catalogue, rule: str) -> str:
    """`rule` is a key, such as new_actions.swap."""
    table, _dot, name = rule.partition(".")
    return title_of(KINDS[table](catalogue), name)


def _count_of_changes(rules: Rules) -> int:
    """From the rulebook. A new rule is one change, however many keys it has."""
    return len({parse_key(key).rule or key for key in changes(rules)} - {"name"})


def rules_title(rules: Rules) -> str:
    """Their name, and how far they are from the rulebook."""
    name, count = rules_name(rules.name), _count_of_changes(rules)
    words = ngettext("{name}, with {count} change", "{name}, with {count} changes", count)
    return words.format(name=name, count=count) if count else name


def new_rules_named(catalogue: Catalogue) -> list[str]:
    """One sentence, or none if there are no new rules."""
    kinds = [kind(catalogue) for kind in KINDS.values()]
    titles = [title_of(entries, each.name) for entries in kinds for each in entries if each.is_new]
    sentence = ngettext("The new rule is {titles}.", "The new rules are {titles}.", len(titles))
    return [sentence.format(titles=quoted(titles))] if titles else []


def rules_said(
    catalogues: Mapping[int, Catalogue], tables: Iterable[str] = KINDS
) -> list[tuple[str, str]]:
    """Each new rule's title and sentence, and its numbers of players if it is not so for all."""
    counts = defaultdict(list)
    for table in tables:
        for players, catalogue in catalogues.items():
            entries = KINDS[table](catalogue)
            for each in (entry for entry in entries if entry.is_new):
                counts[table, title_of(entries, each.name), rule_sentence(each)].append(players)
    return [
        (title + f" ({players_name(own)})" * (len(own) < len(catalogues)), sentence)
        for (_table, title, sentence), own in counts.items()
    ]
