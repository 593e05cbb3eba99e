"""The result of a run."""

from typing import Any


class Run:
    def __init__(self, summary: dict[str, Any]) -> None:
        self._summary = summary

    def to_dict(self) -> dict[str, Any]:
        return self._summary
