"""A guide for each number of players, and on fresh games how strong it is, rule by rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from giramazzo.kernel.state import TURN
from giramazzo.policy.line_up import line_up
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.seeds import fresh_seed
from giramazzo.studies.common.verdicts import is_cut_short
from giramazzo.studies.explain.guide.arena import one_against
from giramazzo.studies.explain.guide.decision_list import NAME, Guide, without
from giramazzo.studies.explain.guide.positions import positions_met
from giramazzo.studies.explain.guide.search import (
    RULES_OF_A_TRICK,
    SearchState,
    finished,
    search_for,
)
from giramazzo.studies.panel.learning import Row
from giramazzo.studies.report.cast import taught
from giramazzo.studies.report.line_ups import Entrant, among, built_in
from giramazzo.studies.report.shared_games import measure_shared
from giramazzo.studies.report.survey import Survey
from giramazzo.studies.train.judges import knows

GREEDY, JUDGES = FIELDS = "greedy", "trained"
# A guide holds its own if it wins this much of a fair share against the judges.
HOLDS_ITS_OWN = 0.9
# Or it takes the judges' action in this share of its turns, and wins this much of a fair share.
SAME_WAY, KEEPS_UP = 0.95, 0.4
# The shares of a matchup's games that measure a guide, by field.
_SHARES = {GREEDY: 0.4, JUDGES: 0.12}
# The best guide of each size is picked on other games, this share as many.
_FOR_PICKING = 0.3
_WINS = ("win_by_policy", NAME)


class Tried(NamedTuple):
    guide: Guide
    # Unknown if many of the games did not finish.
    wins: Estimate


@dataclass(frozen=True)
class Distilled:
    """The mappings are by field."""

    players: int
    catalogue: Catalogue
    guide: Guide
    wins: Mapping[str, Estimate]
    # For each rule, the wins that are lost without it.
    worth: Mapping[str, Sequence[Estimate]]
    # For each number of rules from 0, the best guide found with that many.
    depth: Mapping[str, Sequence[Tried]]
    # What a judge wins against `greedy`.
    judges_wins: Estimate
    # The shares of its turns in which a judge takes its action, and that of another judge.
    agreement: float
    judges_agreement: float
    # Against the judges: the shortest that holds its own, or else the strongest short one.
    best_short: Tried
    short_agreement: float
    # Whether the judges knew these rules, or had learnt them.
    is_learnt: bool

    @property
    def holds_its_own(self) -> bool:
        return _of_par(self.best_short, self.players) >= HOLDS_ITS_OWN

    @property
    def has_trick(self) -> bool:
        """Where all play one way, crumbs from the events decide, and the judges get those."""
        is_their_way = self.short_agreement >= SAME_WAY
        is_near = _of_par(self.best_short, self.players) >= KEEPS_UP
        return self.holds_its_own or (is_their_way and is_near)


def _of_par(tried: Tried, players: int) -> float:
    return (tried.wins.mean or 0) * players


def _best_short(depth: Sequence[Tried], players: int) -> Tried:
    short = depth[: RULES_OF_A_TRICK + 1]
    return max(short, key=lambda each: min(_of_par(each, players), HOLDS_ITS_OWN))


def _wins(measured: Measurement) -> Estimate:
    return Estimate() if is_cut_short(measured) else measured.estimates[_WINS]


def _loss(whole: Measurement, shorter: Measurement) -> Estimate:
    unknown = is_cut_short(whole) or is_cut_short(shorter)
    return Estimate() if unknown else linear(shorter.differences[_WINS], times=-1)


def _agreements(
    _tables: Sequence[SeatedTable], given: tuple[Sequence[Scenario], Guide]
) -> list[float]:
    judges, guide = given
    table = one_against(judges[0], guide, judges[0].line_up.contestants[0]).table()
    first, *others = [each.table() for each in judges]
    turns = positions_met([table], others, np.random.default_rng(0))[TURN]
    return [float(turns.same_action(turns.replies(each)).mean()) for each in (table, first)]


def _measured(
    executor: Executor,
    survey: Survey,
    judges: Sequence[Scenario],
    found: SearchState,
    trick: SearchState,
) -> Distilled:
    seed, players, whole = survey.plan.seed, judges[0].players, found.guide
    entrants = [Entrant(each.line_up.contestants[0], None) for each in judges]
    greedy = built_in(GREEDY, players)

    def against(field: str, guides: Sequence[Guide], seed: int) -> dict[Guide, Measurement]:
        fields = [greedy] if field == GREEDY else entrants
        rows = [[one_against(judges[0], each, x.contestant) for each in guides] for x in fields]
        games = survey.sample(_SHARES[field] * (1 if seed != survey.plan.seed else _FOR_PICKING))
        return dict(zip(guides, measure_shared(executor, rows, games, seed), strict=True))

    wins, worth, depth = {}, {}, {}
    lists = (found.pruned, found.on_the_way[: len(whole)], trick.pruned, trick.on_the_way)
    sized = list(dict.fromkeys(each for own in lists for each in own))
    shorter = [without(whole, place) for place in range(len(whole))]
    for field in FIELDS:
        first = {each: _wins(x).mean or 0 for each, x in against(field, sized, seed).items()}
        best = {len(each): each for each in sorted(sized, key=first.__getitem__)}
        guides = list(dict.fromkeys([whole, *shorter, *best.values()]))
        results = against(field, guides, fresh_seed(seed))
        wins[field] = _wins(results[whole])
        worth[field] = [_loss(results[whole], results[each]) for each in shorter]
        depth[field] = [Tried(best[size], _wins(results[best[size]])) for size in sorted(best)]
    renamed = [Entrant(replace(each.contestant, name=NAME), None) for each in entrants]
    rows = [[among(Matchup("", judges[0]), each, greedy).scenario] for each in renamed]
    (top,) = measure_shared(executor, rows, survey.sample(_SHARES[JUDGES]), seed)
    short = _best_short(depth[JUDGES], players)
    compared = [(judges, whole), (judges, short.guide)]
    (agreement, theirs), (shorts, _theirs) = executor.each(judges[:1], _agreements, compared)
    return Distilled(
        players,
        judges[0].catalogue,
        whole,
        wins,
        worth,
        depth,
        judges_wins=_wins(top),
        agreement=agreement,
        judges_agreement=theirs,
        best_short=short,
        short_agreement=shorts,
        is_learnt=survey.plan.retrain is not False or knows(judges[0]),
    )


def guides_of(executor: Executor, survey: Survey) -> list[Distilled]:
    """Of the judges, whoever the survey's witness is."""
    plan = survey.plan
    tables = [Scenario(plan.rules, line_up(JUDGES, players)) for players in plan.player_counts]
    ready = taught(executor, plan, [Row([each]) for each in tables])
    panels = [[row[0] for row in each.by_judge] for each in ready]
    searches = [
        search_for(x, trick, plan.games, plan.seed) for x in panels for trick in (False, True)
    ]
    found = finished(executor, searches)
    every = zip(panels, found[::2], found[1::2], strict=True)
    return [_measured(executor, survey, *each) for each in every]
