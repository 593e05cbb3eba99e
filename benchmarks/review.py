"""Are a review's chances calibrated? Of positions given 70%, about 70% should be won.

    python benchmarks/review.py --players 3 --games 2500

Each fresh game has a few of its decisions read by the review's own code, before and after the move.
"""

import argparse
import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from giramazzo.api.common.table_learning import after_learning
from giramazzo.policy.line_up import line_up
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import read_rules
from giramazzo.studies.review.chances import readings_of
from giramazzo.studies.review.playouts import playouts_for
from giramazzo.studies.review.steps import step_in

# A game's positions share one outcome, so more games tell more than more positions.
ONE_IN = 30


class Tenth(NamedTuple):
    chances: int  # how many fell in it
    given: float
    won: float
    error: float  # the standard error of `won`, clustered by game


def tenths(
    executor: Executor, table: Scenario, judges: Scenario, games: int, seed: int, face_up: bool
) -> list[Tenth]:
    game, picker, rows = SteppedGame(table), random.Random(seed), []
    playouts = playouts_for(executor, judges, decisions=1)
    for number in range(games):
        game.start(seed, number + 1)
        steps = []
        while game.decision:
            answer = game.policy_answer()
            if picker.random() < 1 / ONE_IN:
                steps.append(step_in(game, answer))
            game.take(answer)
        for reading in readings_of(playouts, steps, face_up=face_up):
            pairs = zip(reading.chances, game.outcome().win_shares, strict=True)
            rows += [(number, given, won) for given, won in pairs]
    numbers, given, won = np.array(rows).T
    places, found = np.minimum((given * 10).astype(int), 9), []
    for chosen in (places == place for place in np.unique(places)):
        gaps = (won - given)[chosen]
        by_game = np.bincount(numbers[chosen].astype(int), gaps - gaps.mean())
        error = np.sqrt((by_game**2).sum()) / len(gaps)
        found.append(Tenth(len(gaps), given[chosen].mean(), won[chosen].mean(), error))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--policies", default="trained", help="who plays the games")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--retrain", action="store_true")
    parser.add_argument("--seen", action="store_true", help="from a seat, as in an unfinished game")
    parser.add_argument("--games", type=int, default=2500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    asked = parser.parse_args()
    table = Scenario(read_rules((), asked.set), line_up(asked.policies, asked.players))
    judges = replace(table, line_up=line_up("trained", asked.players))
    with Executor(asked.threads) as executor:
        if asked.retrain:
            table, judges = (after_learning(executor, each)[0] for each in (table, judges))
        found = tenths(executor, table, judges, asked.games, asked.seed, not asked.seen)
    print("chances   given     won  standard error")
    for each in found:
        print(f"{each.chances:7} {each.given:7.1%} {each.won:7.1%} {each.error:7.1%}")
    print(f"The largest gap is {max(abs(each.won - each.given) for each in found):.1%}.")


if __name__ == "__main__":
    main()
