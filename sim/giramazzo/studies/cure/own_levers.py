"""The levers when none are named: every setting in force, moved to values that could be printed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial

from giramazzo.errors import InputError
from giramazzo.settings import Rules, changes, in_force, rulebook_value
from giramazzo.settings.error_wording import quietly
from giramazzo.settings.fields import OFF, field_of
from giramazzo.settings.keys import Key, Value, item_word, parse_key
from giramazzo.settings.levers import by_lever
from giramazzo.settings.model import SEATS
from giramazzo.settings.rules import has_rule, key_that_counts
from giramazzo.studies.common.printable_values import (
    has_even_steps,
    is_round,
    numbers_near,
    payments_near,
    thresholds_near,
)
from giramazzo.studies.common.settings_in_play import values_in_play
from giramazzo.studies.cure.change_size import Settings, change_size, is_component, usual_value
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.cure.kept import Kept, kept_values
from giramazzo.studies.cure.versions import Move, Reach, Version, general
from giramazzo.studies.report.findings.registry import key_of

# Only ever put back: the limit on a simulation, and cards that do nothing.
_NO_LEVER = ("play.max_rounds", "events.blank")


def _head_starts(now: Sequence[int], setting: str, seats: int) -> Iterator[tuple[int, ...]]:
    if setting == "setup.extra_points":  # All seats start with points, which they can be taxed of.
        yield from (tuple(each + by for each in now) for by in (3, 5, 10))
    for step in (1, 2):
        rising, rest = [step * seat for seat in range(seats)], [0] * (SEATS - seats)
        for more in (rising + rest, rising[::-1] + rest):
            yield tuple(map(sum, zip(now, more, strict=True)))


def _values(setting: str, now: Value, reach: Sequence[int], seats: int) -> Iterable[Value]:
    if isinstance(now, str):
        # What a rule of his own does is his idea. Only its numbers move.
        choices = () if parse_key(setting).rule else field_of(setting).choices
        return (each for each in choices if each != now)
    if isinstance(now, int):
        if not now and (parse_key(setting).rule or setting == "play.last_round"):
            is_price = setting.startswith("new_actions.")
            return (-1, -2, 1) if is_price else ()
        found = numbers_near(now, far=setting.startswith("target.") or setting.endswith("round"))
        # With none of these, a part of the game would be gone.
        is_needed = is_component(setting) or setting.startswith(("target.", "play.pass_every"))
        return [each for each in found if each > 0 or not is_needed]
    if item_word(setting) == "seat":
        return _head_starts(now, setting, seats)
    if not now:
        return ()
    return thresholds_near(now, reach) if setting.endswith(".at") else payments_near(now)


def _shorter(ladder: Settings) -> Iterator[Settings]:
    """Without its top tiers."""
    lists = {key: each for key, each in ladder.items() if isinstance(each, tuple) and each}
    for tiers in range(max(map(len, lists.values()), default=0) - 1, 0, -1)[:3]:
        yield {key: each[:tiers] for key, each in lists.items()}


def _undone(group: Settings) -> Iterator[Settings]:
    usual = {key: value for key in group if (value := rulebook_value(key)) is not None}
    yield usual
    yield from ({key: value} for key, value in usual.items())


def _is_printable(key: str, value: Value) -> bool:
    setting = parse_key(key).setting
    if isinstance(value, str) or value == rulebook_value(setting):
        return True
    if isinstance(value, int):
        return is_round(value)
    if item_word(setting) == "seat":
        return all(map(is_round, value))
    # Thresholds that follow one another are no ladder.
    is_cramped = setting.endswith(".at") and len(value) > 1 and value[1] - value[0] < 2
    return has_even_steps(value) and not is_cramped


def _taxes_every_deck(rules: Rules, players: int) -> bool:
    settings = in_force(rules, players)
    return any(each <= settings.play.min_deck for each in settings.scoring.deck.at)


class OwnLevers:
    start: Version = ()

    def __init__(self, base: Rules, counts: Sequence[int], kept: Sequence[Kept]) -> None:
        self.base, self._counts, self._kept = base, counts, kept
        self._protected = kept_values(kept, base, counts)
        self._suggested: list[Settings] = []
        self.rules, self.size = cache(self._rules), cache(partial(change_size, base))

    def suggest(self, changes: Iterable[Mapping[str, object]]) -> None:
        for change in changes:
            own = {k: tuple(v) if isinstance(v, list) else v for k, v in change.items()}
            values = {k: v for k, v in own.items() if isinstance(v, int | str | tuple)}
            if all(_is_printable(*each) for each in values.items()):
                self._suggested += [values, *by_lever(tuple(values.items())).values()]

    def _rules(self, version: Version) -> Rules | None:
        try:
            with quietly():
                rules = self.base.replace(dict(version))
            for players in self._counts:
                in_force(rules, players)
        except InputError:
            return None
        same = kept_values(self._kept, rules, self._counts) == self._protected
        return rules if same and self._is_sensible(rules, version) else None

    def _is_sensible(self, rules: Rules, version: Version) -> bool:
        """No price more than doubles, and no tax on decks comes to catch the smallest deck."""
        for key, new in version:
            setting, old = parse_key(key).setting, self.base[key]
            is_free = is_component(setting) or setting.startswith("target.")
            is_free |= new == rulebook_value(setting)
            if isinstance(new, int) and not is_free and abs(new) > max(2 * abs(old), abs(old) + 2):
                return False
        return not any(
            _taxes_every_deck(rules, n) and not _taxes_every_deck(self.base, n)
            for n in self._counts
        )

    def _before(self, key: str, version: Settings) -> Value:
        """What would be in force without this key."""
        parsed = parse_key(key)
        is_hidden = (
            parsed.players
            and key_that_counts(self.base, parsed._replace(players=None), parsed.players).players
        )
        if parsed.players and not is_hidden and parsed.setting in version:
            return version[parsed.setting]
        value: Value = self.base[key]
        return value

    def _applied(self, at: Version, move: Settings) -> Version:
        every = dict(at) | dict(move)
        gone = [key for key, value in every.items() if value == OFF and parse_key(key).is_rule]
        own = {
            key: value
            for key, value in every.items()
            if value != self._before(key, every)
            and not any(f".{rule}." in f".{key}" for rule in gone)
        }
        return tuple(sorted(own.items(), key=lambda x: (parse_key(x[0]).precedence(), x[0])))

    def _for(self, rules: Rules, players: int, reach: Reach) -> Iterator[Settings]:
        """By the general name of each setting."""
        values = {key: x for key, x in values_in_play(rules, players).items() if key != "name"}
        for lever, group in by_lever(tuple(values.items())).items():
            yield from _undone(group)
            yield from _shorter(group) if lever not in group else ()
            tops = [x for (_n, of), own in reach.items() if of == lever.split(".")[-1] for x in own]
            for setting, now in group.items():
                if setting not in _NO_LEVER:
                    values_near = _values(setting, now, sorted({*tops}), max(self._counts))
                    yield from ({setting: each} for each in values_near)
        rules_of_his = (parse_key(key).rule for key in values)
        yield from ({rule: OFF} for rule in dict.fromkeys(filter(None, rules_of_his)))

    def moves(self, at: Version, players: int, reach: Reach) -> dict[Move, Version]:
        rules = self.rules(at)
        assert rules is not None
        every = [
            {str(key_that_counts(rules, Key(key), players)): each for key, each in move.items()}
            for move in self._for(rules, players, reach)
        ]
        found = {}
        for move in [*every, *self._suggested]:
            try:
                found[tuple(move.items())] = self._applied(at, move)
            except InputError:  # a key of a rule that has been taken out
                continue
        return {move: to for move, to in found.items() if to != at}

    def undoings(self, at: Version) -> list[Version]:
        own = (key for key in changes(self.base) if key != "name")
        usual = {key: usual_value(key) for key in own}
        every = {key: value for key, value in usual.items() if value is not None}
        targets = {key: value for key, value in every.items() if key.startswith("target.")}
        moves = [*by_lever(tuple(every.items())).values(), targets, every]
        return [to for each in moves if (to := self._applied(at, each)) != at]

    def without_rule(self, at: Version, gauge: Gauge) -> Version | None:
        (topic, subject, _players), actions = gauge.key, key_of(gauge.findings[0])[1]
        named = [f"new_actions.{each}" for each in actions]
        named += {"event": [f"new_events.{subject}"], "tier": [f"new_scoring.{subject}"]}.get(
            topic, []
        )
        own = (each for each in named if has_rule(self.base, each))
        return next((self._applied(at, {each: OFF}) for each in own), None)

    def only_for(self, at: Version, move: Move, players: int) -> Version | None:
        keys = [parse_key(key) for key, _value in move]
        if len(self._counts) < 2 or any(x.players or x.setting.startswith("target.") for x in keys):
            return None
        own = {}
        for key, value in move:
            if item_word(key) == "seat" and isinstance(value, tuple):
                value = value[:players] + (0,) * (SEATS - players)
            own[str(Key(key, players))] = value
        return self._applied(at, own)

    def moved(self, version: Version) -> Collection[str]:
        return by_lever(version).keys()

    def differ(self, one: Version, other: Version) -> bool:
        """Each has a lever that the other does without. The targets count as one."""
        mine, theirs = (
            {"target" if x.startswith("target.") else general(x) for x in by_lever(each)}
            for each in (one, other)
        )
        return bool(mine - theirs and theirs - mine)

    def parts(self, at: Version) -> dict[str, Version]:
        return {
            lever: self._applied(tuple(each for each in at if each[0] not in own), {})
            for lever, own in by_lever(at).items()
        }
