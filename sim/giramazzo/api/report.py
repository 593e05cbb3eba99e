"""`report`: is the game balanced?"""

import os
from dataclasses import replace
from pathlib import Path

from giramazzo.api.common import options
from giramazzo.api.common.lang_option import in_lang
from giramazzo.api.common.study_plan import DEFAULT_LINE_UPS, LineUps, PlayerCounts, plan_from
from giramazzo.api.common.study_request import request_for
from giramazzo.api.report_result import Report
from giramazzo.presentation.report.findings import findings_of
from giramazzo.presentation.report.page import report_page
from giramazzo.presentation.report.questions import studies
from giramazzo.runner.execution.executor import Scheduler
from giramazzo.runner.storage.study_folder import folder_name
from giramazzo.settings import Rules
from giramazzo.stats.figures import Pace
from giramazzo.studies.report.remedies import try_remedies
from giramazzo.studies.report.survey import survey

# The report also hears the second training, to show what rests on one training alone.
_LINE_UPS = (DEFAULT_LINE_UPS[0], "trained2", *DEFAULT_LINE_UPS[1:])
# About how many games are played for each one of a matchup.
_WITH_EXPERIMENTS = 4


@in_lang
def report(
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
    out: str | os.PathLike[str] | None = None,
    lang: str = "en",
) -> Report:
    """Play every matchup, 100,000 times unless told otherwise, and write the balance report.

    `policies` is one line-up, or a list of line-ups of which the first is the witness.
    """
    in_force = options.rules_from(rules)
    request = request_for(
        "report",
        in_force,
        players=players,
        policies=policies,
        seating=seating,
        games=games,
        precision=precision,
        default_games=100_000,
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        seconds_per_turn=seconds_per_turn,
        seconds_per_scoring=seconds_per_scoring,
        out=Path("reports", folder_name(in_force)) if out is None else out,
    )
    plan = request.plan
    if policies is None:
        plan = plan_from(in_force, players, _LINE_UPS, seating, plan.games, plan.seed, plan.pace)
    with request.holding_folder():
        with request.executor() as executor:
            executor.progress.expect_about(_WITH_EXPERIMENTS * plan.games * len(plan.matchups))
            found = survey(executor, plan, studies())
            findings = [
                (each, try_remedies(executor, found, each.cure) if each.cure else None)
                for each in findings_of(found)
            ]
            played = executor.progress.played

        def command(under: Rules) -> str | None:
            return replace(request, plan=replace(plan, rules=under)).command_line()

        page = report_page(found, findings, played, command)
        return Report(page, played)._saved(request.destination)
