"""What an audit found, in words."""

from collections.abc import Iterator, Sequence

from giramazzo.presentation.text.effects import effect_label, range_text, value_text
from giramazzo.presentation.text.names import listed, players_name, quoted
from giramazzo.presentation.text.new_rules import rule_titled
from giramazzo.presentation.text.panel import SCREENED, panel_cautions, panel_name, witness_name
from giramazzo.settings import READINGS, meaning_of
from giramazzo.settings.italian_names import localised
from giramazzo.stats.panel import most_of
from giramazzo.studies.audit.nudges import STEP, Kind, Nudge
from giramazzo.studies.audit.screening import NAMED, AuditResults
from giramazzo.studies.audit.sensitivity import Sensitivity, Trial, TrialEffect
from giramazzo.studies.common.effects import UNFINISHED
from giramazzo.studies.common.verdicts import FEWEST_GAMES, MOST_UNFINISHED, Verdict
from giramazzo.studies.panel.line_ups import has_panel
from giramazzo.translation import _, ngettext, number, percent


def _starts_cut_short(trial: Trial) -> bool:
    return most_of(trial.of(UNFINISHED).before) > MOST_UNFINISHED


def has_effect_to_show(entry: Sensitivity) -> bool:
    """Games that were cut short show nothing but a clear change in how they end."""
    is_groundless = _starts_cut_short(entry.move.trial) and entry.verdict is not Verdict.MATTERS
    return not entry.does_nothing and not is_groundless


def picks(audit: AuditResults, kind: Kind) -> list[Sensitivity]:
    """Those that were measured again, and changed something."""
    return [each for each in audit.of_kind(kind) if each.fresh and has_effect_to_show(each)]


def is_cut_short(audit: AuditResults) -> bool:
    """Whether too many of the witness's games did not finish, before any nudge."""
    return any(_starts_cut_short(trial) for each in audit.sensitivities for trial in each.first)


def nudge_text(nudge: Nudge) -> str:
    if nudge.kind is Kind.READING:
        return f"{nudge.key.shown}={localised(str(nudge.after))}"
    return _("{setting} from {before} to {after}").format(
        setting=nudge.key.shown, before=nudge.before, after=nudge.after
    )


def meaning(audit: AuditResults, nudge: Nudge) -> str:
    """Of a number, or of the reading that is switched to."""
    if reading := READINGS.get(nudge.key.setting.removeprefix("readings.")):
        return _(reading.other_means if nudge.after == reading.other else reading.default_means)
    if rule := nudge.key.rule:
        return (
            f"{quoted([rule_titled(audit.plan.catalogue, rule)])}. {meaning_of(nudge.key.setting)}"
        )
    return meaning_of(nudge.key.setting)


def move_text(move: TrialEffect) -> str:
    trial, effect = move
    if effect.verdict is Verdict.DEPENDS:
        return _("{figure}: a change {change} ({players})").format(
            figure=effect_label(effect),
            change=range_text(effect.path, effect.difference),
            players=players_name(trial.nudge.players),
        )
    return _("{figure}: {before} to {after} ({players})").format(
        figure=effect_label(effect),
        before=value_text(effect.path, effect.before.mean),
        after=value_text(effect.path, effect.after.mean),
        players=players_name(trial.nudge.players),
    )


def _moves_text(moves: Sequence[TrialEffect]) -> str:
    return "; ".join(map(move_text, moves))


def named(audit: AuditResults, kind: Kind, verdict: Verdict = Verdict.MATTERS) -> list[Sensitivity]:
    """The first few with this verdict. No sentence rests on a screening."""
    judged = (each for each in picks(audit, kind) if not each.move.trial.screened)
    return [each for each in judged if each.verdict is verdict][:NAMED]


def ranking_sentence(audit: AuditResults, kind: Kind) -> str:
    shown = picks(audit, kind)
    names = [each.shown for each in named(audit, kind)]
    if names:
        sentence = {
            Kind.READING: _("The unclear rules to clarify first: {names}."),
            Kind.NUMBER: _("The numbers that move the game most: {names}."),
            Kind.TIER: _("The tiers that move the game most: {names}."),
        }[kind]
        return sentence.format(names=listed(names))
    if is_cut_short(audit):
        return {
            Kind.READING: _("The readings cannot be judged, since too many games did not finish."),
            Kind.NUMBER: _("The numbers cannot be judged, since too many games did not finish."),
            Kind.TIER: _("The tiers cannot be judged, since too many games did not finish."),
        }[kind]
    sentence = {
        Kind.READING: _("No reading clearly moves the game by enough to matter."),
        Kind.NUMBER: _("No number clearly moves the game by enough to matter."),
        Kind.TIER: _("No tier clearly moves the game by enough to matter."),
    }[kind]
    if open_ := [each.shown for each in named(audit, kind, Verdict.DEPENDS)]:
        depends = _("What these do depends on how people play: {names}.")
        return f"{sentence} {depends.format(names=listed(open_))}"
    unsure = audit.plan.games < FEWEST_GAMES or any(e.verdict is Verdict.TOO_CLOSE for e in shown)
    return sentence + (" " + _("Some are too close to call: play more games.") if unsure else "")


def improvement_sentence(audit: AuditResults) -> str:
    better = [nudge_text(each.move.trial.nudge) for each in audit.sensitivities if each.improves]
    if not better and is_cut_short(audit):
        return _("Whether another reading is better cannot be judged until games finish.")
    if not better:
        return _("No other reading is a clear improvement.")
    return ngettext(
        "This reading would also improve the game: {names}.",
        "Each of these readings would also improve the game: {names}.",
        len(better),
    ).format(names=listed(better))


