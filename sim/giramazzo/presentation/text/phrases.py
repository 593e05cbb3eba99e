"""Sentences and cautions that several studies share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from giramazzo.invocation import our_command
from giramazzo.presentation.text.blocks import Line
from giramazzo.presentation.text.names import lower_first, players_name
from giramazzo.settings import Rules, Settings
from giramazzo.settings.italian_names import localised
from giramazzo.studies.common.plan import Matchup, Plan
from giramazzo.studies.common.verdicts import MOST_UNFINISHED
from giramazzo.translation import _, percent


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
            players=players_name(each), sentence=lower_first(sentence)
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


def left_out_caution(plan: Plan) -> list[str]:
    """Empty if every number of players was played."""
    sentence = _("The box cannot hold the set-up for {players}, so those games are left out.")
    return [sentence.format(players=players_name(plan.left_out))] if plan.left_out else []


def it_depends() -> str:
    return _("It depends on how people play.")


def for_each_count(values: Mapping[int, str]) -> str:
    """As in "50 (2 players); 45 (3 players)"."""
    return "; ".join(f"{text} ({players_name(players)})" for players, text in values.items())


def too_close_to_call() -> str:
    return _("It is too close to call without more games.")


def left_out_reasons(plan: Plan) -> list[str]:
    sentence = _("No games of {players} were played. {reason}")
    return [sentence.format(players=players_name(n), reason=x) for n, x in plan.left_out.items()]


def trust_blocks(cautions: Iterable[str]) -> list[Line]:
    """How a study's short answer ends."""
    return [Line(_("How far to trust it"), "subheading"), *map(Line, cautions)]
