"""Trying a few small changes against a fault: the best on paired games, then on fresh seeds, and
last with players who have learnt it. The remedies of one report agree with each other."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain

from giramazzo.errors import InputError
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import Measurement
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.seeds import fresh_seed
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.panel.learning import Row, learns
from giramazzo.studies.panel.pooling import pooled
from giramazzo.studies.report.agreement import together
from giramazzo.studies.report.cast import taught
from giramazzo.studies.report.experiment_figures import PROBED, measure_probed
from giramazzo.studies.report.remedies import Aim, AimResult, Change, Cure, Remedy, Trial
from giramazzo.studies.report.shared_games import measure_shared
from giramazzo.studies.report.survey import Played, Survey

# Shares of a matchup's games: to pick the best change, to measure it again, and if that is too
# close to call, once more.
_PICKING, _CONFIRMING = 0.025, (0.08, 0.25)


def _under(rules: Rules, aim: Aim) -> Scenario:
    return replace(aim.matchup.scenario, rules=rules)


def _shows(rules: Rules, cure: Cure) -> bool:
    """Whether these rules change an aim's games, and leave every aim its figure."""
    try:
        scenarios = [(aim, _under(rules, aim)) for aim in cure.aims]
    except InputError:
        return False
    differs = any(each.settings != aim.matchup.scenario.settings for aim, each in scenarios)
    return differs and all(aim.figure in (SEAT_GAP, *each.figures) for aim, each in scenarios)


def _playable(base: Rules, cure: Cure) -> dict[Rules, Change]:
    found: dict[Rules, Change] = {}
    for change in cure.changes:
        with suppress(InputError):
            if _shows(rules := base.replace(change.settings), cure):
                found.setdefault(rules, change)
    return found


def _outcomes(
    aims: Sequence[Aim], measured_for: Callable[[Played], list[Measurement]]
) -> list[list[AimResult]]:
    """For each candidate, one for each aim. `measured_for` gives the rules in force first."""
    measured: dict[int, list[Measurement]] = {}
    by_aim = []
    for aim in aims:
        if (key := id(aim.matchup)) not in measured:
            measured[key] = measured_for(aim.matchup)
        before, *variants = measured[key]
        by_aim.append([AimResult(aim, before, after) for after in variants])
    return list(map(list, zip(*by_aim, strict=True)))


def _sifted(
    executor: Executor, survey: Survey, cure: Cure, versions: Sequence[Rules]
) -> list[list[AimResult]]:
    """Each of the later versions against the first, on a few paired games."""

    def measured_for(matchup: Played) -> list[Measurement]:
        rows, games = matchup.cast.under(versions), survey.sample(_PICKING)
        return measure_shared(executor, rows, games, survey.plan.seed, measure_probed)

    return _outcomes(cure.aims, measured_for)


def _best_first(
    executor: Executor, survey: Survey, cure: Cure, candidates: Sequence[Rules]
) -> list[Rules]:
    if len(candidates) == 1:
        return list(candidates)
    faults = [
        (
            any(each.stalls for each in outcomes),
            any(each.gain <= -cure.enough for each in outcomes),
            sum(each.aim.miss(each.after) for each in outcomes),
        )
        for outcomes in _sifted(executor, survey, cure, [survey.plan.rules, *candidates])
    ]
    return sorted(candidates, key=dict(zip(candidates, faults, strict=True)).__getitem__)


def _confirmed(
    executor: Executor,
    survey: Survey,
    remedy: Remedy,
    rows_for: Callable[[Played], Sequence[Sequence[Scenario]]],
) -> Remedy:
    """On fresh deals. A screening shares them; otherwise each judge plays all, as in `compare`."""

    def measured_for(games: int, matchup: Played) -> list[Measurement]:
        rows, seed = rows_for(matchup), fresh_seed(survey.plan.seed)
        if remedy.trial is Trial.SCREENED:
            return measure_shared(executor, rows, games, seed, measure_probed)
        executor.progress.expect(2 * games * len(rows))
        by_judge = [measure_probed(executor, row, games, seed) for row in rows]
        return pooled(by_judge, learnt=remedy.trial is not Trial.AS_THEY_ARE)

    for games in dict.fromkeys(map(survey.sample, _CONFIRMING)):
        (fresh,) = _outcomes(remedy.cure.aims, partial(measured_for, games))
        if (found := replace(remedy, outcomes=fresh)).verdict is not Verdict.TOO_CLOSE:
            break
    return found


def _changes_no_game(outcome: AimResult) -> bool:
    """As with more tokens for a bank that has no limit. The players then have nothing to learn."""
    moved = outcome.after.differences
    return not any(moved[path].mean for path in moved if path != PROBED)


