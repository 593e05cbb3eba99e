"""What a training did, in words and a table."""

from collections.abc import Iterator, Mapping
from typing import Any

from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.estimates import estimate_text
from giramazzo.translation import _, number, percent


def training_blocks(summary: Mapping[str, Any]) -> Iterator[Block]:
    said = _("The policy {policy} was trained on {games} games.")
    yield Line(said.format(policy=summary["trained_from"], games=number(summary["games"])))
    rows = [
        (
            str(each["players"]),
            each["field"],
            percent(1 / each["players"], 1),
            estimate_text(each["before"], share=True),
            estimate_text(each["after"], share=True),
        )
        for each in summary["checks"]
    ]
    yield TextTable(
        _("Wins as one against the field"),
        _("On games that the training never saw. Par is an equal player's share."),
        (_("Players"), _("Against"), _("Par"), _("Before"), _("After")),
        rows,
        labels=2,
    )
    if summary["file"]:
        yield Line(_("To play with it, use --policies {file}").format(file=summary["file"]))
