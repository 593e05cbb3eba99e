"""Writing the settings in force as the numbers of a `Rulebook`."""

import zlib
from typing import Any

from giramazzo.kernel.machine.lanes import word
from giramazzo.kernel.machine.layout import Layout
from giramazzo.kernel.move_masks import ANY_ACTION, gift_masks, moves_in, moves_of
from giramazzo.kernel.rulebook import (
    FIRST_NEW_ACTION,
    FIRST_NEW_GROUP,
    MEASURES,
    MOST_TIERS,
    NEVER,
    ActionRule,
    EventRule,
    GroupRule,
    Rulebook,
    Scoring,
    Who,
)
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import Action, Event, Group, catalogue_of


def name_code(name: str) -> int:
    """A rule's name as a number, for compiled policies. It is greater than any rule's place."""
    return zlib.crc32(name.encode()) >> 2 | 1 << 30


def _write(table: Layout, **values: Any) -> None:
    for name, value in values.items():
        if isinstance(value, int):
            setattr(table, name, value)
        else:
            numbers = getattr(table, name)
            for index in range(len(numbers)):
                numbers[index] = value[index] if index < len(value) else 0


def _write_tiers(table: Layout, at: tuple[int, ...]) -> None:
    _write(table, tiers=len(at), at=(*at, *[NEVER] * (MOST_TIERS - len(at))))


def _write_who(who: Who, typed: str) -> None:
    if typed != "everyone":
        side, measure = typed.split("_")
        who.side, who.measure = 1 if side == "most" else -1, MEASURES.index(measure)


def _write_action(rule: ActionRule, action: Action) -> None:
    moves = {1 << index: move for index, move in enumerate(moves_in(action))}
    rule.right, rule.left, rule.supply = action.gifts
    rule._name, rule.takes = name_code(action.name), action.takes
    rule.shrinks = sum(map(bool, action.gifts)) - bool(action.takes)
    rule.gold, rule.points = action.gold, action.points
    _write(rule._masks, moves=sum(moves), **gift_masks(moves))


def _write_event(rule: EventRule, event: Event) -> None:
    rule._name, rule._acts = name_code(event.name), any((*event.takes, event.gold, event.points))
    _write(rule, cards=event.cards, takes=event.takes, gold=event.gold, points=event.points)
    _write_who(rule.who, event.who)


def _write_group(rule: GroupRule, group: Group) -> None:
    rule.counts, rule.at_game_end = MEASURES.index(group.counts), group.when == "game_end"
    rule._each = word((2**32 - 1) // group.at[0]) if group.pays == "each" else 0
    _write_tiers(rule, group.at)
    _write(rule, gold=group.gold, points=group.points)
    _write_who(rule.who, group.who)


def _as_numbers(table: Any) -> dict[str, Any]:
    """A switch is 1 or 0, and any other word is a flag named for it."""
    found = {}
    for key, value in table:
        if value in ("on", "off"):
            found[key] = value == "on"
        elif isinstance(value, str):
            found[f"{key}_{value}"] = 1
        else:
            found[key] = value
    return found


def write_rules(rules: Rulebook, settings: Settings, players: int) -> None:
    """Into memory that is all zeros."""
    target, catalogue = settings.target, catalogue_of(settings)
    rules.players = players
    rules.target = (target.two_players, target.three_players, target.four_players)[players - 2]
    for name in ("cards", "tokens", "setup", "play", "actions", "events", "effects", "readings"):
        table, given = getattr(rules, name), _as_numbers(getattr(settings, name))
        _write(table, **{key: given.get(key, 0) for key in table._fields})
    for name in Scoring._fields:
        ladder, lists = getattr(rules.scoring, name), dict(getattr(settings.scoring, name))
        _write_tiers(ladder, lists.pop("at"))
        _write(ladder, **lists)

    off = sum(moves_of(each.name) for each in catalogue.actions if not each.is_on)
    actions, groups = catalogue.actions[FIRST_NEW_ACTION:], catalogue.groups[FIRST_NEW_GROUP:]
    rules._moves_on, rules.event_kind_count = ANY_ACTION - off, len(catalogue.events)
    rules.new_action_count, rules.new_group_count = len(actions), len(groups)
    for number, action in enumerate(actions):
        _write_action(rules.new_actions[number], action)
    for number, group in enumerate(groups):
        _write_group(rules.new_groups[number], group)
    for number, event in enumerate(catalogue.events):
        _write_event(rules.event_kinds[number], event)
        rules.event_cards += event.cards
        rules.decks_stay |= (event.decks == "stay") << number
        rules.decks_go_left |= (event.decks == "left") << number
