"""Balance simulation for the card game Giramazzo. Public are the names in `__all__`, and
`giramazzo.policy` for those who write a policy. All else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from giramazzo.errors import InputError, RunError
from giramazzo.version import __version__

if TYPE_CHECKING:
    from giramazzo.api.replaying import Replay, replay
    from giramazzo.api.report_result import Report
    from giramazzo.api.reporting import report
    from giramazzo.api.run_result import Run
    from giramazzo.api.running import load, run
    from giramazzo.api.training import Training, train
    from giramazzo.settings import Rules

# Imported on first use, so that `--help` and `rules` do not wait for numba.
_HOMES = {
    "Replay": "api.replaying",
    "Report": "api.report_result",
    "Rules": "settings",
    "Run": "api.run_result",
    "Training": "api.training",
    "load": "api.running",
    "replay": "api.replaying",
    "report": "api.reporting",
    "run": "api.running",
    "train": "api.training",
}
__all__ = [
    "InputError",
    "Replay",
    "Report",
    "Rules",
    "Run",
    "RunError",
    "Training",
    "__version__",
    "load",
    "replay",
    "report",
    "run",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'giramazzo' has no attribute {name!r}")
    return getattr(import_module(f"giramazzo.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
