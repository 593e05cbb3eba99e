"""For those who know the game: what differs from the rulebook, and what to do to its box."""

from collections.abc import Sequence
from typing import NamedTuple

from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Chapter, Item, chapter
from giramazzo.presentation.kit.setting_up import head_start
from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.names import component_name, quoted
from giramazzo.settings import Rules
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, Catalogue
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, Value
from giramazzo.settings.levers import by_lever
from giramazzo.settings.rules import values_in_force
from giramazzo.translation import _, number

_COMPONENTS = ("cards.", "tokens.", "events.")
_WORDED_HERE = (*_COMPONENTS, "setup.extra_", "play.last_round")


class _Rulebook(NamedTuple):
    rules: Rules
    player_counts: Sequence[int]
    catalogue: Catalogue = RULEBOOK_CATALOGUE


def _changed(game: Game) -> dict[str, Value]:
    """Of the rulebook's settings, as far as this number of players meets them."""
    others = {f"target.{table}" for n, table in PLAYER_TABLES.items() if n != game.players}
    values = values_in_force(game.rules, game.players).items()
    return {k: x for k, x in values if x != RULEBOOK.get(k, x) and k not in ("name", *others)}


def _settings(game: Game) -> dict[str, Item]:
    base = _Rulebook(Rules(), [game.players])
    changed = [x for x in _changed(game).items() if not x[0].startswith(_WORDED_HERE)]
    said = {lever: changes_text(base, own.items()) for lever, own in by_lever(changed).items()}
    said |= {f"seat{seat}": head_start(game, seat) for seat in range(game.players)}
    if last := game.settings.play.last_round:
        latest = _("The game ends after round {round} at the latest.")
        said["last_round"] = latest.format(round=number(last))
    for group in game.catalogue.groups:
        if not group.is_new and group not in game.groups():
            gone = _("Take “{rule}” out of the game.").format(rule=group.title)
            said[f"scoring.{group.name}"] = gone
    added = (
        (_("New actions: {titles}."), game.actions),
        (_("New events: {titles}."), game.events),
        (_("New ways to score: {titles}."), game.groups() + game.groups("game_end")),
    )
    for words, entries in added:
        if titles := [game.title(each) for each in entries if each.is_new]:
            said[words] = words.format(titles=quoted(titles))
    return {key: Item(text) for key, text in said.items()}


def _components(game: Game) -> dict[str, Item]:
    counts = {key: x for key, x in _changed(game).items() if key.startswith(_COMPONENTS)}
    counts |= {f"events.{each.name}": each.cards for each in game.events if each.is_new}
    said = {}
    for key, now in counts.items():
        before = RULEBOOK.get(key, 0)
        assert isinstance(now, int) and isinstance(before, int)
        words = _("Add {count}, to make {total}.")
        if now < before:
            words = _("Remove {count}, to leave {total}.") if now else _("Remove all of them.")
        name = component_name(key, game.catalogue.events)
        if key == "tokens.points":
            name = _("Point tokens, by their value")
        text = words.format(count=number(abs(now - before)), total=number(now))
        said[key] = Item(text, name[:1].upper() + name[1:])
    return said


def differences_of(games: Sequence[Game]) -> list[Chapter]:
    def only_text(title: str, text: str) -> list[Chapter]:
        return chapter(games, title, ("paragraphs", lambda _game: [Item(text)]))

    rules_title, box_title = _("What differs from the rulebook"), _("Components to add or remove")
    rules = chapter(games, rules_title, ("bullets", _settings))
    box = chapter(games, box_title, ("bullets", _components))
    if not rules and not box:
        return only_text(rules_title, _("Nothing: use the rulebook's components as they are."))
    return [
        *(rules or only_text(rules_title, _("Only the components."))),
        *(box or only_text(box_title, _("None: use the rulebook's components as they are."))),
    ]
