"""Is each of the five actions worth having?"""

from collections.abc import Sequence

from giramazzo.settings import Rules
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import CHOSEN, ActionValue, action_values
from giramazzo.studies.report.findings.candidate_changes import moved, other_reading, rewards_raised
from giramazzo.studies.report.findings.finding import (
    HEALTHY,
    MINOR,
    SERIOUS,
    Finding,
    Range,
    unanimous,
)
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey

# A remedy aims to make the action worth this share of the wins, well past the test's threshold.
_WORTH = 1.5 * WINS_THAT_MATTER


def agreed(values: Sequence[ActionValue], verdict: Verdict) -> list[str]:
    """The actions that have this verdict from every judge."""
    return [a for a in CHOSEN if all(v.verdict is verdict for v in values if v.action == a)]


def made_better(rules: Rules, action: str) -> list[Change]:
    return {
        "take_one": [
            moved(rules, "scoring.deck.at", 3),
            moved(rules, "actions.sell_pair_gold", 1),
            moved(rules, "actions.sell_hand_gold", 2),
            other_reading(rules, "gifts"),
        ],
        "take_two": rewards_raised(rules, "twos"),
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


def worthless(action: str, survey: Survey) -> Finding | None:
    own = [v for v in survey.of(action_values) if v.action == action and not is_weak(v.judge)]
    if not (values := unanimous(own, lambda each: each.verdict is Verdict.TOO_SMALL)):
        return None
    aims = [Aim(v.games, wins_of(v.games), high=1 / v.players - _WORTH) for v in values]
    cure = Cure(aims, made_better(survey.plan.rules, action), WINS_THAT_MATTER / 2)
    severity = SERIOUS if len(values) == len(survey.all_judges) else MINOR + 0.25
    return Finding(severity, [each.judge for each in values], values, cure)


def actions_count(survey: Survey) -> Finding | None:
    values = unanimous(survey.of(action_values), lambda each: each.verdict is Verdict.MATTERS)
    return Finding(HEALTHY, [each.judge for each in values], values) if values else None


def worthless_depends(action: str, survey: Survey) -> list[Range]:
    own = (each for each in survey.of(action_values) if each.action == action)
    return [Range(each.judge, each.wins) for each in own if each.verdict is Verdict.DEPENDS]
