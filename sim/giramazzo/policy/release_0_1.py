"""In what release 0.1 wrote, `trained` and `trained2` mean the weights that they had then."""

from dataclasses import replace
from functools import lru_cache

from giramazzo.policy.definition import Policy
from giramazzo.policy.installed import installed
from giramazzo.policy.trained_file import Parameters
from giramazzo.translation import _

_KEPT_AS = {"trained": "trained_v1", "trained2": "trained2_v1"}


def _weights(name: str, players: int) -> Parameters:
    policy: Policy = installed()[name].load()
    return policy._fitted.get(players, {})


def _as_they_were(values: Parameters, players: int) -> Parameters:
    """By identity: weights that were taken from a built-in player, and not a file's own."""
    for name, kept in _KEPT_AS.items():
        now, then = _weights(name, players), _weights(kept, players)
        values = {
            key: then.get(key, value) if value is now.get(key) else value
            for key, value in values.items()
        }
    return values


# So that a policy which makes several of a player's decisions stays one object.
@lru_cache(maxsize=32)
def as_in_0_1(policy: Policy) -> Policy:
    """The policy as that release played it. So are those that it is `like`, or calls on."""
    fitted = {players: _as_they_were(values, players) for players, values in policy._fitted.items()}
    return replace(policy, _fitted=fitted, _of_0_1=True)


def players_kept() -> str:
    """For a stored run or a saved game."""
    return _(
        "Release 0.1 began this, so it keeps that release's players. Elsewhere they are now "
        "called trained_v1, trained2_v1 and search_v1."
    )
