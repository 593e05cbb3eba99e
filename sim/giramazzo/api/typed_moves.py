"""The moves that typed words fit, as the menu shows them in any language."""

import re
import unicodedata
from collections.abc import Iterator

from giramazzo.presentation.play import answer_name, new_move_steps
from giramazzo.presentation.text.names import title_of
from giramazzo.runner.interactive.decisions import (
    BIDDING,
    DO_NOT_OPEN,
    DROP_OUT,
    RAISE,
    REFUSE_CARD,
    TAKE_CARD,
    Answer,
    new_action_of,
    turn_answers,
)
from giramazzo.runner.interactive.view_snapshot import ViewSnapshot
from giramazzo.settings import Settings
from giramazzo.settings.catalogue import catalogue_of
from giramazzo.translation import MARKS, marked, pgettext, speaking

NO_BID = -1  # since 0 may be a bid
_OUT_OF_TURN = (TAKE_CARD, REFUSE_CARD, *BIDDING, DO_NOT_OPEN, DROP_OUT)
# A sign or a decimal mark stays with its number, which then fits nothing.
_WORD = re.compile(r"[-+]?\d+(?:[.,]\d+)*|[^\W\d_]+")
_LETTERS = re.compile(r"\w+")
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


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _uses(text: str, label: str, steps: str) -> bool:
    """The beginning of a new action's name or title, or all of it and what fits its steps.

    Each word of the label counts, since it is the user's. The verb may be left out.
    """
    text, wanted, verb = _plain(text), _LETTERS.findall(_plain(label)), pgettext("typed", "use")
    typed = list(_LETTERS.finditer(text))
    words = [each[0] for each in typed]
    for start in (0, 1) if words[:1] == [verb] else (0,) * bool(words and wanted):
        end = start + len(wanted)
        if words[start:] == wanted[: len(words) - start]:
            return True
        if words[start:end] == wanted and end:
            rest = _words(text[typed[end - 1].end() :])
            if _fits([verb, *rest], [verb, *_words(steps)]):
                return True
    return False


def _new_moves(text: str, seen: ViewSnapshot, settings: Settings) -> Iterator[Answer]:
    catalogue = catalogue_of(settings)
    for move in turn_answers(catalogue).values():
        if action := new_action_of(move, catalogue):
            labels = {action.name, action.title, title_of(catalogue.actions, action.name)}
            if any(_uses(text, label, new_move_steps(move, action, seen)) for label in labels):
                yield move


def moves_named(
    text: str, seen: ViewSnapshot, settings: Settings, chosen: Answer | None = None
) -> set[Answer]:
    """Legal or not. `chosen` is the move whose bid is being asked for.

    A move that takes a bid has `NO_BID` if none was typed.
    """
    found, catalogue = set[Answer](), catalogue_of(settings)
    turns = [x for x in turn_answers(catalogue).values() if not new_action_of(x, catalogue)]
    for lang in MARKS:
        with speaking(lang):
            typed = _words(text)
            found.update(() if chosen else _new_moves(text, seen, settings))
            for move in [chosen] if chosen else (*turns, *_OUT_OF_TURN):
                for shown in _lines(move, seen, settings):
                    if move in BIDDING:
                        bids = _bids(typed, move, shown, chosen=bool(chosen))
                        found |= {move._replace(bid=bid) for bid in bids}
                    if not chosen and _fits(typed, shown):
                        found.add(move._replace(bid=NO_BID) if move in BIDDING else move)
    return found
