"""Is each action worth having, and does one crowd out the others?"""

from collections.abc import Sequence
from typing import NamedTuple

from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.plan import Matchup
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import FEWEST_GAMES, Verdict
from giramazzo.studies.report.experiment_figures import chosen_share
from giramazzo.studies.report.experiments.action_value import ActionValue, action_values
from giramazzo.studies.report.experiments.game_course import chosen_when_legal
from giramazzo.studies.report.findings.candidate_changes import (
    amounts_moved,
    moved,
    other_reading,
    rewards_raised,
)
from giramazzo.studies.report.findings.finding import (
    HEALTHY,
    MINOR,
    SERIOUS,
    Finding,
    Range,
    unanimous,
)
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.remedies import Aim, Change, Cure, probed_cure
from giramazzo.studies.report.survey import Survey

# A remedy aims to make the action worth this share of the wins, well past the test's threshold.
_WORTH = 1.5 * WINS_THAT_MATTER
# An action is dominant when it is taken in more than this share of the turns that allow it, and a
# player who is denied it wins less than this part of a fair share.
MOSTLY_TAKEN, LEFT_BEHIND = 0.5, 0.8


def agreed(values: Sequence[ActionValue], verdict: Verdict) -> list[str]:
    """The actions that have this verdict from every judge."""
    actions = dict.fromkeys(each.action for each in values)
    return [a for a in actions if all(v.verdict is verdict for v in values if v.action == a)]


def _repriced(matchups: Sequence[Matchup], action: str, way: int) -> list[Change]:
    """For a new action. `way` is 1 to make it better, and -1 to make it worse."""
    rule, own = f"new_actions.{action}", matchups[0].catalogue.action(action)
    # Besides small steps, what takes away half, or all, of an amount that goes the other way.
    gold = {1, 2, 4, 8, -way * own.gold // 2, -way * own.gold}
    points = {1, -way * own.points // 2, -way * own.points}
    return [
        change
        for coin, steps in (("gold", gold), ("points", points))
        for change in amounts_moved(matchups, rule, coin, [way * x for x in sorted(steps) if x > 0])
    ]


def made_better(matchups: Sequence[Matchup], action: str) -> list[Change]:
    if matchups[0].catalogue.action(action).is_new:
        return _repriced(matchups, action, 1)
    rules = matchups[0].scenario.rules
    return {
        "take_one": [
            moved(rules, "actions.one_cost", -1),
            moved(rules, "scoring.deck.at", 3),
            moved(rules, "actions.sell_pair_gold", 1),
            moved(rules, "actions.sell_hand_gold", 2),
            other_reading(rules, "gifts"),
        ],
        "take_two": [moved(rules, "actions.two_cost", -1), *rewards_raised(rules, "twos")],
        "take_three": [moved(rules, "actions.three_cost", -1), *rewards_raised(rules, "threes")],
        "sell_pair": [
            *(moved(rules, "actions.sell_pair_gold", by) for by in (1, 2, 3)),
            moved(rules, "play.min_deck", -1),
        ],
        "sell_hand": [
            *(moved(rules, "actions.sell_hand_gold", by) for by in (1, 3, 5)),
            moved(rules, "play.min_deck", -1),
        ],
    }[action]


def made_worse(matchups: Sequence[Matchup], action: str) -> list[Change]:
    if matchups[0].catalogue.action(action).is_new:
        return _repriced(matchups, action, -1)
    rules = matchups[0].scenario.rules
    if action.startswith("sell_"):
        key = f"actions.{action}_gold"
        return [moved(rules, key, -by) for by in (1, 2, rules[key] // 2)]
    card = action.removeprefix("take_")
    costs = [moved(rules, f"actions.{card}_cost", by) for by in (1, 2, 4)]
    return costs if card == "one" else costs + rewards_raised(rules, f"{card}s", -1)


def _values_of(action: str, survey: Survey) -> list[ActionValue]:
    return [v for v in survey.of(action_values) if v.action == action and not is_weak(v.judge)]


def worthless(action: str, survey: Survey) -> Finding | None:
    own = _values_of(action, survey)
    if not (values := unanimous(own, lambda each: each.verdict is Verdict.TOO_SMALL)):
        return None
    aims = [Aim(v.games, wins_of(v.games), high=1 / v.players - _WORTH) for v in values]
    judges = [each.judge for each in values]
    cure = Cure(aims, made_better(judges, action), WINS_THAT_MATTER / 2)
    severity = SERIOUS if len(values) == len(survey.all_judges) else MINOR + 0.25
    return Finding(severity, judges, values, cure)


class Dominance(NamedTuple):
    value: ActionValue
    # A share of the turns in which it is legal.
    chosen: Estimate


def dominant(action: str, survey: Survey) -> Finding | None:
    """Use alone would not show it, since an action may be common for want of another."""

    def chosen(value: ActionValue) -> Estimate:
        return chosen_when_legal(survey, value.judge, action)

    def dominates(value: ActionValue) -> bool:
        is_behind = (value.wins.high or 1) < LEFT_BEHIND / value.players
        is_known = value.games.finished >= FEWEST_GAMES
        return is_known and is_behind and (chosen(value).low or 0) > MOSTLY_TAKEN

    if not (values := unanimous(_values_of(action, survey), dominates)):
        return None
    judges = [each.judge for each in values]
    cure = probed_cure(judges, chosen_share(action), (0, MOSTLY_TAKEN), made_worse(judges, action))
    return Finding(SERIOUS, judges, [Dominance(each, chosen(each)) for each in values], cure)


def actions_count(survey: Survey) -> Finding | None:
    values = unanimous(survey.of(action_values), lambda each: each.verdict is Verdict.MATTERS)
    return Finding(HEALTHY, [each.judge for each in values], values) if values else None


def worthless_depends(action: str, survey: Survey) -> list[Range]:
    own = (each for each in survey.of(action_values) if each.action == action)
    return [Range(each.judge, each.wins) for each in own if each.verdict is Verdict.DEPENDS]


def dominant_depends(action: str, survey: Survey) -> list[Range]:
    """The subject is the figure that leaves it open, while the other does not rule it out."""
    found = []
    for each in _values_of(action, survey):
        chosen, behind = chosen_when_legal(survey, each.judge, action), LEFT_BEHIND / each.players
        if (chosen.high or 0) > MOSTLY_TAKEN and (each.wins.low or 0) < behind:
            if hangs_on(chosen, MOSTLY_TAKEN, 0.05):
                found.append(Range(each.judge, chosen, "chosen"))
            elif hangs_on(each.wins, behind, WINS_THAT_MATTER):
                found.append(Range(each.judge, each.wins, "wins"))
    return found
