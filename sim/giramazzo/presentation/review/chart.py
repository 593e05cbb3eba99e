"""Each player's chance as the game went, with the turning points numbered."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from giramazzo.presentation.plots.chart_parts import set_scale
from giramazzo.presentation.plots.labels import literal
from giramazzo.presentation.plots.style import INK, Chart, Look, looks_for
from giramazzo.presentation.text.names import player_name
from giramazzo.presentation.text.ranges import share
from giramazzo.studies.review.chances import Reading, TurningPoint
from giramazzo.studies.review.game_review import GameReview
from giramazzo.translation import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A hundred turns need more than a phone's width.
_WIDTH, _HEIGHT = 8.0, 3.3
_BADGES = {"luck": ("circle", INK), "choice": ("square", INK), "mixed": ("square", "none")}
_MOST_TOLD = 12


def _times(readings: Sequence[Reading], laps: int) -> list[float]:
    """Round 3 runs from 3 to 4."""
    times: list[float] = []
    for (round_, lap), group in groupby(readings, lambda r: (r.step.seen.round, r.step.seen.lap)):
        count = len(list(group))
        times += [round_ + (lap - 1 + place / count) / laps for place in range(count)]
    return times


def _in_words(readings: Sequence[Reading], looks: Sequence[Look]) -> str:
    ends = list({each.step.seen.round: each.chances for each in readings}.items())
    kept = ends[:: 1 + len(ends) // _MOST_TOLD]
    told = (
        "; ".join(f"{round_}: {share(chances[seat])}" for round_, chances in kept)
        for seat in range(len(looks))
    )
    return " ".join(f"{look.name}. {each}." for look, each in zip(looks, told, strict=True))


def chances_chart(review: GameReview, numbered: Mapping[int, TurningPoint]) -> Chart:
    players, readings = review.judges.players, review.readings
    names = [_("you") if seat == review.reader else player_name(seat) for seat in range(players)]
    looks, along, up = list(looks_for(names).values()), _("Round"), _("Chance of winning")
    times = _times(readings, review.judges.settings.play.laps)
    chances = np.array([each.chances for each in readings])

    def draw(axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator

        figure: Any = axes.figure
        figure.set_figwidth(_WIDTH)
        for seat, look in enumerate(looks):
            style: dict[str, Any] = {"color": look.colour, "ls": look.dashes, "clip_on": False}
            style |= {"marker": look.marker, "ms": 4, "markevery": [0, -1]}
            width = 2.4 if seat == review.reader else 1.4
            axes.plot(times, chances[:, seat], lw=width, label=literal(look.name), **style)
        for label, point in numbered.items():
            shape, edge = _BADGES[point.kind]
            # In two rows above the lines, since turning points come close together.
            axes.annotate(
                str(label),
                (times[point.place], point.after[point.seat]),
                (times[point.place], 1.07 + 0.09 * (label % 2 == 0)),
                ha="center",
                va="center",
                size=8,
                bbox={"boxstyle": f"{shape},pad=0.25", "fc": "white", "ec": edge},
                arrowprops={"arrowstyle": "-", "color": INK, "lw": 0.5, "shrinkB": 0},
            )
        set_scale(axes.yaxis, share=True)
        axes.xaxis.set_major_locator(MaxNLocator(20, steps=[1, 2, 5, 10], integer=True))
        axes.set(xlabel=along, ylabel=up, xlim=(1, int(times[-1]) + 1), ylim=(0, 1))
        axes.grid()
        figure.legend(loc="outside lower center", ncols=players, handlelength=3)

    return Chart(draw, _HEIGHT, _in_words(readings, looks))
