"""A call of the Python API as JSON, which can be stored or handed to another process."""

from importlib import import_module
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, model_validator

import giramazzo as gm
from giramazzo.settings.playtest_log.versions import ALLOWED_FOLDER
from giramazzo.settings.rules import own_settings

_RULES = "$rules"
# A stored call can name nothing else, such as a policy's file: a folder may come from anybody.
PATHS = ("out", "log", "saved", "playtests")
_RULES_GIVEN = ("rules", "base", "variants")
_PLAIN = ("vary", "keep", "players", "games", "retrain", "box_minutes")
_STUDIES = ("report", "compare", "sweep", "tune", "audit", "explain", "playtests", "replay")
_FIGURES = ("key_figures", "scorecard")


class Call(BaseModel):
    function: str
    arguments: dict[str, Any]
    # It stands for whatever else the answer depends on, such as a file's contents.
    about: str = ""

    @model_validator(mode="after")
    def _is_one_of_ours(self) -> Self:
        names_a_file = any(isinstance(self.arguments.get(x), str | list) for x in _RULES_GIVEN)
        is_known = self.arguments.keys() <= {*PATHS, *_RULES_GIVEN, *_PLAIN}
        if self.function not in _STUDIES + _FIGURES or names_a_file or not is_known:
            raise ValueError(self.function)
        return self


def call_of(function: str, **arguments: Any) -> Call:
    """Paths are from the workbench's folder. `about` is the call's own, and no argument."""
    about = arguments.pop("about", "")
    plain = {
        name: {_RULES: own_settings(each)} if isinstance(each, gm.Rules) else each
        for name, each in arguments.items()
    }
    return Call(function=function, arguments=plain, about=about)


def arguments_of(call: Call) -> dict[str, Any]:
    def whole(each: Any) -> Any:
        is_rules = isinstance(each, dict) and _RULES in each
        return gm.Rules().replace(each[_RULES]) if is_rules else each

    return {name: whole(each) for name, each in call.arguments.items()}


def run_call(given: Call | dict[str, Any], folder: Path = Path()) -> Any:
    """A worker stands in the workbench's folder. Any other caller names it."""
    call = Call.model_validate(given)
    arguments = arguments_of(call)
    if "playtests" in arguments:
        arguments["playtests"] = folder / arguments["playtests"]
    ALLOWED_FOLDER.set(folder.resolve())
    home = "giramazzo" if call.function in _STUDIES else "giramazzo.api.key_figures"
    return getattr(import_module(home), call.function)(**arguments)
