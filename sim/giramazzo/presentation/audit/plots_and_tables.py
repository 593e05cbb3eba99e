"""An audit's plots and tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from giramazzo.presentation.audit.sentences import (
    has_effect_to_show,
    move_text,
    named,
    nudge_text,
    picks,
)
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.plots.chart_parts import FRAME, grow, label_axes
from giramazzo.presentation.plots.labels import LINE, wrapped
from giramazzo.presentation.plots.style import FAINT, INK, ROOM, Chart, Plot, first_look
from giramazzo.presentation.text.blocks import TextTable
from giramazzo.presentation.text.effects import effect_label, is_share
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.panel import PANEL, PANEL_SCREENED, SCREENED
from giramazzo.settings.italian_names import localised
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import Pooled
from giramazzo.studies.audit.nudges import Kind
from giramazzo.studies.audit.screening import AuditResults
from giramazzo.studies.audit.sensitivity import Sensitivity, Trial
from giramazzo.studies.common.effects import Effect
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.line_ups import panel_of
from giramazzo.translation import _, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def kind_title(kind: Kind) -> str:
    return {Kind.READING: _("Unclear rules"), Kind.NUMBER: _("Numbers"), Kind.TIER: _("Tiers")}[
        kind
    ]


def size_text(entry: Sensitivity) -> str:
    marks = {Verdict.TOO_CLOSE: "?", Verdict.DEPENDS: "±"}.get(entry.verdict, "")
    marks += "!" * bool(entry.disputes) + SCREENED * entry.move.trial.screened
    return f"{number(entry.size, 1)} {marks}".rstrip()


def ranking_table(audit: AuditResults, kind: Kind) -> TextTable:
    rows = []
    for entry in picks(audit, kind):
        size, _space, marks = size_text(entry).partition(" ")
        nudge = nudge_text(entry.move.trial.nudge).removeprefix(localised("readings."))
        rows.append([nudge, move_text(entry.move), f"{size} {marks:3}"])
    columns = [_("Change"), _("What moves most"), _("Effect")]
    return TextTable(kind_title(kind), "", columns, rows, labels=2)


def _error(entry: Sensitivity) -> float:
    effect = entry.move.effect
    return ((effect.difference.high or 0) - (effect.difference.low or 0)) / effect.enough / 2


def _ranking_chart(entries: Sequence[Sensitivity]) -> Chart:
    """Each bar has its label above it, since a setting's name is as wide as the plot."""
    labels = [
        nudge_text(each.move.trial.nudge).removeprefix(localised("readings.")) for each in entries
    ]
    # A panel's intervals are too wide to cut short.
    ends = (each.size + _error(each) * each.move.trial.is_pooled for each in entries)
    most, line = max(1.2, *ends), _("1 just matters")
    axis = _("Effect (the dashed line: {line})").format(line=line)

    def draw(axes: "Axes") -> None:
        paper = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
        place = 0.0  # inches from the top
        for entry, label in zip(entries, labels, strict=True):
            for line in wrapped(label, ROOM - 0.05, 8.5):
                place += LINE
                axes.text(0, place, line, size=8.5, bbox=paper)
            place += 0.1
            matters, error = entry.verdict is Verdict.MATTERS, _error(entry)
            low, high = max(entry.size - error, 0), min(entry.size + error, most * 1.05)
            axes.barh(place, entry.size, 0.13, color=first_look().colour if matters else "0.7")
            axes.plot([low, high], [place, place], color=INK, lw=0.8)
            end = high + most * 0.02
            axes.text(end, place, size_text(entry), va="center_baseline", size=8.5, bbox=paper)
            place += 0.11
        axes.axvline(1, color=FAINT, lw=0.9, ls=(0, (3, 2)))
        axes.set(xlim=(0, most * 1.25), ylim=(place + 0.03, 0), yticks=[])
        grow(axes, place)
        label_axes(axes, axis, margin=0.05)

    said = (f"{label}: {size_text(each)}." for label, each in zip(labels, entries, strict=True))
    return Chart(draw, FRAME, " ".join(said))


def ranking_plots(audit: AuditResults) -> list[Plot]:
    plots = []
    for kind in Kind:
        if entries := picks(audit, kind):
            top = entries[0]
            finding = _("{setting} has the largest effect.").format(setting=top.shown)
            if not (sure := named(audit, kind)):
                finding = _("No effect here is clearly large enough to matter.")
            elif sure[0] is not top:
                finding = _("{setting} has the largest effect that is sure.").format(
                    setting=sure[0].shown
                )
            plots.append(Plot(f"{kind.value}s", kind_title(kind), finding, _ranking_chart(entries)))
    return plots


def ranking_sheet(audit: AuditResults) -> Sheet:
    """A row for each setting. Its mean, low and high are the change of the figure that it names."""
    keys = ["setting", "kind", "effect", "verdict", "improves", "disputed_by", "games"]
    keys += ["players", "from", "to", "figure", "before", "after"]
    sheet = Sheet("ranking", _("every setting, with the change that is largest"), keys)
    for entry in audit.sensitivities:
        trial, effect = entry.move
        nudge, disputed = trial.nudge, " ".join(move.trial.line_up for move in entry.disputes)
        judged = (entry.size, verdict_key(entry), entry.improves, disputed, trial.games)
        moved = typed_name(effect.path), effect.before.mean, effect.after.mean
        tried = nudge.players, nudge.before, nudge.after
        sheet.add((entry.setting, entry.kind.value, *judged, *tried, *moved), effect.difference)
        if has_effect_to_show(entry):
            row = f"{nudge_text(nudge)} · {effect_label(effect)} · {players_name(nudge.players)}"
            row += f" {SCREENED}" * trial.screened
            place = kind_title(entry.kind), row, _("Change")
            sheet.show(place, effect.difference, share=is_share(effect.path))
    return sheet


def verdict_key(entry: Sensitivity) -> str:
    return "nothing" if entry.does_nothing else entry.verdict.value


def _by_line_up(
    trial: Trial, effect: Effect, names: Sequence[str]
) -> list[tuple[str, int, Estimate]]:
    """With the games behind each. A panel gives each judge's own change, and then its own."""
    if not trial.is_pooled:
        return [(trial.line_up, trial.games, effect.difference)]
    own = effect.difference.judges if isinstance(effect.difference, Pooled) else ()
    rows = [(name, trial.games // len(names), each) for name, each in zip(names, own, strict=False)]
    return [*rows, (PANEL_SCREENED if trial.screened else PANEL, trial.games, effect.difference)]


def nudges_sheet(audit: AuditResults) -> Sheet:
    """Every change that was measured, and every nudge that could not be."""
    keys = ["setting", "players", "from", "to", "line_up", "games", "fresh", "figure", "impossible"]
    sheet = Sheet("nudges", _("every figure of every nudge, as CSV only"), keys)
    judges = [each.name for each in panel_of(audit.plan.matchups[0])]
    for entry in audit.sensitivities:
        for trial in (*entry.first, *entry.fresh, *entry.checks):
            nudge = trial.nudge
            for effect in trial.effects:
                for line_up, games, change in _by_line_up(trial, effect, judges):
                    row = nudge.setting, nudge.players, nudge.before, nudge.after, line_up, games
                    sheet.add([*row, trial.fresh, typed_name(effect.path), ""], change)
    for each, why in audit.impossible.items():
        tried = each.setting, each.players, each.before, each.after
        sheet.add((*tried, "", 0, False, "", why), Estimate())
    return sheet
