"""The designer's own scoring groups, each for all the players before the next."""

from collections.abc import Iterator, Mapping

from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import player_name, title_of
from giramazzo.settings.catalogue import Group
from giramazzo.translation import _, ngettext, number

Sheet = Mapping[str, Mapping[str, int]]
# What everybody can count of another player. Nobody declares the rest.
_OPEN = ("gold", "points", "cards")


def _held(measure: str, count: int) -> str:
    if measure in _OPEN:
        return {**words.AMOUNTS, "cards": words.cards}[measure](count)
    if measure == "sets":
        return ngettext("{count} set", "{count} sets", count).format(count=count)
    value = ("ones", "twos", "threes").index(measure) + 1
    held = ngettext("{count} card of value {value}", "{count} cards of value {value}", count)
    return held.format(count=count, value=value)


def _before(sheet: Sheet, group: Group) -> Mapping[str, int]:
    scored = list(sheet)
    return sheet[scored[scored.index(group.name) - 1]]


def _player(scene: Scene, seat: int, group: Group, sheet: Sheet) -> Iterator[Line]:
    line, before = sheet[group.name], _before(sheet, group)
    tier, shown = line["tier"] - 1, scene.shows(seat) or group.counts in _OPEN
    times = line["held"] // group.at[0] if group.pays == "each" else 1
    if shown:
        sentence = _("{seat} has {held}, which is tier {tier}.")
        if group.pays == "each":
            sentence = ngettext(
                "{seat} has {held}, so it applies {times} time.",
                "{seat} has {held}, so it applies {times} times.",
                times,
            )
        held = _held(group.counts, line["held"])
        yield words.detail(
            sentence.format(seat=player_name(seat), held=held, tier=tier + 1, times=number(times))
        )
    for what in words.AMOUNTS:
        moved = line[what] - before[what]
        # What was due would give away a hidden tier.
        if due := getattr(group, what)[tier] * times if shown else moved:
            yield words.payment(seat, what, due > 0, due, moved, line[what])


def _groups(scene: Scene, when: str) -> list[Group]:
    """Those of the scene's scoring."""
    scored = scene.moment["sheets"][0]
    groups = (group for group in scene.catalogue.scored if group.name in scored)
    return [group for group in groups if group.is_new and group.when == when]


def new_groups(scene: Scene, when: str) -> Iterator[Line]:
    sheets = scene.moment["sheets"]
    for group in _groups(scene, when):
        title = title_of(scene.catalogue.groups, group.name)
        yield Line(_("“{group}” is scored.").format(group=title))
        seats = [seat for seat in scene.turn_order if sheets[seat][group.name]["tier"]]
        lines = [line for seat in seats for line in _player(scene, seat, group, sheets[seat])]
        yield from lines or [words.detail(_("Nobody earns or pays anything."))]


def gold_paid_at_the_end(scene: Scene) -> int:
    """By the bank. The scene's state is after that, but it is told with the ending."""
    return sum(
        sheet[group.name]["gold"] - _before(sheet, group)["gold"]
        for group in _groups(scene, "game_end")
        for sheet in scene.moment["sheets"]
    )
