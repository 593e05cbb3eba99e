"""What the words for a finding consist of."""

from collections.abc import Sequence
from typing import NamedTuple


class Wording(NamedTuple):
    # The id of the section that shows it.
    section: str
    # The plot's name without its number of players: "seats" for seats_4. Empty if none shows it.
    plot: str
    headline: str
    # The page adds for whom the finding holds, so these need not say it.
    details: Sequence[str] = ()
    # The name of the figure that a fault's cure aims at, and whether it is shown as a percentage.
    figure: str = ""
    is_share: bool = True
    # It counts things in the rules, so it has no decimals.
    is_count: bool = False
