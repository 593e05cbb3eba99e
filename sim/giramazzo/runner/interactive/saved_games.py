"""The file of a game in `play`. docs/play.md describes it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from giramazzo.errors import InputError
from giramazzo.runner.interactive.decisions import Answer
from giramazzo.runner.interactive.stepped_game import SeatAnswer
from giramazzo.settings import Rules
from giramazzo.settings.text_files import read_text, write_text
from giramazzo.version import __version__

KIND, FORMAT = "giramazzo saved game", 1
_LARGEST = 50_000_000
_ANOTHER = "It is left as it is. To start a new game, give save another name."


@dataclass(frozen=True)
class SavedGame:
    rules: Rules
    players: int
    seat: int  # from 0
    seed: int
    # The opponents, by seat. None stands for a Policy object, which has no name to be found by.
    policies: tuple[str | None, ...]
    made: tuple[SeatAnswer, ...] = ()


def damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: This saved game is damaged: {cause}. {_ANOTHER}")


def _text_of(path: Path) -> str:
    foreign = InputError(f"{path}: This is not a saved game. {_ANOTHER}")
    if not path.is_file():
        raise foreign
    text = read_text(path, "saved game", _LARGEST)
    if not text.lstrip().startswith("{") or f'"{KIND}"' not in text:
        raise foreign
    return text


def _whole(stored: dict[str, Any], key: str, low: int, high: int) -> int:
    value = stored.get(key)
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{key} is not a whole number from {low} to {high}")
    return value


def _made(number: int, stored: Any) -> SeatAnswer:
    try:
        fields = dict(stored)
        seat, answer = fields.pop("seat"), Answer(**fields)
        if type(answer.action) is str and all(type(n) is int for n in (seat, *answer[1:])):
            return SeatAnswer(seat - 1, answer)
    except (KeyError, TypeError, ValueError):
        pass
    raise ValueError(f"decision {number} cannot be read")


def _game(stored: dict[str, Any]) -> SavedGame:
    players = _whole(stored, "players", 2, 4)
    for key, kind in (("rules", dict), ("policies", list), ("decisions", list)):
        if not isinstance(stored.get(key), kind):
            raise ValueError(f"its {key} cannot be read")
    policies = tuple(stored["policies"])
    if len(policies) != players - 1 or not all(isinstance(p, str | None) for p in policies):
        raise ValueError("its policies cannot be read")
    return SavedGame(
        Rules().replace(stored["rules"]),
        players,
        _whole(stored, "seat", 1, players) - 1,
        _whole(stored, "seed", 0, 2**64 - 1),
        policies,
        tuple(_made(*each) for each in enumerate(stored["decisions"], start=1)),
    )


def read_game(path: Path) -> SavedGame:
    text = _text_of(path)
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(path, "it is cut short, or is no longer JSON") from None
    try:
        if _whole(stored, "format", 1, 10**9) <= FORMAT:
            return _game(stored)
    except ValueError as error:
        raise damaged(path, str(error).rstrip(".")) from None
    raise InputError(f"{path}: This game was saved by a newer giramazzo. Upgrade to go on with it.")


def write_game(path: Path, game: SavedGame) -> None:
    """Whole or not at all, one decision a line, and never over another kind of file."""
    if path.exists():
        _text_of(path)
    head = {
        "kind": KIND,
        "format": FORMAT,
        "version": __version__,
        "players": game.players,
        "seat": game.seat + 1,
        "seed": game.seed,
        "policies": game.policies,
        "rules": game.rules.to_dict(),
    }
    decisions = [
        json.dumps({"seat": seat + 1} | {key: v for key, v in answer._asdict().items() if v})
        for seat, answer in game.made
    ]
    lines = [f" {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
    listed = ",".join(f"\n  {decision}" for decision in decisions)
    write_text(path, "\n".join(["{", *lines, f' "decisions": [{listed}\n ]', "}", ""]))
