"""Screening: the witness tries every nudge, and those that stand out play more.

Up to there the players have learnt only the base. They then learn the nudges that are to be named.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.settings import Rules
from giramazzo.studies.audit.nudges import Kind, Nudge, nudges_of, why_impossible
from giramazzo.studies.audit.sensitivity import OF_BALANCE, Sensitivity, Trial
from giramazzo.studies.common.effects import what_moved
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.seeds import fresh_seed
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.learning import Ready, Row, learns, made_ready, ready_for_base
from giramazzo.studies.panel.measuring import is_enough, measure_ready
from giramazzo.studies.panel.pooling import games_of

# How many numbers, and how many tiers, are measured again. Every reading is.
PICKS = 10
# The games of the witness's second look, and of the other line-ups, in multiples of the first.
FRESH_GAMES, CHECK_GAMES = 4, 2
# How many settings of each kind the sentences name, and how often those may change with learning.
NAMED, _HEARINGS = 3, 2
# Scenarios that are in memory together. Each chunk plays the base again.
_CHUNK = 16


@dataclass(frozen=True)
class AuditResults:
    plan: Plan
    # The largest effect first.
    sensitivities: Sequence[Sensitivity]
    impossible: Mapping[Nudge, str]
    games: int
    # The numbers of players whose witness learnt anything, and where the base did not settle.
    learnt: Collection[int] = ()
    unsettled: Collection[int] = ()

    def of_kind(self, kind: Kind) -> list[Sensitivity]:
        return [each for each in self.sensitivities if each.kind is kind]


class _Batch(NamedTuple):
    """Nudges that one line-up plays beside the base."""

    matchup: Matchup
    nudges: Sequence[Nudge]
    ready: Ready


def _rules(matchup: Matchup, nudges: Sequence[Nudge]) -> list[Rules]:
    base = matchup.scenario.rules
    return [base, *(each.applied_to(base) for each in nudges)]


def _will_do(panels: Sequence[Measurement]) -> bool:
    return is_enough(panels, (path for path in panels[0].estimates if path[0] in OF_BALANCE))


class _Auditor:
    """Plays the stages, and counts their games."""

    def __init__(self, executor: Executor, plan: Plan) -> None:
        self._executor, self._plan, self.games = executor, plan, 0
        self._tables = list(zip(plan.matchups, ready_for_base(executor, plan), strict=True))
        witnesses = [(m.players, ready) for m, ready in self._tables if plan.is_witness(m)]
        self.learnt = {players for players, ready in witnesses if ready.learnt}
        self.unsettled = {players for players, ready in witnesses if ready.unsettled}

    def _batches(self, nudges: Sequence[Nudge], *, witnesses: bool) -> Iterator[_Batch]:
        for matchup, ready in self._tables:
            if self._plan.is_witness(matchup) == witnesses:
                own = [each for each in nudges if each.players == matchup.players]
                for chunk in (own[at : at + _CHUNK] for at in range(0, len(own), _CHUNK)):
                    yield _Batch(matchup, chunk, ready.under(_rules(matchup, chunk)))

    def _play(
        self, batch: _Batch, games: int, among: int, *, fresh: bool = True, screened: bool = False
    ) -> Iterator[Trial]:
        matchup, nudges, ready = batch
        seed = fresh_seed(self._plan.seed) if fresh else self._plan.seed
        measured = measure_ready(self._executor, ready, games, seed, until=_will_do)
        self.games += sum(map(games_of, measured))
        for place, (nudge, variant) in enumerate(zip(nudges, measured[1:], strict=True), start=1):
            of_balance = {path for path in variant.differences if path[0] in OF_BALANCE}
            yield Trial(
                nudge,
                matchup.name,
                games_of(variant),
                fresh,
                what_moved(measured[0], variant, among, of_balance).effects,
                not any(map(any, variant.differences.values())),
                matchup.seats_are_comparable,
                screened=screened and learns(self._plan, matchup),
                settled=not {0, place} & set(ready.unsettled),
            )

    def first_look(self, nudges: Sequence[Nudge]) -> Iterator[Trial]:
        """Of a panel, only the first judge plays."""
        for batch in self._batches(nudges, witnesses=True):
            alone = batch._replace(ready=Ready(batch.ready.by_judge[:1]))
            yield from self._play(alone, self._plan.games, len(nudges), fresh=False, screened=True)

    def second_look(self, nudges: Sequence[Nudge]) -> Iterator[Trial]:
        """The judges of a panel share out the games."""
        for batch in self._batches(nudges, witnesses=True):
            games = FRESH_GAMES * self._plan.games // len(batch.ready.by_judge)
            yield from self._play(batch, games, len(nudges), screened=True)

    def checks(self, nudges: Sequence[Nudge], times: int) -> Iterator[Trial]:
        among = len(nudges) * (len(self._plan.line_ups) - 1)
        for batch in self._batches(nudges, witnesses=False):
            yield from self._play(batch, times * self._plan.games, among, screened=True)

    def in_full(self, nudges: Sequence[Nudge], among: int) -> Iterator[Trial]:
        """The witness learns each of them, and the base alike."""
        own = [(m, [e for e in nudges if e.players == m.players]) for m in self._plan.witnesses]
        own = [(matchup, each) for matchup, each in own if each]
        rows = [Row([replace(m.scenario, rules=r) for r in _rules(m, each)]) for m, each in own]
        for pair, ready in zip(own, made_ready(self._executor, self._plan, rows), strict=True):
            self.learnt |= {pair[0].players} if ready.learnt else set()
            yield from self._play(_Batch(*pair, ready), FRESH_GAMES * self._plan.games, among)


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


def _to_be_named(sensitivities: Sequence[Sensitivity]) -> list[Nudge]:
    """Those that the sentences would rest on, and that have only been screened."""
    trials = []
    for kind in Kind:
        own = [each for each in sensitivities if each.kind is kind and each.fresh]
        top = [each for each in own if each.verdict is Verdict.MATTERS][:NAMED]
        # Where too few clearly matter, the likeliest get their chance.
        top += [each for each in own if each.verdict is Verdict.DEPENDS][: NAMED - len(top)]
        trials += [each.move.trial for each in top]
    helping = (each for each in sensitivities if each.kind is Kind.READING and each.helps)
    trials += [trial for each in helping for trial in each.fresh]
    return list(dict.fromkeys(each.nudge for each in trials if each.screened))


def screen(executor: Executor, plan: Plan, nudges: Sequence[Nudge] | None = None) -> AuditResults:
    """Without `nudges`, all that the rules allow. The tests name a few, to be quick."""
    if nudges is None:
        nudges = [each for n in plan.player_counts for each in nudges_of(plan.rules, n)]
    impossible = {each: why for each in nudges if (why := why_impossible(each, plan.rules))}
    possible = [each for each in nudges if each not in impossible]
    auditor = _Auditor(executor, plan)
    # A guess for the progress bar.
    again = FRESH_GAMES + CHECK_GAMES * (len(plan.line_ups) - 1)
    later = min(len(possible), 4 * PICKS * len(plan.player_counts)) * again
    executor.progress.expect_about(plan.games * (len(possible) + later))
    ranked = _ranked(map(Sensitivity, _by_setting(auditor.first_look(possible)).values()))
    picks = list(_picked(ranked))
    idle = [t.nudge for e in ranked if e.does_nothing for t in e.first if t.nudge not in picks]
    fresh = {trial.nudge: trial for trial in auditor.second_look(picks)}
    # A rule that the witness never meets may be alive for other players.
    checks = _by_setting([*auditor.checks(picks, CHECK_GAMES), *auditor.checks(idle, 1)])

    def ranked_again() -> list[Sensitivity]:
        own = _by_setting(fresh.values())
        return _ranked(Sensitivity(e.first, own[e.setting], checks[e.setting]) for e in ranked)

    for _hearing in range(_HEARINGS):
        if named := _to_be_named(ranked_again()):
            fresh |= {trial.nudge: trial for trial in auditor.in_full(named, len(picks))}
    about = auditor.games, auditor.learnt, auditor.unsettled
    return AuditResults(plan, ranked_again(), impossible, *about)
