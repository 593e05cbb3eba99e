"""A function of one view becomes a loop over the lanes, which LLVM turns into vector code."""

import types
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from giramazzo.kernel.lane_lists import list_lanes
from giramazzo.kernel.machine.calls import LOOP, address_of, assume_no_alias
from giramazzo.kernel.machine.compiling import JIT_OFF, compiled, source_digest
from giramazzo.kernel.machine.cursors import (
    LayoutArgument,
    blocks,
    laid_over,
    lane_of,
    one,
    read_only_at,
)
from giramazzo.kernel.machine.lanes import first_lane, lanes_of, word
from giramazzo.kernel.machine.layout import Layout
from giramazzo.kernel.machine.networks import has_networks
from giramazzo.kernel.machine.python_overloads import AS_IN_PYTHON, first_cause
from giramazzo.kernel.machine.vectors import WIDTH, round_up
from giramazzo.kernel.policy_calls import number_block
from giramazzo.kernel.state import BATCH, OPENING, RAISE_BY
from giramazzo.policy.delegation import preferences
from giramazzo.policy.function_snapshots import calls, once_if_installed, snapshot, version_of
from giramazzo.policy.installed import is_installed
from giramazzo.policy.playing_out import playouts
from giramazzo.policy.reply_encoding import REPLIES
from giramazzo.policy.view import VIEW_MAKERS
from giramazzo.translation import _

# Each loop gets its own values of these. They are globals because a closure misses numba's cache.
DECISION: Any = None
PARAMETERS: Any = None
decide: Any = None
view_at: Any = None
reply_to: Any = None


def loop(memory: Any, parameters: Any, replies: Any, count: int) -> None:
    assume_no_alias(BATCH, PARAMETERS)
    batch, given = laid_over(BATCH, memory), laid_over(PARAMETERS, parameters)
    for lane in range(count):
        reply = word(0)
        if one(batch, lane).question.asked:
            reply = reply_to(decide(view_at(one(batch, lane), given, DECISION)))
        replies[lane] = reply


def block_loop(memory: Any, parameters: Any, _: Any, count: int) -> None:
    """For a branch-free function, which takes a whole block's views at once."""
    given = laid_over(PARAMETERS, parameters)
    for games in blocks(laid_over(BATCH, memory), count):
        number_block(games)
        if lanes_of(games.question.asked != 0):
            games.question.replies.reply = reply_to(decide(view_at(games, given, DECISION)))


def packed_loop(memory: Any, parameters: Any, replies: Any, count: int) -> None:
    """The same for a network at an auction. It costs much, and few lanes of a block are asked, so
    those are gathered into full blocks first."""
    batch, given = laid_over(BATCH, memory), laid_over(PARAMETERS, parameters)
    asked, idle = 0, 0
    for games in blocks(batch, count):
        asked = list_lanes(games, games.question.asked != 0, asked)
        not_asked = lanes_of(games.question.asked == 0)
        if not_asked:
            idle = lane_of(games) + first_lane(not_asked)
    for number in range(asked, round_up(asked, WIDTH)):
        one(batch, number).listed = idle
    for games in blocks(batch, asked):
        number_block(games)
        games.replacement = reply_to(
            decide(view_at(read_only_at(batch, games.listed), given, DECISION))
        )
    for number in range(asked):
        replies[one(batch, number).listed] = one(batch, number).replacement


@dataclass(frozen=True)
class Loop:
    """With an `address` of 0 the function is to be called in Python, for the reason given.

    A loop outlasts a change of language, so the reason is worded when it is asked for.
    """

    address: int = 0
    why_not: Callable[[], str] | None = None
    dispatcher: Any = None


_loops: dict[str, Loop] = {}


@once_if_installed
def loop_for(function: Any, decision: int, parameters: type[Layout]) -> Loop:
    if JIT_OFF or calls(function, playouts) or calls(function, preferences):
        return Loop()
    if not isinstance(function, types.FunctionType):
        return Loop(why_not=lambda: _("it is not a plain function"))
    version = f"{version_of(function)} {decision} {parameters.__name__} {vars(function)}"
    if version not in _loops:
        _loops[version] = _compile(function, decision, parameters, version)
    return _loops[version]


def _compile(function: Any, decision: int, parameters: type[Layout], version: str) -> Loop:
    bound = {"DECISION": decision, "PARAMETERS": LayoutArgument(parameters)}
    bound |= {"view_at": VIEW_MAKERS[decision], "reply_to": REPLIES[decision]}
    engine = source_digest("kernel") + source_digest("policy")
    stored = engine if is_installed(function) else None
    template = block_loop if getattr(function, "branch_free", False) else loop
    if template is block_loop and decision in (OPENING, RAISE_BY) and has_networks(parameters):
        template = packed_loop
    try:
        own = types.FunctionType(
            template.__code__, globals() | bound | {"decide": snapshot(function)}
        )
        dispatcher = compiled(own, LOOP, version=stored, variant=version, **AS_IN_PYTHON)
    except Exception as error:
        cause = first_cause(error)
        if "_reply" in cause or "_present_" in cause:
            return Loop(why_not=lambda: _("it may return the wrong sort of value"))
        return Loop(why_not=lambda: cause)
    return Loop(address_of(dispatcher), dispatcher=dispatcher)
