"""A `Policy` lies below the presentation, so a notebook is told from here how to show one."""

import sys
from typing import Any


def _shown(policy: Any, as_page: bool) -> str:
    from giramazzo.presentation.policy_tables import policy_blocks
    from giramazzo.presentation.text.blocks import as_html, as_text

    return (as_html if as_page else as_text)(policy_blocks(policy))


def show_policies() -> None:
    """By the class's name, so that nothing heavy is imported until one is shown."""
    shell = sys.modules["IPython"].get_ipython()
    if shell is not None:
        forms, where = shell.display_formatter.formatters, ("giramazzo.policy.definition", "Policy")
        forms["text/html"].for_type_by_name(*where, lambda policy: _shown(policy, True))
        forms["text/plain"].for_type_by_name(
            *where, lambda policy, printer, _cycle: printer.text(_shown(policy, False))
        )
