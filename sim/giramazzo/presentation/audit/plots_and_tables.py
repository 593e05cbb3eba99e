"""An audit's plots and tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from giramazzo.presentation.audit.sentences import move_text, nudge_text, picks
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.plots.style import FAINT, INK, Chart, Plot, looks_for
from giramazzo.presentation.text.blocks import TextTable
from giramazzo.presentation.text.effects import figure_label, is_share
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.phrases import players_name
from giramazzo.stats.figures import typed_name
from giramazzo.studies.audit.nudges import Kind
from giramazzo.studies.audit.screening import AuditResults
from giramazzo.studies.audit.sensitivity import Sensitivity, Trial
from giramazzo.studies.common.verdicts import Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def kind_title(kind: Kind) -> str:
    return {Kind.READING: _("Unclear rules"), Kind.NUMBER: _("Numbers"), Kind.TIER: _("Tiers")}[
        kind
    ]


def size_text(sensitivity: Sensitivity) -> str:
    marks = "?" * (sensitivity.verdict is Verdict.TOO_CLOSE) + "!" * bool(sensitivity.disputes)
    return f"{number(sensitivity.size, 1)} {marks}".rstrip()


def ranking_table(audit: AuditResults, kind: Kind) -> TextTable:
    rows = []
    for sensitivity in picks(audit, kind):
        size, _space, marks = size_text(sensitivity).partition(" ")
        nudge = nudge_text(sensitivity.move.trial.nudge).removeprefix("readings.")
        rows.append([nudge, move_text(sensitivity.move), f"{size} {marks:2}"])
    columns = [_("Change"), _("What moves most"), _("Effect")]
    return TextTable(kind_title(kind), "", columns, rows, labels=2)


def _ranking_chart(sensitivities: Sequence[Sensitivity]) -> Chart:
    """Each bar has its label above it, since a setting's name is as wide as the plot."""
    labels = [nudge_text(each.move.trial.nudge).removeprefix("readings.") for each in sensitivities]
    most, line = max(1.2, *(each.size for each in sensitivities)), _("1 just matters")
    axis = _("Effect (the dashed line: {line})").format(line=line)

    def draw(axes: "Axes") -> None:
        paper = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
        for place, (sensitivity, label) in enumerate(zip(sensitivities, labels, strict=True)):
            effect, matters = sensitivity.move.effect, sensitivity.verdict is Verdict.MATTERS
            error = (
                ((effect.difference.high or 0) - (effect.difference.low or 0)) / effect.enough / 2
            )
            low, high = max(sensitivity.size - error, 0), min(sensitivity.size + error, most * 1.05)
            axes.barh(
                place,
                sensitivity.size,
                0.36,
                color=looks_for([""])[""].colour if matters else "0.7",
            )
            axes.plot([low, high], [place, place], color=INK, lw=0.8)
            axes.text(0, place - 0.27, label, size=8.5, bbox=paper)
            end = high + most * 0.02
            axes.text(
                end, place, size_text(sensitivity), va="center_baseline", size=8.5, bbox=paper
            )
        axes.axvline(1, color=FAINT, lw=0.9, ls=(0, (3, 2)))
        axes.set(
            xlim=(0, most * 1.25), ylim=(len(sensitivities) - 0.6, -0.75), yticks=[], xlabel=axis
        )

    said = (
        f"{label}: {size_text(each)}." for label, each in zip(labels, sensitivities, strict=True)
    )
    return Chart(draw, 0.36 * len(sensitivities) + 0.55, " ".join(said))


def ranking_plots(audit: AuditResults) -> list[Plot]:
    plots = []
    for kind in Kind:
        if sensitivities := picks(audit, kind):
            top = sensitivities[0]
            finding = _("{setting} has the largest effect.").format(setting=top.setting)
            if top.verdict is not Verdict.MATTERS:
                finding = _("No effect here is clearly large enough to matter.")
            plots.append(
                Plot(f"{kind.value}s", kind_title(kind), finding, _ranking_chart(sensitivities))
            )
    return plots


def ranking_sheet(audit: AuditResults) -> Sheet:
    """A row for each setting. Its mean, low and high are the change of the figure that it names."""
    keys = ["setting", "kind", "effect", "verdict", "improves", "disputed_by", "games"]
    keys += ["players", "from", "to", "figure", "before", "after"]
    sheet = Sheet("ranking", _("every setting, with the change that is largest"), keys)
    for sensitivity in audit.sensitivities:
        trial, effect = sensitivity.move
        nudge, disputed = trial.nudge, " ".join(move.trial.line_up for move in sensitivity.disputes)
        judged = (
            sensitivity.size,
            verdict_key(sensitivity),
            sensitivity.improves,
            disputed,
            trial.games,
        )
        moved = typed_name(effect.path), effect.before.mean, effect.after.mean, *effect.difference
        tried = nudge.players, nudge.before, nudge.after
        sheet.rows.append((sensitivity.setting, sensitivity.kind.value, *judged, *tried, *moved))
        if not sensitivity.does_nothing:
            row = (
                f"{nudge_text(nudge)} · {figure_label(effect.path)} · {players_name(nudge.players)}"
            )
            place = kind_title(sensitivity.kind), row, _("Change")
            sheet.show(place, effect.difference, share=is_share(effect.path))
    return sheet


def verdict_key(sensitivity: Sensitivity) -> str:
    return "nothing" if sensitivity.does_nothing else sensitivity.verdict.value


def _keys(trial: Trial) -> list[str | int]:
    nudge = trial.nudge
    return [nudge.setting, nudge.players, nudge.before, nudge.after, trial.line_up, trial.games]


def nudges_sheet(audit: AuditResults) -> Sheet:
    """Every change that was measured, and every nudge that could not be."""
    keys = ["setting", "players", "from", "to", "line_up", "games", "fresh", "figure", "impossible"]
    sheet = Sheet("nudges", _("every figure of every nudge, as CSV only"), keys)
    for sensitivity in audit.sensitivities:
        for trial in (*sensitivity.first, *sensitivity.fresh, *sensitivity.checks):
            for effect in trial.effects:
                sheet.add(
                    [*_keys(trial), trial.fresh, typed_name(effect.path), ""], effect.difference
                )
    for each, why in audit.impossible.items():
        tried = each.setting, each.players, each.before, each.after
        sheet.rows.append((*tried, "", 0, False, "", why, None, None, None))
    return sheet
