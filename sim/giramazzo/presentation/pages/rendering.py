"""Filling in a template, in the language in force. All text is escaped."""

import base64
from functools import cache

import jinja2

from giramazzo.translation import _

WORKBOOK = "tables.xlsx"


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("giramazzo.presentation.pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(_=_, workbook=WORKBOOK)
    templates.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return templates


def rendered(template: str, **fields: object) -> str:
    return _templates().get_template(template).render(**fields)
