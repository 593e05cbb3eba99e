"""Is a seat favoured, and does it matter whom I sit next to?"""

from collections.abc import Sequence

from giramazzo.kernel.rulebook import MOST_PLAYERS
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.stats.figure_definitions import SEAT_GAP
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.neighbours import GAP_THAT_MATTERS, neighbours
from giramazzo.studies.report.findings.candidate_changes import moved, other_reading
from giramazzo.studies.report.findings.finding import (
    HEALTHY,
    MINOR,
    SERIOUS,
    Finding,
    Range,
    healthy_where,
    holding,
    judging,
)
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import (
    SEAT_GAP_THAT_MATTERS,
    Survey,
    Surveyed,
    by_count,
    player_counts,
)

# The head starts to try, in points or gold for each whole of the wins that a seat is behind.
_HEAD_STARTS = (
    ("extra_points", 12),
    ("extra_points", 25),
    ("extra_points", 50),
    ("extra_gold", 20),
)


def is_uneven(matchup: Surveyed) -> bool:
    return matchup.seat_verdict is Verdict.MATTERS


def is_even(matchup: Surveyed) -> bool:
    return matchup.seat_verdict is Verdict.TOO_SMALL


def _disagree(one: Surveyed, other: Surveyed) -> bool:
    """Both find a favoured seat, and clearly not the same one."""
    theirs, own = (other.estimate("win_by_seat", m.seats_by_wins[0]) for m in (one, other))
    apart = (own.low or 0) - (theirs.high or 0) >= WINS_THAT_MATTER
    return is_uneven(one) and is_uneven(other) and apart


def best_seat_is_disputed(survey: Survey) -> bool:
    groups = survey.by_players().values()
    return any(_disagree(witness, other) for witness, *others in groups for other in others)


def _head_start(judges: Sequence[Surveyed], setting: str, scale: int) -> Change:
    """For each seat, in proportion to how far it falls behind, on top of what it has already."""
    starts = {}
    for players, own in sorted(by_count(judges).items()):
        now = getattr(own[0].scenario.settings.setup, setting)
        wanted = [
            now[seat] - scale * sum(each.mean("win_by_seat", seat) for each in own) / len(own)
            for seat in range(players)
        ]
        starts[players] = [round(each - min(wanted)) for each in wanted]
    settings = {
        f"{PLAYER_TABLES[players]}.setup.{setting}": each + [0] * (MOST_PLAYERS - players)
        for players, each in starts.items()
    }
    return Change(f"setup.{setting}", settings, {"lists": starts})


def seat_favoured(survey: Survey) -> Finding | None:
    if not (holds := holding(survey, is_uneven)):
        return None
    judges = judging(survey, holds)
    changes = [
        *(other_reading(survey.plan.rules, name) for name in ("first_player", "turn_direction")),
        *(_head_start(judges, setting, scale) for setting, scale in _HEAD_STARTS),
    ]
    aims = [Aim(each, SEAT_GAP, high=SEAT_GAP_THAT_MATTERS) for each in judges]
    evidence = judges, best_seat_is_disputed(survey)
    return Finding(SERIOUS + 0.5, holds, evidence, Cure(aims, changes, WINS_THAT_MATTER))


def seats_even(survey: Survey) -> Finding | None:
    return healthy_where(survey, is_even)


def neighbour_matters(survey: Survey) -> Finding | None:
    if not (rings := [ring for ring in survey.of(neighbours) if ring.verdict is Verdict.MATTERS]):
        return None
    rules, aims = survey.plan.rules, []
    for ring in rings:
        # Every place is aimed at, or swapping the good and the bad one would pass for a cure.
        average = sum(ring.wins(place).mean or 0 for place in ring.places) / len(ring.places)
        near = average - GAP_THAT_MATTERS / 3, average + GAP_THAT_MATTERS / 3
        aims += [Aim(ring.games, wins, *near) for wins in ring.places.values()]
    changes = [
        *(other_reading(rules, name) for name in ("gifts", "turn_direction", "first_player")),
        moved(rules, "play.pass_every", 1),
    ]
    holds = [ring.judge for ring in rings]
    evidence = [ring for ring in survey.of(neighbours) if ring.players in player_counts(holds)]
    return Finding(MINOR + 0.5, holds, evidence, Cure(aims, changes, GAP_THAT_MATTERS / 2))


def neighbours_even(survey: Survey) -> Finding | None:
    rings = survey.of(neighbours)
    even = {ring.verdict for ring in rings} == {Verdict.TOO_SMALL}
    return Finding(HEALTHY, [ring.judge for ring in rings], rings) if even else None


def seats_depend(survey: Survey) -> list[Range]:
    doubtful = (each for each in survey.panels if each.seat_verdict is Verdict.DEPENDS)
    return [Range(each, each.estimate(*SEAT_GAP)) for each in doubtful]


def neighbours_depend(survey: Survey) -> list[Range]:
    rings = survey.of(neighbours)
    return [Range(ring.judge, ring.gap) for ring in rings if ring.verdict is Verdict.DEPENDS]
