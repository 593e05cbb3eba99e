"""A result that has plots."""

import difflib
from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from giramazzo.api.result import Result
from giramazzo.errors import InputError
from giramazzo.presentation.language import speaking
from giramazzo.presentation.plots import Plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class PlottedResult(Result):
    @abstractmethod
    def _plots(self) -> Mapping[str, Plot]: ...

    @property
    def plots(self) -> list[str]:
        """The names that `plot` takes."""
        return list(self._plots())

    def plot(self, name: str) -> "Figure":
        """One of the plots, as a new figure."""
        if name not in self.plots:
            near = difflib.get_close_matches(str(name), self.plots, 1)
            hint = "".join(f"Did you mean {match}? " for match in near)
            raise InputError(f"There is no plot {name!r}. {hint}The names are in `.plots`.")
        with speaking(self._lang):
            return self._plots()[name].figure()
