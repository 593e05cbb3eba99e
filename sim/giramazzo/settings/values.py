"""A setting's value, from a Python object or from text as typed. Limits are checked later."""

import re
import unicodedata
from numbers import Real

from giramazzo.errors import InputError
from giramazzo.settings.error_wording import did_you_mean, listed, one_line, shortened
from giramazzo.settings.fields import OFF, field_of, settings_of
from giramazzo.settings.italian_names import localised, to_italian
from giramazzo.settings.keys import Key, Value, item_word, tidy
from giramazzo.settings.model import MAX_AMOUNT, MAX_TIERS, SEATS
from giramazzo.settings.new_rule_names import without_accents
from giramazzo.settings.number_parser import SETTING, parse_number
from giramazzo.translation import _

MAX_NAME = 100
_MAX_DIGITS = 18
_CARD_WORDS = {"1": ("one", "ones"), "2": ("two", "twos"), "3": ("three", "threes")}


def parse_value(key: Key, given: object) -> Value:
    field = field_of(key.setting)
    if field.is_text:
        return _title(key, given) if key.rule else _name(given)
    if field.choices:
        return _choice(key, given)
    if not key.is_list:
        return whole_number(key, given)
    numbers = _numbers(key, given)
    return _by_seat(key, numbers) if item_word(key.setting) == "seat" else numbers


def whole_number(key: Key, given: object) -> int:
    if isinstance(given, str):
        return _typed_number(key, given)
    if getattr(given, "shape", None) == () and hasattr(given, "item"):  # one of numpy's
        given = given.item()
    if isinstance(given, Real) and not isinstance(given, bool):
        if abs(given) >= 10**_MAX_DIGITS:
            raise _far_too_large(key)
        if given % 1 == 0:
            return int(given.__floor__())
    raise _not_whole(key, given)


def _typed_number(key: Key, given: str) -> int:
    text = given.strip()
    if is_signed(key.setting):  # a word processor makes a dash of the minus sign
        text = re.sub(r"^\+(?=[0-9])", "", re.sub("^[–−]", "-", text))
    if not (number := parse_number(text, SETTING)):
        raise _not_whole(key, given)
    if len(number.literal.partition(".")[0]) > _MAX_DIGITS:
        raise _far_too_large(key)
    if (whole := number.whole()) is None:
        raise InputError(
            _(
                "{key} is {given}, which could mean thousands or a fraction. Write a whole "
                "number in digits alone, such as 1000."
            ).format(key=key.shown, given=shortened(given.strip()))
        )
    return whole


def _not_whole(key: Key, given: object) -> InputError:
    return InputError(
        _(
            "{key} is {given}, which is not a whole number. Write one in digits alone, such as 3."
        ).format(key=key.shown, given=shortened(given))
    )


def is_signed(setting: str) -> bool:
    return (field_of(setting).limits or (0, 0))[0] < 0


def allowed_values(setting: str, *, one_item: bool = False) -> str:
    """Of a setting that holds no free text, to follow "It takes"."""
    field = field_of(setting)
    if not field.limits:
        return listed([localised(choice) for choice in field.choices], "or")
    words = _("a whole number from {least} to {most}")
    if field.is_list and not one_item:
        words = _("a list of 1 to {tiers} whole numbers from {least} to {most}")
    return words.format(least=field.limits[0], most=field.limits[1], tiers=MAX_TIERS)


def check_limits(key: Key, value: Value) -> None:
    """For a key of a new rule, which may be in force for no number of players."""
    if isinstance(value, tuple):
        for item, each in enumerate(value):
            check_limits(key._replace(item=item), each)
    elif isinstance(value, int):
        least, most = field_of(key.setting).limits or (0, 0)
        if not least <= value <= most:
            raise _out_of_range(key, str(value))


def _out_of_range(key: Key, value: str) -> InputError:
    least, most = field_of(key.setting).limits or (0, 0)
    return InputError(
        _("{key} is {value}. It takes a whole number from {least} to {most}.").format(
            key=key.shown, value=value, least=least, most=most
        )
    )


def _far_too_large(key: Key) -> InputError:
    if key.rule:
        return _out_of_range(key, _("a value too large to show"))
    return InputError(
        _("{key} is far out of range. No setting goes below 0 or above {max_amount}.").format(
            key=key.shown, max_amount=MAX_AMOUNT
        )
    )


def _numbers(key: Key, given: object) -> tuple[int, ...]:
    if hasattr(given, "tolist"):  # numpy's and pandas' arrays
        given = given.tolist()
    if isinstance(given, str):
        given = _typed_list(key, given)
    items = given if isinstance(given, list | tuple | range) else [given]
    word = item_word(key.setting)
    most = MAX_TIERS if word == "tier" else SEATS
    if items[most:] and word == "tier":
        raise InputError(
            _(
                "{key} has more than {most} numbers. Give one for each tier, and {most} at most."
            ).format(key=key.shown, most=most)
        )
    if items[most:]:
        raise InputError(
            _(
                "{key} has more than {most} numbers. Give one for each seat, and {most} at most."
            ).format(key=key.shown, most=most)
        )
    return tuple(whole_number(key._replace(item=i), item) for i, item in enumerate(items))


