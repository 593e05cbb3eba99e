"""A result that has plots."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from giramazzo.api.common.result import Result
from giramazzo.errors import InputError
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.text.language import speaking
from giramazzo.settings.error_wording import did_you_mean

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
            hint = did_you_mean(str(name), self.plots)
            raise InputError(f"There is no plot {name!r}.{hint} The names are in `.plots`.")
        with speaking(self._lang):
            return self._plots()[name].figure()
