"""`replay`: what happened in one game."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Unpack

from giramazzo.api.common import option_checks
from giramazzo.api.common.option_declarations import ReplayOptions, RulesGiven
from giramazzo.api.common.result import Result
from giramazzo.api.common.signatures import public
from giramazzo.api.common.table_learning import after_learning, will_learn
from giramazzo.policy.line_up import line_up
from giramazzo.presentation.narration import narrate
from giramazzo.presentation.text.blocks import Block, Line
from giramazzo.presentation.text.matchup import learning_lines, rules_blocks
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.scenario import Scenario, new_actions_in
from giramazzo.runner.trace_game import trace_game
from giramazzo.settings import Rules
from giramazzo.settings.rules import warn_of_idle_changes
from giramazzo.translation import _, number
from giramazzo.version import __version__


class Replay(Result):
    """One game, told turn by turn. Print it, or leave it last in a notebook's cell."""

    def _blocks(self) -> Iterator[Block]:
        told = self._summary
        title = _("Game {game} of {players} players, seed {seed}").format(
            game=number(told["game"]), players=told["players"], seed=told["seed"]
        )
        yield Line(title, "heading")
        yield from rules_blocks(Rules().replace(told["rules"]), told["players"])
        yield from learning_lines(told)
        yield from (Line(**line) for line in told["lines"])


@public
def replay(
    rules: RulesGiven = None, *, game: int | str = 1, **options: Unpack[ReplayOptions]
) -> Replay:
    """Tell game number `game`, counted from 1, of the run that has the same options."""
    game, seed = (
        option_checks.whole_number("--game", game, 1, option_checks.MOST_GAMES),
        option_checks.seed_from(options["seed"]),
    )
    given, players = option_checks.rules_from(rules), option_checks.players_from(options["players"])
    scenario = Scenario(
        given,
        line_up(options["policies"], players, options["seating"], new_actions_in(given, [players])),
    )
    warn_of_idle_changes(scenario.rules, [scenario.players])
    retrain = will_learn(options["retrain"], scenario)
    with Executor(threads=None if retrain else 1, games=1) as executor:
        scenario, learning = after_learning(executor, scenario) if retrain else (scenario, {})
        seated, moments = trace_game(executor, scenario, seed, game)
    names = [scenario.line_up.contestants[contestant].name for contestant in seated]
    end = moments[-1]
    return Replay(
        {
            "version": __version__,
            "rules": scenario.rules.to_dict(),
            "players": scenario.players,
            "policies": scenario.line_up.names,
            "seating": options["seating"],
            "seed": seed,
            "game": game,
            "policy_by_seat": names,
            "rounds": end["round"],
            "ending": end["ending"],
            "winners": [seat + 1 for seat in end["winners"]],
            "points_by_seat": [seat["points"] for seat in end["state"]["seats"]],
            "gold_by_seat": [seat["gold"] for seat in end["state"]["seats"]],
            "lines": [asdict(line) for line in narrate(scenario.settings, names, moments)],
            **learning,
        }
    )
