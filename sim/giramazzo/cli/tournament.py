"""`giramazzo tournament`."""

from typing import Annotated

import typer

from giramazzo.cli.common import options
from giramazzo.cli.relay import relay

Field = Annotated[
    list[str] | None,
    typer.Argument(metavar="[POLICY]...", help="The policies that play.", show_default=False),
]


def tournament(
    policies: Field = None,
    rules: options.RulesFile = None,
    sets: options.Sets = None,
    players: options.PlayerCounts = None,
    games: options.Games = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.OutFolder = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Which strategy beats which?

    Plays each policy alone among copies of each other, and finds the mix that a table would settle
    on. Without names, the field is random, greedy, the five styles and trained. One name alone
    joins that field. search is slow, so give it few rivals and few games.

    \b
    Examples:
      giramazzo tournament twos threes miser spoiler rusher
      giramazzo tournament mine.toml --out mine
      giramazzo tournament search trained --players 2 --games 1000
    """
    relay("tournament", locals())
