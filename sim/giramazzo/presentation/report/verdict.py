"""A finding as the page gives it: for whom it holds, and what was tried against it."""

from collections.abc import Callable, Sequence

from giramazzo.presentation.pages.page import WordedFinding
from giramazzo.presentation.report.found import GRAVE, HEALTHY, Found
from giramazzo.presentation.report.who import everyone
from giramazzo.presentation.text.command_line import command_line
from giramazzo.presentation.text.language import _, ngettext, number
from giramazzo.presentation.text.phrases import players_name, share, span, tenths
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.variants import typed_changes
from giramazzo.stats.figures import SEAT_GAP
from giramazzo.stats.pace import Pace
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.figure_names import paths_of
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict, judge
from giramazzo.studies.report.remedies import Aim, Remedy

# The command that makes this report for some rules. None if a policy exists only in Python.
ReportCommand = Callable[[Rules], str | None]
# The least side effects that are worth a warning.
_ROUNDS, _GAP = 1, 0.05


def _range(remedy: Remedy, measurements: Sequence[Measurement]) -> str:
    pairs = zip(remedy.cure.aims, measurements, strict=True)
    values = [measured.estimates[aim.figure].mean or 0 for aim, measured in pairs]
    return span(values, share if remedy.cure.is_share else tenths)


def _side_effects(remedy: Remedy) -> list[str]:
    aimed, said = {aim.figure[0] for aim in remedy.cure.aims}, []
    rounds, gaps = (
        [
            each.after.differences[figure].mean or 0
            for each in remedy.outcomes
            if judge(each.after.differences[figure], least, each.after.games) is Verdict.MATTERS
        ]
        for figure, least in ((ROUNDS, _ROUNDS), (SEAT_GAP, _GAP))
    )
    if rounds and not aimed & {"minutes", "rounds", "endings"}:
        largest = max(rounds, key=abs)
        sentence = _("Games get up to {rounds} rounds longer.")
        if largest < 0:
            sentence = _("Games get up to {rounds} rounds shorter.")
        said.append(sentence.format(rounds=tenths(abs(largest))))
    if max(gaps, default=0) > 0 and "seat_gap" not in aimed:
        said.append(_("The seats get less even."))
    return said


def _remedy_text(remedy: Remedy | None) -> str:
    if remedy is None:
        return _("The report knows no small change to try for this.")
    if remedy.verdict is Verdict.TOO_CLOSE:
        return ngettext(
            "{count} small change was tried, with no clear help. More games might show some.",
            "{count} small changes were tried, with no clear help. More games might show some.",
            remedy.tried,
        ).format(count=number(remedy.tried))
    if remedy.verdict is Verdict.TOO_SMALL:
        return ngettext(
            "{count} small change was tried, and it did not help.",
            "{count} small changes were tried, and none helped.",
            remedy.tried,
        ).format(count=number(remedy.tried))
    effect = _("{figure}: {after}, instead of {before}.").format(
        figure=remedy.cure.label,
        before=_range(remedy, [each.before for each in remedy.outcomes]),
        after=_range(remedy, [each.after for each in remedy.outcomes]),
    )
    partly = [] if remedy.cures else [_("That helps, but is no full cure.")]
    return " ".join([remedy.change.words, effect, *partly, *_side_effects(remedy)])


def _can_be_compared(aim: Aim) -> bool:
    plain = Scenario(aim.matchup.scenario.rules, aim.matchup.scenario.line_up)
    return aim.matchup.typed is not None and aim.figure in paths_of(plain)


def _command(plan: Plan, remedy: Remedy, report_command: ReportCommand) -> str:
    """A comparison of the very games that the figures come from. For what only the report
    measures, the report of the changed rules."""
    matchups, measured = [aim.matchup for aim in remedy.cure.aims], remedy.outcomes[0].after
    if remedy.verdict is not Verdict.MATTERS:
        return ""
    if not all(map(_can_be_compared, remedy.cure.aims)):
        return report_command(remedy.rules) or ""
    counts = sorted({each.players for each in matchups})
    options: list[tuple[str, object]] = [("players", ",".join(map(str, counts)))]
    options += [("policies", typed) for typed in dict.fromkeys(each.typed for each in matchups)]
    if any(each.scenario.line_up.seating != "all" for each in matchups):
        options.append(("seating", "fixed"))
    if (pace := plan.pace) != Pace():
        options += [("seconds-per-turn", pace.turn), ("seconds-per-scoring", pace.scoring)]
    options += [("games", measured.games), ("seed", measured.seed)]
    return command_line("compare", plan.rules, options, [typed_changes(remedy.rules, plan.rules)])


def finding_of(
    plan: Plan, found: Found, remedy: Remedy | None, command: ReportCommand
) -> WordedFinding:
    details, is_fault = list(found.details), found.severity > HEALTHY
    if is_fault and found.severity < GRAVE and all(map(is_weak, found.holds)):
        details.append(_("No good player showed this, so it may be the players and not the rules."))
    return WordedFinding(
        found.id,
        found.players,
        found.headline,
        details,
        found.section,
        plot=found.plot and f"{found.plot}_{found.players[0]}",
        scope=[players_name(found.players), *everyone(found.holds)],
        remedy=_remedy_text(remedy) if is_fault else "",
        command=_command(plan, remedy, command) if remedy else "",
    )
