"""The PettingZoo environment's steps a second. Run it when nothing else does.

python benchmarks/environment.py
"""

import random
import time

from timing import REPEATS, print_table, processor

from giramazzo.env import env

GAMES = 20


def steps_a_second(players):
    """A step is one observation, a random legal action and `step`. Resets are counted in."""
    game, luck, steps = env(players), random.Random(0), 0
    began = time.perf_counter()
    for seed in range(GAMES):
        game.reset(seed=seed)
        for _ in game.agent_iter():
            seen, _, terminated, truncated, _ = game.last()
            if terminated or truncated:
                break
            game.step(luck.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += 1
    seconds = time.perf_counter() - began
    game.close()
    return steps / seconds


if __name__ == "__main__":
    print(processor())
    best = {players: max(steps_a_second(players) for _ in range(REPEATS)) for players in (2, 3, 4)}
    print_table(("players", "steps a second"), [(n, f"{rate:,.0f}") for n, rate in best.items()])
