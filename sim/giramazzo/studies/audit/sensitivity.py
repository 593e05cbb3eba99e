"""The game's sensitivity to one setting: how large, for whom, and whether for the better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.panel import Pooled
from giramazzo.studies.audit.nudges import Kind, Nudge
from giramazzo.studies.common.effects import UNFINISHED, Effect
from giramazzo.studies.common.verdicts import Verdict

# The figures that rank a setting. A tier's own figures are left out: its nudge always moves them.
OF_BALANCE = frozenset(
    {"rounds", "minutes", "rounds_spread", "seat_gap", "win_by_seat", "win_by_policy"}
    | {"margin", "ties", "comebacks", "lead_changes", "endings"}
)
# Less of these is better by anybody's taste, which cannot be said of the length.
FLAWS: tuple[Path, ...] = (SEAT_GAP, UNFINISHED, ("ties",))


@dataclass(frozen=True)
class Trial:
    """One nudge, played by one line-up or by the panel."""

    nudge: Nudge
    line_up: str
    games: int
    fresh: bool
    # Of the figures of balance, the largest first.
    effects: Sequence[Effect]
    # No figure at all differs, of balance or otherwise.
    identical: bool
    seats_are_comparable: bool = True
    # Its players could have learnt this nudge, and have not.
    screened: bool = False
    # False if its figures, or the base's, still moved when learning had to stop.
    settled: bool = True

    @property
    def is_pooled(self) -> bool:
        return isinstance(self.of(UNFINISHED).difference, Pooled)

    def of(self, path: Path) -> Effect:
        return next(each for each in self.effects if each.path == path)


class TrialEffect(NamedTuple):
    trial: Trial
    effect: Effect


def _moves(trials: Sequence[Trial]) -> Iterator[TrialEffect]:
    return (TrialEffect(trial, effect) for trial in trials for effect in trial.effects)


def _largest_move(trials: Sequence[Trial]) -> TrialEffect:
    return max(_moves(trials), key=lambda move: move.effect.size)


def _flaws(trials: Sequence[Trial]) -> Iterator[TrialEffect]:
    for trial, effect in _moves(trials):
        if effect.path in FLAWS and (trial.seats_are_comparable or effect.path != SEAT_GAP):
            yield TrialEffect(trial, effect)


def _is_harmless(move: TrialEffect) -> bool:
    high, effect = move.effect.difference.high, move.effect
    if move.trial.is_pooled and effect.verdict is Verdict.TOO_SMALL:
        return True
    return high is not None and high < effect.enough


@dataclass(frozen=True)
class Sensitivity:
    """A setting with its trials. The `first` and the `fresh` ones are the witness's."""

    first: Sequence[Trial]
    # The nudge that moved most, again on other luck and by any panel. Empty unless it was picked.
    fresh: Sequence[Trial] = ()
    checks: Sequence[Trial] = ()

    @property
    def setting(self) -> str:
        return self.first[0].nudge.setting

    @property
    def shown(self) -> str:
        return self.first[0].nudge.key.shown

    @property
    def kind(self) -> Kind:
        return self.first[0].nudge.kind

    @property
    def does_nothing(self) -> bool:
        return all(each.identical for each in (*self.first, *self.fresh))

    @cached_property
    def move(self) -> TrialEffect:
        """Picked on the first games and measured on the fresh ones, so luck does not inflate it.

        The first judge's pick may be a whim of its own. It then gives way to what a panel is sure
        of, and a screening always gives way to what was judged in full.
        """
        picked = _largest_move(self.first)
        if not self.fresh:
            return picked
        best = [each for each in self.fresh if not each.screened] or self.fresh
        same = (each for each in best if each.nudge == picked.trial.nudge and picked.effect.size)
        again = [TrialEffect(each, each.of(picked.effect.path)) for each in same]
        every = [*again, *sorted(_moves(best), key=lambda move: -move.effect.size)]
        for verdict in (Verdict.MATTERS, Verdict.DEPENDS) if best[0].is_pooled else ():
            if found := [each for each in every if each.effect.verdict is verdict]:
                return found[0]
        return every[0]

    @property
    def size(self) -> float:
        return self.move.effect.size

    @property
    def verdict(self) -> Verdict:
        """Too small only if every figure is, with every number of players."""
        verdicts = {move.effect.verdict for move in _moves(self.fresh or self.first)}
        if self.move.effect.verdict in (Verdict.MATTERS, Verdict.DEPENDS):
            return self.move.effect.verdict
        if verdicts == {Verdict.TOO_SMALL}:
            return Verdict.TOO_SMALL
        # What is left may be an effect of the screening that learning did not bear out.
        return Verdict.TOO_CLOSE if Verdict.TOO_CLOSE in verdicts else Verdict.DEPENDS

    def _flaws_that(self, *, rose: bool) -> list[TrialEffect]:
        moves = (move for move in _flaws(self.fresh) if move.effect.verdict is Verdict.MATTERS)
        return [move for move in moves if move.effect.rose == rose]

    @property
    def helps(self) -> list[TrialEffect]:
        return self._flaws_that(rose=False)

    @property
    def hurts(self) -> list[TrialEffect]:
        return self._flaws_that(rose=True)

    @property
    def improves(self) -> bool:
        """A reading that lessens a flaw, and whose intervals rule out that it worsens any."""
        harmless = all(map(_is_harmless, _flaws(self.fresh)))
        is_sure = harmless and not any(each.screened for each in self.fresh)
        return self.kind is Kind.READING and bool(self.helps) and is_sure

    def _disputed_by(self, checks: Sequence[Trial]) -> TrialEffect | None:
        if self.does_nothing or self.verdict is Verdict.TOO_SMALL:
            large = (move for move in _moves(checks) if move.effect.verdict is Verdict.MATTERS)
            return max(large, key=lambda move: move.effect.size, default=None)
        claims = self.helps if self.improves else []
        claims += [self.move] if self.verdict is Verdict.MATTERS else []
        for trial, claimed in claims:
            for check in (each for each in checks if each.nudge == trial.nudge):
                seen = check.of(claimed.path)
                opposite = seen.verdict is Verdict.MATTERS and seen.rose != claimed.rose
                if opposite or seen.verdict is Verdict.TOO_SMALL:
                    return TrialEffect(check, seen)
        return None

    @property
    def disputes(self) -> list[TrialEffect]:
        """For each other line-up that clearly disagrees with the witness, what it saw."""
        names = dict.fromkeys(each.line_up for each in self.checks)
        seen = (self._disputed_by([t for t in self.checks if t.line_up == n]) for n in names)
        return [move for move in seen if move is not None]
