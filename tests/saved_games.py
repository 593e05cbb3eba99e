"""Saved games of `play`, made to order."""

from games import scenario_of
from giramazzo.runner.interactive.saved_games import SavedGame, write_game
from giramazzo.runner.interactive.stepped_game import SteppedGame


def saved_game(path, rules, players=2, seat=0, seed=0, plant=lambda game: None, most=10**6):
    """`greedy` makes each decision for which `plant` has no answer, up to `most` of them."""
    game = SteppedGame(scenario_of(rules, players, "greedy"), traced=True)
    game.start(seed)
    while game.decision and len(game.made) < most:
        game.take(plant(game) or game.policy_answer())
    opponents = ("greedy",) * (players - 1)
    write_game(path, SavedGame(game.scenario.rules, players, seat, seed, opponents, (*game.made,)))
    return game
