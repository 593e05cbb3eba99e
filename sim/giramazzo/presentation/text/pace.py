"""The pace of play that minutes rest on, assumed or measured."""

from collections.abc import Mapping
from typing import Any

from giramazzo.presentation.text.estimates import estimate_text, plain_number
from giramazzo.presentation.text.names import players_name as players_name
from giramazzo.stats.table_pace import Pace
from giramazzo.translation import _, ngettext, number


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
