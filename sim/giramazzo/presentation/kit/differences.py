"""For those who know the game: what differs from the rulebook, and what to do to its box."""

from collections.abc import Sequence
from typing import NamedTuple

from giramazzo.presentation.kit.events import unraised_sentence
from giramazzo.presentation.kit.game import Game
from giramazzo.presentation.kit.layout import Chapter, Item, chapter
from giramazzo.presentation.kit.scoring import ladders, usual_groups
from giramazzo.presentation.kit.setting_up import head_start
from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.names import component_name, quoted, upper_first
from giramazzo.presentation.text.setting_names import setting_name
from giramazzo.settings import Rules
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, Catalogue
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, Value
from giramazzo.settings.rules import values_in_force
from giramazzo.translation import _, number

_COMPONENTS = ("cards.", "tokens.", "events.")
_WORDED_HERE = (*_COMPONENTS, "setup.extra_", "play.last_round", "scoring.")


class _Rulebook(NamedTuple):
    rules: Rules
    player_counts: Sequence[int]
    catalogue: Catalogue = RULEBOOK_CATALOGUE


def _changed(game: Game) -> dict[str, Value]:
    """Of the rulebook's settings, as far as this number of players meets them."""
    others = {f"target.{table}" for n, table in PLAYER_TABLES.items() if n != game.players}
    values = values_in_force(game.rules, game.players).items()
    return {k: x for k, x in values if x != RULEBOOK.get(k, x) and k not in ("name", *others)}


def _setting(game: Game, key: str, now: Value) -> str:
    if key == "play.pass_every" and isinstance(now, int) and now:
        words = _("The decks are passed every {count} rounds, instead of after every round.")
        return words.format(count=number(now))
    if (
        isinstance(now, int)
        and isinstance(before := RULEBOOK[key], int)
        and key != "play.pass_every"
    ):
        what = _("Target") if key.startswith("target.") else setting_name(key)
        words = _("{what}: {new}, instead of {old}.")
        return words.format(what=what, new=number(now), old=number(before))
    if key.startswith("actions."):
        return _("There is no “{action}” action.").format(action=setting_name(key))
    if key == "readings.supply_end":
        return _(
            "One empty pile, of 2s or of 3s, is enough to end the game. As always, this is "
            "checked only after a round's scoring."
        )
    unraised = unraised_sentence(game) if key == "readings.auction_point" else ""
    return unraised or changes_text(_Rulebook(Rules(), [game.players]), [(key, now)])


def _tables(game: Game) -> dict[str, str]:
    changed = {key.split(".")[1] for key in _changed(game) if key.startswith("scoring.")}
    tables, said = ladders(game, usual_groups(game)), {}
    for group in (
        each for each in game.catalogue.groups if not each.is_new and each.name in changed
    ):
        words, rows = _("There is no “{group}”."), ""
        if table := tables.get(group.name):
            words = _("“{group}” has a new table: {rows}.")
            rows = "; ".join(f"{tier} ({amounts})" for tier, amounts in table.rows)
        said[f"scoring.{group.name}"] = words.format(group=group.title, rows=rows)
    return said


def _settings(game: Game) -> dict[str, Item]:
    changed = _changed(game).items()
    said = {key: _setting(game, key, x) for key, x in changed if not key.startswith(_WORDED_HERE)}
    said |= _tables(game)
    said |= {f"seat{seat}": head_start(game, seat) for seat in range(game.players)}
    if last := game.settings.play.last_round:
        latest = _("The game ends after round {round} at the latest.")
        said["last_round"] = latest.format(round=number(last))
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
        words = _("{total} instead of {before}, so add {count}.") if before else _("Add {count}.")
        if now < before:
            fewer = _("{total} instead of {before}, so remove {count}.")
            words = fewer if now else _("Remove all of them.")
        name = component_name(key, game.catalogue.events)
        if key.startswith("cards."):
            name = setting_name(key)
        if key == "tokens.points":
            name = _("Point tokens, by their value")
        text = words.format(
            count=number(abs(now - before)), total=number(now), before=number(before)
        )
        said[key] = Item(text, upper_first(name))
    return said


def differences_of(games: Sequence[Game]) -> list[Chapter]:
    """None if nothing differs."""

    def only_text(title: str, text: str) -> list[Chapter]:
        return chapter(games, title, ("paragraphs", lambda _game: [Item(text)]))

    rules_title, box_title = _("Rules that differ"), _("Components to add or remove")
    rules = chapter(games, rules_title, ("bullets", _settings))
    box = chapter(games, box_title, ("bullets", _components))
    if not rules and not box:
        return []
    return [
        *(rules or only_text(rules_title, _("None: only the components differ."))),
        *(box or only_text(box_title, _("None: use the rulebook's components as they are."))),
    ]
