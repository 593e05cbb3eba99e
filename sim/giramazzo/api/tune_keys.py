"""The JSON of `tune`, which has the same keys whether it searched ranges or cured findings."""

from collections.abc import Iterator
from typing import Any

from giramazzo.api.common.panel_keys import about_panel, surveyed_panels, verdict_keys
from giramazzo.presentation.cure.sentences import obstacle_text, purpose_text
from giramazzo.presentation.tune.sentences import moves_of
from giramazzo.stats.estimates import nested
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.effects import enough
from giramazzo.studies.common.goals import GoalScore, GoalStatus
from giramazzo.studies.common.vary import as_json
from giramazzo.studies.cure.cures import Cure, CureResults
from giramazzo.studies.cure.goal_rows import GoalRow, goal_rows
from giramazzo.studies.cure.reasons import Obstacle
from giramazzo.studies.panel.line_ups import further_judges, judges_at
from giramazzo.studies.panel.pooling import Panel, judges_of
from giramazzo.studies.tune.suggestions import Suggestion, TuneResults

# `kind` keeps to the values of release 0.1.
_KINDS = {"kept": "untouched", "not_judged": "untouched", "lead": "too_close"}


def _score(score: GoalScore | GoalRow) -> dict[str, Any]:
    about = {"goal": str(score.goal), "players": score.players, "line_up": score.line_up}
    outcome = verdict_keys("outcome", score.outcome.value)
    return about | outcome | {"estimate": score.estimate._asdict()}


def _suggestion(found: TuneResults, suggestion: Suggestion) -> dict[str, Any]:
    runs: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
    panel, further, learnt = [], [], []
    for matchup, measured in zip(found.plan.matchups, suggestion.measured, strict=True):
        runs[matchup in found.trials.judges].append(run := judges_of(measured)[0].to_dict())
        players = matchup.players
        if found.plan.retrain and found.plan.is_witness(matchup) and judges_at(matchup.scenario):
            learnt.append(run)
        if isinstance(measured, Panel):
            about = players in suggestion.learnt, players not in suggestion.unsettled
            panel.append(about_panel(matchup, *about) | {"figures": nested(measured.estimates)})
            further += [measured.judges[place].to_dict() for place in further_judges(found.plan)]
    moved = [each for moves in moves_of(found, suggestion).values() for each in moves.moved]
    checks = {name: [each.to_dict() for each in own] for name, own in suggestion.checks.items()}
    return {
        "set": as_json(suggestion.changes),
        "meets_goals": suggestion.meets_goals,
        "goals": list(map(_score, suggestion.scores)),
        "moved": list(dict.fromkeys(typed_name(each.path) for each in moved)),
        "matchups": runs[True] + further,
        "checks": {"weaker": runs[False], "retrained": learnt, "search": []} | checks,
        "panel": panel,
        "cures": [],
        "remains": [],
        "reasons": [],
    }


def tuned_keys(found: TuneResults) -> dict[str, Any]:
    return {
        "suggestions": [_suggestion(found, each) for each in found.suggestions],
        "base": _suggestion(found, found.base),
        "in_the_way": [_score(x.score) | verdict_keys("kind", x.kind) for x in found.obstacles],
        "candidates": len(found.trials.tried),
        "games": found.games,
    }


def _moved(cure: Cure) -> Iterator[str]:
    """The games are not paired, so only a figure whose two intervals lie apart counts."""
    for base, own in zip(cure.base.survey.witnesses, cure.own.survey.witnesses, strict=True):
        before, after = base.measured.estimates, own.measured.estimates
        for path in (each for each in before if each in after and each[0] != "thresholds"):
            low, high = sorted((before[path], after[path]), key=lambda each: each.mean or 0)
            is_large = (high.mean or 0) - (low.mean or 0) >= enough(path, base.measured)
            if is_large and (high.low or 0) > (low.high or 0):
                yield typed_name(path)


def _cure(found: CureResults, cure: Cure) -> dict[str, Any]:
    survey, runs = cure.own.survey, {True: list[Any](), False: list[Any]()}
    for each in survey.matchups:
        is_deciding = each.cast.given.name in cure.own.aims.line_ups
        runs[is_deciding] += [own.to_dict() for own in judges_of(each.measured)]
    searched = [each.to_dict() for each in cure.searched]
    return {
        "set": as_json(dict(cure.own.version)),
        "meets_goals": cure.meets_goals,
        "goals": list(map(_score, goal_rows(cure))),
        "moved": list(dict.fromkeys(_moved(cure))),
        "matchups": runs[True],
        "checks": {"weaker": runs[False], "retrained": [], "search": searched},
        "panel": surveyed_panels(survey),
        "cures": cure.cures,
        "remains": cure.remains,
        "reasons": [
            {"set": as_json(dict(each.changes)), "text": purpose_text(found, each)}
            for each in cure.purposes
        ],
    }


def _obstacle(found: CureResults, obstacle: Obstacle) -> Iterator[dict[str, Any]]:
    best, counts = found.cures[0], {each.players for each in obstacle.off}
    every = [each for each in goal_rows(best, [obstacle.goal]) if each.goal == obstacle.goal]
    unmet = [x for x in every if x.outcome is not GoalStatus.MET or {x.players, 0} & counts]
    kind = _KINDS.get(obstacle.kind, obstacle.kind)
    for row in unmet:
        yield _score(row) | {"kind": kind, "text": obstacle_text(found, obstacle)}


def cured_keys(found: CureResults) -> dict[str, Any]:
    return {
        "suggestions": [_cure(found, each) for each in found.cures],
        "base": _cure(found, found.base),
        "in_the_way": [row for each in found.obstacles for row in _obstacle(found, each)],
        "candidates": found.candidates,
        "games": found.games,
    }
