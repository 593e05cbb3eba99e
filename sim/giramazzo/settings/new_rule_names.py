"""Which names a new rule may have."""

import re
import unicodedata

from giramazzo.errors import InputError
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.settings.error_wording import listed, shortened, suggestion
from giramazzo.settings.italian_names import localised
from giramazzo.translation import _

MAX_RULE_NAME = 24
_NAME = f"[a-z][a-z0-9_]{{0,{MAX_RULE_NAME - 1}}}"
_TAKEN = {
    "new_actions": names_of(RULEBOOK_CATALOGUE.actions),
    "new_events": names_of(RULEBOOK_CATALOGUE.events),
    "new_scoring": names_of(RULEBOOK_CATALOGUE.groups),
}


def without_accents(text: str) -> str:
    return "".join(x for x in unicodedata.normalize("NFD", text) if not unicodedata.combining(x))


def check_rule_name(table: str, name: str) -> None:
    if not re.fullmatch(_NAME, name):
        mended = "_".join(re.findall("[a-z0-9]+", without_accents(name[:100]).lower()))
        raise InputError(
            _(
                "{name} cannot be the name of a rule in {table}.{hint} A name is 1 to {most} small "
                "letters, digits and underscores, and starts with a letter. Any other text can be "
                "the rule's title."
            ).format(
                name=shortened(name),
                table=localised(table),
                hint=suggestion([mended] if re.fullmatch(_NAME, mended) else []),
                most=MAX_RULE_NAME,
            )
        )
    if name in _TAKEN[table]:
        raise InputError(
            _("{rule} has a name that the rulebook has taken. Choose any name but {names}.").format(
                rule=localised(f"{table}.{name}"), names=listed(_TAKEN[table])
            )
        )
