"""A call of the Python API as JSON, which can be stored or handed to another process."""

from importlib import import_module
from typing import Any

from pydantic import BaseModel

import giramazzo as gm
from giramazzo.settings.rules import own_settings

_RULES = "$rules"
# A stored call can name nothing else.
_STUDIES = ("report", "compare", "sweep", "tune", "audit", "explain", "playtests", "replay")
_GLANCES = ("key_figures", "scorecard")


class Call(BaseModel):
    function: str
    arguments: dict[str, Any]


def call_of(function: str, **arguments: Any) -> Call:
    """Paths are from the workbench's folder."""
    plain = {
        name: {_RULES: own_settings(each)} if isinstance(each, gm.Rules) else each
        for name, each in arguments.items()
    }
    return Call(function=function, arguments=plain)


def arguments_of(call: Call) -> dict[str, Any]:
    def whole(each: Any) -> Any:
        is_rules = isinstance(each, dict) and _RULES in each
        return gm.Rules().replace(each[_RULES]) if is_rules else each

    return {name: whole(each) for name, each in call.arguments.items()}


def called(given: Call | dict[str, Any]) -> Any:
    call = Call.model_validate(given)
    homes = dict.fromkeys(_STUDIES, "giramazzo") | dict.fromkeys(_GLANCES, "giramazzo.api.glance")
    return getattr(import_module(homes[call.function]), call.function)(**arguments_of(call))
