"""Whether settings make a game: each number within its limits, and all in keeping with the rest."""

from collections.abc import Mapping
from itertools import pairwise

from pydantic import ValidationError

from giramazzo.settings.draft import Draft, RulesConflict, key_in_force
from giramazzo.settings.error_wording import listed, placed
from giramazzo.settings.keys import PLAYER_TABLES, RULEBOOK, Key, Value, nested
from giramazzo.settings.model import ScoringSettings, Settings
from giramazzo.settings.new_rule_checks import check_new_rules, unequal_lists
from giramazzo.settings.new_rules import tables_in_force
from giramazzo.translation import _, pgettext

_CARDS = ("ones", "twos", "threes")


def checked(draft: Draft) -> dict[int, Settings]:
    """The settings in force for 2, 3 and 4 players, with a box that can set up at least one."""
    try:
        general = _within_limits(draft.values, None)
        overridden = {key.players for key in draft.values}
        in_force = {
            players: _within_limits(draft.values, players) if players in overridden else general
            for players in PLAYER_TABLES
        }
        _check_tiers_rise(draft.values)
        check_new_rules(draft)
        for players, settings in in_force.items():
            if tables := tables_in_force(draft.values, players):
                in_force[players] = Settings.model_validate(dict(settings) | tables)
            _check_tiers_match(draft.values, settings, players)
            _check_decks(draft.values, settings, players)
        shortages = [shortage(draft.values, in_force[players], players) for players in in_force]
        if shortages[0] and all(shortages):
            raise shortages[0]
    except RulesConflict as problem:
        place = draft.place_of(*problem.keys) or draft.place_of(*problem.otherwise)
        raise placed(place, str(problem)) from None
    return in_force


def _within_limits(values: Mapping[Key, Value], players: int | None) -> Settings:
    flat = {setting: values[key_in_force(values, setting, players)] for setting in RULEBOOK}
    try:
        return Settings.model_validate(nested(flat))
    except ValidationError as errors:
        error = errors.errors()[0]
    # Types were checked as each value was read, so only a limit can have failed.
    path, limit = error["loc"], error["ctx"]
    key = key_in_force(values, ".".join(part for part in path if isinstance(part, str)), players)
    named = key._replace(item=path[-1]) if isinstance(path[-1], int) else key
    value = error["input"]
    if (most := limit.get("le")) is not None:
        message = _(
            "{named} is {value}, which is more than the simulator supports. Make it {most} or less."
        ).format(named=named.shown, value=value, most=most)
    else:
        least = limit["ge"]
        message = _("{named} is {value}, which is too low. Make it {least} or more.").format(
            named=named.shown, value=value, least=least
        )
    raise RulesConflict(message, key)


def _check_tiers_rise(values: Mapping[Key, Value]) -> None:
    for key, ladder in values.items():
        if key.setting.endswith(".at") and isinstance(ladder, tuple):
            for tier, (lower, higher) in enumerate(pairwise(ladder), start=1):
                if higher <= lower:
                    raise RulesConflict(
                        _(
                            "{key} is {ladder}, where tier {tier} ({higher}) is not above tier "
                            "{before} ({lower}). Make each tier higher than the one before it."
                        ).format(
                            key=key.shown,
                            ladder=list(ladder),
                            tier=tier + 1,
                            higher=higher,
                            before=tier,
                            lower=lower,
                        ),
                        key,
                    )


def _check_tiers_match(values: Mapping[Key, Value], settings: Settings, players: int) -> None:
    for group in ScoringSettings.model_fields:
        lists = {
            key_in_force(values, f"scoring.{group}.{name}", players): numbers
            for name, numbers in getattr(settings.scoring, group)
        }
        if len({len(numbers) for numbers in lists.values()}) > 1:
            lengths = [
                _("{key} has {count}").format(key=key.shown, count=len(numbers))
                for key, numbers in lists.items()
            ]
            raise RulesConflict(unequal_lists(lengths), *lists)


def _check_decks(values: Mapping[Key, Value], settings: Settings, players: int) -> None:
    play, setup = settings.play, settings.setup
    min_deck = key_in_force(values, "play.min_deck", players)
    hand_size = key_in_force(values, "play.hand_size", players)
    if play.min_deck < play.hand_size:
        raise RulesConflict(
            _(
                "{min_deck} is {least}, too few cards for a hand of {hand}. Raise it to {hand}, "
                "or lower {hand_size}."
            ).format(
                min_deck=min_deck.shown,
                least=play.min_deck,
                hand=play.hand_size,
                hand_size=hand_size.shown,
            ),
            min_deck,
            hand_size,
        )
    cards = setup.ones + setup.twos + setup.threes
    if cards < play.min_deck:
        deck = [key_in_force(values, f"setup.{card}", players) for card in _CARDS]
        raise RulesConflict(
            _(
                "The starting deck is too small: it holds {cards}, and {min_deck} is {least}. "
                "Add cards to {names}, or lower {min_deck}."
            ).format(
                cards=cards,
                min_deck=min_deck.shown,
                least=play.min_deck,
                names=listed([key.shown for key in deck], "or"),
            ),
            min_deck,
            *deck,
        )


def shortage(values: Mapping[Key, Value], settings: Settings, players: int) -> RulesConflict | None:
    """What the box lacks to set up this number of players, if anything."""
    setup = settings.setup
    # What the box holds, how much the set-up takes, its name, and the settings that take it.
    words = (pgettext("lacking", "1s"), pgettext("lacking", "2s"), pgettext("lacking", "3s"))
    needs = [
        (f"cards.{card}", players * getattr(setup, card), word, [f"setup.{card}"])
        for card, word in zip(_CARDS, words, strict=True)
    ]
    if settings.readings.gold_bank == "limited":
        extra = sum(setup.extra_gold[:players])
        takers = ["setup.gold", "setup.extra_gold"] if extra else ["setup.gold"]
        needs.append(
            ("tokens.gold", players * setup.gold + extra, pgettext("lacking", "gold"), takers)
        )
    if settings.readings.point_bank == "limited":
        extra = sum(setup.extra_points[:players])
        needs.append(
            ("tokens.points", extra, pgettext("lacking", "points"), ["setup.extra_points"])
        )
    for setting, needed, word, takers in needs:
        box = key_in_force(values, setting, players)
        held = values[box]
        if isinstance(held, int) and held < needed:
            keys = [key_in_force(values, taker, players) for taker in takers]
            return RulesConflict(
                _(
                    "The box is short of {word} for {players} players: their set-up takes "
                    "{needed}, and {box} is {held}. Raise {box}, or lower {names}."
                ).format(
                    word=word,
                    players=players,
                    needed=needed,
                    box=box.shown,
                    held=held,
                    names=listed([key.shown for key in keys], "or"),
                ),
                box,
                *keys,
            )
    return None
