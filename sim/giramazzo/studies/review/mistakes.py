"""The worst moves, by playouts from what each player could see.

Every alternative gets a few deals, and the likeliest get more. The verdict on each of the last few
comes from fresh deals, since the largest of many noisy differences is partly noise.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from giramazzo.runner.interactive.decisions import BIDDING, Answer
from giramazzo.runner.interactive.forks import Endings
from giramazzo.stats.intervals import Estimate, z_score
from giramazzo.studies.review.playouts import (
    SCREENING,
    SHORTLIST,
    VERDICT,
    Playouts,
    Shares,
    Trial,
    error_of,
    is_clear,
    wins_in,
)
from giramazzo.studies.review.steps import Step

LEAST_COST = 0.02
_VERDICT_DEALS = 4352
# The bids that are tried, above the lowest allowed.
_BIDS = (0, 1, 3)


class Outlook(NamedTuple):
    """Of a move, for its player."""

    answer: Answer
    chance: float
    scored: float  # the mean points after this round's scoring


class Mistake(NamedTuple):
    step: Step
    played: Outlook
    better: Outlook
    cost: Estimate


class _Suspect(NamedTuple):
    step: Step
    answers: list[Answer]  # the one that was given, and then the others, the likeliest first

    @property
    def trial(self) -> Trial:
        return Trial(self.step.fork, list(map(self.step.decision.reply_for, self.answers)), False)


def _suspect(step: Step, given: Answer) -> _Suspect:
    bids = [step.decision.bids[more] for more in _BIDS if more < len(step.decision.bids)]
    others = (
        choice._replace(bid=bid)
        for choice in step.decision.choices
        for bid in (bids if choice in BIDDING else [0])
    )
    return _Suspect(step, list(dict.fromkeys([given, *others])))


def _merits(endings: Endings, seat: int) -> Shares:
    """Half the wins, and half what the final lead predicts of them, which is less noisy."""
    wins = wins_in(endings)[..., seat]
    lead = endings.points[..., seat] - np.delete(endings.points, seat, axis=2).max(axis=2)
    lead = lead - lead.mean()
    slope = (wins * lead).mean() / (lead.var() or 1)
    merits: Shares = (wins + slope * lead).mean(axis=0) / 2
    return merits


def _likeliest(
    playouts: Playouts, suspects: Sequence[_Suspect], stage: int, deals: int, others: int
) -> list[_Suspect]:
    """The worst first, each with its best few `others`."""
    found = []
    played = playouts.of([each.trial for each in suspects], stage, deals)
    for (step, answers), endings in zip(suspects, played, strict=True):
        merits = _merits(endings, step.decision.seat)
        best = 1 + np.argsort(-merits[1:], kind="stable")[:others]
        if (gain := merits[best[0]] - merits[0]) > 0:
            found.append((gain, _Suspect(step, [answers[each] for each in (0, *best)])))
    return [suspect for _gain, suspect in sorted(found, key=lambda each: -each[0])]


def _verdict(suspect: _Suspect, endings: Endings) -> Mistake | None:
    seat = suspect.step.decision.seat
    wins, scored = wins_in(endings)[..., seat], endings.scored[..., seat]
    gains = wins[:, 1] - wins[:, 0]
    if not is_clear(gains, LEAST_COST):
        return None
    played, better = (
        Outlook(answer, float(wins[:, place].mean()), float(scored[:, place].mean()))
        for place, answer in enumerate(suspect.answers)
    )
    cost, margin = better.chance - played.chance, z_score() * error_of(gains)
    return Mistake(
        suspect.step, played, better, Estimate(cost, cost - margin, min(cost + margin, 1))
    )


def mistakes_in(playouts: Playouts, steps: Sequence[Step], most: int, deals: int) -> list[Mistake]:
    """The `most` costly, the worst first. Every alternative is first tried on `deals` deals."""
    suspects = [_suspect(step, step.answer) for step in steps if step.answer and step.is_a_choice]
    suspects = [each for each in suspects if len(each.answers) > 1]
    suspects = _likeliest(playouts, suspects, SCREENING, deals, others=3)[: 4 * most]
    suspects = _likeliest(playouts, suspects, SHORTLIST, 816, others=1)[: most + 2]
    played = playouts.of([each.trial for each in suspects], VERDICT, _VERDICT_DEALS)
    found = filter(None, map(_verdict, suspects, played))
    return sorted(found, key=lambda each: each.played.chance - each.better.chance)[:most]
