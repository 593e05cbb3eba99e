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
    return words.cards_of(("ones", "twos", "threes").index(measure) + 1, count)


def _before(sheet: Sheet, group: Group) -> Mapping[str, int]:
    scored = list(sheet)
    return sheet[scored[scored.index(group.name) - 1]]


def _reached(group: Group, times: int) -> str:
    if group.pays != "each":
        return _("{seat} has {held}, which is tier {tier}.")
    if group.at == (1,):
        return ngettext(
            "{seat} has {held}, so the rule applies {times} time.",
            "{seat} has {held}, so the rule applies {times} times.",
            times,
        )
    return ngettext(
        "{seat} has {held}. The rule applies for every {step}, so {times} time.",
        "{seat} has {held}. The rule applies for every {step}, so {times} times.",
        times,
    )


def _player(scene: Scene, seat: int, group: Group, sheet: Sheet) -> Iterator[Line]:
    line, before = sheet[group.name], _before(sheet, group)
    tier, shown = line["tier"] - 1, scene.shows(seat) or group.counts in _OPEN
    times = line["held"] // group.at[0] if group.pays == "each" else 1
    # With one tier, at 0, the count decides nothing.
    if shown and group.at != (0,):
        yield words.detail(
            _reached(group, times).format(
                seat=player_name(seat),
                held=_held(group.counts, line["held"]),
                step=_held(group.counts, group.at[0]),
                tier=tier + 1,
                times=number(times),
            )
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
        # A player of whom nothing can be told is not named either, which would give away a tier.
        told = {s: own for s in seats if (own := list(_player(scene, s, group, sheets[s])))}
        for seat, lines in told.items():
            if group.who != "everyone":
                yield words.detail(words.picked(seat, group.who, len(told) > 1))
            yield from lines
        if not told:
            yield words.detail(_("Nobody earns or pays anything."))


def gold_paid_at_the_end(scene: Scene) -> int:
    """By the bank. The scene's state is after that, but it is told with the ending."""
    return sum(
        sheet[group.name]["gold"] - _before(sheet, group)["gold"]
        for group in _groups(scene, "game_end")
        for sheet in scene.moment["sheets"]
    )
