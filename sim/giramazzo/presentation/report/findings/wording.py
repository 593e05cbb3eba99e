"""Each finding's sentences and its place on the page, by the finding's id."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from giramazzo.presentation.pages.page import WordedFinding
from giramazzo.presentation.report.findings import action_wording, remedies
from giramazzo.presentation.report.findings.parts import Wording
from giramazzo.presentation.report.line_up_names import line_up_labels
from giramazzo.presentation.report.sections import (
    auctions,
    box,
    length,
    neighbours,
    prices,
    race,
    seats,
    skill,
    strategies,
    tiers,
    twist,
)
from giramazzo.presentation.report.sections.common import box_fields
from giramazzo.presentation.report.sections.events import not_adapted
from giramazzo.presentation.text.names import figure_name, listed, players_name, tax_name, title_of
from giramazzo.presentation.text.pace import measured_in
from giramazzo.presentation.text.phrases import by_players
from giramazzo.presentation.text.ranges import ranged, share, span
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.common.catalogues import PASS, is_a_tax
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.skill_levels import is_untaught
from giramazzo.studies.report.experiments.event_impact import ENOUGH
from giramazzo.studies.report.experiments.game_course import Course
from giramazzo.studies.report.experiments.neighbours import Ring
from giramazzo.studies.report.experiments.skill import Contest, SkillLadder
from giramazzo.studies.report.findings.finding import Finding, credible
from giramazzo.studies.report.findings.length import (
    LONG,
    SHORT,
    Timed,
    is_off_on_average,
    last_round_share,
    race_for_points,
)
from giramazzo.studies.report.findings.needs import Need, meets
from giramazzo.studies.report.findings.prices import OddPrice
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.studies.report.findings.tiers import RARE, Tax, Tier, paid_shares
from giramazzo.studies.report.oddities import OddStep
from giramazzo.studies.report.remedies import Remedy
from giramazzo.studies.report.survey import Played, Surveyed, player_counts
from giramazzo.translation import _, ngettext, number

# Players are said to be unable to move when they pass in this share of the turns.
_STUCK = 0.9


def _seat_favoured(evidence: tuple[Sequence[Surveyed], bool]) -> Wording:
    judges, disputed = evidence
    details = [*seats.sentences_of(judges), *seats.dispute_sentence(disputed)]
    return Wording("seats", "seats", _("A seat is favoured."), details, figure_name("seat_gap"))


def _seats_even(judges: Sequence[Surveyed]) -> Wording:
    detail = _("The gap between the best and the worst seat is {gap} of the games.").format(
        gap=ranged((each.estimate(*SEAT_GAP) for each in judges), share)
    )
    return Wording("seats", "seats", _("The seats are close to even."), [detail])


def _neighbour_matters(rings: Sequence[Ring]) -> Wording:
    headline, figure = _("It matters whom you sit next to."), _("Wins of the careless players")
    return Wording("seats", "neighbours", headline, neighbours.sentences_of(rings), figure)


def _no_moves(turns: str) -> str:
    return _("Players cannot move: in {share} of the turns, no action is legal.").format(
        share=turns
    )


def _unfinished_games(matchups: Sequence[Surveyed]) -> Wording:
    headline, details = _("Some games do not finish."), [length.stalled_sentence(matchups)]
    if not any(each.finished for each in matchups):
        headline = _("No game finishes.")
    details += length.lowered_limit_sentence(matchups)
    if stuck := [m for m in matchups if m.mean("actions", PASS) >= _STUCK * m.mean("turns")]:
        passes = (each.mean("actions", PASS) / each.mean("turns") for each in stuck)
        details.append(_no_moves(span(passes, share)))
    # Games that are stopped at once leave no time for a reward.
    elif not race_for_points(matchups) and any(meets(m, [Need.ROUNDS]) for m in matchups):
        details.append(_("Nobody earns a reward for 2s or 3s, which is the way to the target."))
    return Wording("length", "endings", headline, details, _("Unfinished games"))


def _on_length(headline: str, *details: str) -> Wording:
    return Wording("length", "length", headline, details, _("Minutes of an average game"), False)


def _on_the_box(headline: str, timed: Timed, *more: str) -> Wording:
    box, judges = timed
    if games := judges[0].scenario.pace.games:
        more = (measured_in(games),)
    details = length.average_sentence(judges), length.inside_sentence(judges, box), *more
    return _on_length(headline.format(**box_fields(box)), *details)


def _off_the_box(side: int, timed: Timed) -> Wording:
    headline = {
        (SHORT, True): _("Games are shorter than the {low} minutes on the box."),
        (LONG, True): _("Games are longer than the {high} minutes on the box."),
        (SHORT, False): _("Too many games are shorter than the {low} minutes on the box."),
        (LONG, False): _("Too many games are longer than the {high} minutes on the box."),
    }[side, all(is_off_on_average(each, timed.box, side) for each in timed.judges)]
    return _on_the_box(headline, timed, _("The minutes rest on an assumed pace."))


def _unlike_lengths(judges: Sequence[Surveyed]) -> Wording:
    headline = _("The targets give games of unlike length.")
    if any(map(last_round_share, judges)):
        headline = _("The targets and the last round give games of unlike length.")
    return _on_length(headline, length.lengths_sentence(judges))


def _on_skill(headline: str, ladders: Sequence[SkillLadder]) -> Wording:
    figure = _("Wins of a good player among weak ones")
    return Wording("skill", "skill", headline, [skill.ladder_sentence(ladders)], figure)


def _few_choices(courses: Sequence[Course]) -> Wording:
    headline, details = (
        _("Most turns offer no real choice."),
        [skill.choices_sentence(courses)],
    )
    passes = [each.tally.share("legal", PASS) for each in courses]
    if stuck := [each for each in passes if (each.mean or 0) >= _STUCK]:
        details.append(_no_moves(ranged(stuck, share)))
    return Wording("skill", "", headline, details, _("Passes in a game"), is_share=False)


def _on_strategies(headline: str, contests: Sequence[Contest]) -> Wording:
    details = [strategies.best_style_sentence(contests)]
    if names := list(dict.fromkeys(name for each in contests for name in each.beaten_by)):
        sentence = _("They lose to {names}, and may need more training for these rules.")
        details.append(sentence.format(names=listed(names)))
    return Wording("skill", "matrix", headline, details, _("Wins of that strategy"))


def _on_cards(judges: Sequence[Played], headline: str, figure: str = "") -> Wording:
    return Wording("skill", "", headline, [strategies.parts_sentence(judges)], figure)


def _on_race(judges: Sequence[Surveyed], headline: str, *more: str) -> Wording:
    details = [race.half_time_sentence(judges), *more]
    return Wording("race", "leader", headline, details, figure_name("comebacks"))


def _slow_start(judges: Sequence[Surveyed]) -> Wording:
    headline, details = _("Many rounds pass before anybody scores."), [race.start_sentence(judges)]
    return Wording("race", "", headline, details, _("Rounds before anybody scores"), is_share=False)


def _odd_prices(found: Sequence[OddPrice]) -> Wording:
    first, headline = found[0].oddity, _("Some prices are odd.")
    if len(found) == 1 and not isinstance(first, OddStep):
        headline = _("An action is not worth its price beside another.")
    elif len(found) == 1 and isinstance(first, OddStep):
        headline = _("A higher tier takes less.") if first.is_tax else _("A higher tier pays less.")
    details = prices.sentences_of(found, player_counts(m for x in found for m in x.witnesses))
    return Wording("actions", "", headline, details, _("Odd prices"), is_share=False, is_count=True)


def _dead_tiers(headline: str, dead: Sequence[tuple[Surveyed, Sequence[Tier]]]) -> Wording:
    details = by_players({each.players: tiers.tiers_named(each, own) + "." for each, own in dead})
    groups = (witness.catalogue.group(group) for witness, own in dead for group, _tier in own)
    if any(map(is_a_tax, groups)):
        details.append(_("A tax may still do its work, by keeping players below it."))
    return Wording("tiers", "tiers", headline, details, _("Games that reach its top tier"))


def _tiers_in_use(rarest: Estimate) -> Wording:
    detail = _("The rarest is reached in {share} of the games.").format(
        share=ranged([rarest], share)
    )
    return Wording("tiers", "", _("Every tier comes up."), [detail])


def _tax_unpaid(evidence: tuple[Mapping[Tax, Sequence[Surveyed]], Tax]) -> Wording:
    unpaid, worst = evidence
    headline = ngettext(
        "A tax goes mostly unpaid, since players do not have what they owe.",
        "Some taxes go mostly unpaid, since players do not have what they owe.",
        len(unpaid),
    )
    details = [
        _("With {players}, {share} of “{tax}” is paid.").format(
            players=players_name(player_counts(judges)),
            share=ranged(paid_shares(judges, tax), share),
            tax=tax_name(tax),
        )
        for tax, judges in unpaid.items()
    ]
    figure = _("Share of “{tax}” that is paid").format(tax=tax_name(worst))
    return Wording("tiers", "", headline, details, figure)


def _event_changes_nothing(evidence: tuple[Catalogue, Sequence[str]]) -> Wording:
    idle = [title_of(evidence[0].events, kind) for kind in evidence[1]]
    headline = ngettext(
        "An event changes next to nothing.", "Some events change next to nothing.", len(idle)
    )
    events = listed([f"“{title}”" for title in idle])
    detail = _(
        "Without {events}, the length moves by under {rounds} rounds, the scores by under a point, "
        "and the seats hardly at all."
    ).format(events=events, rounds=number(ENOUGH[ROUNDS], 2))
    figure = _("Rounds that “{event}” adds or saves").format(event=idle[0])
    return Wording("events", "events", headline, [detail, not_adapted()], figure, is_share=False)


def _auctions_unsold(judges: Sequence[Surveyed]) -> Wording:
    headline, details = _("Most auctions sell nothing."), [auctions.sold_sentence(judges)]
    return Wording("events", "", headline, details, _("Auctions that sell"))


def _decks_not_learnt() -> str:
    return _(
        "The simulated players did not learn the game in which the decks stay. People would adapt "
        "to it, so the real effect may differ."
    )


def _twist_changes_nothing(_none: None) -> Wording:
    headline = _("Passing the decks changes next to nothing.")
    detail = _(
        "The length, the margins, the lead and the seats are much the same if the decks stay."
    )
    figure = _("Changes of lead that passing adds or saves")
    return Wording(
        "twist", "twist", headline, [detail, _decks_not_learnt()], figure, is_share=False
    )


def _shortage(headline: str, short: Mapping[str, Sequence[Surveyed]]) -> Wording:
    figure = _("Games in which it runs out")
    if short.keys() & PILES:
        figure = _("Games in which that pile is empty by half-time")
    details = [box.running_out(judges, stock) for stock, judges in short.items()]
    return Wording("box", "box", headline, details, figure)


def _points_suffice(judges: Sequence[Surveyed]) -> Wording:
    run_out = ranged((each.scorings.tally.share("runs_out", "points") for each in judges), share)
    detail = _("They run out in {share} of the games.").format(share=run_out)
    return Wording("box", "", _("The box has enough point tokens."), [detail])


# Each is given the finding's evidence.
WORDINGS: dict[str, Callable[[Any], Wording]] = {
    "seat_favoured": _seat_favoured,
    "seats_even": _seats_even,
    "neighbour_matters": _neighbour_matters,
    "neighbours_even": lambda rings: Wording("seats", "neighbours", neighbours.sentence_of(rings)),
    "unfinished_games": _unfinished_games,
    "games_finish": lambda matchups: Wording(
        "length", "endings", _("Games do not stall."), [length.stall_answer(matchups)]
    ),
    "too_short": partial(_off_the_box, SHORT),
    "too_long": partial(_off_the_box, LONG),
    "fits_the_box": lambda timed: _on_the_box(
        _("Games fit the {low} to {high} minutes on the box."), timed
    ),
    "unlike_lengths": _unlike_lengths,
    "luck_decides": lambda ladders: _on_skill(_("Skill counts for little."), ladders),
    "skill_matters": lambda ladders: _on_skill(_("Skill matters."), ladders),
    "few_choices": _few_choices,
    "simple_strategy_wins": lambda lost: _on_strategies(
        _("A simple strategy beats good players."), lost
    ),
    "no_simple_strategy": lambda won: _on_strategies(_("No simple strategy beats good play."), won),
    "twos_not_viable": lambda judges: _on_cards(
        judges, _("The 2s are hardly worth collecting."), _("The 2s' part of the rewards")
    ),
    "threes_not_viable": lambda judges: _on_cards(
        judges, _("The 3s are hardly worth collecting."), _("The 3s' part of the rewards")
    ),
    "both_viable": lambda judges: _on_cards(judges, _("Both 2s and 3s are worth collecting.")),
    "dominant_NAME": action_wording.dominant,
    "worthless_NAME": action_wording.worthless,
    "actions_count": action_wording.actions_count,
    "odd_prices": _odd_prices,
    "slow_start": _slow_start,
    "runaway_leader": lambda judges: _on_race(judges, _("The leader runs away.")),
    "lead_counts_little": lambda judges: _on_race(
        judges, _("An early lead counts for little."), _("That is about what any player wins.")
    ),
    "race_open": lambda judges: _on_race(judges, _("A lead helps, but can be caught.")),
    "tier_never_reached": lambda dead: _dead_tiers(_("Some tiers are never reached."), dead),
    "tier_rarely_reached": lambda dead: _dead_tiers(
        _("Some tiers come up in under {limit} of the games.").format(limit=share(RARE)), dead
    ),
    "tiers_in_use": _tiers_in_use,
    "tax_unpaid": _tax_unpaid,
    "event_changes_nothing": _event_changes_nothing,
    "auctions_unsold": _auctions_unsold,
    "auctions_sell": lambda judges: Wording(
        "events", "", _("Most auctions sell a card."), [auctions.sold_sentence(judges)]
    ),
    "twist_changes_nothing": _twist_changes_nothing,
    "twist_matters": lambda tried: Wording(
        "twist",
        "",
        _("Passing the decks really changes the game."),
        [twist.change_sentence(tried), _decks_not_learnt()],
    ),
    "box_short_of_points": lambda short: _shortage(_("The box is short of point tokens."), short),
    "box_short_of_gold": lambda short: _shortage(_("The box is short of gold."), short),
    "box_short_of_cards": lambda short: _shortage(
        _("A pile runs out in the first half of the game."), short
    ),
    "points_suffice": _points_suffice,
}


def wording_of(finding: Finding) -> Wording:
    return WORDINGS[key_of(finding.id)[0]](finding.evidence)


def worded(
    plan: Plan, finding: Finding, remedy: Remedy | None, command: remedies.ReportCommand
) -> WordedFinding:
    wording = wording_of(finding)
    section, plot, headline, details = wording[:4]
    if finding.may_be_the_players:
        doubt = _("No good player showed this, so it may be the players and not the rules.")
        if any(map(is_untaught, finding.holds)):
            doubt = _(
                "The good players had not learnt your new rules, so it may be the players and not "
                "the rules."
            )
        elif not credible(plan.matchups):
            doubt = _(
                "This was not tried with good players, so it may be the players and not the rules."
            )
        details = [*details, doubt]
    return WordedFinding(
        finding.id,
        finding.players,
        headline,
        list(details),
        section,
        plot=plot and f"{plot}_{finding.players[0]}",
        scope=[
            players_name(finding.players),
            *([] if finding.needs_no_games else line_up_labels(finding.holds)),
        ],
        remedy=remedies.remedy_text(remedy, wording, plan) if finding.is_fault else "",
        command=remedies.remedy_command(plan, remedy, command) if remedy else "",
    )
