"""Where guides are tried: one against copies of a field, all on the same deals."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from giramazzo.kernel.batch_runner import schedule_of
from giramazzo.kernel.entry import GAMES, SEATING
from giramazzo.kernel.machine.layout import LANES
from giramazzo.kernel.result_rows import ROW_COLUMNS, WHOLE_WIN
from giramazzo.kernel.state import TURN
from giramazzo.policy.line_up import Contestant, contestant
from giramazzo.policy.seated_table import SeatedTable
from giramazzo.policy.toml_rules.rule_tables import write_tables
from giramazzo.runner.scenario import Scenario
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.explain.guide.decision_list import Guide, as_policy, lists_of
from giramazzo.studies.report.line_ups import Entrant, among

# A lead or a deficit counts up to this share of the target.
_WIDEST_LEAD = 0.5
# A judge's game costs as much as eight of `greedy`, so the judges play fewer, and count for more.
_JUDGES_GAMES, _JUDGES_WEIGHT = 0.12, 1.5
_FINALISTS = 3


def one_against(scenario: Scenario, guide: Guide, field: Contestant) -> Scenario:
    one = Entrant(contestant(as_policy(guide), scenario.players), None)
    return among(Matchup("", scenario), one, Entrant(field, None)).scenario


def seat(table: SeatedTable, guide: Guide) -> None:
    """In the place of contestant 0, which is a guide too."""
    write_tables(table.parameters_of(0, TURN), lists_of(guide), table.batch.rules)


def _score(table: SeatedTable, guide: Guide, games: int, seed: int) -> float:
    """Its wins and its leads, in all. A lead tells guides apart in fewer games."""
    players, schedule = table.players, schedule_of(0, games, table.players)
    seat(table, guide)
    rows, widest = (
        table.play(seed, schedule),
        max(round(_WIDEST_LEAD * table.batch.rules.target), 1),
    )
    played = np.arange(LANES) < schedule[:, GAMES, None]
    points = rows[:, ROW_COLUMNS["points.0"] :][:, :players]
    own = (table.seatings[schedule[:, SEATING], :players] == 0)[:, :, None]
    lead = (points * own).sum(axis=1) - (points * ~own).max(axis=1)
    # A game that never ends must not pay, or a guide would learn to stall.
    lead = np.where(rows[:, ROW_COLUMNS["finished"]] != 0, lead, -widest)
    wins = int(rows[:, ROW_COLUMNS["policy_wins.0"]][played].sum()) / WHOLE_WIN
    return wins + int(np.clip(lead[played], -widest, widest).sum()) / widest


class Arena:
    """Without `with_greedy`, only the games against the judge count."""

    def __init__(
        self, judge: Scenario, with_greedy: bool, games: int, rng: np.random.Generator
    ) -> None:
        """`games` are those of a race's first heat."""
        fields = [contestant("greedy", judge.players)] * with_greedy
        fields.append(judge.line_up.contestants[0])
        self.tables = [one_against(judge, (), each).table() for each in fields]
        self._games, self._rng = games, rng

    def _heat(self, guides: Iterable[Guide], games: int) -> list[float]:
        seed, (first, *judges) = int(self._rng.integers(2**62)), self.tables
        few = round(_JUDGES_GAMES * games) * (games > self._games)
        return [
            _score(first, guide, games, seed)
            + sum(_JUDGES_WEIGHT * games / few * _score(x, guide, few, seed) for x in judges if few)
            for guide in guides
        ]

    def race(
        self, holder: Guide | None, rivals: Sequence[Guide], bonus: Callable[[Guide], float]
    ) -> Guide:
        """Successive halving: the best quarter goes on to three times the games, and the holder
        always does. `bonus` is what a guide earns in each game besides its score."""
        holders, games = [] if holder is None else [holder], self._games
        bonuses = {guide: bonus(guide) for guide in (*holders, *rivals)}
        totals = dict.fromkeys(bonuses, 0.0)
        while True:
            for guide, score in zip(list(totals), self._heat(totals, games), strict=True):
                totals[guide] += score + games * bonuses[guide]
            ranked = sorted(totals, key=totals.__getitem__, reverse=True)
            if len(ranked) <= _FINALISTS and games > self._games:
                return ranked[0]
            best = [each for each in ranked if each != holder][: max(len(ranked) // 4, 2)]
            totals, games = {each: totals[each] for each in (*holders, *best)}, 3 * games
