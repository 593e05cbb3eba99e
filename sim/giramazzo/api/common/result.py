"""What every result can do: show itself in a terminal or a notebook, and become plain data."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from giramazzo.presentation.text.blocks import Block, as_html, as_text
from giramazzo.translation import language, speaking


class Result(ABC):
    def __init__(self, summary: dict[str, Any]) -> None:
        self._summary = summary
        # It is worded when it is shown, which may be much later, or in another thread.
        self._lang = language()

    @abstractmethod
    def _blocks(self) -> Iterable[Block]: ...

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        return copy.deepcopy(self._summary)

    def _text(self) -> str:
        return as_text(self._blocks())

    def _html(self) -> str:
        return as_html(self._blocks())

    def __repr__(self) -> str:
        with speaking(self._lang):
            return self._text()

    def _repr_html_(self) -> str:
        with speaking(self._lang):
            return self._html()
