"""The result of a run."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from giramazzo.api.common.plotted_result import PlottedResult
from giramazzo.errors import InputError
from giramazzo.presentation.plots.notebook_html import plots_html
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.run.tables import run_blocks
from giramazzo.presentation.text.blocks import Block
from giramazzo.settings import Rules, in_force

if TYPE_CHECKING:
    from pandas import DataFrame, Series

_ESTIMATE = ["mean", "low", "high"]


class Run(PlottedResult):
    """The figures of one matchup, each as `mean`, `low` and `high`: a 95% interval.

    A figure that no game informs is NaN. Seats and tiers count from 1.
    """

    _folder: Path | None = None
    _rows: Mapping[str, "DataFrame"] = {}

    def _with_rows(self, rows: Mapping[str, "DataFrame"]) -> Self:
        self._rows = rows
        return self

    def _stored_in(self, folder: Path | None) -> Self:
        self._folder = folder
        return self

    def _blocks(self) -> Iterable[Block]:
        return run_blocks(self._summary, self.rules)

    def _plots(self) -> Mapping[str, Plot]:
        from giramazzo.presentation.run.plots import run_plots

        return run_plots(self._summary)

    def _html(self) -> str:
        return f"<div>{super()._html()}{plots_html(self._plots().values())}</div>"

    def _single(self, figure: str) -> "Series[float]":
        import pandas as pd

        # A stored run lacks any figure that is newer than it.
        return pd.Series(self._summary.get(figure), _ESTIMATE, dtype=float, name=figure)

    def _frame(self, figure: str, label: str) -> "DataFrame":
        import pandas as pd

        found = self._summary[figure]
        rows = found if isinstance(found, dict) else dict(enumerate(found, start=1))
        index = pd.Index(list(rows), name=label)
        return pd.DataFrame(list(rows.values()), index, _ESTIMATE, dtype=float)

    def _by_tier(self, figure: str) -> "DataFrame":
        import pandas as pd

        scoring = in_force(self.rules, self.players).scoring
        rows: list[dict[str, Any]] = [
            {"group": group, "tier": tier + 1, "at": getattr(scoring, group).at[tier], **estimate}
            for group, tiers in self._summary[figure].items()
            for tier, estimate in enumerate(tiers)
        ]
        types = {"group": str, "tier": int, "at": int} | dict.fromkeys(_ESTIMATE, float)
        return pd.DataFrame(rows, columns=list(types)).astype(types).set_index(["group", "tier"])

    @cached_property
    def rules(self) -> Rules:
        return Rules().replace(self._summary["rules"])

    def _asked_for(self, kind: str, otherwise: str = "") -> "DataFrame":
        if kind not in self._rows:
            raise InputError(
                f'This run kept no rows of {kind}. Play it with rows="{kind}"{otherwise}, as in '
                f'gm.run(games=10_000, rows="{kind}").'
            )
        return self._rows[kind]

    @cached_property
    def game_rows(self) -> "DataFrame":
        """One row a game, in order. A stored run's are read when first asked for."""
        if self._folder is None or "games" in self._rows:
            return self._asked_for("games", " or out=FOLDER")
        from giramazzo.runner.storage.run_reader import stored_rows

        return stored_rows(self._folder, self._summary)

    @property
    def round_rows(self) -> "DataFrame":
        """One row for each player at each scoring, by game, round and seat."""
        return self._asked_for("rounds")

    @property
    def auction_rows(self) -> "DataFrame":
        """One row an auction, by game, round and lap."""
        return self._asked_for("auctions")

    @property
    def players(self) -> int:
        return int(self._summary["players"])

    @property
    def policies(self) -> list[str]:
        """A name for each seat, in the order given."""
        return list(self._summary["policies"])

    @property
    def games(self) -> int:
        return int(self._summary["games"])

    @property
    def seed(self) -> int:
        return int(self._summary["seed"])

    @property
    def win_by_seat(self) -> "DataFrame":
        """Each seat's share of the finished games."""
        return self._frame("win_by_seat", "seat")

    @property
    def win_by_policy(self) -> "DataFrame":
        """Each policy's share of the finished games, for one seat that it plays."""
        return self._frame("win_by_policy", "policy")

    @property
    def seat_gap(self) -> "Series[float]":
        """The best seat's win share less the worst's."""
        return self._single("seat_gap")

    @property
    def points_by_seat(self) -> "DataFrame":
        """Points at the end."""
        return self._frame("points_by_seat", "seat")

    @property
    def gold_by_seat(self) -> "DataFrame":
        """Gold at the end."""
        return self._frame("gold_by_seat", "seat")

    @property
    def rounds(self) -> "Series[float]":
        """Rounds in a game."""
        return self._single("rounds")

    @property
    def rounds_spread(self) -> "Series[float]":
        """The standard deviation of the rounds in a game."""
        return self._single("rounds_spread")

    @property
    def turns(self) -> "Series[float]":
        """Turns in a game, all seats together."""
        return self._single("turns")

    @property
    def minutes(self) -> "Series[float]":
        """Minutes a game, at the assumed pace."""
        return self._single("minutes")

    @property
    def margin(self) -> "Series[float]":
        """The winner's points less the runner-up's."""
        return self._single("margin")

    @property
    def ties(self) -> "Series[float]":
        """The share of finished games whose win is shared."""
        return self._single("ties")

    @property
    def lead_changes(self) -> "Series[float]":
        """Times in a game that the lead changes hands."""
        return self._single("lead_changes")

    @property
    def comebacks(self) -> "Series[float]":
        """How often the sole leader at half time does not win."""
        return self._single("comebacks")

    @property
    def endings(self) -> "DataFrame":
        """Each ending's share of all games."""
        return self._frame("endings", "ending")

    @property
    def actions(self) -> "DataFrame":
        """Times in a game that each action is taken, all seats together."""
        return self._frame("actions", "action")

    @property
    def events(self) -> "DataFrame":
        """Cards of each kind turned in a game."""
        return self._frame("events", "event")

    @property
    def reached(self) -> "DataFrame":
        """The share of a player's scorings with at least this tier."""
        return self._by_tier("reached")

    @property
    def reached_in_game(self) -> "DataFrame":
        """The share of games in which anyone reaches this tier."""
        return self._by_tier("reached_in_game")

    @property
    def thresholds(self) -> "DataFrame":
        """Times in a game that this tier is a player's highest."""
        return self._by_tier("thresholds")