def _typed_list(key: Key, given: str) -> list[str]:
    text = given.strip()
    if not text:
        raise InputError(
            _("{key} has no value. List its numbers, as in 1,3,5, or write [] for none.").format(
                key=key.shown
            )
        )
    if text[0] + text[-1] in ("[]", "()"):
        text = text[1:-1].strip()
    if re.search(r"[][();]|[0-9]\s+[0-9]", text):
        raise InputError(
            _(
                "{key} is {given}, which is not a list of numbers. Write it with commas, as "
                "1,3,5 or [1,3,5]."
            ).format(key=key.shown, given=shortened(given))
        )
    # A ladder that is read with one tier too many is caught by the other lists of its group.
    check_commas(key, given, strictly=item_word(key.setting) == "seat")
    return text.removesuffix(",").split(",", MAX_TIERS) if text else []


def could_be_thousands(typed: str) -> bool:
    """Whether two neighbours in a list, such as 1,500, could be one setting's value."""
    return "[" not in typed and re.search(r"(?<![0-9])[1-9],[0-9]{3}\b", typed) is not None


def check_commas(key: Key, typed: str, *, strictly: bool) -> None:
    """Refuses 500,1,000. Strictly, also 500,1,500, unless brackets show that it is a list."""
    if re.search(r",0[0-9]{2}\b", typed) or (strictly and could_be_thousands(typed)):
        joined = re.sub(r",(?=0[0-9]{2}\b)|(?<=\b[1-9]),(?=[0-9]{3}\b)", "", typed)
        apart = re.sub(r"\b0+(?=[0-9])", "", typed.strip("[] "))
        raise InputError(
            _(
                "{key} is {typed}, where a comma seems to mark thousands. Use commas only "
                "between numbers, as in {joined}. Numbers that are meant apart can go in "
                "square brackets: [{apart}]."
            ).format(
                key=key.shown,
                typed=shortened(typed),
                joined=one_line(joined),
                apart=one_line(apart),
            )
        )


def typed_value(value: Value) -> str:
    return f"[{','.join(map(str, value))}]" if isinstance(value, tuple) else str(value)


def typed_setting(key: Key, value: Value) -> str:
    """As after --set. A title is in quotes, in which a quotation mark is doubled."""
    if key.rule and field_of(key.setting).is_text:
        value = '"' + str(value).replace('"', '""') + '"'
    return f"{key}={typed_value(value)}"


def shown_value(setting: str, value: Value) -> str:
    """For people: a choice in the language in force, and the user's own words as they are."""
    return str(value) if field_of(setting).is_text else localised(typed_value(value))


def _by_seat(key: Key, numbers: tuple[int, ...]) -> tuple[int, ...]:
    for seat in range(key.players or SEATS, len(numbers)):
        if numbers[seat]:
            raise InputError(
                _(
                    "{key} gives seat {seat} a head start, but a game of {players} players has "
                    "no seat {seat}. List only the first {players} seats."
                ).format(key=key.shown, seat=seat + 1, players=key.players)
            )
    return numbers + (0,) * (SEATS - len(numbers))


def _choice(key: Key, given: object) -> str:
    choices = field_of(key.setting).choices
    word = tidy(given.strip().strip("\"'")) if isinstance(given, str) else ""
    for choice in choices:
        if without_accents(word[:MAX_NAME]) in (choice, to_italian(choice)):
            return choice
    if key.is_rule:
        names = [localised(each.rpartition(".")[2]) for each in settings_of(key.setting)]
        if given == {}:
            message = _("{key} is empty, so it does nothing. Its keys are {keys}.")
        else:
            message = _(
                "{key} is a whole rule, and cannot be {given}. Write {off} to remove it, or set "
                "one of its keys: {keys}."
            )
        raise InputError(
            message.format(
                key=key.shown, given=shortened(given), off=localised(OFF), keys=listed(names)
            )
        )
    hint = did_you_mean(word[:MAX_NAME], map(localised, choices))
    value = shortened(given).strip("\"' ")
    for card in set(_CARD_WORDS.get(value, ())) & set(choices):
        advice = _("In its place write {word}, for a card of value {value}.")
        hint = " " + advice.format(word=localised(card), value=value)
    raise InputError(
        _("{key} cannot be {given}.{hint} Choose {choices}.").format(
            key=key.shown, given=shortened(given), hint=hint, choices=allowed_values(key.setting)
        )
    )


def cleaned(text: str) -> str:
    """Without the spaces and the invisible marks that come with pasted text."""
    return text.strip().strip(" \u200b\u200e\u200f\ufeff")


def _one_line(text: str) -> str | None:
    """None if it is too long, or cannot be printed or saved."""
    # NFC, since a Mac can store an accent apart from its letter.
    line = cleaned(" ".join(unicodedata.normalize("NFC", text).split()))
    unfit = len(line) > MAX_NAME or re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", line)
    return None if unfit else line


def _title(key: Key, given: object) -> str:
    title = _one_line(given) if isinstance(given, str) else None
    if title is None or re.search("[\ufffe\uffff]", title):  # no workbook holds these
        raise InputError(
            _("{key} cannot be {given}. It takes text of up to {most} ordinary characters.").format(
                key=key.shown, given=shortened(given), most=MAX_NAME
            )
        )
    return title


def _name(given: object) -> str:
    if not isinstance(given, str):
        raise InputError(
            _('name is {given}, which is not text. Put it in quotes: "Version 2".').format(
                given=shortened(given)
            )
        )
    if not (name := _one_line(given)):
        raise InputError(
            _("name cannot be {given}. Give it 1 to {max_name} ordinary characters.").format(
                given=shortened(given), max_name=MAX_NAME
            )
        )
    return name
