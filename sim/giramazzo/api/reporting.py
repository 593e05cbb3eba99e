"""`report`: is the game balanced?"""

import os
from pathlib import Path

from giramazzo.api import options
from giramazzo.api.planning import LineUps, PlayerCounts, plan_from, typed_options
from giramazzo.api.report_result import Report
from giramazzo.api.running import pace_from, precision_missed
from giramazzo.presentation.assumed import command_line
from giramazzo.presentation.folder import OutputFolder, folder_name
from giramazzo.presentation.page import PAGE
from giramazzo.presentation.report.layout import report_page
from giramazzo.runner.crew import Crew, Scheduler
from giramazzo.stats.figures import Pace
from giramazzo.studies.survey import survey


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
) -> Report:
    """Play every matchup, a million times unless told otherwise, and write the balance report.

    `policies` is one line-up, or a list of line-ups of which the first is the witness.
    """
    plan = plan_from(
        options.rules_from(rules),
        players,
        policies,
        seating,
        options.games_from(games, precision, 1_000_000),
        options.seed_from(seed),
        pace_from(seconds_per_turn, seconds_per_scoring),
    )
    threads = options.threads_from(threads)
    place = Path("reports", folder_name(plan.rules)) if out is None else out
    with OutputFolder(place, "report") as folder:
        with Crew(threads, scheduler=scheduler, memory=folder.memory) as crew:
            found = survey(crew, plan)
            fewest = min((*found.matchups, *found.contests), key=lambda each: each.finished)
            if line := precision_missed(fewest.measured, precision):
                crew.progress.say(line)
        typed = typed_options(plan, policies, seating)
        command = None if typed is None else command_line("report", plan.rules, typed)
        page = report_page(found, command)
        folder.write(page.files())
    return Report(page, folder.path / PAGE, found.games, Path(place, PAGE))
