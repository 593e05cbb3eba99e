"""Reads a `.po` as Babel writes it. Babel's own reader would double the time of `--help`."""

import json
import re
from pathlib import Path

# By context and English singular: the translation, and its plural if it has one.
Messages = dict[tuple[str, str], tuple[str, ...]]

_FIELD = re.compile(r'^(msgctxt|msgid|msgstr)(?:\[\d\])? (".*"(?:\n".*")*)', re.MULTILINE)


def read_messages(path: Path) -> Messages:
    """Less the header, and whatever is not translated yet."""
    messages: Messages = {}
    for entry in path.read_text(encoding="utf-8").split("\n\n"):
        # A .po's escapes are also JSON's.
        fields = [
            (key, json.loads(text.replace('"\n"', ""))) for key, text in _FIELD.findall(entry)
        ]
        named, forms = dict(fields), tuple(text for key, text in fields if key == "msgstr")
        if named.get("msgid") and all(forms) and "#, fuzzy" not in entry:
            messages[named.get("msgctxt", ""), named["msgid"]] = forms
    return messages
