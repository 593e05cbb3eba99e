"""`audit`: which unclear rules, and which numbers, matter?"""

from collections.abc import Iterator
from typing import Any, Unpack

from giramazzo.api.common.option_declarations import RulesGiven, StudyOptions
from giramazzo.api.common.panel_keys import about_panel, verdict_keys
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.audit.page import audit_blocks, audit_page
from giramazzo.presentation.audit.plots_and_tables import verdict_key
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.audit.nudges import Nudge
from giramazzo.studies.audit.screening import AuditResults, screen
from giramazzo.studies.audit.sensitivity import Sensitivity, Trial
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.line_ups import further_judges, has_panel
from giramazzo.version import __version__


def _tried(nudge: Nudge) -> dict[str, Any]:
    before, after = nudge.before, nudge.after
    return {"setting": nudge.setting, "players": nudge.players, "from": before, "to": after}


def _as_data(sensitivity: Sensitivity) -> dict[str, Any]:
    trial, effect = sensitivity.move
    return _tried(trial.nudge) | {
        "kind": sensitivity.kind.value,
        "effect": sensitivity.size,
        **verdict_keys("verdict", verdict_key(sensitivity)),
        "figure": None if sensitivity.does_nothing else typed_name(effect.path),
        "difference": effect.difference._asdict(),
        "games": trial.games,
        "fresh": trial.fresh,
        "screened": trial.screened,
        "improves": sensitivity.improves,
        "disputed_by": [move.trial.line_up for move in sensitivity.disputes],
    }


def _nudge(trial: Trial) -> dict[str, Any]:
    def named(verdict: Verdict) -> list[str]:
        return [typed_name(each.path) for each in trial.effects if each.verdict is verdict]

    return _tried(trial.nudge) | {
        "screened": trial.screened,
        "difference": {typed_name(each.path): each.difference._asdict() for each in trial.effects},
        "moved": named(Verdict.MATTERS),
        "depends": named(Verdict.DEPENDS),
    }


def _panel(found: AuditResults, witness: Matchup) -> dict[str, Any]:
    players = witness.players
    trials = [t for each in found.sensitivities for t in each.fresh if t.nudge.players == players]
    settled = players not in found.unsettled and all(each.settled for each in trials)
    about = about_panel(witness, players in found.learnt, settled)
    return about | {"nudges": list(map(_nudge, trials))}


class Audit(StudyResult):
    """`tables` has "ranking" and "nudges", and `plot` takes "readings", "numbers" or "tiers"."""

    def __init__(self, found: AuditResults, command: str | None) -> None:
        impossible = found.impossible.items()
        super().__init__(
            {
                "version": __version__,
                "rules": found.plan.rules.to_dict(),
                "line_ups": [*found.plan.line_ups, *further_judges(found.plan).values()],
                "games": found.games,
                "seed": found.plan.seed,
                "ranking": [_as_data(each) for each in found.sensitivities],
                "impossible": [_tried(nudge) | {"reason": why} for nudge, why in impossible],
                "panel": [_panel(found, m) for m in found.plan.witnesses if has_panel(m.scenario)],
            }
        )
        self._found, self._command = found, command

    def _blocks(self) -> Iterator[Block]:
        return audit_blocks(self._found, saved=self.page is not None)

    def _make_page(self) -> Page:
        return audit_page(self._found, self._command)


@public
def audit(rules: RulesGiven = None, **options: Unpack[StudyOptions]) -> Audit:
    """Switch each reading, nudge each number and tier up and down, and rank them by effect.

    `games` is for the first look at each nudge. Those that stand out then play more.
    """
    request = request_for("audit", rules, options, default_games=30_000)
    with request.holding_folder():
        with request.executor() as executor:
            found = screen(executor, request.plan)
        return Audit(found, request.command_line())._saved(request.folder)
