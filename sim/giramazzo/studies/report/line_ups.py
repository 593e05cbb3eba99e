"""Line-ups that the report makes from the ones that it was given: one player among others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from giramazzo.kernel.move_masks import moves_of
from giramazzo.policy.line_up import Contestant, LineUp, contestant, seated
from giramazzo.policy.modifiers import split_modifiers
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.catalogue import Action
from giramazzo.stats.estimates import Figures
from giramazzo.stats.figure_definitions import Path
from giramazzo.studies.common.plan import Matchup

_CARELESS = 0.2
_BRIEF = ("win_by_seat", "win_by_policy", "rounds", "endings")


class BriefScenario(Scenario):
    """Who won and when, without the many figures that take longer to sum than a few games do."""

    def _adapted(self, usual: Figures) -> Figures:
        return {path: figure for path, figure in usual.items() if path[0] in _BRIEF}


class Entrant(NamedTuple):
    contestant: Contestant
    # As after --policies. None if it exists only in Python.
    typed: str | None

    @property
    def name(self) -> str:
        return self.contestant.name

    def without(self, action: Action) -> "Entrant":
        own, suffix = self.contestant, f"+without={action.name}"
        denied = replace(own, name=own.name + suffix, barred=own.barred | moves_of(action.name))
        if action.is_new:
            denied = replace(denied, barred_new=(*own.barred_new, action.name))
        return Entrant(denied, self.typed and self.typed + suffix)

    def careless(self, players: int, more: float = _CARELESS) -> "Entrant":
        """It makes this share more of its decisions by chance: one in five, unless told."""
        noise = round(min(self.contestant.noise + more, 1), 6)

        def with_noise(text: str) -> str:
            name, modifiers = split_modifiers(text)
            kept = "".join(f"+{key}={value}" for key, value in modifiers if key != "noise")
            return f"{name}{kept}+noise={noise}"

        stand_in = contestant("random", players).deciders
        noisy = replace(self.contestant, name=with_noise(self.name), noise=noise, stand_in=stand_in)
        return Entrant(noisy, self.typed and with_noise(self.typed))


def built_in(name: str, players: int) -> Entrant:
    return Entrant(contestant(name, players), name)


def first_of(matchup: Matchup) -> Entrant:
    """The policy that the line-up names first."""
    typed = matchup.typed and matchup.typed.partition(",")[0]
    return Entrant(matchup.scenario.line_up.contestants[0], typed)


def _at_table(base: Matchup, line_up: LineUp, typed: str | None) -> Matchup:
    name = ",".join(each.name for each in line_up.contestants)
    return Matchup(
        name, BriefScenario(base.scenario.rules, line_up, pace=base.scenario.pace), typed=typed
    )


def among(base: Matchup, one: Entrant, field: Entrant) -> Matchup:
    """`one` in each seat in turn, and `field` in all the others, under the rules of `base`."""
    line_up = seated([one.contestant, field.contestant], (0, *[1] * (base.players - 1)))
    return _at_table(base, line_up, one.typed and field.typed and f"{one.typed},{field.typed}")


def in_a_ring(base: Matchup, ring: Sequence[Entrant]) -> Matchup:
    """They move round the seats together, so each keeps its neighbours. It has no typed form."""
    order = tuple(range(len(ring)))
    turned = tuple(order[-step:] + order[:-step] for step in order)
    line_up = replace(seated([each.contestant for each in ring], order), seatings=turned)
    return _at_table(base, line_up, None)


def wins_of(matchup: Matchup, place: int = 0) -> Path:
    """The figure for the wins of one of its contestants."""
    return "win_by_policy", matchup.scenario.line_up.contestants[place].name
