"""A checksum inside a file, which tells later whether anybody has changed the file."""

import hashlib
import re

_MARK, _DIGITS = "giramazzo_", 16
# A writer puts this where the checksum goes, after any text of the user's.
BLANK = _MARK + "0" * _DIGITS
_LAST = re.compile(f"(?s)(.*){_MARK}[0-9a-f]{{{_DIGITS}}}(.*)".encode())


def with_checksum(content: bytes) -> bytes:
    """With the last checksum in it, blank or not, made right."""
    if not (match := _LAST.match(content)):
        return content
    before, after = match.groups()
    digits = hashlib.sha256(before + after).hexdigest()[:_DIGITS]
    return before + f"{_MARK}{digits}".encode() + after


def checksum_holds(content: bytes) -> bool:
    """Also after Windows has given a text its own line ends."""
    forms = (content, content.replace(b"\r\n", b"\n"))
    return any(_LAST.match(each) and with_checksum(each) == each for each in forms)
