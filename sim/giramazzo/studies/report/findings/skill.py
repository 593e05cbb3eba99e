"""Does skill matter? Are there real choices, a strategy that always wins, two viable cards?"""

from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import Level, is_weak, level_of
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.game_course import course_of
from giramazzo.studies.report.experiments.skill import SkillLadder, contests, ladders, rewards
from giramazzo.studies.report.findings.candidate_changes import (
    moved,
    other_reading,
    rewards_raised,
    targets_times,
)
from giramazzo.studies.report.findings.finding import (
    HEALTHY,
    SERIOUS,
    Finding,
    Range,
    holding,
    judging,
    ranges_across,
    unanimous,
)
from giramazzo.studies.report.findings.needs import CARDS
from giramazzo.studies.report.limits import hangs_on
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.remedies import Aim, Cure
from giramazzo.studies.report.survey import Played, Survey, Surveyed, player_counts

# Skill matters when a judge among the weakest players comes this far from par to winning always.
_SKILL = 0.3
# The least share of the turns that should offer a real choice.
FEWEST_CHOICES = 0.5
# A kind of card is hardly worth collecting when it brings less of all the rewards than this.
LEAST_PART = 0.15


def _wins_needed(ladder: SkillLadder) -> float:
    fair = 1 / ladder.players
    return fair + _SKILL * (1 - fair)


def skill_pays(ladder: SkillLadder) -> bool:
    last = ladder.rungs[-1]
    return last.games.finished >= FEWEST_GAMES and (last.wins.low or 0) >= _wins_needed(ladder)


def _skill_fails(ladder: SkillLadder) -> bool:
    last = ladder.rungs[-1]
    return last.games.finished >= FEWEST_GAMES and (last.wins.high or 1) < _wins_needed(ladder)


def luck_decides(survey: Survey) -> Finding | None:
    """Only a player that is known to be good can show that skill does not pay."""
    good = [each for each in survey.of(ladders) if level_of(each.judge) is Level.GOOD]
    if not (found := unanimous(good, _skill_fails)):
        return None
    rules, holds = survey.plan.rules, [each.judge for each in found]
    changes = [
        *(targets_times(rules, dict.fromkeys(player_counts(holds), by)) for by in (1.5, 2)),
        other_reading(rules, "reward_tiers"),
        moved(rules, "play.pass_every", 1),
    ]
    aims = [Aim(e.rungs[-1].games, wins_of(e.rungs[-1].games), low=_wins_needed(e)) for e in found]
    return Finding(SERIOUS, holds, found, Cure(aims, changes, 0.03))


def skill_matters(survey: Survey) -> Finding | None:
    found = unanimous(survey.of(ladders), skill_pays)
    return Finding(HEALTHY, [each.judge for each in found], found) if found else None


def few_choices(survey: Survey) -> Finding | None:
    def few(matchup: Surveyed) -> bool:
        real = course_of(survey, matchup).tally.share("choice", "real")
        return (real.high or 0) < FEWEST_CHOICES

    if not (holds := holding(survey, few, all)):
        return None
    judges, rules = judging(survey, holds), survey.plan.rules
    changes = [
        moved(rules, "play.min_deck", -2),
        moved(rules, "cards.ones", 15),
        moved(rules, "cards.twos", 10),
        moved(rules, "actions.three_cost", -1),
        other_reading(rules, "supply_end"),
    ]
    # Choices are counted only in watched games, so a remedy is judged by the turns that are passed.
    aims = [Aim(each, ("actions", "pass"), high=1) for each in judges]
    cure = Cure(aims, changes, 1) if any(m.mean("actions", "pass") > 2 for m in judges) else None
    return Finding(SERIOUS, holds, [course_of(survey, each) for each in judges], cure)


def simple_strategy_wins(survey: Survey) -> Finding | None:
    good = [each for each in survey.of(contests) if level_of(each.witness) is Level.GOOD]
    if not (beaten := [each for each in good if each.beaten_by]):
        return None
    rules, aims = survey.plan.rules, []
    for each in beaten:
        name, fair = each.beaten_by[0], 1 / each.witness.players
        aims.append(Aim(each.tables[name, each.policy], ("win_by_policy", name), high=fair))
    changes = [
        *(other_reading(rules, name) for name in ("supply_end", "reward_tiers", "penalty_tiers")),
        moved(rules, "actions.three_cost", 1),
        moved(rules, "scoring.twos.at", 1),
    ]
    cure = Cure(aims, changes, WINS_THAT_MATTER)
    return Finding(SERIOUS, [each.witness for each in beaten], beaten, cure)


def no_simple_strategy(survey: Survey) -> Finding | None:
    won = [each for each in survey.of(contests) if each.good_play_wins]
    return Finding(HEALTHY, [each.witness for each in won], won) if won else None


def judges_rewards(survey: Survey) -> list[Played]:
    names = {each.name for each in survey.all_judges}
    return [each for each in survey.of(rewards) if each.name in names]


def _is_idle(matchup: Played, group: str) -> bool:
    high = matchup.estimate("rewards", group).high
    return high is not None and high < LEAST_PART


def are_viable(matchup: Played) -> bool:
    lows = (matchup.estimate("rewards", group).low or 0 for group in CARDS)
    return min(lows) >= LEAST_PART


def not_viable(group: str, survey: Survey) -> Finding | None:
    judges = unanimous(judges_rewards(survey), lambda m: _is_idle(m, group) and not is_weak(m))
    if not judges:
        return None
    aims = [Aim(each, ("rewards", group), LEAST_PART, 1 - LEAST_PART) for each in judges]
    counts = player_counts(judges)
    holds = [m for m in survey.of(rewards) if m.players in counts and _is_idle(m, group)]
    cure = Cure(aims, rewards_raised(survey.plan.rules, group), 0.03)
    return Finding(SERIOUS, holds, judges, cure)


def both_viable(survey: Survey) -> Finding | None:
    holds = unanimous(judges_rewards(survey), are_viable)
    return Finding(HEALTHY, holds, holds) if holds else None


def skill_depends(survey: Survey) -> list[Range]:
    return [
        Range(each.judge, wins)
        for each in survey.of(ladders)
        if hangs_on(wins := each.rungs[-1].wins, _wins_needed(each), WINS_THAT_MATTER)
    ]


def choices_depend(survey: Survey) -> list[Range]:
    def real(matchup: Surveyed) -> Estimate:
        return course_of(survey, matchup).tally.share("choice", "real")

    return ranges_across(survey, real, FEWEST_CHOICES, 0.05)


def strategies_depend(survey: Survey) -> list[Range]:
    """The styles that, alone among the judges, may or may not win more than their share."""
    return [
        Range(each.witness, wins.share, one)
        for each in survey.of(contests)
        for (one, field), wins in each.payoffs.wins.items()
        if field == each.policy
        and one not in each.beaten_by
        and hangs_on(wins.share, 1 / each.players + WINS_THAT_MATTER, WINS_THAT_MATTER)
    ]


def viability_depends(group: str, survey: Survey) -> list[Range]:
    parts = ((each, each.estimate("rewards", group)) for each in survey.of(rewards))
    return [Range(each, part) for each, part in parts if hangs_on(part, LEAST_PART, 0.03)]
