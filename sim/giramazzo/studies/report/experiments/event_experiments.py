"""The report's experiments on the events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.studies.report.experiments.event_catch_up import (
    HELP_THAT_MATTERS,
    PLACES,
    CatchingUp,
    catching_up,
)
from giramazzo.studies.report.experiments.event_impact import ENOUGH, EventImpact, event_impact
from giramazzo.studies.report.shared_games import shared
from giramazzo.studies.report.survey import Survey, Surveyed

# Shares of a matchup's games: for each kind that is muted, and for the single cards.
KIND_SHARE, CARD_SHARE = 0.12, 0.32
ON_THE_RACE = ("lead_changes", *PLACES)
EFFECTS = (*(str(figure[0]) for figure in ENOUGH), *ON_THE_RACE)


def subjects(survey: Survey, players: int) -> list[Surveyed]:
    """Experiments are costly, so only the witness and the last non-judge undergo them."""
    return [survey.by_players()[players][0], *survey.others(players)[-1:]]


@dataclass(frozen=True)
class EventsTried:
    matchup: Surveyed
    impact: EventImpact
    catching_up: CatchingUp
    members: Sequence["EventsTried"] = ()

    @property
    def players(self) -> int:
        return self.matchup.players

    @property
    def name(self) -> str:
        return self.matchup.name

    @property
    def kinds(self) -> list[str]:
        return list(self.impact.muted)

    @cached_property
    def _judged(self) -> Callable[[str, str], tuple[Estimate, Verdict]]:
        """Several tests and answers ask for each effect, and pooling one is slow."""

        @cache
        def judged(kind: str, on: str) -> tuple[Estimate, Verdict]:
            if on in PLACES:
                cards = self.catching_up
                return cards.gain(kind, on), cards.verdict(kind, on, self.kinds)
            return self.impact.effect(kind, (on,)), self.impact.verdict(kind, (on,))

        return judged

    def effect(self, kind: str, on: str) -> tuple[Estimate, Verdict]:
        """`on` is one of `EFFECTS`."""
        effect, verdict = self._judged(kind, on)
        cut_short = self.matchup.stalls if on == "rounds" else self.matchup.is_cut_short
        return effect, Verdict.TOO_CLOSE if cut_short else verdict

    def least(self, kind: str, on: str) -> float:
        """The smallest effect that matters."""
        return HELP_THAT_MATTERS if on in PLACES else self.impact.least(kind, (on,))

    def is_idle(self, kind: str) -> bool:
        small = all(self._judged(kind, str(on))[1] is Verdict.TOO_SMALL for (on,) in ENOUGH)
        return small and Verdict.MATTERS not in [self._judged(kind, on)[1] for on in ON_THE_RACE]


def events_tried(executor: Executor, survey: Survey) -> dict[int, list[EventsTried]]:
    """By number of players, the witness first."""
    seed, by_kind, by_card = survey.plan.seed, survey.sample(KIND_SHARE), survey.sample(CARD_SHARE)

    def single_cards(judge: Surveyed, games: int, own_seed: int) -> CatchingUp:
        return catching_up(executor, judge.scenario, games, own_seed, judge.mean("rounds"))

    def tried(matchup: Surveyed) -> EventsTried:
        impact = event_impact(executor, [each.scenario for each in matchup.heard], by_kind, seed)
        if not impact.muted:
            return EventsTried(matchup, impact, CatchingUp())
        cards = shared(matchup.heard, by_card, seed, single_cards)
        if not matchup.members:
            return EventsTried(matchup, impact, cards[0])
        by_judge = zip(*map(judges_of, impact.muted.values()), strict=True)
        impacts = (EventImpact(dict(zip(impact.muted, own, strict=True))) for own in by_judge)
        members = list(map(EventsTried, matchup.members, impacts, cards))
        return EventsTried(matchup, impact, CatchingUp.of_panel(cards), members)

    return {n: list(map(tried, subjects(survey, n))) for n in survey.plan.player_counts}
