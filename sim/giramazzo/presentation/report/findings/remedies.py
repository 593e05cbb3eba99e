"""A remedy in words: the change, what it did, and the command that shows it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, cast

from giramazzo.presentation.report.findings.aims import aim_of
from giramazzo.presentation.report.findings.parts import Wording
from giramazzo.presentation.report.ranges import ends, rounding_of
from giramazzo.presentation.report.sections.common import for_each_count
from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.command_line import command_line
from giramazzo.presentation.text.names import listed, quoted, tax_name, title_of
from giramazzo.presentation.text.new_rules import rule_titled
from giramazzo.presentation.text.phrases import players_name, share, span, tenths
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.catalogue import Catalogue
from giramazzo.settings.keys import Value
from giramazzo.settings.variants import typed_changes
from giramazzo.studies.common.figure_names import paths_of
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.remedies import Aim, Change, Remedy, Trial
from giramazzo.studies.report.survey import player_counts
from giramazzo.translation import _, ngettext, number

# The command that makes this report for some rules. None if a policy exists only in Python.
ReportCommand = Callable[[Rules], str | None]
# A report's findings, worst first, each with what was tried against it.
Tried = Sequence[tuple[Finding, Remedy | None]]


def _sentences() -> dict[str, str]:
    """By `Change.kind`."""
    return {
        "undo": _("Go back to the rulebook. {change}"),
        "undo_table": _("Go back to the rulebook for {table}."),
        "other_reading": _("Read one rule the other way. {change}"),
        "remove_rule": _("Take “{rule}” out of the game."),
        "rule_pays_more": _("Make “{rule}” better for the player by {amount}."),
        "rule_pays_less": _("Make “{rule}” worse for the player by {amount}."),
        "last_rounds": _("Set the last round to {rounds}."),
        "actions.one_cost": _("Let a 1 cost {value} gold."),
        "actions.two_cost": _("Let a 2 cost {value} gold."),
        "targets": _("Set the target to {targets}."),
        "actions.sell_hand_gold": _("Pay {value} gold for selling the hand."),
        "actions.sell_pair_gold": _("Pay {value} gold for selling two cards."),
        "actions.three_cost": _("Let a 3 cost {value} gold."),
        "cards.ones": _("Set the number of 1s in the box to {value}."),
        "cards.twos": _("Set the number of 2s in the box to {value}."),
        "play.laps": _("Set the turns for each player in a round to {value}."),
        "play.min_deck": _("Set the smallest deck to {value} cards."),
        "play.pass_every": _("Pass the decks once in {value} rounds."),
        "scoring.deck.at": _("Tax decks from {value} cards."),
        "scoring.points.at": _("Tax points from {value}."),
        "scoring.points.pay_gold": _("Tax points at {value} gold."),
        "scoring.threes.at": _("Reward the 3s from {value} cards."),
        "scoring.threes.points": _("Let the 3s pay {value} points."),
        "scoring.twos.at": _("Reward the 2s from {value} cards."),
        "scoring.twos.points": _("Let the 2s pay {value} points."),
        "setup.extra_gold": _("Give a head start in gold, from seat 1 on: {lists}."),
        "setup.extra_points": _("Give a head start in points, from seat 1 on: {lists}."),
        "tiers_lowered": _("Move the tiers of “{group}” to {counts}."),
        "ladder_in_order": _("Put the amounts of “{group}” in order."),
        "start_with_twos": _("Add two 2s to each starting deck."),
        "pay_in_part": _("Let a player who is short pay what they have."),
        "tax_halved": _("Halve “{tax}”."),
        "tax_later": _("Start each tier of “{tax}” 5 higher."),
        "sell_for_more": _("Pay 2 more gold for selling two cards."),
        "start_with_more": _("Start every player with 5 more points."),
        "event_gold": _("Make “{event}” move 3 more gold."),
        "event_doubled": _("Put twice as many “{event}” cards in the box."),
        "free_every_lap": _("Offer a free card before every lap of its round."),
        "any_opening_bid": _("Let the opener bid any amount."),
        "fine_zero_bids": _("Fine only an unraised bid of 0."),
        "no_fine": _("Drop the fine for an unraised bid."),
        "one_auction": _("Hold one auction in its round, not one every lap."),
        "broke_opener_bids": _("Make a player with no gold open."),
        "pass_after_every_round": _("Pass the decks after every round."),
        "pass_every_round": _("Pass the decks every round."),
        "no_pass_halved": _("Take out half of the cards that stop the decks."),
        "more_ones": _("Add {count} more 1s."),
        "more_twos": _("Add {count} more 2s."),
        "more_threes": _("Add {count} more 3s."),
        "more_gold": _("Add {count} gold tokens."),
        "more_points": _("Add tokens worth {count} points."),
    }


def _table_name(table: str) -> str:
    return {
        "cards": _("the number of cards in the box"),
        "tokens": _("the number of tokens in the box"),
        "events": _("the number of event cards"),
        "effects": _("what the events do"),
        "setup": _("what the players start with"),
        "play": _("how a round is played"),
        "actions": _("all the actions"),
        "scoring": _("all the rewards and taxes"),
        "target": _("all the targets"),
        "readings": _("all the readings"),
    }[table]


def _field_text(name: str, value: Any, catalogue: Catalogue) -> str:
    match name, value:
        case "table", _:
            return _table_name(value)
        case "rule", _:
            return rule_titled(catalogue, value)
        case "amount", ("gold", count):
            return _("{amount} gold").format(amount=number(count))
        case "amount", (_coin, count):
            return ngettext("{amount} point", "{amount} points", count).format(amount=number(count))
        case "event", _:
            return title_of(catalogue.events, value)
        case "group" | "tax", str():
            return title_of(catalogue.groups, value)
        case "tax", _:
            return tax_name(value)
        case "counts", _:
            return listed(list(map(number, value)))
        case _, dict():
            return for_each_count(
                {n: _field_text(name, each, catalogue) for n, each in value.items()}
            )
        case _, list():
            # Where the comma marks decimals, "6, 0" reads as one number.
            return ("; " if "," in tenths(0) else ", ").join(map(number, value))
    return value if isinstance(value, str) else number(value)


def _spelt_out(change: Change, plan: Plan) -> str:
    """A reading is set for every number of players alike, so it is said once."""
    keys = list(change.settings)[: 1 if change.kind == "other_reading" else None]
    return changes_text(plan, tuple((key, cast(Value, change.settings[key])) for key in keys))


def change_text(change: Change, plan: Plan) -> str:
    if change.kind == "undo":
        return _sentences()["undo"].format(change=_spelt_out(change, plan))
    if change.kind == "other_reading":
        said = _spelt_out(change, plan)
        is_plain = "readings.first_player" in change.settings
        return said if is_plain else _sentences()[change.kind].format(change=said)
    fields = {name: _field_text(name, each, plan.catalogue) for name, each in change.fields.items()}
    return _sentences()[change.kind].format(**fields)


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


def _after_a_colon(text: str) -> str:
    return text[:1].lower() + text[1:]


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
        ).format(change=_after_a_colon(change))
    effect = _effect(remedy, wording)
    said = [change, effect, *_how_fully(remedy)]
    if remedy.verdict is Verdict.DEPENDS:
        doubt = _("None is sure. Whether this one helps depends on how people play:")
        said = [doubt, _after_a_colon(change), effect]
    elif _may_change_nothing(remedy):
        doubt = _("None is sure. The best that was tried may leave the fault as it is:")
        said = [doubt, _after_a_colon(change), effect]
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
    change = (_spelt_out if is_reading else change_text)(remedy.change, plan)
    lead = _("One idea: {change}")
    if remedy.verdict is Verdict.DEPENDS or _may_change_nothing(remedy):
        lead = _("A doubtful idea: {change}")
    lead = lead.format(change=_after_a_colon(change))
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