def _screened(
    executor: Executor, survey: Survey, cure: Cure, changes: Mapping[Rules, Change], best: Rules
) -> Remedy:
    is_first_step = any(learns(survey.plan, aim.matchup.cast.given) for aim in cure.aims)
    trial = Trial.SCREENED if is_first_step else Trial.AS_THEY_ARE
    found = _confirmed(
        executor,
        survey,
        Remedy(cure, len(changes), changes[best], best, (), trial),
        lambda matchup: matchup.cast.under([survey.plan.rules, best]),
    )
    is_idle = all(map(_changes_no_game, found.outcomes))
    return replace(found, trial=Trial.AS_THEY_ARE) if is_idle and found.is_promising else found


def _offered(remedies: Sequence[Remedy | None]) -> dict[int, Remedy]:
    return {place: each for place, each in enumerate(remedies) if each and each.is_offered}


def _in_agreement(
    executor: Executor, survey: Survey, cure: Cure, earlier: Mapping[int, Remedy]
) -> Remedy | None:
    """The best change that agrees with the earlier remedies. If that is no help and one that
    disagrees is, the latter, which yields."""
    base = survey.plan.rules

    def rivals(rules: Rules) -> list[int]:
        return [place for place, each in earlier.items() if not together(base, each.rules, rules)]

    if not (changes := _playable(base, cure)):
        return None
    # The value that a worse fault has fixed may serve this one too.
    fixed = [earlier[place].change for place in sorted({*chain(*map(rivals, changes))})]
    changes = _playable(base, replace(cure, changes=fixed)) | changes
    ranked = _best_first(executor, survey, cure, list(changes))
    agreeing = next((each for each in ranked if not rivals(each)), None)
    found = _screened(executor, survey, cure, changes, agreeing) if agreeing else None
    if (found and found.is_promising) or ranked[0] == agreeing:
        return found
    barred = _screened(executor, survey, cure, changes, ranked[0])
    if barred.is_promising:
        return replace(barred, yields_to=rivals(ranked[0])[0])
    return found or barred


def _setting_back(
    executor: Executor, survey: Survey, cure: Cure, start: Rules, offered: Mapping[int, Remedy]
) -> list[int]:
    """The places of the remedies that, on top of `start`, clearly harm an aim of this cure."""
    base = survey.plan.rules
    both = {place: together(base, start, each.rules) for place, each in offered.items()}
    added = {n: x for n, x in both.items() if x and x != start and _shows(x, cure)}
    if not added:
        return []

    def harms(outcome: AimResult) -> bool:
        is_clear = outcome.verdict(cure.enough) in (Verdict.MATTERS, Verdict.DEPENDS)
        return outcome.stalls or (is_clear and outcome.gain <= -cure.enough)

    outcomes = _sifted(executor, survey, cure, [start, *added.values()])
    return [place for place, own in zip(added, outcomes, strict=True) if any(map(harms, own))]


def _learnt(executor: Executor, survey: Survey, remedy: Remedy) -> Remedy:
    """Measured again, by players who have learnt the change and, as long, the rules in force."""
    matchups = {id(aim.matchup): aim.matchup for aim in remedy.cure.aims}
    rows = [
        Row([given, replace(given, rules=remedy.rules)], matchup.cast.is_witness)
        for matchup in matchups.values()
        for given in [matchup.cast.given.scenario]
    ]
    ready = dict(zip(matchups, taught(executor, survey.plan, rows), strict=True))

    def rows_for(matchup: Played) -> list[list[Scenario]]:
        cast = replace(matchup.cast, ready=ready[id(matchup)])
        return [[a.scenario, b.scenario] for a, b in zip(*map(cast.tables, (0, 1)), strict=True)]

    trial = Trial.LEARNT if any(row.learnt for row in ready.values()) else Trial.AS_THEY_ARE
    if any(row.unsettled for row in ready.values()):
        trial = Trial.UNSETTLED
    return _confirmed(executor, survey, replace(remedy, trial=trial), rows_for)


def try_remedies(
    executor: Executor, survey: Survey, cures: Sequence[Cure | None]
) -> list[Remedy | None]:
    """For each cure, the worst fault's first; None where the rules allow none of its changes."""
    found: list[Remedy | None] = []
    # Learning a change takes longer than all the report's games, so only one is learnt.
    may_learn = True
    for cure in cures:
        remedy = _in_agreement(executor, survey, cure, _offered(found)) if cure else None
        if may_learn and remedy and remedy.trial is Trial.SCREENED and remedy.is_offered:
            remedy, may_learn = _learnt(executor, survey, remedy), False
        found.append(remedy)
    offered = _offered(found)
    for place, cure in enumerate(cures):
        start = offered[place].rules if place in offered else survey.plan.rules
        for other in _setting_back(executor, survey, cure, start, offered) if cure else ():
            offered[other] = replace(offered[other], undoes=(*offered[other].undoes, place))
    return [offered.get(place, each) for place, each in enumerate(found)]
