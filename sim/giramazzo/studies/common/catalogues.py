"""What the studies ask of catalogues: several as one, and the parts of one."""

from collections.abc import Iterable, Sequence

from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Action, Catalogue, E, Group

# The one entry of its kind that stands for doing nothing.
PASS, BLANK = "pass", "blank"


def distinct(lists: Iterable[Sequence[E]]) -> tuple[E, ...]:
    """The first entry of each name."""
    found: dict[str, E] = {}
    for entry in (each for own in lists for each in own):
        found.setdefault(entry.name, entry)
    return tuple(found.values())


def catalogue_across(scenarios: Iterable[Scenario]) -> Catalogue:
    """All that any of them has, since a rule may be for one version or one number of players."""
    every = [each.catalogue for each in scenarios]
    return Catalogue(
        distinct(each.actions for each in every),
        distinct(each.events for each in every),
        distinct(each.groups for each in every),
        distinct(each.endings for each in every),
        distinct(each.scored for each in every),
    )


def choices_of(catalogue: Catalogue) -> list[Action]:
    """The actions that a player can choose."""
    return [each for each in catalogue.actions if each.is_on and each.name != PASS]


def rewards_of(catalogue: Catalogue) -> list[Group]:
    """The rulebook's, for 2s and for 3s."""
    return [x for x in catalogue.groups if not x.is_new and x.counts in ("twos", "threes")]


def taxes_of(catalogue: Catalogue) -> list[Group]:
    """The rulebook's."""
    rewards = rewards_of(catalogue)
    return [each for each in catalogue.groups if not each.is_new and each not in rewards]


def is_a_tax(group: Group) -> bool:
    """One of the rulebook's or a new one, if some tier takes something."""
    return min([0, *group.gold, *group.points]) < 0


def groups_as_shown(catalogue: Catalogue) -> list[Group]:
    """The rewards, the taxes, and then the new groups."""
    new = (each for each in catalogue.groups if each.is_new)
    return [*rewards_of(catalogue), *taxes_of(catalogue), *new]


def points_in_play(catalogue: Catalogue) -> list[int]:
    """What each action and each event pays in points."""
    return [each.points for each in catalogue.actions] + [each.points for each in catalogue.events]
