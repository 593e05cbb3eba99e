"""A figure and its limit for each of the report's tests that a few games can stand in for.

A test only says yes or no. Its gauge also says how far off a version is, which the search needs.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from giramazzo.runner.measure import Measurement
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.stats.round_and_auction_rows import PILES, TAXES
from giramazzo.studies.common.catalogues import choices_of
from giramazzo.studies.common.effects import ROUNDS, UNFINISHED, UNFINISHED_THAT_MATTERS
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.common.verdicts import is_cut_short
from giramazzo.studies.report.box_time import MOSTLY_INSIDE, shares_in_box
from giramazzo.studies.report.findings import (
    actions,
    box,
    events,
    length,
    prices,
    race,
    skill,
    start,
    tiers,
)
from giramazzo.studies.report.findings.needs import CARDS, FEWEST_ROUNDS
from giramazzo.studies.report.oddities import BeatenAction, oddities
from giramazzo.studies.report.scoring_sample import STOCKS, Scorings
from giramazzo.studies.report.survey import SEAT_GAP_THAT_MATTERS

# Its topic, which tier, tax or the like, and the number of players; 0 for all of them together.
GaugeKey = tuple[str, str, int]
# The same without the number of players.
Figure = tuple[str, str]
LENGTH = ("too_long", "too_short")
DEAD_TIERS = ("tier_never_reached", "tier_rarely_reached")
# A figure that no game informs counts as this many margins off.
_UNKNOWN = 4.0
# An action that is taken in fewer of the turns than this may well prove worthless.
_SELDOM = 0.01


class Gauge(NamedTuple):
    key: GaugeKey
    # The findings, or the typed goal, that it stands for. The nearer one comes first.
    findings: Sequence[str]
    estimate: Estimate
    # The room to leave inside the limits, for luck and for the judges' spread.
    margin: float
    low: float = -math.inf
    high: float = math.inf
    is_share: bool = True
    # A tax that is hardly ever owed need not be paid, unless it is one that was to be cured.
    binds: bool = True

    @property
    def players(self) -> int:
        return self.key[2]

    @property
    def miss(self) -> float:
        """In margins: 0 if it is safely inside, and 1 at a limit."""
        if (value := self.estimate.mean) is None:
            return _UNKNOWN
        return max((max(self.low - value, value - self.high) + self.margin) / self.margin, 0)

    @property
    def is_off(self) -> bool:
        return self.miss > 1 + 1e-9

    def shifted(self, by: float) -> "Gauge":
        return self._replace(
            estimate=Estimate(*(x if x is None else x + by for x in self.estimate))
        )


Gauges = dict[GaugeKey, Gauge]


class Sample(NamedTuple):
    """One number of players' games: the witness's, and each other line-up's."""

    measured: Measurement
    scorings: Scorings
    others: Sequence[Measurement]

    def most(self, *figure: str | int) -> Estimate:
        every = (each.estimates[figure] for each in (self.measured, *self.others))
        return max(every, key=lambda each: each.mean or 0)


def _of_the_length(sample: Sample, promised: BoxMinutes) -> Iterator[Gauge]:
    measured, n = sample.measured, sample.measured.scenario.players
    below, inside, above = shares_in_box(sample.scorings.rounds, measured.scenario, promised)
    minutes = measured.estimates[length.MINUTES]
    leaning = (above.mean or 0) - (below.mean or 0) or (minutes.mean or 0) - sum(promised) / 2
    sides = sorted(LENGTH, reverse=leaning < 0)
    yield Gauge(("in_box", "", n), sides, inside, 0.1, low=MOSTLY_INSIDE)
    margin = (promised.longest - promised.shortest) / 10
    yield Gauge(("minutes", "", n), sides, minutes, margin, *promised, is_share=False)
    # In a shorter game, most tests cannot be judged.
    rounds = measured.estimates[ROUNDS]
    yield Gauge(("rounds", "", n), ["few_rounds"], rounds, 0.5, FEWEST_ROUNDS, is_share=False)
    slow, scoreless = start.slow_from(rounds.mean or 0), sample.scorings.scoreless_rounds
    yield Gauge(("start", "", n), ["slow_start"], scoreless, 0.3, high=slow, is_share=False)


