"""A suspect's name, and what is done to switch it off."""

from giramazzo.presentation.text.changes import changes_text
from giramazzo.presentation.text.names import title_of, upper_first
from giramazzo.settings.catalogue import Action, Catalogue, Event, Group, names_of
from giramazzo.settings.italian_names import localised
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.explain.causes.suspects import POINTS_IN_HAND, Kind, Suspect
from giramazzo.translation import _, number


def _entries(suspect: Suspect, catalogue: Catalogue) -> tuple[Action | Event | Group, ...]:
    if suspect.kind in (Kind.ACTION, Kind.GOLD, Kind.POINTS):
        return catalogue.actions
    if suspect.kind is Kind.EVENT:
        return catalogue.events
    return catalogue.groups if suspect.kind is Kind.GROUP else ()


def entry_of(suspect: Suspect, catalogue: Catalogue) -> Action | Event | Group | None:
    return next((x for x in _entries(suspect, catalogue) if x.name == suspect.subject), None)


def _name_of_a_change(setting: str, catalogue: Catalogue) -> str:
    table, _dot, name = setting.partition(".")
    if table == "scoring":
        return _("your change to “{rule}”").format(rule=title_of(catalogue.groups, name))
    if table == "actions" and name in names_of(catalogue.actions):
        return _("the ban on “{rule}”").format(rule=title_of(catalogue.actions, name))
    return {
        "setup.extra_points": _("the head start in points"),
        "setup.extra_gold": _("the head start in gold"),
    }.get(setting) or _("your change to “{rule}”").format(rule=localised(setting))


def _words(suspect: Suspect, catalogue: Catalogue) -> tuple[str, str]:
    if suspect.kind is Kind.GOLD and catalogue.action(suspect.subject).gold < 0:
        return _("the price of “{rule}”"), _("If “{rule}” costs no gold, {outcome}.")
    return {
        Kind.CHANGE: ("", _("Then {outcome}.")),
        Kind.CHANGES: (_("the combination of your changes"), _("Under the rulebook, {outcome}.")),
        Kind.ACTION: (_("the action “{rule}”"), _("Without “{rule}”, {outcome}.")),
        Kind.GOLD: (_("the gold from “{rule}”"), _("If “{rule}” pays no gold, {outcome}.")),
        Kind.POINTS: (
            _("the points of “{rule}”"),
            _("If “{rule}” neither pays nor costs points, {outcome}."),
        ),
        Kind.EVENT: (_("the event “{rule}”"), _("With blank cards for “{rule}”, {outcome}.")),
        Kind.GROUP: (_("the scoring rule “{rule}”"), _("Without “{rule}”, {outcome}.")),
        Kind.ORDER: (
            _("the fixed order of play"),
            _("If the first player changes every round, {outcome}."),
        ),
        Kind.DIRECTION: (
            _("the direction of play"),
            _("If play goes to the right, as the decks do, {outcome}."),
        ),
        Kind.PASSING: (_("the passing of the decks"), _("If the decks never pass, {outcome}.")),
        Kind.GIFTS: (
            _("the cards given to neighbours"),
            _("If every card given goes to the supply instead, {outcome}."),
        ),
        Kind.LAST_GIFTS: (
            _("the cards given in the last lap"),
            _("If the cards given in the last lap go to the supply instead, {outcome}."),
        ),
        Kind.LAST_CARD: (
            _("the points for a pile's last card"),
            _("If a pile's last card pays no points, {outcome}."),
        ),
        Kind.SMALLEST_DECK: (
            _("the minimum deck size"),
            _("If a deck may be as small as a hand, {outcome}."),
        ),
        Kind.BANK: (_("the bank's limit"), _("If the bank never runs out, {outcome}.")),
        Kind.NO_POINTS: (
            _("the lack of points at the start"),
            _("With {points} more points each at the start, and as many more to reach, {outcome}."),
        ),
    }[suspect.kind]


def _title(suspect: Suspect, catalogue: Catalogue) -> str:
    entries = _entries(suspect, catalogue)
    return title_of(entries, suspect.subject) if entries else ""


def suspect_name(suspect: Suspect, catalogue: Catalogue) -> str:
    """For the middle of a sentence, with its article."""
    if suspect.kind is Kind.CHANGE:
        return _name_of_a_change(suspect.subject, catalogue)
    return _words(suspect, catalogue)[0].format(rule=_title(suspect, catalogue))


def suspect_label(suspect: Suspect, catalogue: Catalogue) -> str:
    return upper_first(suspect_name(suspect, catalogue))


def without_sentence(suspect: Suspect, catalogue: Catalogue, plan: Plan, outcome: str) -> str:
    said = _words(suspect, catalogue)[1].format(
        rule=_title(suspect, catalogue), points=number(POINTS_IN_HAND), outcome=outcome
    )
    if not suspect.undoing:
        return said
    change = _("The experiment undoes this change. {change}")
    return f"{change.format(change=changes_text(plan, suspect.undoing))} {said}"
