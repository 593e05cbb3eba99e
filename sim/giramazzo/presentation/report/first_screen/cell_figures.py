"""The few words under a cell's verdict: the figure of its worst fault, or else of its row."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from giramazzo.presentation.text.names import players_name, tax_name, title_of
from giramazzo.presentation.text.ranges import ranged, share, span, tenths
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.stats.round_and_auction_rows import PILES
from giramazzo.studies.common.effects import UNFINISHED, WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import is_untaught
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.answers.events import Worth
from giramazzo.studies.report.box_time import share_of_games
from giramazzo.studies.report.experiments.action_value import action_values
from giramazzo.studies.report.experiments.game_course import chosen_when_legal, course_of
from giramazzo.studies.report.experiments.neighbours import neighbours
from giramazzo.studies.report.experiments.skill import contests, ladders
from giramazzo.studies.report.findings import tiers
from giramazzo.studies.report.findings.actions import agreed
from giramazzo.studies.report.findings.box import is_enough, is_short
from giramazzo.studies.report.findings.length import MINUTES
from giramazzo.studies.report.findings.needs import CARDS, Need
from giramazzo.studies.report.findings.race import COMEBACKS
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.studies.report.findings.seats import is_uneven
from giramazzo.studies.report.findings.skill import judges_rewards
from giramazzo.studies.report.oddities import OddStep
from giramazzo.studies.report.scorecard import Cell, Standing, prices_in, worth_of_events
from giramazzo.studies.report.scoring_sample import STOCKS
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, ngettext, number

# Each is given a survey of the cell's number of players alone, but for `_ACROSS_COUNTS`.
_Figure = Callable[[Survey, Cell], str]


def _shares(words: str, estimates: Iterable[Estimate], **fields: str) -> str:
    return words.format(share=ranged(estimates, share), **fields)


def _seat_gap(survey: Survey, _cell: Cell) -> str:
    return _shares(_("a gap of {share}"), (each.estimate(*SEAT_GAP) for each in survey.all_judges))


def _best_seat(survey: Survey, cell: Cell) -> str:
    if not (uneven := list(filter(is_uneven, survey.all_judges))) or cell.doubts:
        return _seat_gap(survey, cell)
    best = uneven[0].seats_by_wins[0]
    wins = (each.estimate("win_by_seat", best) for each in survey.all_judges)
    return _shares(_("seat {seat} wins {share}"), wins, seat=number(best + 1))


def _neighbours(survey: Survey, _cell: Cell) -> str:
    gaps = (ring.gap for ring in survey.of(neighbours))
    return _shares(_("neighbours differ by {share}"), gaps)


def _minutes(survey: Survey, _cell: Cell) -> str:
    minutes = ranged(each.estimate(*MINUTES) for each in survey.all_judges)
    inside = (share_of_games(each, survey.plan.box).inside for each in survey.all_judges)
    return _shares(_("{minutes} min; {share} within the box's time"), inside, minutes=minutes)


def _unlike(survey: Survey, cell: Cell) -> str:
    """Set against the number of players whose games differ most."""
    players = cell.players
    means = {each.players: each.mean(*MINUTES) for each in survey.witnesses if not each.stalls}
    other = max(means, key=lambda count: abs(means[count] - means[players]))
    own, theirs = (ranged(m.estimate(*MINUTES) for m in survey.judges(n)) for n in (players, other))
    words = _("{minutes} min, but {other} with {players}")
    return words.format(minutes=own, other=theirs, players=players_name(other))


def _start(survey: Survey, _cell: Cell) -> str:
    rounds = ranged((each.scorings.scoreless_rounds for each in survey.all_judges), tenths)
    return _("no points for {rounds} rounds").format(rounds=rounds)


def _unfinished(survey: Survey, _cell: Cell) -> str:
    stalled = [each for each in survey.matchups if each.stalls] or survey.all_judges
    shares = (own.mean(*UNFINISHED) for each in stalled for own in each.heard)
    return _("{share} do not finish").format(share=span(shares, share))


def _skill(survey: Survey, _cell: Cell) -> str:
    wins = (each.rungs[-1].wins for each in survey.of(ladders))
    return _shares(_("{share} wins against weak play"), wins)


def _simple_strategy(survey: Survey, cell: Cell) -> str:
    found = [(x.subject, x.estimate) for of, x in cell.doubts if of == cell.ids[0]] or [
        (name, each.payoffs.wins[name, each.policy].share)
        for each in survey.of(contests)
        for name in each.beaten_by
    ]
    name, wins = max(found, key=lambda each: each[1].mean or 0)
    return _shares(_("simple “{name}” wins {share}"), [wins], name=name)


def _choices(survey: Survey, _cell: Cell) -> str:
    real = (course_of(survey, each).tally.share("choice", "real") for each in survey.all_judges)
    return _shares(_("a choice in {share} of turns"), real)


def _leader(survey: Survey, _cell: Cell) -> str:
    wins = (linear(each.estimate(*COMEBACKS), -1, 1) for each in survey.all_judges)
    return _shares(_("half-time leader wins {share}"), wins)


def _actions(survey: Survey, _cell: Cell) -> str:
    values = survey.of(action_values)
    count, every = len(agreed(values, Verdict.MATTERS)), {each.action for each in values}
    words = ngettext("{count} of {all} clearly counts", "{count} of {all} clearly count", count)
    return words.format(count=number(count), all=number(len(every)))


def _dominant(survey: Survey, cell: Cell) -> str:
    (action,) = key_of(cell.ids[0])[1]
    title = title_of(survey.plan.catalogue.actions, action)
    chosen = (chosen_when_legal(survey, each, action) for each in survey.all_judges)
    return _shares(_("“{action}” is chosen in {share}"), chosen, action=title)


def _worthless(survey: Survey, cell: Cell) -> str:
    (action,) = key_of(cell.ids[0])[1]
    title = title_of(survey.plan.catalogue.actions, action)
    if cell.faults:
        words = _("“{action}” adds under {wins} wins in 100")
        return words.format(action=title, wins=number(100 * WINS_THAT_MATTER))
    wins = (each.wins for each in survey.of(action_values) if each.action == action)
    return _shares(_("{share} wins without “{action}”"), wins, action=title)


def _prices(survey: Survey, cell: Cell) -> str:
    catalogue = survey.plan.catalogue
    if cell.faults:
        odd = prices_in(cell.faults[0], cell.row, cell.players)[0].oddity
    else:
        odd = cell.doubts[0][1].subject
    if isinstance(odd, OddStep):
        title, at = title_of(catalogue.groups, odd.group.name), number(odd.group.at[odd.tier])
        return _("“{group}” drops at {count}").format(group=title, count=at)
    action, better = (title_of(catalogue.actions, each.name) for each in (odd.action, odd.better))
    return _("“{action}” is worse than “{better}”").format(action=action, better=better)


def _cards(survey: Survey, cell: Cell) -> str:
    """The one that is in question, or else the one that brings less."""
    parts = {g: [each.estimate("rewards", g) for each in judges_rewards(survey)] for g in CARDS}
    named = [group for group in CARDS if f"{group}_not_viable" in cell.ids]
    group = min(named or CARDS, key=lambda each: parts[each][0].mean or 0)
    words = (
        _("2s bring {share} of rewards") if group == "twos" else _("3s bring {share} of rewards")
    )
    return _shares(words, parts[group])


def _events(survey: Survey, cell: Cell) -> str:
    every = worth_of_events(survey, cell.players)
    count = every.count(Worth.EARNS)
    words = ngettext("{count} of {all} earns its place", "{count} of {all} earn their place", count)
    return words.format(count=number(count), all=number(len(every)))


def _idle_events(survey: Survey, cell: Cell) -> str:
    if not cell.faults:
        return _events(survey, cell)
    catalogue, idle = cell.faults[0].evidence
    if len(idle) == 1:
        return _("“{event}” changes little").format(event=title_of(catalogue.events, idle[0]))
    return _("{count} kinds change little").format(count=number(len(idle)))


def _auctions(survey: Survey, _cell: Cell) -> str:
    sold = (each.scorings.tally.share("sold") for each in survey.all_judges)
    return _shares(_("{share} of auctions sell"), sold)


def _tiers_in_play(survey: Survey, _cell: Cell) -> str:
    every = len(tiers.tiers_of(survey.matchups[0]))
    if not tiers.can_tell_rare(survey):
        return _("too few games")
    count = every - len(tiers.rare_tiers(survey.matchups))
    words = ngettext("{count} of {all} comes up", "{count} of {all} come up", count)
    return words.format(count=number(count), all=number(every))


def _dead_tiers(survey: Survey, cell: Cell) -> str:
    if cell.ids[0] == "tier_never_reached":
        count = len(tiers.unreached_tiers(survey.matchups))
        words = ngettext("{count} is never reached", "{count} are never reached", count)
    elif cell.faults:
        count = len(tiers.rare_but_reached_tiers(survey.matchups))
        words = ngettext("{count} is seldom reached", "{count} are seldom reached", count)
    else:
        count = sum(of == cell.ids[0] for of, _range in cell.doubts)
        words = ngettext("{count} may be seldom reached", "{count} may be seldom reached", count)
    return words.format(count=number(count))


def _tax(survey: Survey, cell: Cell) -> str:
    """The one that is paid least."""
    if cell.faults:
        unpaid, _worst = cell.faults[0].evidence
        taxes = [tax for tax, own in unpaid.items() if any(m.players == cell.players for m in own)]
    else:
        taxes = [each.subject for of, each in cell.doubts if of == cell.ids[0]]
    paid = {tax: tiers.paid_shares(survey.all_judges, tax) for tax in taxes}
    least = min(paid, key=lambda tax: paid[tax][0].mean or 0)
    return _shares(_("“{tax}”: {share} paid"), paid[least], tax=tax_name(least))


def _stock(stocks: Sequence[str], survey: Survey, _cell: Cell) -> str:
    """The first that is short, or else that may be."""
    judges = survey.all_judges
    unsure = [each for each in stocks if not all(is_enough(judge, each) for judge in judges)]
    short = [each for each in unsure if any(is_short(judge, each) for judge in judges)]
    if not unsure:
        return _("cards and tokens suffice")
    stock = (short or unsure)[0]
    words = {
        "ones": _("1s gone early in {share}"),
        "twos": _("2s gone early in {share}"),
        "threes": _("3s gone early in {share}"),
        "gold": _("gold runs out in {share}"),
        "points": _("points run out in {share}"),
    }[stock]
    figure = "runs_out_early" if stock in PILES else "runs_out"
    return _shares(words, (each.scorings.tally.share(figure, stock) for each in judges))


def _twist(_survey: Survey, cell: Cell) -> str:
    return _("passing changes little") if cell.faults else _("passing may change little")


_OF_ROWS: dict[str, _Figure] = {
    "seats": _seat_gap,
    "length": _minutes,
    "skill": _skill,
    "comebacks": _leader,
    "actions": _actions,
    "cards": _cards,
    "events": _events,
    "thresholds": _tiers_in_play,
    "box": partial(_stock, STOCKS),
}
# For the faults that their row's figure would not show.
_OF_FAULTS: dict[str, _Figure] = {
    "seat_favoured": _best_seat,
    "neighbour_matters": _neighbours,
    "unfinished_games": _unfinished,
    "unlike_lengths": _unlike,
    "slow_start": _start,
    "simple_strategy_wins": _simple_strategy,
    "few_choices": _choices,
    "dominant_NAME": _dominant,
    "worthless_NAME": _worthless,
    "odd_prices": _prices,
    "event_changes_nothing": _idle_events,
    "twist_changes_nothing": _twist,
    "auctions_unsold": _auctions,
    "tier_never_reached": _dead_tiers,
    "tier_rarely_reached": _dead_tiers,
    "tax_unpaid": _tax,
    "box_short_of_points": partial(_stock, ["points"]),
    "box_short_of_gold": partial(_stock, ["gold"]),
    "box_short_of_cards": partial(_stock, PILES),
}
_ACROSS_COUNTS = (_unlike, _events, _idle_events)


def _why_not(lacks: Need | None) -> str:
    """Empty for a need that no row's main finding has."""
    cut_short, absent = _("games do not finish"), _("not in these rules")
    reasons: dict[Need | None, str] = {
        None: _("no good player played"),
        Need.GAMES: _("too few games"),
        Need.WINNERS: cut_short,
        Need.MOST_FINISH: cut_short,
        Need.ALL_FINISH: _("some games do not finish"),
        Need.ROUNDS: _("games barely begin"),
        Need.LEADER: _("nobody leads at half time"),
        Need.MOVING_SEATS: _("players kept their seats"),
        Need.REWARDS: _("nobody earns a reward"),
        Need.TIERS: absent,
        Need.EVENT_CARDS: absent,
        Need.ACTIONS: _("no choice of actions"),
        Need.LEARNT: _("new rules not learnt"),
        Need.PLAIN_REWARDS: _("a new rule counts them too"),
    }
    return reasons.get(lacks, "")


def figure_of(cell: Cell, survey: Survey) -> str:
    if cell.standing is Standing.NOT_JUDGED:
        untaught = any(map(is_untaught, survey.judges(cell.players)))
        return _why_not(cell.lacks or (Need.LEARNT if untaught else None))
    key = key_of(cell.ids[0])[0] if cell.ids else ""
    figure = _OF_FAULTS.get(key, _OF_ROWS[cell.row])
    others = [each for each in survey.plan.player_counts if each != cell.players]
    return figure(survey if figure in _ACROSS_COUNTS else survey.without(others), cell)
