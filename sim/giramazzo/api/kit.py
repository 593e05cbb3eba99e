"""`rules --out FILE.html`: what do I take to the table?"""

from pathlib import Path

from giramazzo.api.common.option_checks import playable_counts
from giramazzo.api.common.option_declarations import PlayerCounts
from giramazzo.presentation.kit.page import MARK, kit_html
from giramazzo.rule_writers import KIT_SUFFIXES
from giramazzo.settings import Rules
from giramazzo.settings.checksums import checksum_holds
from giramazzo.settings.output_files import FileKind, check_output, text_bytes, write_output
from giramazzo.translation import _

# The mark stands in the page's head, before any text of the user's.
_HEAD_BYTES = 1000


def _is_a_kit(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(_HEAD_BYTES)


def write_kit(rules: Rules, path: Path, players: PlayerCounts = None) -> None:
    """In the language in force, and by default for every number that the box can set up."""
    counts, _left_out = playable_counts(rules, players)
    foreign = _("{path} exists, and is not a kit. Choose another name.")
    kind = FileKind(KIT_SUFFIXES, "", foreign, _is_a_kit, lambda _path, held: checksum_holds(held))
    check_output(path, kind)
    write_output(path, kind, text_bytes(kit_html(rules, counts)))
