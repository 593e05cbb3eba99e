"""One game told in words, from its trace. The settings only supply numbers to quote."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from giramazzo.kernel.trace import Moment
from giramazzo.presentation.narration import auctions, events, rounds, scoring, turns
from giramazzo.presentation.narration.scene import Scene
from giramazzo.presentation.text.blocks import Line
from giramazzo.settings import Settings
from giramazzo.translation import _

_TELLERS: dict[str, Callable[[Scene], Iterator[Line]]] = {
    "set_up": rounds.set_up,
    "event": events.event,
    "free_card": rounds.free_card,
    "deal": rounds.deal,
    "opening": auctions.opening,
    "raise": auctions.raising,
    "sale": auctions.sale,
    "turn": turns.turn,
    "scoring": scoring.scoring,
    "end": scoring.end,
}


def _lap_of(moment: Moment) -> tuple[int, int] | None:
    """None for what comes before a round's first lap."""
    preparing = moment["kind"] in ("set_up", "event", "free_card", "deal") and moment["lap"] == 1
    return None if preparing else (moment["round"], moment["lap"])


def _headings(scene: Scene) -> Iterator[Line]:
    moment, earlier = scene.moment, scene.earlier(1)
    if moment["round"] != earlier["round"]:
        yield Line(_("Round {round}").format(round=moment["round"]), "heading")
    if _lap_of(moment) not in (None, _lap_of(earlier)):
        yield Line(_("Lap {lap}").format(lap=moment["lap"]), "subheading")
        if earlier["state"]["event"] == "auction" and not any(earlier["state"]["supply"]):
            yield Line(_("The supply is empty, so there is nothing to auction."))


def narrate(settings: Settings, policies: Sequence[str], moments: Sequence[Moment]) -> list[Line]:
    """`policies` names who sat in each seat. Render the lines with `as_text` or `as_html`."""
    lines: list[Line] = []
    for place, moment in enumerate(moments):
        scene = Scene(settings, policies, moments, place)
        lines += [*_headings(scene), *_TELLERS[moment["kind"]](scene)]
    return lines


def news(scene: Scene, coming: Moment | None) -> Iterator[Line]:
    """What has happened from the scene's moment on, in a game that may still be going.

    `coming` has the `kind`, `round` and `lap` of the open decision. Its headings are told now,
    and not again when it has been made.
    """
    moments = [*scene.moments, coming] if coming else scene.moments
    for place in range(scene.place, len(moments)):
        each = replace(scene, moments=moments, place=place)
        if place > scene.place:
            yield from _headings(each)
        if each.moment is not coming:
            yield from _TELLERS[each.moment["kind"]](each)
