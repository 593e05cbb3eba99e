"""Says what cannot be judged, and why, in place of an answer that the games do not support."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from giramazzo.presentation.pages.page import Section
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.report.findings.depends import what_depends
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.phrases import by_players, cut_short_sentence, not_judged
from giramazzo.studies.report.findings import needs
from giramazzo.studies.report.findings.needs import PLAYED_OUT, TOPICS, Need, Needs
from giramazzo.studies.report.findings.registry import left_open
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number

# A key of `TOPICS`, or the needs of a question that no finding asks.
Ground = str | Needs

# By a plot's name without its number of players.
_CAPTIONS: dict[str, Ground] = {
    "seats": "seats",
    "neighbours": "neighbours",
    "length": "length",
    "skill": "skill",
    "matrix": "strategies",
    "actions": "actions",
    "chosen": "actions",
    "leader": "race",
    "tiers": "tiers",
    "points_from": "tiers",
    "events": "events",
    "events_rounds": "events",
    "box": "box",
    "points_on_table": "box",
    **dict.fromkeys(("scores", "margins", "twist", "stakes"), PLAYED_OUT),
}


def _reason(need: Need) -> str:
    return {
        Need.GAMES: _("There are too few games, and more games would tell."),
        Need.WINNERS: _("No game finished, so nobody won."),
        Need.MOST_FINISH: cut_short_sentence(),
        Need.ALL_FINISH: _(
            "The true length is not known, since games were cut short at the round limit."
        ),
        Need.ROUNDS: _("Games barely begin: they last under {rounds} rounds on average.").format(
            rounds=number(needs.FEWEST_ROUNDS)
        ),
        Need.LEADER: _("No finished game had a leader at half time."),
        Need.MOVING_SEATS: _(
            "The policies kept their seats, so skill and seat cannot be told apart."
        ),
        Need.NEIGHBOURS: _("With two players there is only one neighbour."),
        Need.TIERS: _("The rules have no tiers."),
        Need.TAXES: _("The rules have no taxes."),
        Need.REWARDS: _("Nobody earned a reward for 2s or 3s."),
        Need.EVENT_CARDS: _("The box has no events that do anything."),
        Need.AUCTION_CARDS: _("The box has no auctions."),
        Need.AUCTIONS: _("Too few games had an auction."),
        Need.PASSING: _("These rules never pass the decks."),
        Need.ACTIONS: _("The rules have fewer than two actions to choose from."),
        Need.LEARNT: _("These players have not learnt the new rules."),
        Need.PLAIN_REWARDS: _(
            "One of the new scoring groups also depends on the 2s or the 3s in a deck, and its "
            "effect cannot be told apart from that of the two rewards."
        ),
    }[need]


def _topic_names() -> dict[str, str]:
    """For a list in the middle of a sentence."""
    return {
        "stalling": _("whether games stall"),
        "seats": _("the seats"),
        "neighbours": _("the neighbours"),
        "length": _("the length"),
        "targets": _("the targets"),
        "skill": _("skill"),
        "choices": _("the choices"),
        "strategies": _("the strategies"),
        "cards": _("2s against 3s"),
        "actions": _("the actions"),
        "prices": _("the prices"),
        "start": _("the start"),
        "race": _("the lead"),
        "tiers": _("the tiers"),
        "taxes": _("the taxes"),
        "events": _("the events"),
        "auctions": _("the auctions"),
        "twist": _("passing the decks"),
        "box": _("the box"),
    }


def _missing(survey: Survey, ground: Ground) -> dict[int, Need]:
    return left_open(ground, survey) if isinstance(ground, str) else needs.unmet(survey, ground)


def _not_judged(missing: Mapping[int, Need]) -> str:
    reasons = {players: _reason(need) for players, need in missing.items()}
    alike = set(reasons.values())
    return not_judged(" ".join(alike if len(alike) == 1 else by_players(reasons)))


def grounded(
    survey: Survey, ground: Ground, answer: Callable[[Survey], str], *, with_depends: bool = True
) -> str:
    """`answer` sees only the numbers of players at which the games support one. What depends on
    how people play follows it, and `answer` may be empty if that is all there is to say."""
    missing = _missing(survey, ground)
    if len(missing) == len(survey.plan.player_counts):
        return _not_judged(missing)
    counts = defaultdict(list)
    for players, need in missing.items():
        counts[need].append(players)
    left_out = [
        _("That leaves out {players}. {reason}").format(
            players=players_name(each), reason=_reason(need)
        )
        for need, each in counts.items()
    ]
    depends = []
    if with_depends and isinstance(ground, str):
        depends = [each.text for each in what_depends(survey, ground)]
    return " ".join(filter(None, [answer(survey.without(missing)), *depends, *left_out]))


def groundless_captions(survey: Survey) -> dict[str, str]:
    """By the plot's name, for those from which nothing can be concluded."""
    held = {f"held_{group.name}": PLAYED_OUT for group in survey.plan.catalogue.groups}
    return {
        f"{name}_{players}": _not_judged({players: need})
        for name, ground in (_CAPTIONS | held).items()
        for players, need in _missing(survey, ground).items()
    }


def recaptioned(section: Section, captions: Mapping[str, str]) -> Section:
    """A section that cannot be judged at all does not say so again for each smaller question."""

    def captioned(plot: Plot) -> Plot:
        return replace(plot, finding=captions.get(plot.name, plot.finding))

    panels = [replace(each, plots=list(map(captioned, each.plots))) for each in section.panels]
    repeats = section.answer.startswith(not_judged(""))
    also = [each for each in section.also if not (repeats and each[1] == section.answer)]
    return replace(section, panels=panels, also=also)


def not_judged_sentences(survey: Survey) -> list[str]:
    """One for each reason. That two players have one neighbour is no news, and is left out."""
    topics: dict[Need, dict[tuple[int, ...], list[str]]] = defaultdict(dict)
    for topic in TOPICS:
        missing = left_open(topic, survey)
        for need in dict.fromkeys(each for each in missing.values() if each is not Need.NEIGHBOURS):
            counts = tuple(players for players in missing if missing[players] is need)
            topics[need].setdefault(counts, []).append(_topic_names()[topic])
    said = []
    for lacking, own in topics.items():
        sentence = _("Not judged with {players}: {topics}.")
        if lacking is Need.PLAIN_REWARDS:
            sentence = _(
                "So with {players}, this page does not say whether 2s and 3s are both worth "
                "collecting."
            )
        lists = (sentence.format(players=players_name(n), topics=listed(own[n])) for n in own)
        said.append(" ".join([_reason(lacking), *lists]))
    return said
