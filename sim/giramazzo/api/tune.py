"""`tune`: which few changes cure my game?"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple, Unpack

from giramazzo.api.common.default_folder import default_folder, folder_name
from giramazzo.api.common.option_declarations import BoxedStudyOptions, RulesGiven
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import DEFAULT_LINE_UPS, REPORT_GAMES, REPORT_LINE_UPS
from giramazzo.api.common.study_request import Request, request_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.api.tune_keys import cured_keys, tuned_keys
from giramazzo.presentation.cure import page as cure_words
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block
from giramazzo.presentation.text.command_line import typed_path
from giramazzo.presentation.text.names import rules_name
from giramazzo.presentation.tune.answer import answer_blocks
from giramazzo.presentation.tune.page import tuning_page
from giramazzo.presentation.tune.sentences import file_name
from giramazzo.runner.storage.study_folder import StudyFolder
from giramazzo.settings import Rules, rules_text
from giramazzo.settings.rules import marked_workbook
from giramazzo.settings.values import MAX_NAME
from giramazzo.studies.common.goal_parser import GoalsGiven
from giramazzo.studies.common.plan import BoxMinutes, Plan
from giramazzo.studies.common.vary import Point
from giramazzo.studies.common.vary_parser import VaryGiven, axes_from
from giramazzo.studies.cure import cures
from giramazzo.studies.cure.aims import Aims, aims_from, are_all_figures
from giramazzo.studies.cure.kept import KeepGiven, check_not_varied, kept_from
from giramazzo.studies.cure.named_levers import NamedLevers
from giramazzo.studies.cure.own_levers import OwnLevers
from giramazzo.studies.cure.versions import Levers
from giramazzo.studies.panel.learning import trains_own_witness
from giramazzo.studies.tune import suggestions
from giramazzo.studies.tune.search import starting_points
from giramazzo.studies.tune.search_space import SearchSpace
from giramazzo.studies.tune.trials import Trials
from giramazzo.translation import _


class _Answer(NamedTuple):
    keys: dict[str, Any]
    rules: list[Rules]
    blocks: Callable[[], Iterable[Block]]
    page: Callable[[], Page]


class Tuning(StudyResult):
    """`suggested_rules` has each suggestion's `Rules`, best first. `tables` has `goals`."""

    def __init__(self, answer: _Answer, to: StudyFolder) -> None:
        for place, each in enumerate(answer.keys["suggestions"], start=1):
            each["file"] = str(to.path / file_name(place))
            each["sheet"] = str(to.path / file_name(place, ".xlsx"))
        super().__init__(answer.keys)
        self.suggested_rules: list[Rules] = answer.rules
        self._answer, self._folder = answer, to.as_typed

    @property
    def suggestions(self) -> list[dict[str, Any]]:
        """As in the JSON: each has its `set`, `meets_goals`, `cures`, `remains` and `file`."""
        return list(self.to_dict()["suggestions"])

    def _blocks(self) -> Iterable[Block]:
        return self._answer.blocks()

    def _make_page(self) -> Page:
        return self._answer.page()

    def _where(self) -> str:
        form = _("Suggestion {place} is saved, for --rules, in {file}")
        places = [n for n, each in enumerate(self.suggestions, start=1) if each["set"]]
        saved = [form.format(place=n, file=self._folder / file_name(n)) for n in places]
        sheets = _("Beside each is a spreadsheet, with the changed cells marked.")
        return "\n".join([*saved, *[sheets] * bool(saved), super()._where()])


def _own_folder(plan: Plan, question: Sequence[object]) -> StudyFolder:
    """Named for the rules, and for what else was asked, if anything was."""
    asked = [*question, *[plan.box] * (plan.box != BoxMinutes()), plan.player_counts, plan.line_ups]
    digest = hashlib.sha256(repr(list(map(str, asked))).encode()).hexdigest()[:8]
    name = f"{folder_name(plan.rules)}-{f'tune-{digest}' if question else 'cure'}"
    return default_folder(name, "tune")


