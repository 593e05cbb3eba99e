"""`tournament`: which strategy beats which?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Unpack

from giramazzo.api.common.option_checks import (
    games_from,
    playable_counts,
    rules_from,
    seed_from,
    threads_from,
)
from giramazzo.api.common.option_declarations import RulesGiven, TournamentOptions
from giramazzo.api.common.signatures import public
from giramazzo.api.common.study_plan import typed_options
from giramazzo.api.common.study_request import Request, folder_for
from giramazzo.api.common.study_result import StudyResult
from giramazzo.errors import InputError
from giramazzo.policy.definition import Policy
from giramazzo.policy.line_up import Policies, line_up, seated
from giramazzo.presentation.pages.page import Page
from giramazzo.presentation.text.blocks import Block
from giramazzo.presentation.text.command_line import command_line
from giramazzo.presentation.tournament.page import tournament_blocks, tournament_page
from giramazzo.runner.scenario import Scenario, new_actions_in
from giramazzo.settings import Rules
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.tournament.round_robin import DEFAULT_FIELD, Standing, standings
from giramazzo.translation import _
from giramazzo.version import __version__

# As many as a matrix can show.
_LARGEST_FIELD = 12


def _as_data(standing: Standing) -> dict[str, Any]:
    order, mix = standing.order, standing.mix
    matrix: dict[str, dict[str, Any]] = {}
    for (one, field), wins in order.wins.items():
        matrix.setdefault(one, {})[field] = wins.share._asdict()
    return {
        "players": order.players,
        "outcome": order.outcome.value,
        "champion": order.champion,
        "circle": list(order.circle),
        "beats": {name: order.victims(name) for name in order.names},
        "matrix": matrix,
        "mix": mix and dict(mix.shares),
        "against_mix": mix and {name: wins._asdict() for name, wins in mix.against.items()},
        "exploitability": mix and mix.exploitability._asdict(),
    }


class Tournament(StudyResult):
    """`tables` has "matrix" and "mix", and `plot` takes such names as "matrix_4" and "mix_4"."""

    def __init__(self, plan: Plan, found: Sequence[Standing], command: str | None) -> None:
        super().__init__(
            {
                "version": __version__,
                "rules": plan.rules.to_dict(),
                "policies": plan.policies,
                "games": sum(each.games for each in found),
                "seed": plan.seed,
                "standings": [_as_data(each) for each in found],
            }
        )
        self._plan, self._found, self._command = plan, found, command

    def _blocks(self) -> Iterator[Block]:
        return tournament_blocks(self._plan, self._found)

    def _make_page(self) -> Page:
        return tournament_page(self._plan, self._found, self._command)


def _field(policies: Policies | None) -> list[str | Policy]:
    typed: Any = [] if policies is None else policies
    given: list[str | Policy] = []
    for each in typed if isinstance(typed, list | tuple) else [typed]:
        given += [name.strip() for name in each.split(",")] if isinstance(each, str) else [each]
    if twice := [each for place, each in enumerate(given) if each in given[:place]]:
        name = getattr(twice[0], "name", twice[0])
        raise InputError(
            _("The policy {name} is named twice. Name each policy once.").format(name=repr(name))
        )
    if len(given) > _LARGEST_FIELD:
        raise InputError(
            _("There are {count} policies. Name at most {most}.").format(
                count=len(given), most=_LARGEST_FIELD
            )
        )
    return given if len(given) > 1 else given + [n for n in DEFAULT_FIELD if n not in given]


def _each_alone(
    rules: Rules, field: Sequence[str | Policy], players: int, counts: Sequence[int]
) -> Iterator[Matchup]:
    new = new_actions_in(rules, counts)
    found = [line_up([given], players, "all", new).contestants[0] for given in field]
    # Seating them together gives two of one name different names.
    for each in seated(found, (0,)).contestants:
        yield Matchup(each.name, Scenario(rules, seated([each], (0,) * players)))


@public
def tournament(
    rules: RulesGiven = None,
    *,
    policies: Policies | None = None,
    **options: Unpack[TournamentOptions],
) -> Tournament:
    """Play each policy alone among copies of each other, and find the mix that a table settles on.

    `policies` is the field. One policy alone joins the default field. `games` is for each line-up.
    """
    rules, field = rules_from(rules), _field(policies)
    counts, left_out = playable_counts(rules, options["players"])
    matchups = tuple(each for count in counts for each in _each_alone(rules, field, count, counts))
    precision, scheduler = options["precision"], options["scheduler"]
    games = games_from(options["games"], precision, 48_000)
    plan = Plan(rules, matchups, left_out, games, seed_from(options["seed"]), Pace())
    plan = replace(plan, games_are_given=options["games"] is not None or precision is not None)
    threads = threads_from(options["threads"])
    folder = folder_for(options["out"], "tournament")
    request = Request("tournament", plan, precision, threads, scheduler, folder, None)
    with request.holding_folder():
        with request.executor() as executor:
            found = standings(executor, plan)
        command, names = None, [each for each in field if isinstance(each, str)]
        if len(names) == len(field):
            command = command_line(
                "tournament", rules, typed_options(plan, None, "all") or (), names
            )
        return Tournament(plan, found, command)._saved(folder)
