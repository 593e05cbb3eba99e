"""`compare`: was my change an improvement?"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

from giramazzo.api.common.option_checks import rules_from
from giramazzo.api.common.option_declarations import RulesGiven, StudyOptions
from giramazzo.api.common.panel_keys import about_panel, verdict_keys
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import COMPARE_GAMES
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.presentation.compare.answer import answer_blocks
from giramazzo.presentation.compare.page import comparison_page
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block
from giramazzo.presentation.text.command_line import typed_path
from giramazzo.runner.measure import Measurement
from giramazzo.settings import Rules
from giramazzo.settings.values import MAX_NAME
from giramazzo.settings.variants import (
    Variant,
    VariantsGiven,
    base_among,
    files_given,
    typed_changes,
    variants_from,
)
from giramazzo.stats.estimates import nested
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.goal_parser import GoalsGiven, goals_from
from giramazzo.studies.compare.paired_comparison import (
    Compared,
    CompareResults,
    compared,
    scenarios_of,
)
from giramazzo.studies.compare.rules_apart import only_in


def _rules_apart(base: Measurement, variant: Measurement) -> dict[str, Any]:
    """Each rule that only one of them has, with its figures there."""
    return {
        key: {
            rule.key: {typed_name(at): one.estimates[at]._asdict() for at in rule.figures}
            for rule in only_in(one, other)
        }
        for key, one, other in (("added", variant, base), ("removed", base, variant))
    }


def _matchup(found: CompareResults, each: Compared) -> dict[str, Any]:
    variants = [
        {
            "name": variant.name,
            "run": measured.to_dict(),
            "difference": nested(measured.differences),
            "moved": [typed_name(effect.path) for effect in moves.moved],
            "too_close": [typed_name(effect.path) for effect in moves.too_close],
            "games_to_know": moves.games_to_know,
            **_rules_apart(each.base, measured),
        }
        for variant, measured, moves in zip(found.variants, each.variants, each.moves, strict=True)
    ]
    return {"base": each.base.to_dict(), "variants": variants, "retrained": each.retrained}


def _panel(found: CompareResults, each: Compared) -> dict[str, Any]:
    variants = [
        {
            "name": variant.name,
            "figures": nested(measured.estimates),
            "difference": nested(measured.differences),
            "moved": [typed_name(effect.path) for effect in moves.moved],
            "depends": [typed_name(effect.path) for effect in moves.depends],
            "too_close": [typed_name(effect.path) for effect in moves.too_close],
            **_rules_apart(each.base, measured),
        }
        for variant, measured, moves in zip(found.variants, each.variants, each.moves, strict=True)
    ]
    about = about_panel(each.matchup, each.retrained, not each.unsettled)
    return about | {"base": nested(each.base.estimates), "variants": variants}


class Comparison(StudyResult):
    """Variants against a base. `tables` has `differences`, `figures`, and with goals `goals`."""

    def __init__(self, found: CompareResults, command: str | None) -> None:
        goals = [
            {"variant": scenario, "goal": str(goal), "players": matchup.players}
            | {"line_up": matchup.name, **verdict_keys("outcome", outcome.value)}
            | {"estimate": estimate._asdict()}
            for scenario, matchup, (goal, estimate, outcome) in found.scorecard
        ]
        matchups = [_matchup(found, each) for each in found.one_by_one]
        panel = [_panel(found, each) for each in found.panels]
        super().__init__({"matchups": matchups, "goals": goals, "panel": panel})
        self._found, self._command = found, command

    def _blocks(self) -> Iterator[Block]:
        return answer_blocks(self._found)

    def _make_page(self) -> Page:
        return comparison_page(self._found, self._command)


def _typed(variant: Variant, base: Rules) -> str:
    """Spelt out, so that it needs no file."""
    changed = typed_changes(variant.rules, base)
    name = variant.name.replace("=", " ")[:MAX_NAME]
    return changed if changed == variant.name else f"{changed} name={name}".strip()


@public
def compare(
    variants: VariantsGiven = (),
    *,
    rules: RulesGiven = None,
    goal: GoalsGiven = None,
    **options: Unpack[StudyOptions],
) -> Comparison:
    """Play `rules` and each variant on the same luck, and say what moved.

    A variant is a rules file, settings as text or as a dict, or `Rules`. Give one, a list, or a
    dict of them by name. The judges first learn each version, unless `retrain` is False. A sheet's
    column headed Base applies on top of `rules`, and is then the base.
    """
    given = rules_from(rules)
    base, base_sheet = base_among(variants, given)
    request = request_for("compare", base, options, default_games=COMPARE_GAMES)
    plan = request.plan
    scenarios = variants_from(variants, plan.rules)
    judges = plan.line_ups[:1] if options["policies"] is None else plan.line_ups
    judged = [each for each in plan.matchups if each.name in judges]
    goals = goals_from(goal, [each for m in judged for each in scenarios_of(m, scenarios)])
    with request.holding_folder():
        with request.executor() as executor:
            matchups = compared(executor, plan, scenarios, goals)
        own: list[tuple[str, object]] = [("goal", each) for each in goals]
        if files := files_given(variants):
            # Without the base that a sheet among them may bring.
            as_given = replace(request, plan=replace(plan, rules=given))
            command = as_given.command_line(own, list(map(typed_path, files)))
        else:
            command = request.command_line(own, [_typed(each, plan.rules) for each in scenarios])
        found = CompareResults(plan, scenarios, matchups, goals, judges, base_sheet)
        return Comparison(found, command)._saved(request.folder)
