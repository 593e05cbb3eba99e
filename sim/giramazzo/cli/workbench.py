"""`giramazzo workbench`."""

from typing import Annotated, Unpack

import typer

import giramazzo as gm
from giramazzo.api.common.option_declarations import WorkbenchOptions

_Folder = Annotated[
    str | None,
    typer.Argument(
        metavar="FOLDER",
        help="Where your versions and results are kept. Default: workbench.",
        show_default=False,
    ),
]


def workbench(folder: _Folder = None, **options: Unpack[WorkbenchOptions]) -> None:
    """Do all of this in your browser.

    Change the rules in a form and watch the figures follow, keep versions, start any study, and
    play. It stays on this computer. Leave this window open, and stop it with Ctrl-C.

      giramazzo workbench
      giramazzo workbench my-game --lang it
    """
    gm.workbench(folder, **options)
