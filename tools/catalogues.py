"""Bring each language's `.po` up to date with the source: python tools/catalogues.py"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import giramazzo
from giramazzo.cli.app import command_group
from giramazzo.cli.common.help import help_texts
from giramazzo.settings import ASSUMPTIONS, MEANINGS, READINGS
from giramazzo.translation import ENGLISH, MARKS, catalogue_file

_SOURCES = [("**.py", "python"), ("**.html", "jinja2")]
# Without this, Babel passes over a template that it cannot read.
_OPTIONS = {"**.html": {"silent": "false"}}


def wanted() -> Catalog:
    """Every message in the source. Babel cannot see the settings' sentences or the help."""
    messages = Catalog()
    found = extract_from_dir(
        Path(giramazzo.__file__).parent, _SOURCES, _OPTIONS, comment_tags=["Translators:"]
    )
    for file, _line, message, comments, context in found:
        messages.add(message, locations=[(file, None)], auto_comments=comments, context=context)
    readings = [text for each in READINGS.values() for text in each[2:]]
    for text in (*MEANINGS.values(), *readings, *ASSUMPTIONS):
        messages.add(text, locations=[("settings/meanings.py", None)])
    group = command_group()
    for command in (group, *group.commands.values()):
        for text in help_texts(command):
            messages.add(text, locations=[("cli/common/help.py", None)])
    return messages


def stored(lang: str) -> Catalog:
    with catalogue_file(lang).open("rb") as file:
        return read_po(file, abort_invalid=True)


def store(lang: str, catalogue: Catalog) -> None:
    for message in catalogue:  # Babel takes the "% o" of "95% of" for a placeholder.
        message.flags.discard("python-format")
    with catalogue_file(lang).open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)


def main() -> None:
    for lang in MARKS.keys() - {ENGLISH}:
        catalogue = stored(lang)
        catalogue.update(wanted(), update_creation_date=False)
        store(lang, catalogue)
        print(f"{catalogue_file(lang)} now has every message of the source.")


if __name__ == "__main__":
    main()
