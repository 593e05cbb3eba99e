"""A remedy in words: what it did, what it works against, and the command that shows it."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from giramazzo.presentation.report.findings.aims import aim_of
from giramazzo.presentation.report.findings.parts import Wording
from giramazzo.presentation.report.findings.remedy_changes import change_text, spelt_out
from giramazzo.presentation.text.command_line import command_line
from giramazzo.presentation.text.names import lower_first, players_name, quoted
from giramazzo.presentation.text.ranges import ends, rounding_of, share, span, tenths
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.variants import typed_changes
from giramazzo.studies.common.figure_names import paths_of
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.remedies import Aim, Remedy, Trial
from giramazzo.studies.report.survey import player_counts
from giramazzo.translation import _, ngettext, number

# The command that makes this report for some rules. None if a policy exists only in Python.
ReportCommand = Callable[[Rules], str | None]
# A report's findings, worst first, each with what was tried against it.
Tried = Sequence[tuple[Finding, Remedy | None]]


def _side_effects(remedy: Remedy) -> list[str]:
    said = []
    if rounds := remedy.rounds_added:
        sentence = _("Games get up to {rounds} rounds longer.")
        if rounds < 0:
            sentence = _("Games get up to {rounds} rounds shorter.")
        said.append(sentence.format(rounds=tenths(abs(rounds))))
    return [*said, _("The seats get less even.")] if remedy.widens_seat_gap else said


def _effect(remedy: Remedy, wording: Wording) -> str:
    """Leaves out the numbers of players at which the change made no difference to see, and the
    figure before it, which the page already gives from other games."""
    is_share, text = wording.is_share, rounding_of(str(remedy.cure.aims[0].figure[0]))
    if is_share or wording.is_count:
        text = share if is_share else number
    values = defaultdict(list)
    for aim, *both in remedy.outcomes:
        values[aim.matchup.players].append([each.estimates[aim.figure] for each in both])
    moved = [
        players
        for players, own in values.items()
        if any(text(old.mean or 0) != text(new.mean or 0) for old, new in own)
    ]
    after = ends(new for players in moved or values for _old, new in values[players])
    sentence = _("{figure}, after the change: {after}.")
    if 0 < len(moved) < len(values):
        sentence = _("{figure}, after the change and with {players}: {after}.")
    return sentence.format(
        figure=wording.figure,
        players=players_name(sorted(moved or values)),
        after=span((min(each, 1) if is_share else each for each in after), text),
    )


def _no_help(remedy: Remedy) -> str:
    """It does not tell the change, whose setting another remedy is free to use."""
    if remedy.trial in (Trial.LEARNT, Trial.UNSETTLED):
        return _(
            "None was found. The most promising change gave no clear help once the players had "
            "learnt it."
        )
    if remedy.verdict is Verdict.TOO_CLOSE:
        return ngettext(
            "{count} small change was tried, with no clear help. More games might show some.",
            "{count} small changes were tried, with no clear help. More games might show some.",
            remedy.tried,
        ).format(count=number(remedy.tried))
    return ngettext(
        "{count} small change was tried, and it did not help.",
        "{count} small changes were tried, and none helped.",
        remedy.tried,
    ).format(count=number(remedy.tried))


def _how_fully(remedy: Remedy) -> list[str]:
    if not remedy.cures:
        return [_("That helps, but is no full cure.")]
    is_sure = all(each.is_sure for each in remedy.outcomes)
    return [] if is_sure else [_("It may not be a full cure.")]


def _misses(aim: Aim, measured: Measurement) -> list[float]:
    """How far outside its goal each end of the figure's range lies."""
    return [max(aim.low - x, x - aim.high, 0) for x in ends([measured.estimates[aim.figure]])]


def _may_change_nothing(remedy: Remedy) -> bool:
    """Whether the range that it gives is, at its worse end, still the fault's own."""
    pairs = [
        (min(_misses(aim, before)), max(_misses(aim, after)))
        for aim, before, after in remedy.outcomes
        if aim.miss(before) and before.estimates[aim.figure].mean is not None
    ]
    return bool(pairs) and all(0 < before <= after for before, after in pairs)


