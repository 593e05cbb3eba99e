"""The opponents on offer: only built-in players, since a saved game may name any code."""

from giramazzo.api.common.study_plan import DEFAULT_LINE_UPS
from giramazzo.policy.installed import installed
from giramazzo.policy.modifiers import split_modifiers
from giramazzo.runner.interactive.saved_games import SavedGame
from giramazzo.translation import _

LEVELS = dict(zip(("good", "careless", "simple"), DEFAULT_LINE_UPS, strict=True))


def level_of(policy: str | None) -> str:
    """Empty if it is not on the menu."""
    return next((level for level, name in LEVELS.items() if name == policy), "")


def opponent_name(policy: str | None) -> str:
    names = {
        "good": _("a good player"),
        "careless": _("a careless player"),
        "simple": _("a simple player"),
    }
    return names.get(level_of(policy), str(policy))


def built_in_opponents(saved: SavedGame) -> list[str] | None:
    """None if any is not built in, or has a parameter, which could make it think for ever."""
    names = [each or "" for each in saved.policies]
    for name, modifiers in map(split_modifiers, names):
        if name not in installed() or any(key not in ("noise", "without") for key, _x in modifiers):
            return None
    return names
