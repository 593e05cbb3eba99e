"""Pieces of wording that the studies' pages share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from giramazzo.invocation import our_command
from giramazzo.presentation.text.estimates import estimate_text, plain_number
from giramazzo.presentation.text.names import players_name as players_name
from giramazzo.settings import Rules, Settings
from giramazzo.settings.italian_names import localised
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.verdicts import MOST_UNFINISHED
from giramazzo.translation import _, ngettext, number, percent


def share(value: float) -> str:
    """Never rounded to nothing or to everything, which would be another claim."""
    if 0 < value <= 0.005:
        return "<" + percent(0.01)
    return ">" + percent(0.99) if 0.995 <= value < 1 else percent(value)


def tenths(value: float) -> str:
    return number(value, 1)


def span(values: Iterable[float], text: Callable[[float], str] = number) -> str:
    """As in "8 to 11", or "8" where they all read alike."""
    rising = sorted(values)
    low, high = text(rising[0]), text(rising[-1])
    # ">99% to 100%" and "0% to <1%" say no more than one of their ends.
    if low.startswith(">") or high.startswith("<"):
        return low if low.startswith(">") else high
    # The ends of a range only bound what lies between them, so they may be rounded outwards.
    low = percent(0) if low.startswith("<") else low
    high = percent(1) if high.startswith(">") else high
    return low if low == high else _("{low} to {high}").format(low=low, high=high)


def not_judged(reason: str) -> str:
    return " ".join([_("This cannot be judged."), reason])


def cut_short_sentence() -> str:
    return _("Over {share} of the games did not finish.").format(share=percent(MOST_UNFINISHED))


def heading_for(matchup: Matchup, name: str = "") -> str:
    """Says whom a plot's title speaks of, since the plot shows the other line-ups too."""
    return _("{players}, going by {name}").format(
        players=players_name(matchup.players), name=name or matchup.name
    )


def by_players(sentences: Mapping[int, str]) -> list[str]:
    """One sentence for each number of players, those that agree said once."""
    counts = defaultdict(list)
    for players, sentence in sentences.items():
        counts[sentence].append(players)
    return [
        _("With {players}: {sentence}").format(
            players=players_name(each), sentence=sentence[:1].lower() + sentence[1:]
        )
        for sentence, each in counts.items()
    ]


def cut_short_caution() -> str:
    return _(
        "Over {share} of the games under your rules did not finish, so a change that seems to do "
        "nothing may still matter. Mend that first: “{command}” looks for a remedy."
    ).format(share=percent(MOST_UNFINISHED), command=our_command("report"))


def last_round_hint(cut_short: Iterable[Settings]) -> list[str]:
    """For rules under which many games did not finish. Whoever lowered the round limit most likely
    wanted a shorter game, and not an abandoned one."""
    limits = [each.play.max_rounds for each in cut_short]
    if not (lowered := [each for each in limits if each < Rules()["play.max_rounds"]]):
        return []
    sentence = _(
        "To end the game after round {round} with a winner, set {setting}={round} instead of "
        "lowering {limit}."
    )
    keys = {"setting": localised("play.last_round"), "limit": localised("play.max_rounds")}
    return [sentence.format(round=min(lowered), **keys)]


def measured_in(games: int) -> str:
    sentence = ngettext(
        "The pace was measured in {count} game.", "The pace was measured in {count} games.", games
    )
    return sentence.format(count=number(games))


def measured_pace_sentence(measured: Mapping[str, Any]) -> str:
    """From what a run's JSON has under `playtests`."""
    turn, scoring = (
        estimate_text(measured[f"seconds_per_{each}"], most_decimals=1)
        for each in ("turn", "scoring")
    )
    seconds = _("A turn takes {turn} seconds, and a scoring {scoring}.")
    held = _("The log cannot tell the two apart, so the scoring is held near its usual value.")
    allowed = _(
        "Every range of minutes allows for this, and only more timed games narrow that part."
    )
    said = [measured_in(measured["games"]), seconds.format(turn=turn, scoring=scoring)]
    return " ".join([*said, *[held] * measured["held"], allowed])


def pace_sentence(pace: Pace) -> str:
    if measured := pace.measurement():
        return measured_pace_sentence(measured["playtests"])
    sentence = _("Minutes assume {turn} seconds for a turn and {scoring} for a scoring.")
    return sentence.format(turn=plain_number(pace.turn), scoring=plain_number(pace.scoring))


def pace_doubt(pace: Pace) -> list[str]:
    """To follow a verdict on minutes that depends on play. Empty if the pace is assumed."""
    doubt = _("That includes how fast people play, which more timed games would settle.")
    return [f"{doubt} {measured_in(pace.games)}"] if pace.games else []


def left_out_caution(plan: Plan) -> list[str]:
    """Empty if every number of players was played."""
    sentence = _("The box cannot hold the set-up for {players}, so those games are left out.")
    return [sentence.format(players=players_name(plan.left_out))] if plan.left_out else []
