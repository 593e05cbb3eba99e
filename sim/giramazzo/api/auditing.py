"""`audit`: which unclear rules, and which numbers, matter?"""

from collections.abc import Iterator
from typing import Any

from giramazzo.api import options
from giramazzo.api.languages import in_lang
from giramazzo.api.planning import LineUps, PlayerCounts
from giramazzo.api.study_result import StudyResult
from giramazzo.api.studying import Out, request_for
from giramazzo.presentation.audit.layout import audit_blocks, audit_page
from giramazzo.presentation.audit.pictures import verdict_key
from giramazzo.presentation.blocks import Block
from giramazzo.presentation.page import Page
from giramazzo.runner.crew import Scheduler
from giramazzo.stats.figures import Pace, typed_name
from giramazzo.studies.audit import Audited, audited
from giramazzo.studies.levers import Lever
from giramazzo.studies.nudges import Nudge
from giramazzo.version import __version__


def _tried(nudge: Nudge) -> dict[str, Any]:
    before, after = nudge.before, nudge.after
    return {"setting": nudge.setting, "players": nudge.players, "from": before, "to": after}


def _as_data(lever: Lever) -> dict[str, Any]:
    trial, effect = lever.move
    return _tried(trial.nudge) | {
        "kind": lever.kind.value,
        "effect": lever.size,
        "verdict": verdict_key(lever),
        "figure": None if lever.does_nothing else typed_name(effect.path),
        "difference": effect.difference._asdict(),
        "games": trial.games,
        "fresh": trial.fresh,
        "improves": lever.improves,
        "disputed_by": [move.trial.line_up for move in lever.disputes],
    }


class Audit(StudyResult):
    """`tables` has "ranking" and "nudges", and `plot` takes "readings", "numbers" or "tiers"."""

    def __init__(self, found: Audited, command: str | None) -> None:
        impossible = found.impossible.items()
        super().__init__(
            {
                "version": __version__,
                "rules": found.plan.rules.to_dict(),
                "line_ups": found.plan.line_ups,
                "games": found.games,
                "seed": found.plan.seed,
                "ranking": [_as_data(each) for each in found.levers],
                "impossible": [_tried(nudge) | {"reason": why} for nudge, why in impossible],
            }
        )
        self._found, self._command = found, command

    def _blocks(self) -> Iterator[Block]:
        return audit_blocks(self._found, saved=self.page is not None)

    def _make_page(self) -> Page:
        return audit_page(self._found, self._command)


@in_lang
def audit(
    rules: options.RulesGiven = None,
    *,
    players: PlayerCounts = None,
    policies: LineUps = None,
    seating: str = "all",
    games: int | str | None = None,
    precision: float | str | None = None,
    seed: int | str = 0,
    threads: int | str | None = None,
    scheduler: Scheduler = None,
    seconds_per_turn: float | str = Pace.turn,
    seconds_per_scoring: float | str = Pace.scoring,
    out: Out = None,
    lang: str = "en",
) -> Audit:
    """Switch each reading, nudge each number and tier up and down, and rank them by effect.

    `games` is for the first look at each nudge. Those that stand out then play more.
    """
    request = request_for(
        "audit",
        rules,
        players=players,
        policies=policies,
        seating=seating,
        games=games,
        precision=precision,
        default_games=30_000,
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        seconds_per_turn=seconds_per_turn,
        seconds_per_scoring=seconds_per_scoring,
        out=out,
    )
    with request.holding_folder():
        with request.crew() as crew:
            found = audited(crew, request.plan)
        return Audit(found, request.command_line())._saved(request.destination)
