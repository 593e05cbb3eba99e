"""A review's summary, its turning points, and how far to trust it."""

import math
from collections.abc import Iterator
from itertools import takewhile

from giramazzo.kernel.trace import Moment
from giramazzo.presentation.narration import words
from giramazzo.presentation.narration.scoring import how_it_ends
from giramazzo.presentation.review.moves import move_name, worst_move
from giramazzo.presentation.text.names import player_name, title_of
from giramazzo.presentation.text.ranges import share
from giramazzo.runner.interactive.decisions import DECIDED
from giramazzo.stats.intervals import z_score
from giramazzo.studies.review.chances import TurningPoint
from giramazzo.studies.review.game_review import GameReview
from giramazzo.translation import _, number, percent

# A smaller change in the reader's own chance may be noise.
_WORTH_TELLING = 0.03


def _of_round(review: GameReview, kind: str, round_: int) -> Moment:
    return next(m for m in review.moments if m["kind"] == kind and m["round"] == round_)


def _drew(review: GameReview, seat: int, moment: Moment) -> str:
    sentence = _("You drew {hand}.") if seat == review.reader else _("{seat} drew {hand}.")
    hand = words.hand(moment["state"]["seats"][seat]["hand"])
    return sentence.format(seat=player_name(seat), hand=hand)


def _event(review: GameReview, moment: Moment) -> str:
    sentence = _("The event card was “{event}”, and everyone kept their deck.")
    if moment["decks_went"]:
        sentence = _("The event card was “{event}”, and the decks moved on.")
    return sentence.format(event=title_of(review.judges.catalogue.events, moment["event"]))


def _what_happened(review: GameReview, point: TurningPoint) -> str:
    step, seat = point.step, point.step.decision.seat
    if point.cause == "choice" and step.answer:
        sentence = (
            _("You chose “{move}”.") if seat == review.reader else _("{seat} chose “{move}”.")
        )
        return sentence.format(seat=player_name(seat), move=move_name(review, step, step.answer))
    if point.cause == "draw":
        decided = [moment for moment in review.moments if moment["kind"] in DECIDED]
        return _drew(review, seat, decided[step.number])
    if point.cause == "event":
        return _event(review, _of_round(review, "event", step.seen.round))
    if point.cause == "deal":
        deal = _of_round(review, "deal", step.seen.round)
        shown = range(review.judges.players) if review.end else [seat]
        return " ".join(_drew(review, each, deal) for each in shown)
    since = review.readings[point.place - 1].step.seen.round
    turned = [m for m in review.moments if m["kind"] == "event" and m["round"] > since]
    if turned and turned[0]["round"] == step.seen.round and turned[0]["event"]:
        return " ".join([_event(review, turned[0]), _("Cards were drawn and moves were made too.")])
    return _("It came of the cards drawn and the moves made just before.")


def _change(review: GameReview, point: TurningPoint, seat: int) -> str:
    sentence = _("The chance of {seat} went from {before} to {after}.")
    if seat == review.reader:
        sentence = _("Your chance went from {before} to {after}.")
    before, after = share(point.before[seat]), share(point.after[seat])
    return sentence.format(seat=player_name(seat), before=before, after=after)


def when(point: TurningPoint) -> str:
    at_the_start = point.cause in ("event", "deal")
    sentence = _("Start of round {round}") if at_the_start else _("Round {round}, lap {lap}")
    return sentence.format(round=point.step.seen.round, lap=point.step.seen.lap)


def turning_point(review: GameReview, point: TurningPoint) -> str:
    seats = dict.fromkeys(each for each in (point.seat, review.reader) if each is not None)
    moved = [
        each for each in seats if abs(point.after[each] - point.before[each]) >= _WORTH_TELLING
    ]
    return " ".join([_what_happened(review, point), *(_change(review, point, x) for x in moved)])


def largest_turn(review: GameReview) -> str:
    if not review.turning_points:
        return _("No single move or card changed the chances much.")
    point = review.turning_points[0]
    return {
        "luck": _("The largest turning point was luck, in round {round}."),
        "choice": _("The largest turning point was a choice, in round {round}."),
        "mixed": _("The largest turning point came in round {round}."),
    }[point.kind].format(round=point.step.seen.round)


