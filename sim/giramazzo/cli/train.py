"""`giramazzo train`."""

from typing import Annotated

from giramazzo.cli.common import options
from giramazzo.cli.common.options import Text, option
from giramazzo.cli.relay import relay


def train(
    rules: options.RulesFile = None,
    sets: options.Sets = None,
    players: options.PlayerCounts = None,
    policies: Annotated[
        Text, option("--policies", "NAME", "The policy to train. Default: trained.")
    ] = None,
    against: Annotated[
        Text,
        option("--against", "NAME", "Learn against this policy alone, to find its weak spots."),
    ] = None,
    variety: Annotated[
        Text,
        option("--variety", "SHARE", "Play this share of the games under rules changed by luck."),
    ] = None,
    games: Annotated[
        Text,
        option(
            "--games",
            "N",
            "Games for each number of players. Default: 400k, or 20M for a policy with no network.",
        ),
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: Annotated[
        str, option("--out", "FILE", "The file to write. Default: retrained.json.")
    ] = "retrained.json",
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """How would a good player play these rules?

    Lets a policy learn the rules in force, in a few minutes, and saves it for --policies.

    \b
    Example:
      giramazzo train --set actions.three_cost=4 --players 4 --out dear.json
    """
    relay("train", locals())
