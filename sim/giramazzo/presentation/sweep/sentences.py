"""How the game responds, in sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from giramazzo.invocation import our_command
from giramazzo.presentation.text.effects import figure_label, range_text, value_text
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.panel import SCREENED, panel_cautions, witness_name
from giramazzo.presentation.text.phrases import (
    by_players,
    cut_short_sentence,
    left_out_reasons,
    not_judged,
)
from giramazzo.stats.figure_definitions import Path
from giramazzo.studies.common.effects import UNFINISHED
from giramazzo.studies.common.verdicts import MOST_UNFINISHED
from giramazzo.studies.sweep.grid import Grid
from giramazzo.studies.sweep.trends import (
    Dissent,
    Response,
    Trend,
    change_between,
    dissent_from,
    response_of,
)
from giramazzo.translation import _, ngettext, number, percent

_MANY_UNFINISHED = 0.01


def _point_labels(grid: Grid, point: int) -> list[str]:
    return [axis.label(at) for axis, at in zip(grid.axes, grid.points[point], strict=True)]


def _point_name(grid: Grid, point: int) -> str:
    return " / ".join(_point_labels(grid, point))


def marked_name(grid: Grid, point: int, matchup: int) -> str:
    return _point_name(grid, point) + f" {SCREENED}" * grid.is_screened(point, matchup)


def label(grid: Grid, figure: Path) -> str:
    return figure_label(figure, grid.plan.catalogue)


def varied(grid: Grid) -> str:
    return " / ".join(axis.shown for axis in grid.axes)


def summary(grid: Grid) -> str:
    sentence = ngettext(
        "{count} version of the rules, with {games} games for each matchup.",
        "{count} versions of the rules, with {games} games for each matchup, on the same luck.",
        len(grid.points),
    )
    if grid.by_judge:
        sentence = ngettext(
            "{count} version of the rules, with up to {games} games for each judge and matchup.",
            "{count} versions of the rules, with up to {games} games for each judge and matchup, "
            "on the same luck.",
            len(grid.points),
        )
    said = [sentence.format(count=number(len(grid.points)), games=number(grid.plan.games))]
    said.append(_("The sentences describe {name}.").format(name=witness_name(grid.plan)))
    if len(grid.axes) > 1:
        said.append(_("A version is written as {settings}.").format(settings=varied(grid)))
    if shifted := [axis.shown for axis in grid.axes if axis.is_shift]:
        said.append(_("Values of {settings} are shifts.").format(settings=listed(shifted)))
    return " ".join(said)


def responses(grid: Grid, figure: Path) -> dict[int, Response]:
    """The witness's, by number of players, where the figure exists."""
    first = {n: grid.matchups_with(n)[0] for n in grid.plan.player_counts}
    return {n: response_of(grid, m, figure) for n, m in first.items() if (m, figure) in grid.enough}


def response_sentence(grid: Grid, response: Response) -> str:
    figure, means = response.figure, grid.means(response.matchup, response.figure)
    one, other = (value_text(figure, float(means[at])) for at in response.between)
    first, second = (_point_name(grid, at) for at in response.between)
    change = range_text(figure, change_between(grid, response.matchup, figure, response.between))
    sentence = {
        Trend.RISES: _("It rises from {one} (at {first}) to {other} (at {second})."),
        Trend.FALLS: _("It falls from {one} (at {first}) to {other} (at {second})."),
        Trend.VARIES: _("It ranges from {one} (at {first}) to {other} (at {second})."),
        Trend.TOO_CLOSE: _("Too close to call ({one} to {other}); more games would tell."),
        Trend.DEPENDS: _(
            "It depends on how people play: from {first} to {second} the change lies {change}."
        ),
        Trend.SLIGHT: _("It moves a little, between {one} and {other}."),
        Trend.TOO_SMALL: _("It moves too little to matter."),
        Trend.UNTOUCHED: _("Nothing changes, since these games are the same in every version."),
        Trend.UNKNOWN: _("Fewer than two versions could be measured."),
        Trend.CUT_SHORT: not_judged(cut_short_sentence()),
    }[response.trend].format(one=one, other=other, first=first, second=second, change=change)
    if response.main_axis is not None:
        main_axis = grid.axes[response.main_axis].shown
        sentence += " " + _("It depends most on {setting}.").format(setting=main_axis)
    return sentence


