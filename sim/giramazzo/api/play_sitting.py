"""A person at a saved game, wherever it is shown: its opponents, moves, undo and hints."""

import itertools
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from giramazzo.api.common.table_learning import after_learning, seats_a_learner, will_learn
from giramazzo.errors import InputError, RunError
from giramazzo.policy.definition import Policy
from giramazzo.policy.line_up import LineUp, line_up
from giramazzo.policy.release_0_1 import players_kept
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.matchup import learning_lines
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import policies_digest
from giramazzo.runner.interactive.decisions import DECIDED, Answer, Decision
from giramazzo.runner.interactive.saved_games import Refusals, SavedGame, wind_to, write_game
from giramazzo.runner.interactive.stepped_game import SeatAnswer, SteppedGame
from giramazzo.runner.scenario import Scenario, new_actions_in
from giramazzo.translation import _

SAVED_GAMES = "saved-games"


def unused_path(folder: Path) -> Path:
    paths = (folder / f"game-{place}.json" for place in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def seated_in(saved: SavedGame, opponents: Sequence[str | Policy]) -> LineUp:
    # The policy in the player's own seat is never consulted.
    everybody = [*opponents[: saved.seat], opponents[0], *opponents[saved.seat :]]
    return line_up(everybody, saved.players, "fixed", new_actions_in(saved.rules, [saved.players]))


def _advisers(scenario: Scenario) -> Scenario:
    """The same game, with `search` in every seat."""
    return replace(scenario, line_up=line_up("search", scenario.players))


def learns(retrain: bool | None, stored: SavedGame | None, scenario: Scenario) -> bool:
    """Under new rules the player who gives the hints learns too, whoever the opponents are."""
    table = _advisers(scenario) if scenario.catalogue.has_new_rules else scenario
    if retrain is None and stored:
        # Other opponents in a saved game may leave nobody to learn, and that needs no warning.
        return stored.retrain and seats_a_learner(table)
    return will_learn(retrain, table)


def _ready(saved: SavedGame, seated: LineUp) -> tuple[Scenario, list[Line]]:
    """The opponents as the game has them, and what the player is told of that."""
    scenario = Scenario(saved.rules, seated)
    if saved.retrain and seats_a_learner(scenario):
        with Executor() as executor:
            scenario, learning = after_learning(executor, scenario)
        return scenario, list(learning_lines(learning))
    if saved.of_0_1:
        then = Scenario(saved.rules, seated.as_in_0_1())
        return then, [Line(players_kept())] * (policies_digest(then) != policies_digest(scenario))
    return scenario, []


class Sitting:
    """Making one has the opponents learn, if they are to, and winds the game to where it stands.
    From then on every decision is saved at `path`."""

    def __init__(self, saved: SavedGame, seated: LineUp, path: Path, refusals: Refusals) -> None:
        scenario, self.of_opponents = _ready(saved, seated)
        self.saved, self.path, self.game = saved, path, SteppedGame(scenario, traced=True)
        try:
            wind_to(self.game, saved, path, refusals)
        except BaseException:
            self.game.close()
            raise

    def _save(self) -> None:
        try:
            write_game(self.path, replace(self.saved, made=tuple(self.game.made)))
        except InputError as error:
            raise RunError(_("The last move was not saved. {cause}").format(cause=error)) from None

    def take(self, answer: Answer) -> None:
        self.game.take(answer)
        self._save()

    def own_decision(self) -> Decision | None:
        """The others play until the player is asked, or the game ends."""
        game = self.game
        while game.decision and game.decision.seat != self.saved.seat:
            self.take(game.policy_answer())
        return game.decision

    @property
    def last_own_moment(self) -> int:
        """The place in the trace of the player's last decision, or 0."""
        moments, seat = enumerate(self.game.moments()), self.saved.seat
        own = (place for place, m in moments if m["kind"] in DECIDED and m["seat"] == seat)
        return max(own, default=0)

    def undo(self) -> bool:
        """The player's last decision and all that followed. False if there is none."""
        game = self.game
        own = [place for place, made in enumerate(game.made) if made.seat == self.saved.seat]
        if own:
            game.start(game.seed, game.game, game.made[: own[-1]])
            self._save()
        return bool(own)

    @property
    def hint_caution(self) -> str:
        if self.game.scenario.catalogue.has_new_rules and not self.saved.retrain:
            return _("The hints come from a player who has not learnt the new rules.")
        return ""

    @cached_property
    def _adviser(self) -> SteppedGame:
        scenario = _advisers(self.game.scenario)
        if scenario.catalogue.has_new_rules and self.saved.retrain:
            with Executor() as executor:
                scenario, _learning = after_learning(executor, scenario)
        return SteppedGame(scenario)

    def hint(self, made: Sequence[SeatAnswer]) -> Answer:
        """For the position after these decisions. The game itself may go on meanwhile."""
        self._adviser.start(self.saved.seed, made=made)
        try:
            return self._adviser.policy_answer()
        finally:
            self._adviser.close()