def _in_ranges(
    request: Request, trials: Trials, starts: Sequence[Point], search: bool, command: str | None
) -> _Answer:
    with request.executor() as executor:
        found = suggestions.tune(executor, trials, starts)
    # These games take far longer, so each check has its own progress bar.
    for asked, check in (
        (trains_own_witness(request.plan), suggestions.check_retrained),
        (search, suggestions.check_with_search),
    ):
        if asked:
            with request.executor() as executor:
                check(executor, found)
    rules, page = [each.rules for each in found.suggestions], partial(tuning_page, found, command)
    return _Answer(tuned_keys(found), rules, partial(answer_blocks, found), page)


def _named(cure: Rules, base: Rules, place: int) -> Rules:
    """Its kit and its report would otherwise bear the name of the rules that it cures."""
    name = _("Cure {number} of {name}").format(number=place, name=rules_name(base.name))
    return cure if cure == base else cure.replace({"name": name[:MAX_NAME]})


def _cured(
    request: Request, aims: Aims, levers: Sequence[Levers], search: bool, command: str | None
) -> _Answer:
    with request.executor() as executor:
        found = cures.cure(executor, request.plan, aims, *levers)
    if search:
        with request.executor() as executor:
            found = cures.checked_with_search(executor, found)
    assert request.folder
    files = (request.folder.as_typed / file_name(n + 1) for n in range(len(found.cures)))
    report = replace(request, command="report", plan=replace(request.plan, rules=Rules()))
    reports = [report.command_line([("rules", typed_path(each))]) for each in files]
    page = cache(
        partial(cure_words.cure_page, found, command, reports, isinstance(levers[0], NamedLevers))
    )
    rules = [_named(each.own.rules, request.plan.rules, n) for n, each in enumerate(found.cures, 1)]
    return _Answer(cured_keys(found), rules, lambda: cure_words.answer_blocks(found, page()), page)


@public
def tune(
    rules: RulesGiven = None,
    *,
    vary: VaryGiven = None,
    goal: GoalsGiven = None,
    keep: KeepGiven = None,
    search: bool = False,
    **options: Unpack[BoxedStudyOptions],
) -> Tuning:
    """Find up to three small changes that meet every `goal`, within the ranges in `vary`.

    Without `goal`, the goals are the report's findings. Without `vary`, any setting may change but
    those in `keep`. Each is text as on the command line, or a list of texts; or a dict, as in
    {"cards.threes": (20, 40)} and {"rounds": (8, 10)}. The judges learn each suggestion before they
    judge it, unless `retrain` is False. `search` also checks it with the strongest player.
    """
    has_ranges = vary not in (None, [], (), {})
    is_curing = not (has_ranges and are_all_figures(goal))
    line_ups = REPORT_LINE_UPS if is_curing else DEFAULT_LINE_UPS
    request = request_for("tune", rules, options, REPORT_GAMES, line_ups)
    plan, counts = request.plan, request.plan.player_counts
    axes = axes_from(vary, plan.rules, counts) if has_ranges else []
    check_not_varied(kept := kept_from(keep, plan.rules), [key for x in axes for key in x.keys])
    names = plan.line_ups[:1] if options["policies"] is None else plan.line_ups
    judges = [each for each in plan.matchups if each.name in names]
    aims = aims_from(goal, plan, judges)
    levers: list[Levers] = [OwnLevers(plan.rules, counts, x) for x in (kept, *[[]] * bool(kept))]
    if axes:
        trials = Trials(plan, judges, SearchSpace(axes), aims.figures)
        starts = starting_points(trials)
        levers = [NamedLevers(plan.rules, counts, trials.space, starts)]
    own: list[tuple[str, object]] = [("vary", each) for each in axes]
    own += [*(("goal", each) for each in aims.typed(plan)), *(("keep", each) for each in kept)]
    to = request.folder or _own_folder(plan, [value for _name, value in own])
    own += [("search", True)] * bool(search)
    request = replace(request, folder=to)
    with request.holding_folder():
        if is_curing:
            answer = _cured(request, aims, levers, search, request.command_line(own))
        else:
            answer = _in_ranges(request, trials, starts, search, request.command_line(own))
        files = {}
        for place, each in enumerate(answer.rules, start=1):
            base = plan.rules.replace({"name": each.name})  # so that the name is not marked
            files[file_name(place)] = rules_text(each).encode()
            files[file_name(place, ".xlsx")] = marked_workbook(each, base)
        return Tuning(answer, to)._saved(to, files, request.question(own))
