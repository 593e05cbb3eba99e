"""The environment: PettingZoo's bookkeeping around one stepped game."""

import operator
import secrets
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from giramazzo.api.common.option_checks import players_from, rules_from, seed_from
from giramazzo.api.common.option_declarations import RulesGiven
from giramazzo.env import encoding
from giramazzo.errors import InputError
from giramazzo.policy.line_up import line_up
from giramazzo.presentation.play import story
from giramazzo.presentation.text.blocks import as_text
from giramazzo.runner.interactive.decisions import Answer, Decision
from giramazzo.runner.interactive.stepped_game import SteppedGame
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.fields import NEW_TABLES
from giramazzo.settings.rules import warn_of_idle_changes
from giramazzo.translation import _

# The mask after the end. An empty one would make a learner's masked softmax undefined.
_ONLY_PASS = Decision(0, "turn", (Answer("pass"),))


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "giramazzo_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, players: int, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(
                _("render_mode must be 'ansi', 'human' or None, not {render_mode}.").format(
                    render_mode=repr(render_mode)
                )
            )
        self.render_mode, self._rules = render_mode, rules
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._game = self._new_game()
        settings, self._catalogue = self._game.scenario.settings, self._game.scenario.catalogue
        self._actions = encoding.ActionNumbering(settings)
        self.rule_titles = {
            f"{table}.{rule.name}": rule.title or rule.name
            for table in NEW_TABLES
            for rule in getattr(settings, table)
        }
        self.observation_names = tuple(encoding.observation_names(players, self._catalogue))
        self.action_spaces = {a: spaces.Discrete(self._actions.count) for a in self.possible_agents}
        self.observation_spaces = {a: self._new_space() for a in self.possible_agents}
        self._started, self._told = False, 0

    def _new_game(self) -> SteppedGame:
        # A table needs policies, though these are never consulted.
        scenario = Scenario(self._rules, line_up("greedy", len(self.possible_agents)))
        return SteppedGame(scenario, traced=self.render_mode is not None)

    def _new_space(self) -> spaces.Dict:
        numbers = spaces.Box(0, np.inf, (len(self.observation_names),), np.float32)
        mask = spaces.Box(0, 1, (self._actions.count,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    @cached_property
    def action_names(self) -> tuple[str, ...]:
        return tuple(map(self._actions.name, range(self._actions.count)))

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Game 1 of the seed. Without one, the next game; the first time, of a random seed."""
        if seed is None and self._started:
            self._game.start(self._game.seed, self._game.game + 1)
        else:
            self._game.start(secrets.randbits(64) if seed is None else seed_from(seed))
        self._started, self._told = True, 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._turn_to_next()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, decision = self.possible_agents.index(agent), self._game.decision
        own = decision if decision and decision.seat == seat else None
        return {
            "observation": encoding.observation(self._game.seen_by(seat), own, self._catalogue),
            "action_mask": self._actions.mask(own if decision else _ONLY_PASS),
        }

    def step(self, action: Any) -> None:
        if self._game.decision is None:
            self._was_dead_step(action)
            return
        self._game.take(self._legal_answer(action, self._game.decision))
        self._turn_to_next()

    def _legal_answer(self, action: Any, decision: Decision) -> Answer:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        known = 0 <= number < self._actions.count
        if known and decision.allows(answer := self._actions.answer(number)):
            return answer
        shown = f"{number} ({self._actions.name(number)})" if known else repr(action)
        raise InputError(
            _(
                "Action {action} is not legal for {agent} now. Choose a whole number at which its "
                "observation's action_mask is 1."
            ).format(action=shown, agent=self.agent_selection)
        )

    def _turn_to_next(self) -> None:
        decision = self._game.decision
        self.agent_selection = self.possible_agents[decision.seat if decision else 0]
        if decision is None:
            ending, shares = self._game.outcome()
            over = self.truncations if ending == "unfinished" else self.terminations
            for agent, share in zip(self.agents, shares, strict=True):
                self.rewards[agent], over[agent] = share, True
                self.infos[agent] = {"ending": ending}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What has happened since the last call, for a spectator: every hand is shown."""
        if self.render_mode is None:
            raise InputError(_("There is nothing to render. Pass render_mode='ansi' or 'human'."))
        text = as_text(story(self._game, self.possible_agents, None, self._told))
        self._told = len(self._game.moments())
        if self.render_mode == "ansi":
            return text
        if text:
            print(text)
        return None

    def close(self) -> None:
        self._game.close()

    # A thread cannot be copied or pickled, so a copy replays the decisions.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_game": (self._game.seed, self._game.game, self._game.made)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._game = self._new_game()
        if self._started:
            self._game.start(*state["_game"])


def env(players: int | str = 4, rules: RulesGiven = None, render_mode: str | None = None) -> Any:
    """An AEC environment of one game at a time, with an action mask in each observation."""
    count, chosen = players_from(players), rules_from(rules)
    warn_of_idle_changes(chosen, [count])
    return OrderEnforcingWrapper(Environment(count, chosen, render_mode))
