"""`train`: how would a good player play these rules?"""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from giramazzo.api.common import option_checks
from giramazzo.api.common.option_checks import playable_counts
from giramazzo.api.common.option_declarations import RulesGiven, TrainOptions
from giramazzo.api.common.result import Result
from giramazzo.api.common.signatures import public
from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.kernel.state import TURN
from giramazzo.policy.definition import Policy, own_decisions, parameters_for
from giramazzo.policy.line_up import Contestant, contestant
from giramazzo.policy.lookup import find_policy, source_of, widened
from giramazzo.policy.modifiers import split_modifiers
from giramazzo.policy.playing_out import uses_playouts
from giramazzo.policy.trained_file import Fitted, trained_files, write_fitted
from giramazzo.presentation.text.blocks import Block
from giramazzo.presentation.text.command_line import command_line
from giramazzo.presentation.train import training_blocks
from giramazzo.runner.execution.executor import Executor
from giramazzo.settings import in_force as settings_for
from giramazzo.settings.catalogue import catalogue_of
from giramazzo.settings.output_files import check_output, check_suffix
from giramazzo.settings.text_files import expanded_path
from giramazzo.studies.train import fit
from giramazzo.studies.train.opponents import OpponentPool
from giramazzo.translation import _
from giramazzo.version import __version__


class Training(Result):
    """`policy` is the trained policy, ready for any command's `policies`."""

    def __init__(self, summary: dict[str, Any], policy: Policy) -> None:
        super().__init__(summary)
        self.policy = policy

    def _blocks(self) -> Iterator[Block]:
        return training_blocks(self._summary)


def _trainable(given: str | Policy) -> Policy:
    if isinstance(given, str):
        if "," in given or split_modifiers(given)[1]:
            message = for_caller(
                _("--policies: train fits one policy, without modifiers, not {value}.")
            )
            raise InputError(message.format(value=repr(given)))
        name, policy = find_policy(given.strip())
        given = replace(policy, name=name)
    if not isinstance(given, Policy):
        raise InputError(_("policies: train fits one policy. Give its name, or a Policy."))
    if not given.parameters:
        message = _(
            "Policy {name} declares no parameters, so there is nothing to train. "
            "Train `trained`, or give yours some with {example}."
        )
        raise InputError(message.format(name=given.name, example="Policy(parameters={...})"))
    if not own_decisions(given):
        message = _(
            "Policy {name} leaves every decision to the policy that it is like, so its "
            "parameters change nothing. Train that one."
        )
        raise InputError(message.format(name=given.name))
    return given


def _check_quick(who: Contestant) -> None:
    if uses_playouts(who.deciders[TURN]):
        message = _(
            "Policy {name} uses playouts, so a training with it would take weeks. "
            "Name the policy that plays them, such as `trained`."
        )
        raise InputError(message.format(name=who.name))


def _file_for(out: str | os.PathLike[str], policies: str | Policy) -> Path:
    path = expanded_path(out)
    if not isinstance(policies, str):
        message = _(
            "out needs the policy's name, such as FILE.py:NAME, so that the file can find it "
            "again. Without out, the result's `policy` is the trained one."
        )
        raise InputError(message)
    if path.suffix.lower() == ".py" or any(mark in path.name for mark in ",+"):
        message = for_caller(
            _("{path}: --policies could not read that name. Use one like mine.json.")
        )
        raise InputError(message.format(path=path))
    check_output(path, trained_files())
    check_suffix(path, trained_files())
    return path


def _fields(policy: Policy, against: str | Policy | None, players: int) -> list[Contestant]:
    """Those that the result is checked against, the one that it trains against first."""
    if against is not None:
        return [contestant(against, players)]
    name = _("{policy} as it was").format(policy=policy.name)
    earlier = replace(contestant(policy, players), name=name)
    return [earlier, contestant("greedy", players)]


@public
def train(rules: RulesGiven = None, **options: Unpack[TrainOptions]) -> Training:
    """Fit a policy's parameters to these rules, with `games` for each number of players.

    It learns against its own earlier selves and the styles, or `against` one policy alone.
    `variety` is the share of the games that are played under rules changed by luck, so that it
    learns to read the rules.
    """
    in_force, seed = option_checks.rules_from(rules), option_checks.seed_from(options["seed"])
    share = option_checks.fraction("--variety", options["variety"], 0, 1)
    threads = option_checks.threads_from(options["threads"])
    policies, against, out = options["policies"], options["against"], options["out"]
    counts, _left_out = playable_counts(in_force, options["players"])
    before = _trainable(policies)
    budget = option_checks.games_from(options["games"], None, fit.usual_games(before))
    fields = {count: _fields(before, against, count) for count in counts}
    for who in (contestant(before, counts[0]), fields[counts[0]][0]):
        _check_quick(who)
    path = None if out is None else _file_for(out, policies)

    has_new_rules = any(catalogue_of(settings_for(in_force, n)).has_new_rules for n in counts)
    learner = widened(before) if has_new_rules else before
    total = sum(fit.training_games(before, count, budget) for count in counts)
    checking = fit.check_games(budget) * sum(map(len, fields.values()))
    pools = [
        OpponentPool(in_force, count, None if against is None else fields[count][0], share)
        for count in counts
    ]
    with Executor(threads, total + checking, scheduler=options["scheduler"]) as executor:
        after = fit.fit_for_each(executor, learner, pools, budget, seed)
        checks = [
            fit.check(executor, in_force, count, (before, after), field, budget, seed)
            for count in counts
            for field in fields[count]
        ]

    summary: dict[str, Any] = {"version": __version__, "rules": in_force.to_dict()}
    summary |= {"variety": share, "games": total, "seed": seed}
    summary["checks"] = [
        vars(each) | {"before": each.before._asdict(), "after": each.after._asdict()}
        for each in checks
    ]
    if path is not None:
        typed: list[tuple[str, object]] = [("players", ",".join(map(str, counts)))]
        typed += [("policies", policies), *[("against", against)] * isinstance(against, str)]
        typed += [("variety", share), *[("games", budget)] * (options["games"] is not None)]
        command = command_line("train", in_force, [*typed, ("seed", seed)])
        by_players = {count: parameters_for(after, count) for count in after._fitted}
        source = source_of(str(policies).strip(), path.parent)
        source = before._widening[0] if has_new_rules and before._widening else source
        fitted = Fitted(source, by_players, critics=after._critics)
        write_fitted(path, fitted, {"command": command, **summary})
    name = f"{before.name} retrained" if path is None else path.stem
    file = None if path is None else str(path)
    summary = {"trained_from": before.name, "file": file, **summary}
    return Training(summary, replace(after, name=name))
