"""The rules as data: their checks, and the files that hold them."""

from giramazzo.settings.keys import rulebook_value
from giramazzo.settings.meanings import ASSUMPTIONS, MEANINGS, READINGS, Reading, meaning_of
from giramazzo.settings.model import Settings
from giramazzo.settings.rules import Rules, changes, in_force, read_rules, read_versions, rules_text

__all__ = [
    "ASSUMPTIONS",
    "MEANINGS",
    "READINGS",
    "Reading",
    "Rules",
    "Settings",
    "changes",
    "in_force",
    "meaning_of",
    "read_rules",
    "read_versions",
    "rulebook_value",
    "rules_text",
]
