"""Balance simulation for the card game Giramazzo. Public are the names in `__all__`,
`giramazzo.policy` for those who write a policy, and `giramazzo.env`. All else is internal."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from giramazzo.errors import InputError, RunError
from giramazzo.version import __version__

if TYPE_CHECKING:
    from giramazzo.api.auditing import Audit, audit
    from giramazzo.api.comparing import Comparison, compare
    from giramazzo.api.exploring import Explorer, explore
    from giramazzo.api.playing import play
    from giramazzo.api.replaying import Replay, replay
    from giramazzo.api.report_result import Report
    from giramazzo.api.reporting import report
    from giramazzo.api.run_result import Run
    from giramazzo.api.running import load, run
    from giramazzo.api.sweeping import Sweep, sweep
    from giramazzo.api.tournaments import Tournament, tournament
    from giramazzo.api.training import Training, train
    from giramazzo.api.tuning import Tuning, tune
    from giramazzo.settings import Rules

# Imported on first use, so that `--help` and `rules` do not wait for numba.
_HOMES = {
    "Audit": "api.auditing",
    "Comparison": "api.comparing",
    "Explorer": "api.exploring",
    "Replay": "api.replaying",
    "Report": "api.report_result",
    "Rules": "settings",
    "Run": "api.run_result",
    "Tournament": "api.tournaments",
    "Sweep": "api.sweeping",
    "Training": "api.training",
    "Tuning": "api.tuning",
    "audit": "api.auditing",
    "compare": "api.comparing",
    "explore": "api.exploring",
    "play": "api.playing",
    "load": "api.running",
    "replay": "api.replaying",
    "report": "api.reporting",
    "run": "api.running",
    "tournament": "api.tournaments",
    "sweep": "api.sweeping",
    "train": "api.training",
    "tune": "api.tuning",
}
__all__ = [
    "Audit",
    "Comparison",
    "Explorer",
    "InputError",
    "Replay",
    "Report",
    "Rules",
    "Run",
    "RunError",
    "Sweep",
    "Tournament",
    "Training",
    "Tuning",
    "__version__",
    "audit",
    "compare",
    "explore",
    "load",
    "play",
    "replay",
    "report",
    "run",
    "sweep",
    "tournament",
    "train",
    "tune",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'giramazzo' has no attribute {name!r}")
    return getattr(import_module(f"giramazzo.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    import_module("giramazzo.api.showing").show_policies()
