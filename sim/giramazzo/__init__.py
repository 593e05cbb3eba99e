"""Balance simulation for the card game Giramazzo. Public are the names in `__all__`,
`giramazzo.policy` for those who write a policy, and `giramazzo.env`. All else is internal."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from giramazzo import rule_writers
from giramazzo.errors import InputError, RunError
from giramazzo.version import __version__

if TYPE_CHECKING:
    from pathlib import Path

    from giramazzo.api.audit import Audit as Audit, audit as audit
    from giramazzo.api.compare import Comparison as Comparison, compare as compare
    from giramazzo.api.explain import Explanation as Explanation, explain as explain
    from giramazzo.api.explore import Explorer as Explorer, explore as explore
    from giramazzo.api.play import play as play
    from giramazzo.api.playtests import Playtests as Playtests, playtests as playtests
    from giramazzo.api.replay import Replay as Replay, replay as replay
    from giramazzo.api.report import Report as Report, report as report
    from giramazzo.api.run import load as load, run as run
    from giramazzo.api.run_result import Run as Run
    from giramazzo.api.sweep import Sweep as Sweep, sweep as sweep
    from giramazzo.api.tournament import Tournament as Tournament, tournament as tournament
    from giramazzo.api.train import Training as Training, train as train
    from giramazzo.api.tune import Tuning as Tuning, tune as tune
    from giramazzo.settings import Rules as Rules
    from giramazzo.workbench_app.launch import workbench as workbench

# Imported on first use, so that `--help` and `rules` do not wait for numba.
_HOMES = {
    "api.audit": ("Audit", "audit"),
    "api.compare": ("Comparison", "compare"),
    "api.explain": ("Explanation", "explain"),
    "api.explore": ("Explorer", "explore"),
    "api.play": ("play",),
    "api.playtests": ("Playtests", "playtests"),
    "api.replay": ("Replay", "replay"),
    "api.report": ("Report", "report"),
    "api.run": ("load", "run"),
    "api.run_result": ("Run",),
    "api.sweep": ("Sweep", "sweep"),
    "api.tournament": ("Tournament", "tournament"),
    "api.train": ("Training", "train"),
    "api.tune": ("Tuning", "tune"),
    "settings": ("Rules",),
    "workbench_app.launch": ("workbench",),
}
__all__ = ["InputError", "RunError", "__version__"]
__all__ += [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"giramazzo.{home}"), name)
    raise AttributeError(f"module 'giramazzo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _write_kit(rules: "Rules", path: "Path") -> None:
    from giramazzo.api.kit import write_kit

    write_kit(rules, path)


rule_writers.WRITERS.update(dict.fromkeys(rule_writers.KIT_SUFFIXES, _write_kit))

if "IPython" in sys.modules:
    import_module("giramazzo.api.common.policy_repr").show_policies()
