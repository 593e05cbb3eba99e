"""Each goal's outcome with each number of players, a finding's like a typed figure's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.goals import GoalStatus
from giramazzo.studies.cure.checks import Outcome


class GoalRow(NamedTuple):
    goal: str
    players: int
    line_up: str
    # For a finding, the figure that is nearest to its limit, or furthest past it.
    estimate: Estimate
    outcome: GoalStatus


def goal_rows(cure: Outcome, more: Sequence[str] = ()) -> Iterator[GoalRow]:
    """`more` are further goals, of which any finding that is new or in doubt gets rows too."""
    own = cure.own
    others = {name: own.survey.plan.player_counts for name in more if "=" not in name}
    for name, counts in (others | dict(cure.goals)).items():
        for players in counts:
            gauges = (x for x in own.gauges.values() if name in x.findings and x.binds)
            worst = max(
                (x for x in gauges if x.players in (0, players)), key=lambda x: x.miss, default=None
            )
            left = cure.left(name) if name in cure.goals else own.faults.get(name, ())
            outcome = GoalStatus.MISSED if players in left else GoalStatus.MET
            witness = own.survey.plan.matchups[0].name
            yield GoalRow(name, players, witness, worst.estimate if worst else Estimate(), outcome)
    yield from (GoalRow(str(score.goal), *score[1:]) for score in own.scores())