def _result(review: GameReview, end: Moment) -> Iterator[str]:
    winners, reader = end["winners"], review.reader
    points = [seat["points"] for seat in end["state"]["seats"]]
    if len(winners) > 1:
        sentence = _("{seats} shared the win in round {round}, with {points}.")
    elif reader in winners:
        sentence = _("You won in round {round}, with {points}.")
    else:
        sentence = _("{seats} won in round {round}, with {points}.")
    best = words.points(max(points))
    if winners:
        yield sentence.format(seats=words.seats(winners), round=end["round"], points=best)
    if reader is not None and winners != (reader,):
        yield _("You ended with {points}.").format(points=words.points(points[reader]))
    if 0 < len(winners) < points.count(max(points)):
        yield _("It took the tie-break to decide it.")
    if end["ending"] != "target":
        yield how_it_ends(end)


def _settling(review: GameReview, end: Moment, winner: int) -> str:
    ahead = list(takewhile(lambda each: each.chances[winner] > 0.5, reversed(review.readings)))
    since = ahead[-1].step.seen.round if ahead else end["round"]
    if len(ahead) == len(review.readings):
        return _("The winner's chance was above one half from the start.")
    if since == end["round"]:
        return _("The winner was not settled until the last round.")
    sentence = _("The winner's chance rose above one half in round {round}, and stayed there.")
    return sentence.format(round=since)


def _own_course(review: GameReview, reader: int) -> str:
    """A winner is told of their lowest chance, and a loser of their highest."""
    first, won = review.readings[0], review.end is not None and reader in review.end["winners"]
    other = (min if won else max)(review.readings, key=lambda each: each.chances[reader])
    if not review.end:
        other = review.readings[-1]
        sentence = _("Your chance of winning began at {first}, and is now {other}.")
    elif abs(other.chances[reader] - first.chances[reader]) < 0.05:
        sentence = _("Your chance of winning began at {first}.")
    elif won:
        sentence = _(
            "Your chance of winning began at {first}, and fell to {other} in round {round}."
        )
    else:
        sentence = _(
            "Your chance of winning began at {first}, and rose to {other} in round {round}."
        )
    chances = {"first": share(first.chances[reader]), "other": share(other.chances[reader])}
    return sentence.format(round=other.step.seen.round, **chances)


def course(review: GameReview) -> list[str]:
    if not review.readings:
        return [_("You have made no move yet, so there is nothing to review.")]
    said = [] if review.reader is None else [_own_course(review, review.reader)]
    if review.end and len(review.end["winners"]) == 1:
        said.append(_settling(review, review.end, *review.end["winners"]))
    return said or [_("No single player won, so the winner was never settled.")]


def summary(review: GameReview) -> list[str]:
    """A few short paragraphs."""
    result = [_("This game is not over, and is reviewed as far as it went.")]
    outcome = " ".join([*(_result(review, review.end) if review.end else result), *course(review)])
    if not review.readings:
        return [outcome]
    told = [turning_point(review, point) for point in review.turning_points[:1]]
    return [outcome, " ".join([largest_turn(review), *told]), worst_move(review)]


def cautions(review: GameReview, has_learnt: bool) -> Iterator[str]:
    yield _(
        "A chance is the share of wins in {games} games that good computer players played on from "
        "that moment. Luck may put it off by about {margin}. It supposes that everyone plays well "
        "from there on, so a weaker player wins less often than it says."
    ).format(games=number(review.deals), margin=percent(z_score() / 2 / math.sqrt(review.deals)))
    if not has_learnt:
        yield _(
            "The computer players have not learnt these rules, so they may misjudge them. They "
            "learn first if you ask for the review with --retrain."
        )
    if not review.end:
        yield _(
            "The game can still go on, so this page uses only what you have seen. The others' "
            "cards are guessed, and their moves are judged when the game is over."
        )
    if review.is_thinned:
        yield _("The game is very long, so only some of its moves were looked at.")
    if any(each.chances.sum() < 0.95 for each in review.readings):
        yield _("The chances may add up to less than 100%, since nobody wins an unfinished game.")
