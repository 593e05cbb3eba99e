"""Logs of games that were simulated, at a known pace."""

import csv
from functools import cache

import numpy as np

import giramazzo as gm
from giramazzo.settings.playtest_log.columns import ITALIAN
from giramazzo.settings.playtest_log.reader import RealGame

RULEBOOK = gm.Rules()


@cache
def _pool(policies, players, rules):
    options = {"players": players, "policies": policies, "games": 600, "seed": 99, "threads": 1}
    rows = gm.run(rules, **options, rows="games").game_rows.dropna()
    points = rows.filter(regex="^points_seat").to_numpy().tolist()
    return list(zip(rows.rounds.tolist(), points, strict=True))


def simulated_games(size, counts=(2,), policies="trained", rules=RULEBOOK, pace=(20, 60), seed=0):
    """Played by `rules`, with no version."""
    luck, games = np.random.default_rng(seed), []
    for row in range(size):
        players = counts[row % len(counts)]
        played = _pool(policies, players, rules)
        rounds, points = played[luck.integers(len(played))]
        seconds = rounds * (rules["play.laps"] * players * pace[0] + pace[1]) * luck.gamma(50, 0.02)
        games.append(RealGame(row + 2, RULEBOOK, players, round(seconds / 60), rounds, points))
    return games


def written(path, games):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.DictWriter(file, ITALIAN, extrasaction="ignore")
        rows.writeheader()
        for game in games:
            points = {f"points{seat}": each for seat, each in enumerate(game.points, start=1)}
            rows.writerow(game._asdict() | points | {"notes": game.notes or "simulated"})
    return path
