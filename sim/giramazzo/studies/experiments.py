"""The report's experiments on the events, and the one game that it tells."""

from collections.abc import Sequence
from dataclasses import dataclass

from giramazzo.kernel.trace import Moment
from giramazzo.runner.crew import Crew
from giramazzo.runner.tracing import trace_game
from giramazzo.studies.catching_up import PLACES, CatchingUp, catching_up
from giramazzo.studies.event_impact import ENOUGH, EventImpact, event_impact, games_to_play
from giramazzo.studies.survey import Survey, Surveyed
from giramazzo.studies.verdicts import Verdict

# Shares of a matchup's games: for each kind that is muted, and for the single cards.
KIND_SHARE, CARD_SHARE = 0.12, 0.32


def subjects(survey: Survey, players: int) -> list[Surveyed]:
    """Experiments are costly, so only the witness and the last of its checks undergo them."""
    return [survey.by_players()[players][0], *survey.others(players)[-1:]]


@dataclass(frozen=True)
class EventsTried:
    matchup: Surveyed
    impact: EventImpact
    catching_up: CatchingUp

    @property
    def kinds(self) -> list[str]:
        return list(self.impact.muted)

    def is_idle(self, kind: str) -> bool:
        small = all(self.impact.verdict(kind, figure) is Verdict.TOO_SMALL for figure in ENOUGH)
        return small and Verdict.MATTERS not in [self.catching_up.verdict(kind, p) for p in PLACES]


def events_tried(crew: Crew, survey: Survey) -> dict[int, list[EventsTried]]:
    """By number of players, the witness first."""
    seed, by_kind, by_card = survey.plan.seed, survey.sample(KIND_SHARE), survey.sample(CARD_SHARE)

    def tried(matchup: Surveyed) -> EventsTried:
        version = matchup.version
        if not (games := games_to_play(version, by_kind)):
            return EventsTried(matchup, EventImpact({}), CatchingUp())
        crew.progress.expect(games + 2 * by_card)
        return EventsTried(
            matchup,
            event_impact(crew, version, by_kind, seed),
            catching_up(crew, version, by_card, seed, matchup.mean("rounds")),
        )

    return {n: list(map(tried, subjects(survey, n))) for n in survey.plan.player_counts}


@dataclass(frozen=True)
class SampleGame:
    matchup: Surveyed
    policies: Sequence[str]  # by seat
    moments: Sequence[Moment]


def sample_game(crew: Crew, survey: Survey) -> SampleGame:
    """The witness's first game, at the smallest table, where a game is shortest to read."""
    matchup = survey.witnesses[0]
    crew.progress.expect(1)
    seated, moments = trace_game(crew, matchup.version, survey.plan.seed, 1)
    contestants = matchup.version.line_up.contestants
    return SampleGame(matchup, [contestants[number].name for number in seated], moments)
