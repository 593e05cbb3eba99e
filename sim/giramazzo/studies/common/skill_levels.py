"""How well a line-up is known to play."""

from enum import Enum

from giramazzo.policy.modifiers import split_modifiers
from giramazzo.studies.common.plan import Matchup


class Level(Enum):
    """The best first."""

    GOOD = "good"
    CARELESS = "careless"
    # Good or careless under the rulebook, and at a table with new rules that it has not learnt.
    UNTAUGHT = "untaught"
    SIMPLE = "simple"
    WEAK = "weak"
    UNKNOWN = "unknown"


_BUILT_IN = {
    **dict.fromkeys(("trained", "trained2", "trained3", "trained4", "search"), Level.GOOD),
    **dict.fromkeys(("trained_v1", "trained2_v1", "search_v1"), Level.GOOD),
    **dict.fromkeys(("greedy", "twos", "threes", "miser", "spoiler", "rusher"), Level.SIMPLE),
    "random": Level.WEAK,
}


def level_typed(typed: str | None, noise: float) -> Level:
    """It goes by what was typed, since a user's own policy may have any name."""
    name, modifiers = split_modifiers((typed or "").strip())
    level = _BUILT_IN.get(name, Level.UNKNOWN)
    if level is Level.UNKNOWN or any(key != "noise" for key, _value in modifiers):
        return Level.UNKNOWN
    if noise > 0.5:
        return Level.WEAK
    return Level.CARELESS if noise and level is Level.GOOD else level


def level_of(matchup: Matchup) -> Level:
    if matchup.typed is None or matchup.is_mixed:
        return Level.UNKNOWN
    level = level_typed(
        matchup.typed.partition(",")[0], matchup.scenario.line_up.contestants[0].noise
    )
    is_trained = level in (Level.GOOD, Level.CARELESS)
    return Level.UNTAUGHT if is_trained and matchup.has_unlearnt_rules else level


def is_untaught(matchup: Matchup) -> bool:
    return level_of(matchup) is Level.UNTAUGHT


def is_weak(matchup: Matchup) -> bool:
    """Nothing is called dead or broken on the word of such players alone."""
    return level_of(matchup) in (Level.UNTAUGHT, Level.SIMPLE, Level.WEAK)


def ignores_new_rules(typed: str, have_learnt: bool) -> bool:
    """Of a built-in policy. `have_learnt` is whether those that can learn the rules did."""
    name = split_modifiers(typed.strip())[0]
    level, has_learnt = _BUILT_IN.get(name), have_learnt and not name.endswith("_v1")
    return level is Level.SIMPLE or (level is Level.GOOD and not has_learnt)
