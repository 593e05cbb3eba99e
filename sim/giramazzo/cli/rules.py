"""`giramazzo rules`."""

from pathlib import Path
from typing import Annotated, Unpack

from giramazzo.api.common.option_declarations import LangOption
from giramazzo.cli.common.options import Json, RulesFile, Sets, option, rules_in_force
from giramazzo.cli.common.output import print_json, print_text
from giramazzo.errors import tell
from giramazzo.rule_writers import KIT_SUFFIXES
from giramazzo.translation import _

_Out = Annotated[
    str | None,
    option(
        "--out",
        "FILE",
        "Write the rules to a .toml, .csv or .xlsx file, or a kit to print to .html.",
    ),
]
_Players = Annotated[
    list[str] | None,
    option(
        "--players",
        "N",
        "Check that the box holds the set-up for N players, and make any kit for them alone.",
    ),
]


def rules(
    rules: RulesFile = None,
    sets: Sets = None,
    players: _Players = None,
    out: _Out = None,
    as_json: Json = False,
    **options: Unpack[LangOption],
) -> None:
    """Which rules are in force?

    Prints every setting with its meaning, as a file that you can edit and give to --rules.

      giramazzo rules --set cards.threes=25 --out my-rules.toml
      giramazzo rules --out my-rules.xlsx
      giramazzo rules --rules my-rules.xlsx --out kit.html
    """
    from giramazzo.api.common.option_checks import player_counts_from
    from giramazzo.settings import in_force, rules_text
    from giramazzo.settings.rules import new_rules_of, warn_of_idle_changes
    from giramazzo.settings.said_back import scoring_order

    chosen = rules_in_force(rules, sets)
    if out is not None and Path(out).suffix.lower() in KIT_SUFFIXES:
        from giramazzo.api.kit import write_kit

        write_kit(chosen, Path(out), players)
        said_of_kit = _("The kit is written to {file}. Open it in a browser, and print it at 100%.")
        tell(said_of_kit.format(file=out))
    else:
        for count in [] if players is None else player_counts_from(players):
            in_force(chosen, count)
        warn_of_idle_changes(chosen, player_counts_from(players))
        if out is not None:
            chosen.save(out, **options)
            tell(_("The rules are written to {file}.").format(file=out))
    if as_json:
        print_json(chosen.to_dict())
    elif out is None:
        print_text(rules_text(chosen))
    # Last, where the eye falls, and not among what may be piped into a file.
    said = [] if as_json else new_rules_of(chosen)
    for each in said:
        tell(each.titled)
    if order := scoring_order(said):
        tell(order)
