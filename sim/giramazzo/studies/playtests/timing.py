"""The pace of a log's games, which is the same for `playtests` and for `--playtests`."""

from collections.abc import Sequence
from typing import NamedTuple

from giramazzo.runner.execution.executor import Executor
from giramazzo.settings import in_force
from giramazzo.settings.catalogue import catalogue_of
from giramazzo.settings.playtest_log.reader import RealGame
from giramazzo.stats.pace_fit import PaceFit, TimedGame, fit_pace
from giramazzo.studies.common.skill_levels import Level
from giramazzo.studies.playtests.simulation import (
    Sample,
    SimulatedTable,
    TableKey,
    simulate,
    table_of,
)

# For each judge. They stand in for a real game's rounds, and are the same whatever the seed.
_GAMES = 1_000


class Timing(NamedTuple):
    # The games with minutes, to which the fit's places refer. With none, there is no fit.
    games: Sequence[RealGame]
    fit: PaceFit | None
    # Those with minutes but no rounds, of a version that the judges do not finish.
    unusable: Sequence[RealGame]


def turns_in(game: RealGame) -> int:
    """In one round."""
    return in_force(game.rules, game.players).play.laps * game.players


def timing_of(executor: Executor, games: Sequence[RealGame], may_learn: bool) -> Timing:
    """It plays games only for a row with minutes and no rounds. As in `run`, the judges first
    learn only a version with new rules."""
    timed, used, unusable, tables = [], [], [], dict[TableKey, SimulatedTable]()
    for game in games:
        if game.minutes is None:
            continue
        rounds, variance = float(game.rounds or 0), 0.0
        if not rounds:
            if (key := table_of(game)) not in tables:
                is_new = catalogue_of(in_force(game.rules, game.players)).has_new_rules
                sample = Sample(_GAMES, 0, may_learn and is_new, [Level.GOOD])
                tables |= simulate(executor, [game], sample)
            if not (good := tables[key].levels.get(Level.GOOD)):
                unusable.append(game)
                continue
            rounds = float(good.values(0).mean())
            variance = float(good.values(0).var()) / rounds**2
        used.append(game)
        timed.append(TimedGame(game.minutes, rounds, turns_in(game), variance))
    return Timing(used, fit_pace(timed) if timed else None, unusable)
