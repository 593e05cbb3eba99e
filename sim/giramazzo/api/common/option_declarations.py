"""Every shared option, declared once: its type and default in Python, and its line in `--help`.

A function takes a list of them as `**options: Unpack[StudyOptions]`, which type checkers follow.
`--help` reads this file, so it imports nothing heavy.
"""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias, TypedDict

from giramazzo.stats.table_pace import Pace
from giramazzo.translation import NOT_GIVEN

if TYPE_CHECKING:
    from giramazzo.policy.definition import Policy
    from giramazzo.policy.line_up import Policies
    from giramazzo.runner.execution.executor import Scheduler
    from giramazzo.settings import Rules

DEFAULT_POLICY = "trained"

File = str | os.PathLike[str]
RulesGiven: TypeAlias = "Rules | File | Sequence[File] | None"
LineUps: TypeAlias = "str | Policy | Sequence[Policies] | None"
PlayerCounts = int | str | Sequence[int | str] | None
Out = File | None


class Option(NamedTuple):
    """`seconds_per_turn` is typed `--seconds-per-turn`. Without a `help`, it is Python's alone.

    Without a `metavar` it is a pair of flags, such as `--retrain` and `--no-retrain`.
    """

    metavar: str = ""
    help: str = ""
    default: Any = None
    repeatable: bool = False


class Untyped:
    """A default that reads as its value, and can be told from the same value that was passed."""


class _UntypedNumber(int, Untyped):
    pass


class _UntypedWord(str, Untyped):
    pass


class _Uncached(Option):
    """`Annotated` would otherwise take the equal option with the plain default from its cache."""

    __hash__ = None  # type: ignore[assignment]


def _untyped(option: Option) -> Option:
    kind = _UntypedWord if isinstance(option.default, str) else _UntypedNumber
    return _Uncached(option.metavar, option.help, kind(option.default))


_PLAYERS = Option("N", "2, 3 or 4 players. Default: 4.", 4)
_PLAYER_COUNTS = Option(
    "N,N", "The numbers of players, such as 3,4. Default: 2,3,4.", repeatable=True
)
_POLICIES = Option(
    "A,B",
    "Who plays: a built-in name, or your own FILE.toml or FILE.py:NAME. The last name fills "
    "the remaining seats. Default: trained.",
    DEFAULT_POLICY,
)
_LINE_UPS = Option(
    "A,B", "Who plays, as in `run`. Repeat it for several line-ups.", repeatable=True
)
_SEATING = Option(
    "all|fixed",
    "Seat the policies in every order in turn, or always as typed. Default: all.",
    "all",
)
_GAMES = Option("N", "How many games, such as 5000, 250k or 1M.")
_PRECISION = Option(
    "P", "In place of --games: enough games to know win shares within P, such as 0.01 or 1%."
)
_SEED = Option("S", "The same seed gives the same games. Default: 0.", 0)
_THREADS = Option("N", "How many cores to use. Default: all.")
_SCHEDULER = Option("ADDRESS", "Play on this Dask cluster. Default: on this computer.")
_TURN = _untyped(Option("S", "The time assumed for a turn. Default: 10.", Pace.turn))
_SCORING = _untyped(Option("S", "The time assumed for a scoring. Default: 45.", Pace.scoring))
_PLAYTESTS = Option("LOG", "Take the pace from this log of real games, in place of assuming it.")
_RETRAIN = Option(
    help="Whether the built-in trained players first learn the rules in force. Default: they do. "
    "--retrain also trains your own policy, if you name it first."
)
_OUT = Option("FOLDER", "The folder for the results.")
_LANG = Option("en|it", "English, or italiano. Default: GIRAMAZZO_LANG, or else en.", NOT_GIVEN)


class LangOption(TypedDict, total=False):
    lang: Annotated[str, _LANG]


class MatchupOptions(TypedDict, total=False):
    players: Annotated[int | str, _PLAYERS]
    policies: Annotated["Policies", _POLICIES]
    seating: Annotated[str, _SEATING]


class _PlayerCountsOption(TypedDict, total=False):
    players: Annotated[PlayerCounts, _PLAYER_COUNTS]


class _LineUpOptions(_PlayerCountsOption, total=False):
    policies: Annotated[LineUps, _LINE_UPS]
    seating: Annotated[str, _SEATING]


class _SampleOptions(TypedDict, total=False):
    games: Annotated[int | str | None, _GAMES]
    precision: Annotated[float | str | None, _PRECISION]
    seed: Annotated[int | str, _SEED]
    threads: Annotated[int | str | None, _THREADS]
    scheduler: Annotated["Scheduler", _SCHEDULER]


class _PaceOptions(TypedDict, total=False):
    seconds_per_turn: Annotated[float | str, _TURN]
    seconds_per_scoring: Annotated[float | str, _SCORING]


class _OutOption(TypedDict, total=False):
    out: Annotated[Out, _OUT]


