"""From a command's options to the Python function of that name, and its answer to the screen."""

from typing import Any

import giramazzo as gm
from giramazzo.cli.common.options import given, rules_in_force
from giramazzo.cli.common.output import answer


def relay(command: str, typed: dict[str, Any]) -> None:
    keywords = dict(typed)
    rules = rules_in_force(keywords.pop("rules"), keywords.pop("sets"))
    as_json = keywords.pop("as_json")
    answer(lambda: getattr(gm, command)(rules=rules, **given(**keywords)), as_json)
