"""Filling in a template, in the language in force. All text is escaped."""

import base64
from functools import cache

import jinja2

from giramazzo.translation import _

WORKBOOK = "tables.xlsx"


@cache
def environment(*packages: str) -> jinja2.Environment:
    """With the templates of any other `packages` before ours."""
    loaders = map(jinja2.PackageLoader, (*packages, "giramazzo.presentation.pages"))
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader(list(loaders)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(_=_, workbook=WORKBOOK)
    templates.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return templates


def rendered(template: str, **fields: object) -> str:
    return environment().get_template(template).render(**fields)
