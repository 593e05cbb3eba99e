"""The file of a game in `play`. docs/play.md describes it."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.runner.interactive.decisions import Answer
from giramazzo.runner.interactive.stepped_game import NotAllowed, SeatAnswer, SteppedGame
from giramazzo.settings import Rules, in_force
from giramazzo.settings.output_files import PLAIN_JSON, FileKind, text_bytes, write_output
from giramazzo.settings.text_files import read_text
from giramazzo.translation import _, number
from giramazzo.version import __version__

KIND, FORMAT = "giramazzo saved game", 1
_LARGEST = 50_000_000
_HEAD = ("kind", "format", "version", "players", "seat", "seed", "policies", "retrain", "rules")


@dataclass(frozen=True)
class SavedGame:
    rules: Rules
    players: int
    seat: int  # from 0
    seed: int
    # The opponents, by seat. None stands for a Policy object, which has no name to be found by.
    policies: tuple[str | None, ...]
    made: tuple[SeatAnswer, ...] = ()
    retrain: bool = False
    # Its opponents are release 0.1's. The file shows that by having no `retrain`.
    of_0_1: bool = False


class Refusals(NamedTuple):
    """What is said of a file that cannot be used. The fix depends on what it was wanted for."""

    foreign: str
    damaged: str
    newer: str


def to_resume() -> Refusals:
    damaged = _(
        "{path}: This saved game is damaged: {cause}. It is left as it is. To "
        "start a new game, give --save another name."
    )
    newer = _("{path}: This game was saved by a newer giramazzo. Upgrade to go on with it.")
    return Refusals(saved_games().foreign, for_caller(damaged), newer)


def to_review() -> Refusals:
    return Refusals(
        _("{path}: This is not a saved game. Name a file that `play` saved."),
        _("{path}: This saved game is damaged, so it cannot be reviewed: {cause}."),
        _("{path}: This game was saved by a newer giramazzo. Upgrade to review it."),
    )


def _is_a_game(path: Path) -> bool:
    text = read_text(path, "saved game", _LARGEST)
    return text.lstrip().startswith("{") and f'"{KIND}"' in text


def _is_unedited(_path: Path, content: bytes) -> bool:
    """A game goes on from the values in its file, so only what else it holds could be lost."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        stored = json.loads(content)
        again = _laid_out({key: stored[key] for key in _HEAD if key in stored}, stored["decisions"])
        return again.encode() == content.replace(b"\r\n", b"\n")
    return False


def saved_games() -> FileKind:
    return FileKind(
        PLAIN_JSON,
        _("{path}: A game cannot be saved as {suffix}. End the name in .json."),
        for_caller(
            _(
                "{path}: This is not a --saved game. It is left as it is. To start a new "
                "game, give --save another name."
            )
        ),
        _is_a_game,
        _is_unedited,
    )


def _whole(stored: dict[str, Any], key: str, low: int, high: int) -> int:
    value = stored.get(key)
    if type(value) is not int or not low <= value <= high:
        cause = _("{key} is not a whole number from {low} to {high}")
        raise ValueError(cause.format(key=key, low=low, high=high))
    return value


def _made(place: int, stored: Any) -> SeatAnswer:
    try:
        fields = dict(stored)
        seat, answer = fields.pop("seat"), Answer(**fields)
        if type(answer.action) is str and all(type(n) is int for n in (seat, *answer[1:])):
            return SeatAnswer(seat - 1, answer)
    except (KeyError, TypeError, ValueError):
        pass
    raise ValueError(_("decision {number} cannot be read").format(number=number(place)))


def _game(stored: dict[str, Any]) -> SavedGame:
    players = _whole(stored, "players", 2, 4)
    for key, kind in (("rules", dict), ("policies", list), ("decisions", list)):
        if not isinstance(stored.get(key), kind):
            raise ValueError(_("its {key} cannot be read").format(key=key))
    policies = tuple(stored["policies"])
    if len(policies) != players - 1 or not all(isinstance(p, str | None) for p in policies):
        raise ValueError(_("its {key} cannot be read").format(key="policies"))
    if not isinstance(retrain := stored.get("retrain", False), bool):
        raise ValueError(_("its {key} cannot be read").format(key="retrain"))
    rules = Rules().replace(stored["rules"])
    in_force(rules, players)  # which checks that the box holds the set-up
    return SavedGame(
        rules,
        players,
        _whole(stored, "seat", 1, players) - 1,
        _whole(stored, "seed", 0, 2**64 - 1),
        policies,
        tuple(_made(*each) for each in enumerate(stored["decisions"], start=1)),
        retrain,
        of_0_1="retrain" not in stored,
    )


def read_game(path: Path, refusals: Refusals | None = None) -> SavedGame:
    refusals = refusals or to_resume()

    def damaged(cause: str) -> InputError:
        return InputError(refusals.damaged.format(path=path, cause=cause))

    # Reading a file that is missing says so.
    if (os.path.exists(path) and not path.is_file()) or not _is_a_game(path):  # noqa: PTH110
        raise InputError(refusals.foreign.format(path=path))
    text = read_text(path, "saved game", _LARGEST)
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(_("it is cut short, or is no longer JSON")) from None
    try:
        if _whole(stored, "format", 1, 10**9) <= FORMAT:
            return _game(stored)
    except ValueError as error:
        raise damaged(str(error).rstrip(".")) from None
    raise InputError(refusals.newer.format(path=path))


def wind_to(game: SteppedGame, saved: SavedGame, path: Path, refusals: Refusals) -> None:
    """Bring the game to where the saved one stands."""
    try:
        game.start(saved.seed, made=saved.made)
    except NotAllowed:
        cause = _("decision {number} is not legal").format(number=number(len(game.made) + 1))
        raise InputError(refusals.damaged.format(path=path, cause=cause)) from None


def answer_as_data(answer: Answer) -> dict[str, Any]:
    return {key: value for key, value in answer._asdict().items() if value}


def _laid_out(head: Mapping[str, Any], decisions: Iterable[Any]) -> str:
    """One decision a line."""
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    listed = ",".join(f"\n  {json.dumps(decision)}" for decision in decisions)
    return "\n".join(["{", *lines, f' "decisions": [{listed}\n ]', "}", ""])


def write_game(path: Path, game: SavedGame) -> None:
    head = {
        "kind": KIND,
        "format": FORMAT,
        "version": __version__,
        "players": game.players,
        "seat": game.seat + 1,
        "seed": game.seed,
        "policies": game.policies,
        **({} if game.of_0_1 else {"retrain": game.retrain}),
        "rules": game.rules.to_dict(),
    }
    decisions = [{"seat": seat + 1} | answer_as_data(answer) for seat, answer in game.made]
    write_output(path, saved_games(), text_bytes(_laid_out(head, decisions)))
