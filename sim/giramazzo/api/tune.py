"""`tune`: which small change gives me the game that I want?"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from giramazzo.api.common.default_folder import folder_name
from giramazzo.api.common.option_declarations import RulesGiven, StudyOptions
from giramazzo.api.common.panel_keys import about_panel, verdict_keys
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_request import request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.errors import InputError
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block
from giramazzo.presentation.tune.answer import answer_blocks
from giramazzo.presentation.tune.page import tuning_page
from giramazzo.presentation.tune.sentences import file_name, moves_of
from giramazzo.runner.storage.study_folder import StudyFolder
from giramazzo.settings import Rules, rules_text
from giramazzo.stats.estimates import nested
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.goals import GoalsGiven, goals_from
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.vary import VaryGiven, as_json, axes_from
from giramazzo.studies.panel.learning import trains_own_witness
from giramazzo.studies.panel.line_ups import further_judges, judges_at
from giramazzo.studies.panel.pooling import Panel, judges_of
from giramazzo.studies.tune import suggestions
from giramazzo.studies.tune.search import starting_points
from giramazzo.studies.tune.search_space import SearchSpace
from giramazzo.studies.tune.suggestions import GoalScore, Suggestion, TuneResults
from giramazzo.studies.tune.trials import Trials
from giramazzo.translation import _

DEFAULT_GAMES = 100_000


def _score(score: GoalScore) -> dict[str, Any]:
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
    }


class Tuning(StudyResult):
    """`suggested_rules` has each suggestion's `Rules`, best first. `tables` has `goals`."""

    def __init__(self, found: TuneResults, command: str | None, to: StudyFolder) -> None:
        files = [file_name(place + 1) for place in range(len(found.suggestions))]
        suggestions = [
            _suggestion(found, each) | {"file": str(to.path / name)}
            for each, name in zip(found.suggestions, files, strict=True)
        ]
        super().__init__(
            {
                "suggestions": suggestions,
                "base": _suggestion(found, found.base),
                "in_the_way": [
                    _score(each.score) | verdict_keys("kind", each.kind) for each in found.obstacles
                ],
                "candidates": len(found.trials.tried),
                "games": found.games,
            }
        )
        self.suggested_rules: list[Rules] = [each.rules for each in found.suggestions]
        self._found, self._command = found, command
        self._files = [to.as_typed / name for name in files]

    @property
    def suggestions(self) -> list[dict[str, Any]]:
        """As in the JSON: each has its `set`, `meets_goals`, `file` and `matchups`."""
        return list(self.to_dict()["suggestions"])

    def _blocks(self) -> Iterator[Block]:
        return answer_blocks(self._found)

    def _make_page(self) -> Page:
        return tuning_page(self._found, self._command)

    def _where(self) -> str:
        form = _("Suggestion {place} is saved, for --rules, in {file}")
        saved = [form.format(place=n, file=file) for n, file in enumerate(self._files, start=1)]
        return "\n".join([*saved, super()._where()])


def _own_folder(plan: Plan, question: Sequence[object]) -> StudyFolder:
    """Named for the rules, what is varied, the goals, and who plays."""
    asked = [*question, plan.player_counts, plan.line_ups]
    digest = hashlib.sha256(repr(list(map(str, asked))).encode()).hexdigest()[:8]
    place = Path("reports", f"{folder_name(plan.rules)}-tune-{digest}")
    return StudyFolder(place, "tune", by_default=True)


@public
def tune(
    rules: RulesGiven = None,
    *,
    vary: VaryGiven = None,
    goal: GoalsGiven = None,
    search: bool = False,
    **options: Unpack[StudyOptions],
) -> Tuning:
    """Search the ranges in `vary` for up to three small changes that meet every `goal`.

    Each is text as on the command line, a list of texts, or a dict: {"cards.threes": (20, 40)} and
    {"rounds": (8, 10)}. The judges learn each suggestion before they judge it, unless `retrain` is
    False. `search` also checks it with the strongest player.
    """
    request = request_for("tune", rules, options, default_games=DEFAULT_GAMES)
    plan = request.plan
    axes = axes_from(vary, plan.rules, plan.player_counts)
    names = plan.line_ups[:1] if options["policies"] is None else plan.line_ups
    judges = [each for each in plan.matchups if each.name in names]
    if not (goals := goals_from(goal, [each.scenario for each in judges])):
        raise InputError(_("There is no goal. Add --goal with a figure and a range: rounds=8..10."))
    trials = Trials(plan, judges, SearchSpace(axes), goals)
    starts = starting_points(trials)
    to = request.folder or _own_folder(plan, [*axes, *goals])
    request = replace(request, folder=to)
    with request.holding_folder():
        with request.executor() as executor:
            found = suggestions.tune(executor, trials, starts)
        # These games take far longer, so each check has its own progress bar.
        for asked, check in (
            (trains_own_witness(plan), suggestions.check_retrained),
            (search, suggestions.check_with_search),
        ):
            if asked:
                with request.executor() as executor:
                    check(executor, found)
        own: list[tuple[str, object]] = [
            *(("vary", a) for a in axes),
            *(("goal", g) for g in goals),
        ]
        own += [("search", True)] * bool(search)
        result = Tuning(found, request.command_line(own), to)
        numbered = enumerate(result.suggested_rules, start=1)
        texts = {file_name(n): rules_text(each).encode() for n, each in numbered}
        return result._saved(to, texts, request.question(own))
