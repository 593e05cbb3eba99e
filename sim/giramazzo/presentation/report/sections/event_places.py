"""Whether each kind of event earns its place, with the reason and its figure."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from giramazzo.presentation.report.sections import auctions
from giramazzo.presentation.text.names import players_name, quoted, title_of
from giramazzo.presentation.text.phrases import it_depends, too_close_to_call
from giramazzo.presentation.text.ranges import (
    Rounding,
    in_a_hundred,
    open_range,
    ranged,
    rounding_of,
)
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.skill_levels import is_untaught
from giramazzo.studies.report.answers.events import EventPlace, Worth, best_of, event_places
from giramazzo.studies.report.experiments.event_catch_up import PLACES
from giramazzo.studies.report.experiments.event_experiments import events_tried
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _

# These are shown in wins out of a hundred.
IN_WINS = ("seat_gap", *PLACES)
# By number of players, and then by the effect's name.
_Effects = Mapping[int, Mapping[str, Estimate]]
# Given an effect's name and its estimates, says how it stands against the limit.
_Weighing = Callable[[str, Sequence[Estimate]], str]


def effect_rounding(effect: str) -> Rounding:
    return in_a_hundred if effect in IN_WINS else rounding_of(effect)


def _does(effect: str, way: int) -> str:
    more, less = {
        "rounds": (_("it adds {amount} rounds to a game"), _("it saves {amount} rounds in a game")),
        "score": (
            _("it adds {amount} points to a final score"),
            _("it takes {amount} points from a final score"),
        ),
        "lead_changes": (
            _("it adds {amount} changes of lead to a game"),
            _("it prevents {amount} changes of lead in a game"),
        ),
        "seat_gap": (
            _("it widens the seat gap by {amount} wins in 100"),
            _("it narrows the seat gap by {amount} wins in 100"),
        ),
        "leader": (
            _("one card gives the leader {amount} more wins in 100"),
            _("one card costs the leader {amount} wins in 100"),
        ),
        "last": (
            _("one card gives the last player {amount} more wins in 100"),
            _("one card costs the last player {amount} wins in 100"),
        ),
    }[effect]
    return more if way > 0 else less


def _weight(sizes: Mapping[int, Estimate]) -> tuple[int, float]:
    return len(sizes), min((each.low or 0) / (each.mean or 1) for each in sizes.values())


def _against_the_limit(effect: str, sizes: Sequence[Estimate], least: float, counts: bool) -> str:
    """Two ranges may read alike on either side of the limit, so this gives what decides."""
    limit = {
        "rounds": _("a quarter of a round"),
        "score": _("one point"),
        "lead_changes": _("one change of lead in four games"),
    }.get(effect) or _("{wins} wins in 100").format(wins=in_a_hundred(least))
    sentence = _("On average that is at least {limit}, so it counts.")
    if all(abs(each.mean or 0) < least for each in sizes):
        sentence = _("On average that is under {limit}, which it takes to count.")
    elif not counts:
        sentence = _(
            "On average that may reach {limit}, which it takes to count, but it is not sure."
        )
    return sentence.format(limit=limit)


def _widest(effects: _Effects, sentence: str, weighed: _Weighing | None = None) -> str:
    """The effect that holds for the most numbers of players, and among those the surest."""
    found: dict[tuple[str, int], dict[int, Estimate]] = defaultdict(dict)
    for players, own in effects.items():
        for effect, each in own.items():
            way = 1 if (each.mean or 0) > 0 else -1
            found[effect, way][players] = linear(each, way)
    if not found:
        return ""
    (effect, way), sizes = max(found.items(), key=lambda each: _weight(each[1]))
    does = _does(effect, way).format(amount=ranged(sizes.values(), effect_rounding(effect)))
    said = sentence.format(players=players_name(sizes), figures=does)
    return f"{said} {weighed(effect, list(sizes.values()))}" if weighed else said


def _may_do(places: Sequence[EventPlace], weighed: _Weighing) -> str:
    """The whole range of the first effect that the verdict rests on."""
    if not (effect := next((on for each in places for on in each.reasons), None)):
        return ""
    known = {x.players: own for x in places if (own := x.reasons.get(effect)) and None not in own}
    if not known:
        return ""
    ends = [end or 0 for each in known.values() for end in each[1:]]
    if min(ends) > 0 or max(ends) < 0:
        effects = {players: {effect: each} for players, each in known.items()}
        return _widest(effects, _("With {players}, {figures}."), weighed)
    sentence = {
        "rounds": _("With {players}, it changes a game's length by {range} rounds."),
        "score": _("With {players}, it changes a final score by {range} points."),
        "lead_changes": _("With {players}, it adds {range} changes of lead to a game."),
    }[effect]
    shown = open_range(Estimate(None, min(ends), max(ends)), effect_rounding(effect))
    said = sentence.format(players=players_name(known), range=shown)
    return f"{said} {weighed(effect, list(known.values()))}"


def _answer(survey: Survey, every: Sequence[EventPlace]) -> str:
    places = best_of(every)
    worth, counts = places[0].worth, [each.players for each in places]
    verdict = {
        Worth.EARNS: _("Yes."),
        Worth.ONLY_HARMS: _("It is doubtful: its only clear effect is for the worse."),
        Worth.DEPENDS: it_depends(),
        Worth.TOO_CLOSE: too_close_to_call(),
        Worth.HARDLY: _("Hardly: the length, the scores and the lead barely move without it."),
        Worth.IDLE: _("No: the game is much the same without it."),
        Worth.UNSOLD: _("No: most auctions sell nothing."),
        Worth.NOT_JUDGED: _("It did little in these games, but no good player played them."),
    }[worth]
    if worth is Worth.NOT_JUDGED and any(map(is_untaught, survey.witnesses)):
        verdict = _("It did little in these games, but the players had not learnt your new rules.")

    def weighed(effect: str, sizes: Sequence[Estimate]) -> str:
        least = survey.of(events_tried)[counts[0]][0].least(places[0].kind, effect)
        return _against_the_limit(effect, sizes, least, worth is Worth.EARNS)

    plainly = _("With {players}, {figures}.")
    if worth is Worth.EARNS:
        reason = _widest({each.players: each.reasons for each in places}, plainly, weighed)
    elif worth is Worth.UNSOLD:
        reason = auctions.sold_sentence([m for m in survey.all_judges if m.players in counts])
    else:
        reason = _may_do(places, weighed)
    but = plainly if worth is Worth.ONLY_HARMS else _("But with {players}, {figures}.")
    harm = _widest({each.players: each.harms for each in every}, but)
    return " ".join(filter(None, [verdict, reason, harm]))


def _by_title(survey: Survey) -> dict[str, list[EventPlace]]:
    found = defaultdict(list)
    for each in event_places(survey):
        if each.reasons or each.worth is not Worth.NOT_JUDGED:
            found[title_of(survey.plan.catalogue.events, each.kind)].append(each)
    return found


def answers(survey: Survey) -> list[tuple[str, str]]:
    question = _("Does “{event}” earn its place?")
    found = _by_title(survey)
    return [(question.format(event=title), _answer(survey, found[title])) for title in found]


def summary(survey: Survey) -> str:
    worth = {title: best_of(own)[0].worth for title, own in _by_title(survey).items()}
    doubtful = Worth.ONLY_HARMS, Worth.DEPENDS, Worth.TOO_CLOSE, Worth.NOT_JUDGED
    lists = {
        _("Worth their place: {things}."): (Worth.EARNS,),
        _("Worth little or nothing: {things}."): (Worth.HARDLY, Worth.IDLE, Worth.UNSOLD),
        _("In doubt: {things}."): doubtful,
    }
    return " ".join(
        sentence.format(things=quoted(titles))
        for sentence, own in lists.items()
        if (titles := [title for title in worth if worth[title] in own])
    )
