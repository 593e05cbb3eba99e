"""What the studies' JSON says of a panel."""

from typing import Any

from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.line_ups import panel_of


def about_panel(witness: Matchup, learnt: bool, settled: bool) -> dict[str, Any]:
    judges = [each.name for each in panel_of(witness)]
    return {"players": witness.players, "judges": judges, "learnt": learnt, "settled": settled}


def verdict_keys(key: str, value: str) -> dict[str, Any]:
    """Release 0.1's keys keep to the values that they had, so "depends" gets a key of its own."""
    depends = value == Verdict.DEPENDS.value
    return {key: Verdict.TOO_CLOSE.value if depends else value, "depends": depends}
