"""Each real game beside its simulated range: as a table, as rows of data, and as plots."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import FRAME, add_legend, label_axes, set_scale
from giramazzo.presentation.plots.style import INK, Chart, Plot, first_look
from giramazzo.presentation.text.estimates import plain_number
from giramazzo.presentation.text.names import figure_name, rules_name
from giramazzo.presentation.text.ranges import share, span
from giramazzo.settings.playtest_log.columns import POINTS
from giramazzo.settings.playtest_log.reader import RealGame
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.playtests.comparison import Comparison
from giramazzo.translation import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RANGE = "#b9c2cc"
_HEIGHT = 1.7  # inches


class Beside(NamedTuple):
    """One figure of one real game. The winner's has that seat's share of wins, and no range."""

    real: float | None
    simulated: Estimate

    @property
    def is_outside(self) -> bool:
        _mean, low, high = self.simulated
        known = self.real is not None and low is not None and high is not None
        return known and not round(low or 0) <= round(self.real or 0) <= round(high or 0)

    @property
    def value(self) -> str:
        return "–" if self.real is None else plain_number(round(self.real, 1))

    @property
    def usual(self) -> str:
        mean, low, high = self.simulated
        if low is None or high is None:
            return "" if mean is None else _("wins {share}").format(share=share(mean))
        return span([low, high])


class ShownGame(NamedTuple):
    game: RealGame
    version: str
    figures: dict[str, Beside]

    @property
    def shared_win(self) -> str:
        return "+".join(map(str, self.game.winners)) if len(self.game.winners) > 1 else ""


def figure_names() -> dict[str, str]:
    return {
        "rounds": figure_name("rounds"),
        "minutes": figure_name("minutes"),
        "points": _("Winner's points"),
        "margin": _("Margin"),
    }


def _shown(found: Comparison, game: RealGame) -> ShownGame:
    ranges, seat = found.ranges.get(game.row), game.winning_seat
    real = game.rounds, game.minutes, game.winning_points, game.margin
    usual = dict(ranges.figures) if ranges else {}
    usual |= dict(zip(POINTS, ranges.points if ranges else (), strict=False))
    usual["winner"] = Estimate(ranges.wins[seat - 1] if ranges and seat else None)
    values = dict(zip(figure_names(), real, strict=True))
    values |= dict(zip(POINTS, game.points, strict=False)) | {"winner": seat}
    figures = {name: Beside(each, usual.get(name, Estimate())) for name, each in values.items()}
    return ShownGame(game, game.version or rules_name(game.rules.name), figures)


def shown_games(found: Comparison) -> list[ShownGame]:
    return [_shown(found, each) for each in found.games]


def games_sheet(games: Sequence[ShownGame]) -> Sheet:
    keys = ["row", "date", "version", "players", "notes", "figure", "real"]
    sheet = Sheet("games", _("each real game, beside the judges' average and range"), keys)
    for game, version, figures in games:
        about = game.row, game.date, version, game.players, game.notes
        for name, each in figures.items():
            sheet.add((*about, name, each.real), each.simulated)
    return sheet


def _chart(by_row: dict[int, Beside], name: str) -> Chart:
    def draw(axes: "Axes") -> None:
        from matplotlib.lines import Line2D
        from matplotlib.ticker import MaxNLocator

        slots = max(by_row) - min(by_row) + 2
        width, size = min(max(110 / slots, 0.6), 9), min(max(150 / slots, 2), 5.5)
        ends = [[each.simulated[at] or 0 for each in by_row.values()] for at in (1, 2)]
        top = max(*ends[1], *(each.real or 0 for each in by_row.values()), 1)
        # A range of one value must still be seen.
        highs = [each + top / 100 for each in ends[1]]
        axes.vlines(list(by_row), ends[0], highs, color=_RANGE, lw=width)
        keys = [(_("19 simulated games in 20"), Line2D([], [], color=_RANGE, lw=6))]
        for is_outside, label in ((False, inside), (True, outside)):
            if own := {n: x.real for n, x in by_row.items() if x.is_outside == is_outside}:
                colour, marker = ("#d55e00", "D") if is_outside else (look.colour, look.marker)
                (line,) = axes.plot(*zip(*own.items(), strict=True), marker, color=colour, ms=size)
                line.set_markeredgecolor(INK if is_outside else colour)
                keys.append((label, line))
        set_scale(axes.yaxis)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        axes.grid(axis="y")
        label_axes(axes, _("Row of the log"), name, _HEIGHT)
        axes.set_ylim(-0.04 * top, 1.08 * top)
        axes.set_xlim(min(by_row) - 0.7, max(by_row) + 0.7)
        add_legend(axes, keys)

    inside, outside = _("real game"), _("real game, outside the range")
    look = first_look()
    said = _("Row {row}: {value}, against {usual}.")
    words = (said.format(row=row, value=x.value, usual=x.usual) for row, x in by_row.items())
    return Chart(draw, _HEIGHT + FRAME, " ".join(words))


def _plots(games: Sequence[ShownGame]) -> Iterator[Plot]:
    for figure, name in figure_names().items():
        every = {each.game.row: each.figures[figure] for each in games}
        if known := {n: x for n, x in every.items() if x.real is not None and x.usual}:
            inside = sum(not each.is_outside for each in known.values())
            finding = _("Inside the range: {inside} of {games}.")
            counts = {"inside": number(inside), "games": number(len(known))}
            yield Plot(figure, name, finding.format(**counts), _chart(known, name))


def games_section(games: Sequence[ShownGame]) -> Section:
    every = (each.figures[name] for each in games for name in figure_names())
    known = [each for each in every if each.real is not None and each.usual]
    answer = _(
        "Values outside the simulated range: {outside} of {values}. Luck puts up to 1 in 20 there."
    ).format(outside=number(sum(x.is_outside for x in known)), values=number(len(known)))
    note = _(
        "Under each value is the range of 19 in 20 of the judges' games, for that version and "
        "number of players. A value outside it is marked ◆. Minutes are at the pace of this log."
    )
    answer = answer if known else _("No game has a value with a simulated range.")
    question = _("How does each game compare?")
    return Section("games", question, answer, [note], [Panels(list(_plots(games)))])
