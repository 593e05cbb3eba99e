"""The options that commands share. Each stays text, which the Python function checks."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from giramazzo.settings import Rules


def option(flag: str, value: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=value, help=meaning, show_default=False)


Text = str | None
RulesFile = Annotated[
    Text, option("--rules", "FILE", "A rules file. Without one, the rulebook's rules.")
]
Sets = Annotated[
    list[str] | None,
    option("--set", "KEY=VALUE", "Change one setting, such as cards.twos=30. Can be repeated."),
]
Players = Annotated[Text, option("--players", "N", "2, 3 or 4 players. Default: 4.")]
Policies = Annotated[
    Text,
    option(
        "--policies",
        "A,B",
        "Who plays: a built-in name, or your own FILE.toml or FILE.py:NAME. The last name fills "
        "the remaining seats. Default: trained.",
    ),
]
Seating = Annotated[
    Text,
    option(
        "--seating",
        "all|fixed",
        "Seat the policies in every order in turn, or always as typed. Default: all.",
    ),
]
Games = Annotated[Text, option("--games", "N", "How many games, such as 5000, 250k or 1M.")]
Precision = Annotated[
    Text,
    option(
        "--precision",
        "P",
        "In place of --games: enough games to know win shares within P, such as 0.01 or 1%.",
    ),
]
Seed = Annotated[Text, option("--seed", "S", "The same seed gives the same games. Default: 0.")]
Threads = Annotated[Text, option("--threads", "N", "How many cores to use. Default: all.")]
Scheduler = Annotated[
    Text,
    option("--scheduler", "ADDRESS", "Play on this Dask cluster. Default: on this computer."),
]
SecondsPerTurn = Annotated[
    Text, option("--seconds-per-turn", "S", "The time assumed for a turn. Default: 10.")
]
SecondsPerScoring = Annotated[
    Text, option("--seconds-per-scoring", "S", "The time assumed for a scoring. Default: 45.")
]
Lang = Annotated[str, option("--lang", "en|it", "English, or italiano. Default: en.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, for other programs.")]

# For a study, which runs several matchups.
PlayerCounts = Annotated[
    Text, option("--players", "N,N", "The numbers of players, such as 3,4. Default: 2,3,4.")
]
LineUps = Annotated[
    list[str] | None,
    option("--policies", "A,B", "Who plays, as in `run`. Repeat it for several line-ups."),
]
OutFolder = Annotated[Text, option("--out", "FOLDER", "The folder for the results.")]


def rules_in_force(file: Text, sets: list[str] | None) -> "Rules":
    from giramazzo.settings import read_rules

    return read_rules(file, sets or ())


def given(**options: Any) -> dict[str, Any]:
    """The options that were typed. The others keep the Python function's defaults."""
    return {name: value for name, value in options.items() if value not in (None, [])}
