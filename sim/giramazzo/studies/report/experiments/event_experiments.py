"""The report's experiments on the events."""

from dataclasses import dataclass

from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.verdicts import Verdict, is_cut_short
from giramazzo.studies.report.experiments.event_catch_up import PLACES, CatchingUp, catching_up
from giramazzo.studies.report.experiments.event_impact import (
    ENOUGH,
    EventImpact,
    event_impact,
    games_to_play,
)
from giramazzo.studies.report.survey import Survey, Surveyed

# Shares of a matchup's games: for each kind that is muted, and for the single cards.
KIND_SHARE, CARD_SHARE = 0.12, 0.32


def subjects(survey: Survey, players: int) -> list[Surveyed]:
    """Experiments are costly, so only the witness and the last non-judge undergo them."""
    return [survey.by_players()[players][0], *survey.others(players)[-1:]]


@dataclass(frozen=True)
class EventsTried:
    matchup: Surveyed
    impact: EventImpact
    catching_up: CatchingUp

    @property
    def kinds(self) -> list[str]:
        return list(self.impact.muted)

    def effect(self, kind: str, on: str) -> tuple[Estimate, Verdict]:
        """`on` is one of `PLACES`, or the name of a figure in `ENOUGH`."""
        if on in PLACES:
            effect, verdict = self.catching_up.gain(kind, on), self.catching_up.verdict(kind, on)
        else:
            effect, verdict = self.impact.effect(kind, (on,)), self.impact.verdict(kind, (on,))
        cut_short = self.matchup.stalls if on == "rounds" else is_cut_short(self.matchup.measured)
        return effect, Verdict.TOO_CLOSE if cut_short else verdict

    def is_idle(self, kind: str) -> bool:
        small = all(self.impact.verdict(kind, figure) is Verdict.TOO_SMALL for figure in ENOUGH)
        return small and Verdict.MATTERS not in [self.catching_up.verdict(kind, p) for p in PLACES]


def events_tried(executor: Executor, survey: Survey) -> dict[int, list[EventsTried]]:
    """By number of players, the witness first."""
    seed, by_kind, by_card = survey.plan.seed, survey.sample(KIND_SHARE), survey.sample(CARD_SHARE)

    def tried(matchup: Surveyed) -> EventsTried:
        scenario = matchup.scenario
        if not (games := games_to_play(scenario, by_kind)):
            return EventsTried(matchup, EventImpact({}), CatchingUp())
        executor.progress.expect(games + 2 * by_card)
        return EventsTried(
            matchup,
            event_impact(executor, scenario, by_kind, seed),
            catching_up(executor, scenario, by_card, seed, matchup.mean("rounds")),
        )

    return {n: list(map(tried, subjects(survey, n))) for n in survey.plan.player_counts}
