"""What moved between two scenarios that met the same luck, and how much it takes to matter."""

import math
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from giramazzo.runner.measure import Measurement
from giramazzo.settings.catalogue import Catalogue
from giramazzo.stats.figure_definitions import SEAT_GAP, Path
from giramazzo.stats.intervals import Estimate, quantile, z_score
from giramazzo.stats.panel import Pooled, derived
from giramazzo.studies.common.settings_in_play import in_play
from giramazzo.studies.common.verdicts import (
    FEWEST_GAMES,
    Verdict,
    finished_games,
    is_cut_short,
    is_final,
    judge,
)

ROUNDS: Path = ("rounds",)
LEAD_CHANGES: Path = ("lead_changes",)
UNFINISHED: Path = ("endings", "unfinished")
# The least differences in wins and in length that a designer would care about.
WINS_THAT_MATTER, ROUNDS_THAT_MATTER = 0.02, 0.25
# The least change that matters, in the figure's own unit. A judgement, listed in docs/compare.md.
_ENOUGH = {
    "rounds": ROUNDS_THAT_MATTER,
    "rounds_spread": 0.25,
    "seat_gap": WINS_THAT_MATTER,
    "win_by_seat": WINS_THAT_MATTER,
    "win_by_policy": WINS_THAT_MATTER,
    "ties": 0.02,
    "comebacks": 0.03,
    "endings": 0.1,
    "margin": 1.0,
    "lead_changes": 0.25,
    "points_by_seat": 2.0,
    "gold_by_seat": 2.0,
    "events": 0.5,
    "reached": 0.05,
    "reached_in_game": 0.1,
}
UNFINISHED_THAT_MATTERS = 0.01
# For an action, a share of all turns; for a tier as the highest, of all players' scorings.
_ENOUGH_OF_ALL = 0.05
# Figures that tell one story are listed once. Any other figure is a topic of its own.
_TOPICS = {
    "minutes": "rounds",
    "turns": "rounds",
    "win_by_seat": "seat_gap",
    "reached_in_game": "reached",
}
# Totals that grow as a game goes on, each with the length that it grows with.
_GROWS_WITH: dict[str | int, Path] = {
    "actions": ("turns",),
    "events": ROUNDS,
    "lead_changes": ROUNDS,
    "points_by_seat": ROUNDS,
    "rounds_spread": ROUNDS,
    "margin": ROUNDS,
}


def topic_of(path: Path) -> Path:
    kind = _TOPICS.get(str(path[0]), path[0])
    return (kind, path[1]) if kind == "reached" else (kind,)


def enough(path: Path, base: Measurement) -> float:
    """The least change of this figure that matters."""
    kind, rounds = str(path[0]), base.estimates[ROUNDS].mean or 1.0
    if path == UNFINISHED:
        return UNFINISHED_THAT_MATTERS
    if kind in ("turns", "minutes"):
        return _ENOUGH["rounds"] * (base.estimates[path].mean or 1.0) / rounds
    if kind == "actions":
        return _ENOUGH_OF_ALL * (base.estimates["turns",].mean or 1.0)
    if kind == "thresholds":
        return _ENOUGH_OF_ALL * rounds * base.scenario.players
    return _ENOUGH[kind]


@dataclass(frozen=True)
class Effect:
    path: Path
    before: Estimate
    after: Estimate
    # After less before, with its own 95% interval.
    difference: Estimate
    enough: float
    verdict: Verdict
    # How many times over it is large enough to matter, leaving out what only follows the length.
    size: float
    # For a verdict of too close: about how many games would decide it. None if no game informs it.
    games_to_know: int | None = None
    # It changed, but no more than a longer or a shorter game explains.
    follows_length: bool = False
    # Too close to call because too many games did not finish, which more games would not mend.
    cut_short: bool = False
    # The base's, which has the title of whatever the figure counts.
    catalogue: Catalogue = field(kw_only=True, repr=False)

    @property
    def topic(self) -> Path:
        return topic_of(self.path)

    @property
    def rose(self) -> bool:
        return (self.difference.mean or 0) > 0


@dataclass(frozen=True)
class EffectSummary:
    """Each topic is named once, by its largest effect: in `moved`, or else in a later list."""

    # Every figure that was looked at, largest first.
    effects: Sequence[Effect]
    moved: Sequence[Effect]
    # On how people play. Only a panel finds such.
    depends: Sequence[Effect]
    too_close: Sequence[Effect]
    too_small: Sequence[Effect]
    # No figure differs at all.
    identical: bool

    def of(self, path: Path) -> Effect | None:
        return next((each for each in self.effects if each.path == path), None)

    def along_with(self, lead: Effect) -> list[Effect]:
        """The other figures of its topic that moved too."""
        same = (each for each in self.effects if each.topic == lead.topic and each is not lead)
        return [each for each in same if each.verdict is Verdict.MATTERS]

    @property
    def games_to_know(self) -> int | None:
        """About how many games would decide all that is too close to call."""
        topics = {each.topic for each in self.too_close}
        needs = [each.games_to_know or 0 for each in self.effects if each.topic in topics]
        return max(needs, default=0) or None


def _half(estimate: Estimate) -> float:
    return ((estimate.high or 0) - (estimate.low or 0)) / 2


def _round_up(games: float) -> int:
    unit = 10 ** math.floor(math.log10(games))
    return next(int(step * unit) for step in (1, 2, 5, 10) if step * unit >= games)


