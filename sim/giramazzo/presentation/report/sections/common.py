"""What the sections share: a table and a plot by matchup, and a few phrases."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from giramazzo.presentation.pages.estimate_tables import Label, Sheet
from giramazzo.presentation.pages.page import Facts
from giramazzo.presentation.plots.charts import ChartRow, share_mark
from giramazzo.presentation.plots.style import Chart, Plot
from giramazzo.presentation.report.line_up_names import Looks, heading
from giramazzo.presentation.text.estimates import plain_number
from giramazzo.presentation.text.names import players_name
from giramazzo.presentation.text.new_rules import rules_said
from giramazzo.presentation.text.phrases import cut_short_sentence, too_close_to_call
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.plan import BoxMinutes, Matchup
from giramazzo.studies.report.survey import Counted, Played, Survey
from giramazzo.translation import _

K = TypeVar("K")


class MatchupSheet(Sheet):
    """Its first columns are the players and the line-up, and the page has a part for each count."""

    def __init__(self, name: str, title: str, looks: Looks, *keys: str) -> None:
        super().__init__(name, title, ("players", "line_up", *keys))
        self._looks = looks

    def put(
        self, of: Matchup, keys: Sequence[Label], row: str, value: Estimate, share: bool = False
    ) -> None:
        """In the CSV under `keys`, and on the page in `row`."""
        self.add((of.players, of.name, *keys), value)
        if look := self._looks.get(of.name):
            self.show((players_name(of.players), row, look.name), value, share=share)


def plot_of(name: str, matchup: Matchup, finding: str, chart: Chart) -> Plot:
    return Plot(f"{name}_{matchup.players}", heading(matchup), finding, chart)


def share_rows(
    labels: Mapping[K, str],
    shown: Sequence[Counted],
    looks: Looks,
    value: Callable[[Counted, K], Estimate],
) -> list[ChartRow]:
    """A row for each label, with a bar for each line-up that is `shown`."""
    return [
        ChartRow(label, [share_mark(looks[each.name], value(each, key)) for each in shown])
        for key, label in labels.items()
    ]


def not_known(matchups: Sequence[Played]) -> str:
    if not any(each.finished for each in matchups):
        return _("No game finished, so nobody won.")
    if any(each.is_cut_short for each in matchups):
        return cut_short_sentence()
    return too_close_to_call()


def box_fields(box: BoxMinutes) -> dict[str, str]:
    """For a sentence with {low} and {high}."""
    return {"low": plain_number(box.shortest), "high": plain_number(box.longest)}


def new_rules(survey: Survey, title: str, table: str) -> list[Facts]:
    """What each of the designer's own rules of one kind does. Empty if there is none."""
    said = rules_said({each.players: each.catalogue for each in survey.witnesses}, [table])
    return [Facts(title, said)] if said else []
