"""The moves that typed words fit, as the menu shows them in any language."""

import re
from collections.abc import Iterator

from giramazzo.presentation.play import answer_name
from giramazzo.runner.interactive.decisions import (
    BIDDING,
    DO_NOT_OPEN,
    DROP_OUT,
    RAISE,
    REFUSE_CARD,
    TAKE_CARD,
    TURN_ANSWERS,
    Answer,
)
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings import Settings
from giramazzo.translation import MARKS, marked, pgettext, speaking

NO_BID = -1  # since 0 may be a bid
_EVERY_MOVE = (*TURN_ANSWERS.values(), TAKE_CARD, REFUSE_CARD, *BIDDING, DO_NOT_OPEN, DROP_OUT)
# A sign or a decimal mark stays with its number, which then fits nothing.
_WORD = re.compile(r"[-+]?\d+(?:[.,]\d+)*|[^\W\d_]+")
_AMOUNT = re.compile(r"[0-9]{1,12}")


def _words(text: str) -> list[str]:
    """Less case, punctuation, articles and prepositions, and with counts in digits."""
    # Translators: left out of a typed move. Never the "by" of "raise by", which changes a bid.
    idle = pgettext("typed", "a an the to for on and").split()
    counts = dict(zip(pgettext("typed", "one two three").split(), "123", strict=True))
    plain = re.sub(rf"(?<=\d){re.escape(marked(','))}(?=\d{{3}}\b)", "", text.casefold())
    return [counts.get(word, word) for word in _WORD.findall(plain) if word not in idle]


def _parts(words: list[str]) -> tuple[set[str], list[tuple[str, str]]]:
    """The cards in order, each with where it goes if that is said, and all the rest."""
    seat, supply, gold, cards = pgettext("typed", "seat supply gold cards").split()
    part = rf"(\d+)\b(?! {gold}\b| {cards}\b)(?: ({seat} \d+|{supply})\b)?|({seat} \d+|\d+ \w+|\S+)"
    found = re.findall(part, " ".join(words))
    others = {other for _card, _place, other in found if other}
    return others, [(card, place) for card, place, _other in found if card]


def _fits(typed: list[str], shown: list[str]) -> bool:
    """The line's beginning, or its verb and some of the rest, with no card skipped."""
    if not typed or typed[0] != shown[0]:
        return False
    (said, cards), (rest, its_cards) = _parts(typed), _parts(shown)
    same_cards = len(cards) <= len(its_cards) and all(
        card == its_card and place in ("", its_place)
        for (card, place), (its_card, its_place) in zip(cards, its_cards, strict=False)
    )
    return typed == shown[: len(typed)] or (said <= rest and same_cards)


def _lines(move: Answer, seen: ViewSnapshot, settings: Settings) -> Iterator[list[str]]:
    yield _words(answer_name(move, seen, settings))
    if move == TAKE_CARD and seen.card:
        yield _words(pgettext("typed", "take a {card}").format(card=seen.card))
    if move == REFUSE_CARD:
        yield _words(pgettext("typed", "refuse the card"))


def _bids(typed: list[str], move: Answer, shown: list[str], *, chosen: bool) -> Iterator[int]:
    """The whole bid that is typed with this move, or alone if the move is `chosen` already."""
    gold = pgettext("typed", "seat supply gold cards").split()[2]
    typed = [word for word in typed if word != gold]
    # Translators: the ways to name a bid after its move, between bars.
    endings = pgettext("typed", "{bid}|bid {bid}|with {bid}|with a bid of {bid}")
    for bid in set(filter(_AMOUNT.fullmatch, typed)):
        for ending in map(_words, endings.format(bid=bid).split("|")):
            start, end = typed[: -len(ending)], typed[-len(ending) :]
            # In "open 3", the 3 is the card.
            named = _fits(start, shown) and (chosen or move == RAISE or str(move.card) in start)
            alone = not start and (chosen or (move == RAISE and len(ending) > 1))
            card_last = len(ending) > 1 and move.card and typed == [*ending, str(move.card)]
            if (end == ending and (named or alone)) or card_last:
                yield int(bid)


def moves_named(
    text: str, seen: ViewSnapshot, settings: Settings, chosen: Answer | None = None
) -> set[Answer]:
    """Legal or not. `chosen` is the move whose bid is being asked for.

    A move that takes a bid has `NO_BID` if none was typed.
    """
    found = set[Answer]()
    for lang in MARKS:
        with speaking(lang):
            typed = _words(text)
            for move in [chosen] if chosen else _EVERY_MOVE:
                for shown in _lines(move, seen, settings):
                    if move in BIDDING:
                        bids = _bids(typed, move, shown, chosen=bool(chosen))
                        found |= {move._replace(bid=bid) for bid in bids}
                    if not chosen and _fits(typed, shown):
                        found.add(move._replace(bid=NO_BID) if move in BIDDING else move)
    return found