def _games_to_know(difference: Estimate, least: float, games: int, comparisons: int) -> int | None:
    """Enough to tell it from `least`. A rough estimate may be mere luck, so it is not relied on
    for more than half of `least`; one at the very limit could take for ever, and gets a tenth."""
    if difference.mean is None:
        return None
    wanted = min(max(abs(abs(difference.mean) - least), least / 10), least / 2)
    luck = difference.luck if isinstance(difference, Pooled) else difference
    half = _half(luck) * z_score(comparisons) / quantile(max(games, 2))
    return _round_up(max(games * (half / wanted) ** 2, 2 * games, 10 * FEWEST_GAMES))


def _unexplained(change: Estimate, longer: Estimate, total: Estimate, length: Estimate) -> Estimate:
    rate = (total.mean or 0) / (length.mean or 1)
    explained = rate * (longer.mean or 0)
    if not change.mean or explained * change.mean <= 0:
        return change
    own = math.copysign(max(abs(change.mean) - abs(explained), 0), change.mean)
    # The sum of two errors is never too narrow, however they go together.
    half = _half(change) + rate * _half(longer)
    return Estimate(own, own - half, own + half)


def _beyond_length(path: Path, base: Measurement, variant: Measurement) -> Estimate:
    """A total's difference, less the part that the change of length accounts for."""
    difference, length = variant.differences[path], _GROWS_WITH.get(path[0])
    if length is None or not difference.mean:
        return difference
    before = base.estimates[path], base.estimates[length]
    return derived(_unexplained, difference, variant.differences[length], *before)


def _survives_the_limit(
    path: Path, verdict: Verdict, base: Measurement, variant: Measurement
) -> bool:
    """Games that were cut short show how they end, and that they outlast games that were not."""
    if path == UNFINISHED or not (is_cut_short(base) or is_cut_short(variant)):
        return True
    shorter = base if (variant.differences[path].mean or 0) > 0 else variant
    outlasts = topic_of(path) == ROUNDS and not is_cut_short(shorter)
    return verdict is Verdict.MATTERS and (outlasts or path[0] == "endings")


def _effect(path: Path, base: Measurement, variant: Measurement, comparisons: int) -> Effect:
    difference, least, games = variant.differences[path], enough(path, base), variant.games
    figure = base.scenario.figures.get(path)
    if path == SEAT_GAP or (figure and figure.informed_by != "one"):
        games = min(finished_games(base), finished_games(variant))
    own = _beyond_length(path, base, variant)
    final = is_final(difference, least)
    whole, beyond = (judge(each, least, games, comparisons, final) for each in (difference, own))
    verdict = whole if whole is Verdict.TOO_SMALL else beyond
    if whole is Verdict.DEPENDS and beyond is Verdict.MATTERS:
        verdict = whole  # The interval that is shown must bear it out.
    figures = path, base.estimates[path], variant.estimates[path], difference, least
    catalogue = base.scenario.catalogue
    if not _survives_the_limit(path, verdict, base, variant):
        return Effect(*figures, Verdict.TOO_CLOSE, 0.0, cut_short=True, catalogue=catalogue)
    needed = None
    if verdict is Verdict.TOO_CLOSE:
        needed = _games_to_know(own, least, variant.games, comparisons)
    return Effect(
        *figures,
        verdict,
        abs(own.mean or 0) / least,
        needed,
        follows_length=whole is Verdict.MATTERS and verdict is Verdict.TOO_SMALL,
        catalogue=catalogue,
    )


def _looked_at(base: Measurement, variant: Measurement) -> list[Path]:
    """The figures that both have, without those that repeat another or cannot move."""
    skipped = {"thresholds", "turns"}
    if base.scenario.settings.play.laps == variant.scenario.settings.play.laps:
        skipped.add("minutes")
    line_up = base.scenario.line_up
    if len(line_up.contestants) == 1:
        skipped.add("win_by_policy")
    return [path for path in variant.differences if path[0] not in skipped]


def what_moved(
    base: Measurement, variant: Measurement, among: int = 1, only: Container[Path] | None = None
) -> EffectSummary:
    """`variant` was measured against `base`, as one `among` so many comparisons that are read
    together. A verdict allows for all of their figures, and each interval stays at 95%.
    With `only`, those figures get the same verdicts, and the others are not worked out."""
    paths = _looked_at(base, variant)
    asked = [path for path in paths if only is None or path in only]
    effects = [_effect(path, base, variant, among * len(paths)) for path in asked]
    compared = variant.differences if only is None else asked
    identical = not any(any(variant.differences[path]) for path in compared)
    if identical and in_play(base.scenario) == in_play(variant.scenario):
        # However few the games, the same rules cannot differ.
        effects = [
            replace(each, verdict=Verdict.TOO_SMALL, games_to_know=None, cut_short=False)
            for each in effects
        ]
    effects.sort(key=lambda each: -round(each.size, 9))
    leads: dict[Verdict, list[Effect]] = defaultdict(list)
    told: set[Path] = set()
    for verdict in (Verdict.MATTERS, Verdict.DEPENDS, Verdict.TOO_CLOSE, Verdict.TOO_SMALL):
        for effect in effects:
            if effect.verdict is verdict and effect.topic not in told:
                told.add(effect.topic)
                leads[verdict].append(effect)
    return EffectSummary(
        effects,
        leads[Verdict.MATTERS],
        leads[Verdict.DEPENDS],
        leads[Verdict.TOO_CLOSE],
        leads[Verdict.TOO_SMALL],
        identical,
    )
