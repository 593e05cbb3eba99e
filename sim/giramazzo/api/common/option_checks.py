"""The checks of the shared options, made before any work. Each takes a number or typed text."""

import os
from numbers import Integral, Real
from typing import Any

from giramazzo.api.common.option_declarations import PlayerCounts, RulesGiven
from giramazzo.errors import InputError
from giramazzo.invocation import for_caller
from giramazzo.settings import Rules, read_rules
from giramazzo.settings.number_parser import COUNT, GOAL, REAL, parse_number, with_two_dots
from giramazzo.settings.rules import shortage_of, warn_of_idle_changes
from giramazzo.stats.table_pace import Pace
from giramazzo.translation import _, marked, number

MOST_GAMES, MOST_THREADS, MOST_MINUTES = 10**12, 1024, 1000


def _shown(value: Any) -> str:
    huge = isinstance(value, int) and abs(value) > 1e40
    return _("so large a number") if huge else repr(value)[:60]


def _as_whole(value: Any) -> int | None:
    if isinstance(value, str):
        return typed.whole() if (typed := parse_number(value.strip(), COUNT)) else None
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    whole = isinstance(value, Integral) or float(value).is_integer()
    return int(value) if whole else None  # type: ignore[call-overload]


def whole_number(flag: str, value: Any, low: int, high: int) -> int:
    found = _as_whole(value)
    if found is None or not low <= found <= high:
        raise InputError(
            _("{name} must be a whole number from {low} to {high}, not {value}.").format(
                name=for_caller(flag), low=number(low), high=number(high), value=_shown(value)
            )
        )
    return found


def fraction(flag: str, value: Any, low: float, high: float) -> float:
    """Also with a decimal comma. A share may be a percentage."""
    huge = isinstance(value, int) and abs(value) > 1e40
    typed = None if huge else parse_number(str(value).strip(), REAL)
    unclear = typed and high > 1 and (typed.suffix or typed.is_ambiguous)
    if not typed or unclear or not low <= typed.real() <= high:
        least, most = marked(f"{low:f}".rstrip("0").rstrip(".")), marked(f"{high:g}")
        raise InputError(
            _("{name} must be a number from {least} to {most}, not {value}.").format(
                name=for_caller(flag), least=least, most=most, value=_shown(value)
            )
        )
    return typed.real()


def rules_from(rules: RulesGiven) -> Rules:
    if rules is None or isinstance(rules, Rules):
        return rules or Rules()
    if isinstance(rules, str | os.PathLike):
        return Rules.load(rules)
    if isinstance(rules, list | tuple) and all(isinstance(x, str | os.PathLike) for x in rules):
        return read_rules(rules, ())
    raise InputError(
        _(
            "rules must be Rules or the path of a rules file, not {rules}. To change a "
            'setting, pass Rules().replace({{"cards.twos": 30}}).'
        ).format(rules=_shown(rules))
    )


def players_from(players: int | str) -> int:
    if _as_whole(players) not in (2, 3, 4):
        raise InputError(
            for_caller(_("--players must be one of 2, 3 or 4, not {players}.")).format(
                players=_shown(players)
            )
        )
    return whole_number("--players", players, 2, 4)


def player_counts_from(players: PlayerCounts) -> list[int]:
    """For a study, which covers every number of players unless told otherwise."""
    given: Any = [2, 3, 4] if players is None else players
    items = given if hasattr(given, "__iter__") and not isinstance(given, str) else [given]
    counts = [n for each in items for n in (each.split(",") if isinstance(each, str) else [each])]
    return sorted({players_from(count) for count in counts}) or [players_from("")]


def playable_counts(rules: Rules, players: PlayerCounts) -> tuple[list[int], dict[int, str]]:
    """Those to play, and those left out. A number that was asked for is never left out."""
    counts = player_counts_from(players)
    left_out = {count: why for count in counts if (why := shortage_of(rules, count))}
    if left_out and players is not None:
        raise InputError(left_out[min(left_out)])
    playable = [count for count in counts if count not in left_out]
    warn_of_idle_changes(rules, playable)
    return playable, left_out


def seed_from(seed: int | str) -> int:
    return whole_number("--seed", seed, 0, 2**64 - 1)


def retrain_from(retrain: bool | None) -> bool | None:
    if retrain not in (None, True, False):
        raise InputError(
            _("retrain must be True, False or None, not {value}.").format(value=_shown(retrain))
        )
    return None if retrain is None else bool(retrain)


def threads_from(threads: int | str | None) -> int | None:
    return None if threads is None else whole_number("--threads", threads, 1, MOST_THREADS)


def precision_from(precision: float | str) -> float:
    return fraction("--precision", precision, 1e-6, 0.5)


def pace_from(seconds_per_turn: float | str, seconds_per_scoring: float | str) -> Pace:
    return Pace(
        fraction("--seconds-per-turn", seconds_per_turn, 0, 3600),
        fraction("--seconds-per-scoring", seconds_per_scoring, 0, 3600),
    )


def _as_minutes(end: Any) -> float | None:
    typed = parse_number(str(end).strip(), GOAL)
    if not typed or typed.suffix or typed.is_ambiguous:
        return None
    return abs(typed.real()) if 0 <= typed.real() <= MOST_MINUTES else None


def box_minutes_from(given: Any) -> tuple[float, float]:
    """Typed as a goal's range is, but with both ends."""
    ends = given if isinstance(given, list | tuple) else []
    if isinstance(given, str) and "..." not in given:
        ends = with_two_dots(given).split("..")
    match list(map(_as_minutes, ends)):
        case [float(shortest), float(longest)] if shortest < longest:
            return shortest, longest
    raise InputError(
        for_caller(
            _(
                "--box-minutes must be two numbers from 0 to {most}, the lower one first, such as "
                "15..30, not {value}."
            )
        ).format(most=number(MOST_MINUTES), value=_shown(given))
    )


def games_from(games: int | str | None, precision: float | str | None, default: int) -> int:
    from giramazzo.stats.intervals import games_for

    if games is not None and precision is not None:
        raise InputError(
            for_caller(_("Give --games or --precision, not both: --precision decides the games."))
        )
    if precision is not None:
        return games_for(precision_from(precision))
    given = default if games is None else games
    if (found := _as_whole(given)) is None or not 1 <= found <= MOST_GAMES:
        raise InputError(
            for_caller(
                _(
                    "--games must be a whole number from 1 to {most_games}, such as 1000000, "
                    "1e6, 1M or 250k, not {given}."
                )
            ).format(most_games=number(MOST_GAMES), given=_shown(given))
        )
    return found