class StudyOptions(
    _LineUpOptions, _SampleOptions, _PaceOptions, _OutOption, LangOption, total=False
):
    """Of `report`, `compare`, `sweep`, `tune` and `audit`."""

    retrain: Annotated[bool | None, _RETRAIN]
    playtests: Annotated[File | None, _PLAYTESTS]


_BOX_MINUTES = Option("A..B", "The minutes that the box promises. Default: 15..30.")


class BoxedStudyOptions(StudyOptions, total=False):
    """Of a study that judges the game's length."""

    box_minutes: Annotated[str | tuple[float, float] | None, _BOX_MINUTES]


class TournamentOptions(_PlayerCountsOption, _SampleOptions, _OutOption, LangOption):
    pass


_JUDGES_LEARN = Option(
    help="Whether the trained players first learn each version. Default: they do."
)


class PlaytestOptions(_SampleOptions, _OutOption, LangOption, total=False):
    retrain: Annotated[bool | None, _JUDGES_LEARN]


_LEARN_FIRST = Option(
    help="Whether the trained players first learn the rules. Default: only if the rules have a new "
    "action, event or scoring group."
)


class RunOptions(MatchupOptions, _SampleOptions, _PaceOptions, LangOption, _OutOption, total=False):
    rows: Annotated[str | Sequence[str] | None, Option()]
    retrain: Annotated[bool | None, _LEARN_FIRST]
    playtests: Annotated[File | None, _PLAYTESTS]


FIRST_GAME = _UntypedNumber(1)
_SAVED = Option("FILE", "Review this saved game of `play`, in place of a simulated one.")
_REVIEW = Option(
    "FOLDER", "Review the game, on a page in this folder. With --saved, by default in reports."
)


class ReplayOptions(TypedDict, total=False):
    """A saved game has its own players and seed, and refuses others."""

    players: Annotated[int | str, _untyped(_PLAYERS)]
    policies: Annotated["Policies", _untyped(_POLICIES)]
    seating: Annotated[str, _untyped(_SEATING)]
    seed: Annotated[int | str, _untyped(_SEED)]
    lang: Annotated[str, _LANG]
    retrain: Annotated[bool | None, _LEARN_FIRST]
    out: Annotated[Out, _REVIEW]
    saved: Annotated[Out, _SAVED]


class WorkbenchOptions(LangOption, total=False):
    port: Annotated[
        int | str | None, Option("N", "The port to listen on. Default: 8427, or else a free one.")
    ]
    browser: Annotated[bool, Option(help="Whether to open it in your browser.", default=True)]


class ExploreOptions(TypedDict, total=False):
    players: Annotated[int | str, _PLAYERS]
    policies: Annotated["Policies", _POLICIES]
    games: Annotated[int | str, _GAMES._replace(default=30_000)]
    seed: Annotated[int | str, _SEED]
    lang: Annotated[str, _LANG]


_LEARNER = Option("NAME", "The policy to train. Default: trained.", DEFAULT_POLICY)
_AGAINST = Option("NAME", "Learn against this policy alone, to find its weak spots.")
_VARIETY = Option("SHARE", "Play this share of the games under rules changed by luck.", 0)
_TRAINING_GAMES = Option(
    "N", "Games for each number of players. Default: 400k, or 20M for a policy with no network."
)


class TrainOptions(_PlayerCountsOption, total=False):
    policies: Annotated["str | Policy", _LEARNER]
    against: Annotated["str | Policy | None", _AGAINST]
    variety: Annotated[float | str, _VARIETY]
    games: Annotated[int | str | None, _TRAINING_GAMES]
    seed: Annotated[int | str, _SEED]
    threads: Annotated[int | str | None, _THREADS]
    scheduler: Annotated["Scheduler", _SCHEDULER]
    out: Annotated[Out, Option("FILE", "The file to write. Default: retrained.json.")]
    lang: Annotated[str, _LANG]


_OPPONENTS = Option(
    "A,B",
    "Your opponents, by seat: a built-in name, or your own FILE.toml or FILE.py:NAME. "
    "The last name fills the remaining seats. Default: trained.",
)
_SAVE = Option(
    "FILE",
    "Where the game is kept. If the file holds one already, that game goes on. "
    "Default: a new file in the folder saved-games.",
)


class PlayOptions(TypedDict, total=False):
    """What is None is taken from the saved game, if there is one."""

    players: Annotated[int | str | None, _PLAYERS._replace(default=None)]
    policies: Annotated["Policies | None", _OPPONENTS]
    seat: Annotated[int | str | None, Option("N", "Your seat. Default: 1, the first.")]
    seed: Annotated[int | str | None, _SEED._replace(default=None)]
    save: Annotated[Out, _SAVE]
    lang: Annotated[str, _LANG]
    retrain: Annotated[bool | None, _LEARN_FIRST]