def _of_the_race(sample: Sample) -> Iterator[Gauge]:
    measured, n = sample.measured, sample.measured.scenario.players
    gap = measured.estimates[SEAT_GAP]
    yield Gauge(("seats", "", n), ["seat_favoured"], gap, 0.02, high=SEAT_GAP_THAT_MATTERS)
    wins = linear(measured.estimates[race.COMEBACKS], -1, 1)
    least, most = (1 / n + x * (1 - 1 / n) for x in (race.COUNTS_LITTLE, race.RUNS_AWAY))
    sides = ["runaway_leader", "lead_counts_little"]
    sides.sort(reverse=(wins.mean or 0) > (least + most) / 2)
    yield Gauge(("lead", "", n), sides, wins, 0.03, least, most)


def _of_the_scoring(sample: Sample) -> Iterator[Gauge]:
    scenario, tally = sample.measured.scenario, sample.scorings.tally
    n = scenario.players
    for group in (each for each in scenario.catalogue.groups if each.at):
        top = sample.most("reached_in_game", group.name, len(group.at) - 1)
        yield Gauge(("tier", group.name, n), DEAD_TIERS, top, 0.8 * tiers.RARE, tiers.RARE)
    for tax in TAXES:
        due, paid = tally.amount("due", *tax).mean or 0, tally.share("paid_share", *tax)
        key, binds = ("tax", ".".join(tax), n), due >= 0.8 * tiers.LEAST_DUE
        yield Gauge(key, ["tax_unpaid"], paid, 0.08, tiers.MOSTLY_PAID, binds=binds)
    earned = {card: tally.signed("points", card, "all").mean or 0 for card in CARDS}
    for card, points in earned.items():
        part = points / (sum(earned.values()) or 1)
        key = "rewards", card, n
        yield Gauge(key, [f"{card}_not_viable"], Estimate(part, part, part), 0.03, skill.LEAST_PART)


def _of_the_play(sample: Sample) -> Iterator[Gauge]:
    measured, tally = sample.measured, sample.scorings.tally
    n, turns = measured.scenario.players, measured.estimates["turns",].mean or 1
    for name in (each.name for each in choices_of(measured.scenario.catalogue)):
        use = linear(measured.estimates["actions", name], 1 / turns)
        yield Gauge(("seldom", name, n), [f"worthless_{name}"], use, 2 * _SELDOM, low=_SELDOM)
        yield Gauge(("often", name, n), [f"dominant_{name}"], use, 0.05, high=actions.MOSTLY_TAKEN)
    odd = sum(
        not (isinstance(each, BeatenAction) and each.is_arguable)
        or (measured.estimates["actions", each.action.name].mean or 0) < prices.SELDOM * turns
        for each in oddities(measured.scenario)
    )
    counted = Estimate(odd, odd, odd)
    yield Gauge(("prices", "", n), ["odd_prices"], counted, 0.25, high=0.25, is_share=False)
    if tally.games("sold"):
        yield Gauge(
            ("sold", "", n), ["auctions_unsold"], tally.share("sold"), 0.08, events.MOSTLY_SOLD
        )
    for stock in STOCKS:
        figure, most = box.limit_of(stock)
        finding = f"box_short_of_{'cards' if stock in PILES else stock}"
        yield Gauge(("stock", stock, n), [finding], tally.share(figure, stock), most / 3, high=most)


def gauges_of(sample: Sample, promised: BoxMinutes) -> Iterator[Gauge]:
    stalled, most = sample.most(*UNFINISHED), UNFINISHED_THAT_MATTERS
    key = "stalling", "", sample.measured.scenario.players
    yield Gauge(key, ["unfinished_games"], stalled, most / 2, high=most)
    if is_cut_short(sample.measured):
        return  # Such games show nothing else.
    yield from _of_the_race(sample)
    yield from _of_the_length(sample, promised)
    yield from _of_the_scoring(sample)
    yield from _of_the_play(sample)


def together(gauges: Iterable[Gauge]) -> Gauges:
    """With the one that compares the numbers of players."""
    found = {each.key: each for each in gauges if each.players}
    minutes = [each.estimate.mean or 0 for key, each in found.items() if key[0] == "minutes"]
    if len(minutes) > 1 and min(minutes):
        key, more = ("likeness", "", 0), max(minutes) / min(minutes) - 1
        estimate = Estimate(more, more, more)
        found[key] = Gauge(key, ["unlike_lengths"], estimate, 0.05, high=length.UNLIKE - 1)
    return found
