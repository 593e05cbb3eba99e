"""What the tests of the causes share."""

import pytest

from giramazzo.studies.explain.causes import practice
from giramazzo.studies.train import settling


@pytest.fixture
def short_practice(monkeypatch):
    """The judges practise in a study of any size, for just long enough to play otherwise."""
    monkeypatch.setattr(practice, "PRACTICE_FROM", 0)
    monkeypatch.setattr(practice, "FULL_PRACTICE_AT", 1)
    monkeypatch.setattr(settling, "SCREENING", (6,))
