"""The option `lang`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from giramazzo.translation import ENGLISH, speaking

_Options = ParamSpec("_Options")
_Answer = TypeVar("_Answer")


def in_lang(function: Callable[_Options, _Answer]) -> Callable[_Options, _Answer]:
    """Check the function's keyword `lang`, and word all that it says in that language."""

    @wraps(function)
    def spoken(*arguments: _Options.args, **options: _Options.kwargs) -> _Answer:
        lang: Any = options.get("lang", ENGLISH)
        with speaking(lang):
            return function(*arguments, **options)

    return spoken
