"""Do gold and each tax change any decision, or any result?"""

from typing import NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict
from giramazzo.studies.report.experiments.stakes import Stake, stakes
from giramazzo.studies.report.findings.needs import PLAYED_OUT, unmet
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.survey import Survey

# A thing changes the moves, or the winner, when it does so in this share of the games.
NOTICED = 0.05


class Influence(NamedTuple):
    stake: Stake
    on_moves: Verdict
    on_winner: Verdict


def _verdict(share: Estimate, games: int) -> Verdict:
    if games < FEWEST_GAMES:
        return Verdict.TOO_CLOSE
    if (share.low or 0) >= NOTICED:
        return Verdict.MATTERS
    if (share.high or 0) < NOTICED:
        return Verdict.TOO_SMALL
    return Verdict.DEPENDS if hangs_on(share, NOTICED, NOTICED) else Verdict.TOO_CLOSE


def influences(survey: Survey) -> list[Influence]:
    """For each number of players whose games are played out: gold, and then each tax."""
    return [
        Influence(each, _verdict(each.moves, each.games), _verdict(each.winner, each.games))
        for each in survey.without(unmet(survey, PLAYED_OUT)).of(stakes)
    ]
