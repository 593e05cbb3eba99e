"""What every result can do: show itself in a terminal or a notebook, and become plain data."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from giramazzo.errors import InputError
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.text.blocks import Block, as_html, as_text
from giramazzo.settings.error_wording import did_you_mean
from giramazzo.translation import _, language, speaking

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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


class PlottedResult(Result):
    @abstractmethod
    def _plots(self) -> Mapping[str, Plot]: ...

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._plots())

    def plot(self, name: str) -> "Figure":
        """One of the plots, as a new figure."""
        with speaking(self._lang):
            if name not in self.plots:
                hint = did_you_mean(str(name), self.plots)
                raise InputError(
                    _("There is no plot {name}.{hint} The names are in `.plots`.").format(
                        name=repr(name), hint=hint
                    )
                )
            return self._plots()[name].figure()
