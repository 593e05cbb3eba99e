"""What the studies' JSON says of a panel."""

from typing import Any

from giramazzo.stats.estimates import nested
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.line_ups import panel_of
from giramazzo.studies.report.box_time import share_of_games
from giramazzo.studies.report.survey import Survey


def about_panel(witness: Matchup, learnt: bool, settled: bool) -> dict[str, Any]:
    judges = [each.name for each in panel_of(witness)]
    return {"players": witness.players, "judges": judges, "learnt": learnt, "settled": settled}


def surveyed_panels(survey: Survey) -> list[dict[str, Any]]:
    return [
        about_panel(each.cast.given, each.cast.ready.learnt, not each.cast.ready.unsettled)
        | {"figures": nested(each.measured.estimates)}
        | {"in_box": {side: share._asdict() for side, share in shares._asdict().items()}}
        for each in survey.panels
        for shares in [share_of_games(each, survey.plan.box)]
    ]


def verdict_keys(key: str, value: str) -> dict[str, Any]:
    """Release 0.1's keys keep to the values that they had, so "depends" gets a key of its own."""
    depends = value == Verdict.DEPENDS.value
    return {key: Verdict.TOO_CLOSE.value if depends else value, "depends": depends}