def remedy_text(remedy: Remedy | None, wording: Wording, plan: Plan) -> str:
    if remedy is None:
        return _("The report knows no small change to try for this.")
    if not remedy.is_promising:
        return _no_help(remedy)
    if not remedy.is_offered:
        return _("None was found that agrees with the other ideas.")
    change = change_text(remedy.change, plan)
    if remedy.trial is Trial.SCREENED:
        return _(
            "None is confirmed, but this is worth checking: {change} It was tried only with "
            "players who had not learnt it."
        ).format(change=lower_first(change))
    effect = _effect(remedy, wording)
    said = [change, effect, *_how_fully(remedy)]
    if remedy.verdict is Verdict.DEPENDS:
        doubt = _("None is sure. Whether this one helps depends on how people play:")
        said = [doubt, lower_first(change), effect]
    elif _may_change_nothing(remedy):
        doubt = _("None is sure. The best that was tried may leave the fault as it is:")
        said = [doubt, lower_first(change), effect]
    learning = {
        Trial.LEARNT: [_("The players learnt the change first.")],
        Trial.UNSETTLED: [_("The players were still learning it, so these figures may yet move.")],
    }
    return " ".join([*said, *_side_effects(remedy), *learning.get(remedy.trial, [])])


def _aims_named(found: Tried, places: Sequence[int], plan: Plan) -> str:
    return quoted(dict.fromkeys(aim_of(found[place][0], plan) for place in places))


def _set_back(found: Tried, places: Sequence[int], plan: Plan) -> list[str]:
    """A fault that has a lead was measured with it, and the two together may overshoot."""
    with_leads = [n for n in places if (other := found[n][1]) and other.is_offered]
    sentences = {
        _("It works against {aims}."): [n for n in places if n not in with_leads],
        _("It spoils the idea for {aims}."): with_leads,
    }
    return [
        sentence.format(aims=_aims_named(found, own, plan))
        for sentence, own in sentences.items()
        if own
    ]


def conflict_text(found: Tried, place: int, plan: Plan) -> str:
    """What stands between one finding's remedy and the other faults. Empty if nothing does."""
    if (remedy := found[place][1]) is None:
        return ""
    if remedy.yields_to is None:
        return " ".join(_set_back(found, remedy.undoes, plan))
    return _(
        "Two aims pull apart, and want different values for one setting: {aims}. The cure weighs "
        "them together."
    ).format(aims=_aims_named(found, [remedy.yields_to, place], plan))


def lead_text(found: Tried, place: int, plan: Plan) -> str:
    """A remedy in short: no figures, and only the worst fault that it sets back. Or empty."""
    if not (remedy := found[place][1]) or not remedy.is_promising:
        return ""
    if remedy.yields_to is not None:
        aims = _aims_named(found, [remedy.yields_to], plan)
        return _("This pulls against {aims}.").format(aims=aims)
    is_reading = remedy.change.kind == "other_reading"
    change = (spelt_out if is_reading else change_text)(remedy.change, plan)
    lead = _("One idea: {change}")
    if remedy.verdict is Verdict.DEPENDS or _may_change_nothing(remedy):
        lead = _("A doubtful idea: {change}")
    lead = lead.format(change=lower_first(change))
    return " ".join([lead, *_set_back(found, remedy.undoes[:1], plan)])


def _can_be_compared(aim: Aim) -> bool:
    plain = Scenario(aim.matchup.scenario.rules, aim.matchup.scenario.line_up)
    return aim.matchup.typed is not None and aim.figure in paths_of(plain)


def remedy_command(plan: Plan, remedy: Remedy, report_command: ReportCommand) -> str:
    """A comparison on the very deals that the figures come from, or a full one for a lead. For
    what only the report measures, the report of the changed rules."""
    matchups, measured = [aim.matchup for aim in remedy.cure.aims], remedy.outcomes[0].after
    if not remedy.is_offered:
        return ""
    if not all(map(_can_be_compared, remedy.cure.aims)):
        return report_command(remedy.rules) or ""
    options: list[tuple[str, object]] = [("players", ",".join(map(str, player_counts(matchups))))]
    options += [("policies", typed) for typed in dict.fromkeys(each.typed for each in matchups)]
    if any(each.scenario.line_up.seating != "all" for each in matchups):
        options.append(("seating", "fixed"))
    options += plan.pace.typed()
    if plan.retrain is not None:
        options.append(("retrain" if plan.retrain else "no-retrain", True))
    if remedy.trial is not Trial.SCREENED:
        options += [("games", measured.games), ("seed", measured.seed)]
    return command_line("compare", plan.rules, options, [typed_changes(remedy.rules, plan.rules)])