def dissent_sentences(grid: Grid, figure: Path) -> list[str]:
    counts: dict[tuple[Dissent, str], list[int]] = defaultdict(list)
    for players, response in responses(grid, figure).items():
        for matchup, dissent in dissent_from(grid, response).items():
            counts[dissent, grid.plan.matchups[matchup].name].append(players)
    forms = {
        Dissent.OPPOSITE: _("Careful: for {name} it moves the other way, with {players}."),
        Dissent.STILL: _("Careful: for {name} it hardly moves, with {players}."),
        Dissent.MOVES: _("Careful: for {name} it does move, with {players}."),
    }
    return [
        forms[dissent].format(name=name, players=players_name(each))
        for (dissent, name), each in counts.items()
    ]


def figure_sentences(grid: Grid, figure: Path, *, without: Sequence[int] = ()) -> list[str]:
    found = responses(grid, figure).items()
    return by_players({n: response_sentence(grid, each) for n, each in found if n not in without})


def stands_still(grid: Grid, figure: Path) -> bool:
    """For the witness, and with nobody to contradict it."""
    shapes = {each.trend for each in responses(grid, figure).values()}
    still = bool(shapes) and shapes <= {Trend.TOO_SMALL, Trend.UNTOUCHED}
    return still and not dissent_sentences(grid, figure)


def untouched_counts(grid: Grid) -> list[int]:
    found = responses(grid, UNFINISHED).items()
    return [players for players, each in found if each.trend is Trend.UNTOUCHED]


def impossible_points(grid: Grid) -> list[tuple[str, str]]:
    """Each point's name, with the numbers of players that it concerns, and its reason."""
    counts: dict[tuple[int, str], list[int]] = defaultdict(list)
    for (point, players), reason in grid.impossible.items():
        counts[point, reason].append(players)
    return [
        (
            _point_name(grid, point)
            + f" ({players_name(each)})" * (each != grid.plan.player_counts),
            why,
        )
        for (point, why), each in counts.items()
    ]


def _screening_sentence(grid: Grid) -> str:
    """Empty if every version was judged in full."""
    if not grid.screened:
        return ""
    sentence = _(
        "The sentences rest on versions that were learnt and judged in full. Those marked {mark} "
        "were only screened, by players who had learnt nothing but the base, and may be further "
        "off than their intervals say."
    )
    if grid.learnt_briefly:
        sentence = _(
            "The sentences rest on versions that were learnt and judged in full. Those marked "
            "{mark} were only screened, after a short practice, and may be further off than their "
            "intervals say."
        )
    advice = _("Before you adopt one of those, try it with “{command}”.")
    return f"{sentence.format(mark=SCREENED)} {advice.format(command=our_command('compare'))}"


def cautions(grid: Grid) -> Iterator[str]:
    plan = grid.plan
    witness, *others = plan.line_ups
    if not others:
        if not grid.by_judge:
            yield _("Only {name} played, so other players may respond differently.").format(
                name=witness
            )
    else:
        sentence = _("Checked against {others}, with no clear disagreement.")
        if any(dissent_sentences(grid, figure) for figure in grid.figures):
            sentence = _("Checked against {others}. Where they disagree, it depends on who plays.")
        yield sentence.format(others=listed(others))
    unsettled = [
        f"{_point_name(grid, point)} ({players_name(plan.matchups[matchup].players)})"
        for point, matchup in sorted(grid.unsettled)
    ]
    yield from panel_cautions(plan, bool(grid.learnt), unsettled, _screening_sentence(grid))
    if ("minutes",) in grid.figures:
        yield pace_sentence(grid.plan.pace)
    if counts := untouched_counts(grid):
        sentence = _("With {players} nothing changes: what varies does not apply to those games.")
        yield sentence.format(players=players_name(counts))
    unfinished = grid.values[:, :, grid.kept.index(UNFINISHED), 0]
    if points := np.flatnonzero((unfinished > _MANY_UNFINISHED).any(axis=1)).tolist():
        sentence = _(
            "Over {share} of some players' games never finish in {count} of the versions, such as "
            "{point}. Wins count only finished games."
        )
        share, point = percent(_MANY_UNFINISHED), _point_name(grid, points[0])
        yield sentence.format(share=share, count=number(len(points)), point=point)
    if any(grid.cut_short(each).any() for each in range(len(plan.matchups))):
        sentence = _("The sentences leave out a version in which over {share} did not finish.")
        yield sentence.format(share=percent(MOST_UNFINISHED))
    yield from left_out_reasons(plan)
