"""The figures that follow the rules, in words, and with what their small plots need."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from giramazzo.api.key_figures import KEY_FIGURES
from giramazzo.presentation.report.first_screen.scorecard import row_label
from giramazzo.presentation.text.effects import change_text, is_share
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.phrases import cut_short_sentence
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.settings.rules import shortage_of
from giramazzo.stats.figure_definitions import Path, typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.report.scorecard import ROWS
from giramazzo.translation import _, language
from giramazzo.workbench_app.bench import Bench
from giramazzo.workbench_app.form.names import with_names
from giramazzo.workbench_app.versions import OwnSettings, Version, rules_of
from giramazzo.workbench_app.work.figures import Known, Question


class Figure(NamedTuple):
    value: str
    interval: str
    change: str = ""
    change_interval: str = ""
    # As `compare` has it in JSON, and in words.
    verdict: str = ""
    verdict_name: str = ""


class Minutes(NamedTuple):
    """Each is a share of the plot's width."""

    box: tuple[float, float]
    usual: tuple[float, float]
    mean: float
    before: float | None
    box_labels: Sequence[float]


class Column(NamedTuple):
    players: int
    # "waiting", "first", "firm", or "absent" if the box cannot set it up.
    stage: str
    # In the order of `KEY_FIGURES`.
    figures: Sequence[Figure] = ()
    # For each seat, its wins and those in the other version.
    seats: Sequence[tuple[float, float | None]] = ()
    minutes: Minutes | None = None
    caution: str = ""


class Cell(NamedTuple):
    standing: str
    mark: str
    word: str
    figure: str
    # The pinned version's.
    before: "Cell | None" = None


class Sidebar(NamedTuple):
    labels: Sequence[str]
    columns: Sequence[Column]
    is_compared: bool
    status: str
    # Of the work to firm it up, if that is going on.
    share: float | None
    error: str
    answer: str
    # By the row's label. A cell is None while it is not known.
    card: dict[str, list[Cell | None]]
    card_stage: str
    pace: str

    @property
    def is_waiting(self) -> bool:
        return not self.error and any(each.stage == "waiting" for each in self.columns)


def _parted(text: str) -> tuple[str, str]:
    value, _space, interval = text.partition(" (")
    return value, interval.removesuffix(")")


def _figure(path: Path, found: dict[str, Any], is_same: bool) -> Figure:
    own = Estimate(*found["figures"][typed_name(path)])
    value = _parted(estimate_text(own._asdict(), share=is_share(path), most_decimals=1))
    if not found["changes"]:
        return Figure(*value, verdict="same" * is_same, verdict_name=_("same rules") * is_same)
    difference, verdict = found["changes"][typed_name(path)]
    names = {
        "matters": _("real change"),
        "too_small": _("negligible"),
        "too_close": _("may be luck"),
        "depends": _("depends on play"),
    }
    return Figure(
        *value, *_parted(change_text(path, Estimate(*difference))), verdict, names[verdict]
    )


def _minutes(found: dict[str, Any]) -> Minutes:
    own, (shortest, longest) = found["figures"], found["box"]
    mean, before = own["minutes"][0], found["base"]["minutes"][0] if found["base"] else None
    spread = mean * (own["rounds_spread"][0] or 0) / own["rounds"][0]
    width = max(1.5 * longest, 1.05 * (mean + spread), 1.05 * (before or 0))
    return Minutes(
        (shortest / width, longest / width),
        (max(mean - spread, 0) / width, (mean + spread) / width),
        mean / width,
        before and before / width,
        found["box"],
    )


def _column(question: Question, players: int, known: Known | None) -> Column:
    if shortage := shortage_of(question.rules, players):
        return Column(players, "absent", caution=with_names(shortage))
    if known is None:
        return Column(players, "waiting")
    found, caution = known.value, ""
    is_same = question.base != question.rules and not shortage_of(question.base, players)
    names = [typed_name(("win_by_seat", seat)) for seat in range(players)]
    seats = [
        (found["figures"][x][0], found["base"][x][0] if found["base"] else None) for x in names
    ]
    if found["is_cut_short"]:
        caution = cut_short_sentence()
    elif not found["is_settled"]:
        caution = _("The judges were still changing their play when learning had to stop.")
    return Column(
        players,
        "firm" if known.is_firm else "first",
        [_figure(path, found, is_same) for path in KEY_FIGURES],
        [] if seats[0][0] is None else seats,
        _minutes(found),
        caution,
    )


def _card(own: Known | None, base: Known | None) -> dict[str, list[Cell | None]]:
    cells = own.value[language()]["cells"] if own else {}
    # Only like is set beside like: a first estimate would differ from a firm one by itself.
    before = (
        base.value[language()]["cells"] if own and base and own.is_firm and base.is_firm else {}
    )

    def cell(key: str) -> Cell | None:
        then = Cell(*before[key]) if key in before else None
        return Cell(*cells[key])._replace(before=then) if key in cells else None

    return {row_label(row): [cell(f"{row} {n}") for n in PLAYER_TABLES] for row in ROWS}


def _status(bench: Bench, question: Question, stages: set[str], is_changed: bool) -> str:
    if "waiting" in stages:
        return bench.figures.note or _("Playing the first games…")
    if "first" not in stages:
        return _("Firm: from four good players who know these rules.")
    said, soon = _("First estimate, from a few games."), _("More are on the way.")
    if is_changed:
        said = _("First estimate, from players who have not learnt this change.")
        soon = _("They are learning it now.")
    if bench.jobs.active:
        soon = _("It firms up when the jobs are done.")
    return f"{said} {soon}" if bench.jobs.active or bench.figures.firming(question) else said


def question_of(bench: Bench, settings: OwnSettings, base: OwnSettings) -> Question:
    return Question(rules_of(settings), rules_of(base), bench.options)


def columns_of(bench: Bench, question: Question) -> list[Column]:
    return [_column(question, n, bench.figures.column(question, n)) for n in PLAYER_TABLES]


def figure_labels() -> list[str]:
    """In the order of `KEY_FIGURES`."""
    return [
        _("Gap between the best and worst seat"),
        _("Minutes"),
        _("Comebacks"),
        _("Winning margin"),
    ]


def sidebar_of(bench: Bench, version: Version) -> Sidebar:
    question, figures = question_of(bench, version.settings, bench.pinned.settings), bench.figures
    error, columns = (
        figures.subscribe(version.id, question, firmly=True),
        columns_of(bench, question),
    )
    card, worker = figures.card(question), figures.firming(question)
    is_changed = bool(version.settings or bench.pinned.settings)
    return Sidebar(
        figure_labels(),
        columns,
        question.base != question.rules,
        _status(bench, question, {each.stage for each in columns}, is_changed),
        worker.share if worker else None,
        error,
        card.value[language()]["answer"] if card else "",
        _card(card, figures.card(question, of_base=True)),
        "waiting" if card is None else "firm" if card.is_firm else "first",
        _("Minutes go by the pace of your real games.")
        if "playtests" in question.options
        else pace_sentence(Pace()),
    )
