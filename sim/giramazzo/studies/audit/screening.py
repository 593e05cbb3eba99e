"""Two-stage screening: the witness tries every nudge, and those that stand out play more."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.studies.audit.nudges import Kind, Nudge, nudges_of, why_impossible
from giramazzo.studies.audit.sensitivity import OF_BALANCE, Sensitivity, Trial
from giramazzo.studies.common.effects import what_moved
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.verdicts import fresh_seed

# How many numbers, and how many tiers, are measured again. Every reading is.
PICKS = 10
# The games of the witness's second look, and of the other line-ups, in multiples of the first.
FRESH_GAMES, CHECK_GAMES = 4, 2
# Scenarios that are in memory together. Each chunk plays the base again.
_CHUNK = 16


@dataclass(frozen=True)
class AuditResults:
    plan: Plan
    # The largest effect first.
    sensitivities: Sequence[Sensitivity]
    impossible: Mapping[Nudge, str]
    games: int

    def of_kind(self, kind: Kind) -> list[Sensitivity]:
        return [each for each in self.sensitivities if each.kind is kind]


@dataclass(frozen=True)
class _Stage:
    """Nudges that some line-ups are to play."""

    matchups: Sequence[Matchup]
    nudges: Sequence[Nudge]
    games: int
    seed: int
    fresh: bool

    def _chunks(self) -> Iterator[tuple[Matchup, Sequence[Nudge]]]:
        for matchup in self.matchups:
            own = [each for each in self.nudges if each.players == matchup.players]
            yield from ((matchup, own[at : at + _CHUNK]) for at in range(0, len(own), _CHUNK))

    @property
    def all_games(self) -> int:
        return self.games * sum(len(chunk) + 1 for _matchup, chunk in self._chunks())

    def play(self, executor: Executor) -> Iterator[Trial]:
        among = sum(len(chunk) for _matchup, chunk in self._chunks())
        for matchup, chunk in self._chunks():
            scenario, comparable = matchup.scenario, matchup.seats_are_comparable
            nudged = [replace(scenario, rules=each.applied_to(scenario.rules)) for each in chunk]
            base, *variants = measure(executor, [scenario, *nudged], self.games, self.seed)
            for nudge, variant in zip(chunk, variants, strict=True):
                moves = what_moved(base, variant, among)
                effects = [each for each in moves.effects if each.path[0] in OF_BALANCE]
                yield Trial(
                    nudge,
                    matchup.name,
                    self.games,
                    self.fresh,
                    effects,
                    moves.identical,
                    comparable,
                )


def _by_setting(trials: Iterable[Trial]) -> defaultdict[str, list[Trial]]:
    grouped = defaultdict(list)
    for trial in trials:
        grouped[trial.nudge.setting].append(trial)
    return grouped


def _ranked(sensitivities: Iterable[Sensitivity]) -> list[Sensitivity]:
    return sorted(sensitivities, key=lambda each: (-each.size, each.does_nothing))


def _picked(sensitivities: Sequence[Sensitivity]) -> Iterator[Nudge]:
    for kind in Kind:
        own = [each for each in sensitivities if each.kind is kind]
        if kind is not Kind.READING:
            own = [each for each in own[:PICKS] if not each.does_nothing]
        for sensitivity in own:
            direction = sensitivity.move.trial.nudge.direction
            yield from (
                each.nudge for each in sensitivity.first if each.nudge.direction == direction
            )


def screen(executor: Executor, plan: Plan, nudges: Sequence[Nudge] | None = None) -> AuditResults:
    """Without `nudges`, all that the rules allow. The tests name a few, to be quick."""
    if nudges is None:
        nudges = [each for n in plan.player_counts for each in nudges_of(plan.rules, n)]
    impossible = {each: why for each in nudges if (why := why_impossible(each, plan.rules))}
    possible = [each for each in nudges if each not in impossible]
    witnesses = plan.witnesses
    others = [m for m in plan.matchups if all(m is not each for each in witnesses)]

    def second_look(picks: Sequence[Nudge], idle: Sequence[Nudge]) -> list[_Stage]:
        seed = fresh_seed(plan.seed)
        return [
            _Stage(witnesses, picks, FRESH_GAMES * plan.games, seed, fresh=True),
            _Stage(others, picks, CHECK_GAMES * plan.games, seed, fresh=True),
            # A rule that the witness never meets may be alive for other players.
            _Stage(others, idle, plan.games, seed, fresh=True),
        ]

    first = _Stage(witnesses, possible, plan.games, plan.seed, fresh=False)
    guess = second_look(possible[:: max(1, len(possible) // (10 * PICKS))], possible[::10])
    expected = sum(each.all_games for each in guess)
    executor.progress.expect(first.all_games + expected)
    sensitivities = _ranked(map(Sensitivity, _by_setting(first.play(executor)).values()))
    picks = list(_picked(sensitivities))
    idle = (trial.nudge for each in sensitivities if each.does_nothing for trial in each.first)
    stages = second_look(picks, [each for each in idle if each not in picks])
    later = sum(each.all_games for each in stages)
    executor.progress.expect(later - expected)
    fresh = _by_setting(stages[0].play(executor))
    checks = _by_setting(itertools.chain(*(each.play(executor) for each in stages[1:])))
    sensitivities = _ranked(
        Sensitivity(e.first, fresh[e.setting], checks[e.setting]) for e in sensitivities
    )
    return AuditResults(plan, sensitivities, impossible, first.all_games + later)
