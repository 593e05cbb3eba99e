"""Small surveys of planted rules, for the tests of the report's findings."""

from dataclasses import replace

import giramazzo as gm
from giramazzo.api.common.study_plan import plan_from
from giramazzo.presentation.report.findings.remedy_changes import change_text
from giramazzo.presentation.report.findings.wording import wording_of
from giramazzo.runner.execution.executor import Executor
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.report.remedy_trials import try_remedies
from giramazzo.studies.report.survey import survey


def surveyed(changes, *experiments, policies="greedy", players=2, games=1000, **options):
    plan = plan_from(gm.Rules().replace(changes), players, policies, "all", games, 0, Pace())
    with Executor(1) as executor:
        return survey(executor, replace(plan, **options), experiments)


def remedy_for(played, finding):
    """Among the finding's own changes, since undoing the planted one would cure anything."""
    own = [each for each in finding.cure.changes if not each.kind.startswith(("undo", "remove"))]
    with Executor(1) as executor:
        return try_remedies(executor, played, [replace(finding.cure, changes=own)])[0]


def plan_for(rules, players=2):
    return plan_from(rules, players, "greedy", "all", 100, 0, Pace())


def plan_behind(finding):
    return plan_for(finding.holds[0].scenario.rules, finding.players)


def text_of(finding):
    """Also words every candidate remedy, since any of them may be the one that a user gets."""
    wording = wording_of(finding)
    if finding.cure:
        assert wording.figure
        assert all(change_text(each, plan_behind(finding)) for each in finding.cure.changes)
    return " ".join([wording.headline, *wording.details])
