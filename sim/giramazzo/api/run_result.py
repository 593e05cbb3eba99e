"""The result of a run."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Never, Self, TypeVar, cast

from giramazzo.api.common.result import PlottedResult
from giramazzo.errors import InputError
from giramazzo.presentation.plots.notebook_html import plots_html
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.run.tables import run_blocks
from giramazzo.presentation.text.blocks import Block
from giramazzo.settings import Rules, in_force
from giramazzo.settings.error_wording import listed
from giramazzo.translation import _, speaking

if TYPE_CHECKING:
    from pandas import DataFrame, Series

_ESTIMATE = ["mean", "low", "high"]

_Pandas = TypeVar("_Pandas")


class _Figure(Generic[_Pandas]):
    """A read-only attribute of a run: the figure of the same name, as pandas holds it."""

    def __init__(self, read: Callable[["Run", str], _Pandas], doc: str) -> None:
        self._read, self.__doc__ = read, doc

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    def __get__(self, run: "Run | None", _owner: type) -> _Pandas:
        return cast(_Pandas, self) if run is None else self._read(run, self._name)

    def __set__(self, run: "Run", value: Never) -> None:
        raise AttributeError(f"{self._name} cannot be set")


def _single(run: "Run", figure: str) -> "Series[float]":
    import pandas as pd

    # A stored run lacks any figure that is newer than it.
    return pd.Series(run._summary.get(figure), _ESTIMATE, dtype=float, name=figure)


def _by(label: str) -> Callable[["Run", str], "DataFrame"]:
    def frame(run: "Run", figure: str) -> "DataFrame":
        import pandas as pd

        found = run._summary[figure]
        rows = found if isinstance(found, dict) else dict(enumerate(found, start=1))
        index = pd.Index(list(rows), name=label)
        return pd.DataFrame(list(rows.values()), index, _ESTIMATE, dtype=float)

    return frame


def _by_tier(run: "Run", figure: str) -> "DataFrame":
    import pandas as pd

    scoring = in_force(run.rules, run.players).scoring
    rows: list[dict[str, Any]] = [
        {"group": group, "tier": tier + 1, "at": getattr(scoring, group).at[tier], **estimate}
        for group, tiers in run._summary[figure].items()
        for tier, estimate in enumerate(tiers)
    ]
    types = {"group": str, "tier": int, "at": int} | dict.fromkeys(_ESTIMATE, float)
    return pd.DataFrame(rows, columns=list(types)).astype(types).set_index(["group", "tier"])


class Run(PlottedResult):
    """The figures of one matchup, each as `mean`, `low` and `high`: a 95% interval.

    A figure that no game informs is NaN. Seats and tiers count from 1.
    """

    win_by_seat = _Figure(_by("seat"), "Each seat's share of the finished games.")
    win_by_policy = _Figure(
        _by("policy"), "Each policy's share of the finished games, for one seat that it plays."
    )
    seat_gap = _Figure(_single, "The best seat's win share less the worst's.")
    points_by_seat = _Figure(_by("seat"), "Points at the end.")
    gold_by_seat = _Figure(_by("seat"), "Gold at the end.")
    rounds = _Figure(_single, "Rounds in a game.")
    rounds_spread = _Figure(_single, "The standard deviation of the rounds in a game.")
    turns = _Figure(_single, "Turns in a game, all seats together.")
    minutes = _Figure(_single, "Minutes a game, at the assumed or the measured pace.")
    margin = _Figure(_single, "The winner's points less the runner-up's.")
    ties = _Figure(_single, "The share of finished games whose win is shared.")
    lead_changes = _Figure(_single, "Times in a game that the lead changes hands.")
    comebacks = _Figure(_single, "How often the sole leader at half time does not win.")
    endings = _Figure(_by("ending"), "Each ending's share of all games.")
    actions = _Figure(
        _by("action"), "Times in a game that each action is taken, all seats together."
    )
    events = _Figure(_by("event"), "Cards of each kind turned in a game.")
    reached = _Figure(_by_tier, "The share of a player's scorings with at least this tier.")
    reached_in_game = _Figure(_by_tier, "The share of games in which anyone reaches this tier.")
    thresholds = _Figure(_by_tier, "Times in a game that this tier is a player's highest.")

    _folder: Path | None = None
    _rows: Mapping[str, "DataFrame"] = {}
    _unlearnt = False

    def _with_hint(self, unlearnt: bool) -> Self:
        self._unlearnt = unlearnt
        return self

    def _with_rows(self, rows: Mapping[str, "DataFrame"]) -> Self:
        self._rows = rows
        return self

    def _stored_in(self, folder: Path | None) -> Self:
        self._folder = folder
        return self

    def _blocks(self) -> Iterable[Block]:
        return run_blocks(self._summary, self.rules, self._unlearnt)

    def _plots(self) -> Mapping[str, Plot]:
        from giramazzo.presentation.run.plots import run_plots

        return run_plots(self._summary)

    def _html(self) -> str:
        return f"<div>{super()._html()}{plots_html(self._plots().values())}</div>"

    @cached_property
    def rules(self) -> Rules:
        return Rules().replace(self._summary["rules"])

    def _asked_for(self, kind: str, *otherwise: str) -> "DataFrame":
        if kind in self._rows:
            return self._rows[kind]
        with speaking(self._lang):
            message = _(
                "This run kept no rows of {kind}. Play it with {options}, as in "
                'gm.run(games=10_000, rows="{kind}").'
            )
            options = listed([f'rows="{kind}"', *otherwise], "or")
            raise InputError(message.format(kind=kind, options=options))

    @cached_property
    def game_rows(self) -> "DataFrame":
        """One row a game, in order. A stored run's are read when first asked for."""
        if self._folder is None or "games" in self._rows:
            return self._asked_for("games", "out=FOLDER")
        from giramazzo.runner.storage.run_reader import stored_rows

        with speaking(self._lang):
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
