"""`play`: a new game or a saved one, from the options."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from giramazzo.api.common.option_checks import players_from, rules_from, seed_from, whole_number
from giramazzo.api.common.option_declarations import DEFAULT_POLICY, PlayOptions, RulesGiven
from giramazzo.api.common.signatures import public
from giramazzo.api.play_dialogue import Dialogue, offer_review
from giramazzo.api.play_sitting import SAVED_GAMES, Sitting, learns, seated_in, unused_path
from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.policy.definition import Policy
from giramazzo.policy.installed import installed
from giramazzo.policy.line_up import LineUp, Policies
from giramazzo.policy.modifiers import split_modifiers
from giramazzo.runner.interactive.saved_games import (
    SavedGame,
    read_game,
    saved_games,
    to_resume,
    write_game,
)
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.output_files import check_output, check_suffix
from giramazzo.settings.rules import warn_of_idle_changes
from giramazzo.settings.text_files import path_from
from giramazzo.translation import _


def _path_from(save: str | os.PathLike[str] | None) -> Path:
    if save is None:
        return unused_path(Path(SAVED_GAMES))
    refusal = _("--save must be a file's name, such as my-game.json, not {value}.")
    return path_from(save, for_caller(refusal))


def _opponents(policies: Policies, players: int) -> list[str | Policy]:
    given = policies.split(",") if isinstance(policies, str) else policies
    entries: list[str | Policy] = [*given] if isinstance(given, Sequence) else [given]
    entries = entries or [""]
    if len(entries) >= players:
        message = for_caller(
            _(
                "--policies names {count} opponents, but a game of {players} players has "
                "room for {room} beside you. Name fewer, or raise --players."
            )
        )
        raise InputError(message.format(count=len(entries), players=players, room=players - 1))
    return entries + entries[-1:] * (players - 1 - len(entries))


def _as_stored(policy: str | Policy) -> str | None:
    """A file goes by its whole path, so that the game can be resumed from another folder."""
    if isinstance(policy, Policy):
        return None
    typed = policy.strip()
    name = split_modifiers(typed)[0]
    is_file = name not in installed() and any(
        Path(file).is_file() for file in (name, name.rpartition(":")[0])
    )
    return str(Path.cwd() / typed) if is_file else typed


def _saved_opponents(path: Path, saved: SavedGame) -> LineUp:
    fix = for_caller(_("To go on with the game, name its opponents with --policies."))
    names = [name for name in saved.policies if name is not None]
    if len(names) < len(saved.policies):
        message = _("{path}: An opponent in this game was a Policy object in Python.")
        raise InputError(f"{message.format(path=path)} {fix}")
    try:
        return seated_in(saved, names)
    except InputError as error:
        message = _("{path}: An opponent cannot be seated.").format(path=path)
        raise InputError(f"{message} {error} {fix}") from None


def _with_options(base: SavedGame, rules: RulesGiven, options: PlayOptions) -> SavedGame:
    players, seat, seed = options["players"], options["seat"], options["seed"]
    count = base.players if players is None else players_from(players)
    return replace(
        base,
        rules=base.rules if rules is None else rules_from(rules),
        players=count,
        seat=base.seat if seat is None else whole_number("--seat", seat, 1, count) - 1,
        seed=base.seed if seed is None else seed_from(seed),
    )


@public
def play(rules: RulesGiven = None, **options: Unpack[PlayOptions]) -> None:
    """Play a game yourself, by typing, against `policies`. It is saved after every decision.

    If the file `save` holds a game, that one goes on. Otherwise what is left out is 4 players,
    `trained` opponents, seat 1, seed 0 and a new file in the folder saved-games. With `retrain`,
    the built-in trained players first learn the rules. They do so unasked if the rules have a new
    action, event or scoring group. When the game ends, its review is offered.
    """
    save, policies = options["save"], options["policies"]
    path = _path_from(save)
    check_output(path, saved_games())
    stored = read_game(path) if path.exists() else None
    if stored is None:
        check_suffix(path, saved_games())
    new = SavedGame(rules_from(None), players=4, seat=0, seed=0, policies=())
    saved = _with_options(stored or new, rules, options)
    for option in ("rules", "players", "seat", "seed") if stored else ():
        if getattr(saved, option) != getattr(stored, option):
            message = for_caller(
                _(
                    "{path}: The game that is saved here differs in its {option}. To go on "
                    "with it, give only --save. To start a new game, give --save another "
                    "name."
                )
            )
            raise InputError(message.format(path=path, option=for_caller(f"--{option}")))
    if rules is not None:
        warn_of_idle_changes(saved.rules, [saved.players])
    if stored and policies is None:
        seated = _saved_opponents(path, stored)
    else:
        given = DEFAULT_POLICY if policies is None else policies
        opponents = _opponents(given, saved.players)
        seated = seated_in(saved, opponents)
        saved = replace(saved, policies=tuple(map(_as_stored, opponents)))
    retrain = learns(options["retrain"], stored, Scenario(saved.rules, seated))
    saved = replace(saved, retrain=retrain)
    if stored and (saved.policies != stored.policies or saved.retrain):
        saved = replace(saved, of_0_1=False)

    sitting = Sitting(saved, seated, path, to_resume())
    try:
        # Compiling takes a while, and another game may have taken the name since.
        path = sitting.path = _path_from(save)
        write_game(path, saved)
        Dialogue(sitting).play()
    finally:
        sitting.game.close()
    if sitting.game.decision is None:
        offer_review(path, saved.retrain)
