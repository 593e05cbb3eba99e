"""A guide's tests, as a person would check them at a table."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from giramazzo.presentation.text.names import listed
from giramazzo.settings.catalogue import Catalogue
from giramazzo.studies.explain.guide.decision_list import (
    AT_LEAST,
    AT_MOST,
    FALSE,
    TRUE,
    Guide,
    Test,
)
from giramazzo.studies.explain.guide.repertoire import turn_actions
from giramazzo.translation import _, ngettext, number, pgettext

_VALUES = {"ones": 1, "twos": 2, "threes": 3}


def _count(low: int | None, high: int | None) -> tuple[str, int]:
    """The words, and the number that a noun after them agrees with."""
    if high is None:
        return _("at least {number}").format(number=number(low or 0)), low or 0
    if high == 0:
        return pgettext("cards, gold or points", "no"), 0
    if low is None:
        return _("at most {number}").format(number=number(high)), high
    if low == high:
        return _("exactly {number}").format(number=number(high)), high
    return _("from {low} to {high}").format(low=number(low), high=number(high)), high


def _amount(phrase: str, low: int | None, high: int | None) -> str:
    count, n = _count(low, high)
    value = next((value for word, value in _VALUES.items() if word in phrase), 0)
    for word in _VALUES:
        phrase = phrase.replace(word, "X")
    cards = (
        ngettext("{count} card", "{count} cards", n),
        ngettext("{count} one", "{count} ones", n),
        ngettext("{count} two", "{count} twos", n),
        ngettext("{count} three", "{count} threes", n),
    )[value * ("missing" not in phrase)]
    clauses = {
        "my X": _("your deck has {cards}"),
        "my cards": _("your deck has {cards}"),
        "X in my hand": _("your hand has {cards}"),
        "X in the supply": _("the supply has {cards}"),
        "my spare X": _("you have {cards} to spare"),
        "spare cards in my hand": _("your hand has {cards} to spare"),
        "my missing X": _("your next tier of {value}s is {cards} away"),
        "the left player's cards": _("your left neighbour has {cards}"),
        "the right player's cards": _("your right neighbour has {cards}"),
        "my sets": ngettext(
            "your deck has {count} set of a 1, a 2 and a 3",
            "your deck has {count} sets of a 1, a 2 and a 3",
            n,
        ),
        "my gold": _("you have {count} gold"),
        "my points": ngettext("you have {count} point", "you have {count} points", n),
        "my turns left": ngettext(
            "you have {count} turn left in the round", "you have {count} turns left in the round", n
        ),
        "my place": _("your place in the round's turn order is {count}"),
        "the round": _("the round's number is {count}"),
        "the card": _("the card is worth {count}"),
        "the bid": _("the high bid is {count}"),
    }
    if phrase == "my turns left" and high == 1:
        return _("it is your last turn of the round")
    if phrase == "my missing X" and high == 0:
        return _("your deck has reached the top tier of {value}s").format(value=value)
    if phrase == "the round" and None in (low, high):
        said = _("it is round {n} or earlier") if low is None else _("it is round {n} or later")
        return said.format(n=number(n))
    if phrase == "the bid" and high == 0:
        count = number(0)
    return clauses[phrase].format(cards=cards.format(count=count), count=count, value=value)


def _lead(test: Test) -> str:
    gap, floor = abs(test.number), test.sign == AT_LEAST
    if not gap:
        return _("nobody has more points than you") if floor else _("you are not the sole leader")
    points = ngettext("{count} point", "{count} points", gap).format(count=number(gap))
    if test.number > 0:
        ahead = _("you lead by at least {points}"), _("you do not lead by more than {points}")
        return ahead[not floor].format(points=points)
    behind = (
        _("nobody is more than {points} ahead of you"),
        _("somebody is at least {points} ahead of you"),
    )
    return behind[not floor].format(points=points)


def _statement(test: Test, catalogue: Catalogue) -> str:
    if test.phrase.startswith("I "):
        title = turn_actions(catalogue)[test.phrase.removeprefix("I ")].title
        return _("your action is “{title}”").format(title=title)
    either = (
        (
            _("your next tier of {value}s is within reach"),
            _("your next tier of {value}s is out of reach"),
        )
        if "missing" in test.phrase
        else (
            _("you can spare every {value} in your hand"),
            _("you cannot spare every {value} in your hand"),
        )
    )
    return either[test.sign == FALSE].format(value=2 if "twos" in test.phrase else 3)


def condition_text(tests: Sequence[Test], catalogue: Catalogue) -> str:
    """Two bounds on one amount are said together."""
    clauses = []
    for phrase, alike in groupby(tests, key=lambda each: each.phrase):
        own = list(alike)
        if own[0].sign in (TRUE, FALSE):
            clauses += [_statement(each, catalogue) for each in own]
        elif phrase == "my lead":
            clauses += map(_lead, own)
        else:
            low = max((each.number for each in own if each.sign != AT_MOST), default=None)
            high = min((each.number for each in own if each.sign != AT_LEAST), default=None)
            clauses.append(_amount(phrase, low, high))
    return listed(clauses)


def _tiers(catalogue: Catalogue) -> Iterator[str]:
    for name in ("twos", "threes"):
        said = _("The tiers of {value}s are at {cards} cards.")
        if at := catalogue.group(name).at:
            yield said.format(value=_VALUES[name], cards=listed(list(map(number, at))))


def glossary(guide: Guide, catalogue: Catalogue) -> list[str]:
    """Of the terms that this guide uses."""
    used = " ".join(test.phrase for rule in guide for test in rule.tests)
    terms = {
        "": _(
            "Your deck is all your cards, the hand and the discards included. Follow a rule even "
            "when its move looks wasteful: it was chosen for how it does over many games."
        ),
        "missing|spare": " ".join(_tiers(catalogue)),
        "missing": _(
            "Your next tier is the first that your present deck has not reached. If it has "
            "reached them all, count it as 0 cards away."
        ),
        "at most my turns left": _(
            "It is within reach if it is no more cards away than you have turns left in the "
            "round, whatever your gold and the supply."
        ),
        "turns left": _("Your turns left include the one that you are taking."),
        "spare": _(
            "A card is to spare if you could lose it and keep the tier of 2s or 3s that your deck "
            "has now. So are all your 1s, and all your 2s or 3s while they reach no tier."
        ),
    }
    return [text for words, text in terms.items() if text and re.search(words, used)]