def improvement_details(audit: AuditResults) -> Iterator[str]:
    helping = [each for each in audit.of_kind(Kind.READING) if each.helps]
    for entry in sorted(helping, key=lambda each: not each.improves):
        sentence = _("{reading} helps, but more games are needed to rule out harm. {helps}.")
        if not any(e.verdict is Verdict.TOO_CLOSE for t in entry.fresh for e in t.effects):
            sentence = _("{reading} helps, but harm elsewhere cannot be ruled out. {helps}.")
        if entry.improves:
            sentence = _("{reading} improves it. {helps}.")
        elif entry.hurts:
            sentence = _("{reading} cuts both ways. Better – {helps}. Worse – {hurts}.")
        if entry.disputes:
            sentence += " " + _("Its effect is different with {line_ups}.")
        yield sentence.format(
            line_ups=listed([move.trial.line_up for move in entry.disputes]),
            reading=nudge_text(entry.move.trial.nudge),
            helps=_moves_text(entry.helps),
            hurts=_moves_text(entry.hurts),
        )


def idle_sentence(audit: AuditResults) -> str:
    count = sum(each.does_nothing for each in audit.sensitivities)
    if not count:
        return _("Every setting changed something.")
    if is_cut_short(audit):
        return _("No setting can be called idle, since too many games did not finish.")
    return ngettext(
        "{count} setting changed no figure at all in these games of {witness}.",
        "{count} settings changed no figure at all in these games of {witness}.",
        count,
    ).format(count=number(count), witness=audit.plan.line_ups[0])


def idle_details(audit: AuditResults) -> Iterator[str]:
    if is_cut_short(audit):
        return
    dead: list[str] = []
    alive: list[str] = []
    for entry in (each for each in audit.sensitivities if each.does_nothing):
        (dead if all(each.identical for each in entry.checks) else alive).append(entry.shown)
    if dead:
        yield _("Nothing changed for any line-up: {names}.").format(names=listed(dead))
    if alive:
        yield _("These did change something for other players: {names}.").format(
            names=listed(alive)
        )


def _line_up_of(trial: Trial) -> str:
    return panel_name(trial.line_up) if trial.is_pooled else trial.line_up


def dispute_text(move: TrialEffect) -> str:
    sentence = _("With {line_up}, {nudge} gives {move}.")
    return sentence.format(
        line_up=_line_up_of(move.trial), nudge=nudge_text(move.trial.nudge), move=move_text(move)
    )


def checks_sentence(audit: AuditResults) -> str:
    witness, others = witness_name(audit.plan), audit.plan.line_ups[1:]
    if not others and has_panel(audit.plan.matchups[0].scenario):
        return _("These are the games of {witness}.").format(witness=witness)
    if not others:
        return _("Only {witness} played, so nothing was checked against other players.").format(
            witness=witness
        )
    sentence = _("The figures are those of {witness}, checked against {checks}.") + " "
    if count := sum(bool(each.disputes) for each in audit.sensitivities):
        sentence += ngettext(
            "They disagree on {count} setting, marked “!”, whose effect depends on who plays.",
            "They disagree on {count} settings, marked “!”, whose effect depends on who plays.",
            count,
        )
    elif not is_cut_short(audit):
        sentence += _("These games show no clear disagreement between them.")
    return sentence.format(witness=witness, checks=listed(others), count=number(count)).rstrip()


def unit_sentence() -> str:
    return _(
        "Each number was nudged up and down by {step}, and by at least 1. The effect is the "
        "largest change in a figure of balance, in multiples of the least change that matters: 1 "
        "just matters. A “?” marks one that is too close to call."
    ).format(step=percent(STEP))


def marks_sentences(audit: AuditResults) -> list[str]:
    """For the marks that are in use, besides “?” and “!”."""
    shown, said = [each for kind in Kind for each in picks(audit, kind)], []
    if any(each.verdict is Verdict.DEPENDS for each in shown):
        said.append(_("A “±” marks one that depends on how people play."))
    if any(each.move.trial.screened for each in shown):
        said.append(_("A “{mark}” marks one that was only screened.").format(mark=SCREENED))
    return said


def learning_sentences(audit: AuditResults) -> list[str]:
    unsettled = [_("Base") + f" ({players_name(players)})" for players in sorted(audit.unsettled)]
    unsettled += [
        f"{nudge_text(trial.nudge)} ({players_name(trial.nudge.players)})"
        for each in audit.sensitivities
        for trial in each.fresh
        if not trial.settled
    ]
    how = _(
        "The settings that are named first were learnt and judged in full. The others were only "
        "screened, by players who had learnt nothing but the base, so one that matters only after "
        "practice may be missed."
    )
    return panel_cautions(audit.plan, bool(audit.learnt), unsettled, how)


def improvement_test_sentence() -> str:
    return _(
        "A reading improves the game if, with some number of players, it clearly lessens the gap "
        "between the seats, unfinished games or shared wins, and with none could it worsen one of "
        "them by enough to matter. It may still change the length."
    )


def impossible_sentence(audit: AuditResults) -> str:
    count = len({(each.setting, each.direction) for each in audit.impossible})
    return ngettext(
        "{count} nudge would make the rules impossible, and was not played.",
        "{count} nudges would make the rules impossible, and were not played.",
        count,
    ).format(count=number(count))
