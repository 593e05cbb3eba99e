"""What tuning found, in sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from giramazzo.invocation import our_command
from giramazzo.presentation.text import effects
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.presentation.text.goals import goal_name, straddling_text
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.panel import (
    judges_cautions,
    learning_cautions,
    line_up_name,
    new_rules_cautions,
)
from giramazzo.presentation.text.phrases import cut_short_sentence, left_out_reasons
from giramazzo.presentation.text.ranges import span
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.settings.variants import typed_value
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.studies.common.effects import EffectSummary, what_moved
from giramazzo.studies.common.goals import Goal, GoalScore, GoalStatus, scores_of
from giramazzo.studies.common.verdicts import is_cut_short
from giramazzo.studies.panel.learning import trains_own_witness
from giramazzo.studies.panel.pooling import judges_of
from giramazzo.studies.tune.strongest_check import search_games
from giramazzo.studies.tune.suggestions import Check, Suggestion, TuneResults
from giramazzo.translation import _, ngettext, number

_MOST_MOVES = 2


def file_name(place: int, suffix: str = ".toml") -> str:
    return f"suggestion-{place}{suffix}"


def version_name(place: int) -> str:
    return _("Suggestion {place}").format(place=number(place)) if place else _("The base")


def score_text(score: GoalScore) -> str:
    share = score.goal.is_share
    if score.outcome is GoalStatus.DEPENDS:
        mean = effects.value_text(score.goal.figure, score.estimate.mean)
        return f"{mean} ({straddling_text(score.goal, score.estimate)})"
    return estimate_text(score.estimate, share=share, most_decimals=1 if share else 2)


def headline(found: TuneResults) -> str:
    meeting = sum(each.meets_goals for each in found.suggestions)
    if found.base.meets_goals:
        return _("The rules already meet the goals. No change is needed.")
    if meeting:
        sentence = ngettext(
            "{count} change meets the goals.", "{count} different changes meet the goals.", meeting
        )
        return sentence.format(count=number(meeting))
    if all(each.kind == "too_close" for each in found.obstacles):
        return _("Whether the goals can be met is too close to call. Here is the nearest.")
    if all(each.kind in ("too_close", "depends") for each in found.obstacles):
        return _("Whether the goals can be met depends on how people play. Here is the nearest.")
    return _("No rules that were tried meet all the goals. Here is the nearest.")


def summary(found: TuneResults) -> str:
    plan = found.plan
    judges = listed([*dict.fromkeys(line_up_name(plan, m.name) for m in found.trials.judges)])
    played = [own.games for each in found.base.measured for own in judges_of(each)]
    sentence = _(
        "Candidates tried: {tried} of {size}. The figures here come from {games} fresh games for "
        "each matchup. The goals hold for {judges}."
    )
    tried, size = number(len(found.trials.tried)), number(found.trials.space.size)
    return sentence.format(tried=tried, size=size, games=span(played), judges=judges)


def title(place: int, suggestion: Suggestion) -> str:
    form = _("Suggestion {place}: misses a goal")
    if suggestion.meets_goals:
        form = _("Suggestion {place}: meets the goals")
    elif not any(each.outcome is GoalStatus.MISSED for each in suggestion.scores):
        form = _("Suggestion {place}: too close to call")
        if any(each.outcome is GoalStatus.DEPENDS for each in suggestion.scores):
            form = _("Suggestion {place}: depends on how people play")
    return form.format(place=number(place))


def change_sentences(found: TuneResults, suggestion: Suggestion) -> list[str]:
    axes, said = found.trials.space.axes, []
    before = {str(key): old for a in axes for key, old in zip(a.keys, a.base, strict=True)}
    for key, new in suggestion.changes.items():
        old, form = before[key], _("Change {key} from {old} to {new}.")
        if old is None or old == new:
            old, form = new, _("Set {key} to {new}.")
        was, becomes = (localised(typed_value(each)) for each in (old, new))
        said.append(form.format(key=localised(key), old=was, new=becomes))
    return said or [_("Change nothing.")]


def obstacle_sentences(found: TuneResults) -> list[str]:
    grouped: dict[tuple[Goal, str], list[GoalScore]] = defaultdict(list)
    for obstacle in found.obstacles:
        grouped[obstacle.score.goal, obstacle.kind].append(obstacle.score)
    forms = {
        "untouched": _(
            "“{goal}” is in the way with {players}, at {values}: nothing that varies applies to "
            "those games. Vary a setting that does, or set the goal for one number of players, as "
            "in {example}."
        ),
        "out_of_reach": _(
            "“{goal}” is in the way with {players}: no candidate had it in range. The nearest "
            "suggestion gives {values}."
        ),
        "conflict": _(
            "“{goal}” is in the way with {players}: some candidates had it in range, but not "
            "together with all the rest. The nearest suggestion gives {values}."
        ),
        "too_close": _(
            "“{goal}” is too close to call with {players}, at {values}. More --games may settle it."
        ),
        "depends": _(
            "Whether “{goal}” is met with {players} depends on how people play, at {values}. More "
            "games would not settle it."
        ),
    }
    said = []
    for (goal, kind), scores in grouped.items():
        counts = sorted({each.players for each in scores})
        other = max(set(found.plan.player_counts) - set(counts), default=counts[-1])
        example = f"{PLAYER_TABLES[other]}.{typed_name(goal.figure)}={str(goal).rpartition('=')[2]}"
        values = listed([effects.value_text(goal.figure, each.estimate.mean) for each in scores])
        if kind == "depends":
            values = listed([score_text(each) for each in scores])
        names = {"goal": goal_name(goal), "players": players_name(counts), "example": example}
        said.append(forms[kind].format(values=values, **names))
    if {kind for _goal, kind in grouped} & {"out_of_reach", "conflict"}:
        said.append(_advice(found))
        if any(len(goal.players) > 1 for goal, _kind in grouped):
            said.append(_("A goal can be for one number of players: four_players.rounds=8..10."))
    return said


def _advice(found: TuneResults) -> str:
    if any(map(is_cut_short, found.suggestions[0].measured)):
        return cut_short_sentence() + " " + _("A goal is not met by games that are cut short.")
    space, nearest = found.trials.space, found.suggestions[0].point
    at_an_end = [
        axis.shown
        for axis, place, home in zip(space.axes, nearest, space.home, strict=True)
        if axis.is_numeric
        and place != home
        and place in (0, len(axis.values) - 1)
        and (axis.is_shift or axis.values[place] != 0)
    ]
    if at_an_end:
        sentence = _("The nearest lies at the end of the range for {settings}: try a wider one.")
        return sentence.format(settings=listed(at_an_end))
    return _("Loosen a goal, or vary other settings. `{command}` shows which ones matter.").format(
        command=our_command("audit")
    )


def moves_of(found: TuneResults, suggestion: Suggestion) -> dict[int, EffectSummary]:
    """Against the base, for the witness, by number of players."""
    pairs = list(zip(found.base.measured, suggestion.measured, strict=True))
    first = {base.scenario.players: (base, new) for base, new in reversed(pairs)}
    if not suggestion.changes:
        return {}
    return {n: what_moved(*first[n], among=len(first)) for n in sorted(first)}


def what_else(found: TuneResults, suggestion: Suggestion) -> list[str]:
    counts: dict[str, list[int]] = defaultdict(list)
    for players, moves in moves_of(found, suggestion).items():
        aimed = [goal.figure for goal in found.trials.goals if players in goal.players]
        topics = {each.topic for each in moves.effects if each.path in aimed}
        others = [each for each in moves.moved if each.topic not in topics]
        said = [effects.effect_sentence(each) for each in others[:_MOST_MOVES]]
        if rest := others[_MOST_MOVES:]:
            said.append(_("Also moved: {topics}.").format(topics=effects.topics_listed(rest)))
        nothing = [_("Nothing else clearly moved.")]
        if open_ := [each for each in moves.depends if each.topic not in topics]:
            said = [*(said or nothing), effects.depends_sentence(open_)]
        if moves.identical or any(each.cut_short for each in moves.too_close):
            nothing = effects.rest_sentences(moves)
        counts[" ".join(said or nothing)].append(players)
    return [f"{players_name(each)}. {said}" for said, each in counts.items()]


def _check_name(check: Check) -> str:
    return _("retrained") if check == "retrained" else "search"


def check_scores(found: TuneResults, suggestion: Suggestion, check: Check) -> list[GoalScore]:
    measured = suggestion.checks[check]
    return [s for each in measured for s in scores_of(found.trials.goals, _check_name(check), each)]


def _failures(scores: Sequence[GoalScore], outcome: GoalStatus) -> str:
    counts: dict[Goal, list[int]] = defaultdict(list)
    for each in scores:
        if each.outcome is outcome:
            counts[each.goal].append(each.players)
    return listed([f"“{goal_name(goal)}” ({players_name(n)})" for goal, n in counts.items()])


def doubt_sentences(found: TuneResults, suggestion: Suggestion) -> Iterator[str]:
    """What the other line-ups, and the checks that were asked for, make of it."""
    met = {(s.goal, s.players) for s in suggestion.scores if s.outcome is GoalStatus.MET}
    for name in dict.fromkeys(each.line_up for each in suggestion.other_scores):
        own = [s for s in suggestion.other_scores if s.line_up == name and s[:2] in met]
        if missed := _failures(own, GoalStatus.MISSED):
            yield _("Careful: with {name} playing, it misses {goals}.").format(
                name=name, goals=missed
            )
    for check in suggestion.checks:
        scores = check_scores(found, suggestion, check)
        who = _("retrained players") if check == "retrained" else _("search players")
        missed, close = (
            _failures(scores, each) for each in (GoalStatus.MISSED, GoalStatus.TOO_CLOSE)
        )
        if missed:
            yield _("Careful: with {who}, it misses {goals}.").format(who=who, goals=missed)
        if close:
            yield _("With {who}, too close to call: {goals}.").format(who=who, goals=close)
        if scores and not missed and not close:
            yield _("With {who}, it meets the goals.").format(who=who)


def cautions(found: TuneResults) -> Iterator[str]:
    checks = found.suggestions[0].checks
    plan, every = found.plan, [found.base, *found.suggestions]
    unsettled = [
        f"{version_name(place).lower()} ({players_name(each.unsettled)})"
        for place, each in enumerate(every)
        if each.unsettled
    ]
    how = _(
        "The search was a screening, by one judge who had learnt only the base. Each suggestion "
        "was then learnt and judged in full, and the base too."
    )
    yield from judges_cautions(plan)
    if not trains_own_witness(plan):
        learnt = any(each.learnt for each in every)
        yield from learning_cautions(plan, learnt, unsettled, how * learnt)
    yield from new_rules_cautions(plan, plan.catalogue)
    if "search" not in checks:
        yield _("To check with the strongest and slowest player, add --search.")
    else:
        yield _(
            "The search player is slow, and played only {games} games for each matchup. Its "
            "intervals are wide: it can expose a large miss, but seldom confirm a narrow goal."
        ).format(games=number(search_games(found.plan)))
    if any(goal.figure == ("minutes",) for goal in found.trials.goals):
        yield pace_sentence(found.plan.pace)
    if len(found.trials.tried) < found.trials.space.size and not found.base.meets_goals:
        yield _("Not every candidate was tried, so a better one may exist.")
    yield from left_out_reasons(plan)
