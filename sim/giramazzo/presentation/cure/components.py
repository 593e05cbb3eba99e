"""What a cure needs that the box does not have."""

from collections.abc import Iterator

from giramazzo.presentation.text.changes import value_before
from giramazzo.presentation.text.names import component_name, listed
from giramazzo.settings.keys import parse_key
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.cure.change_size import is_component
from giramazzo.studies.cure.versions import Version
from giramazzo.translation import _, number


def _additions(plan: Plan, changes: Version) -> Iterator[str]:
    for key, new in changes:
        setting, old = parse_key(key).setting, value_before(plan, key) or 0
        if is_component(setting) and isinstance(new, int) and isinstance(old, int) and new > old:
            yield f"{component_name(setting, plan.catalogue.events)} (+{number(new - old)})"


def components_sentence(plan: Plan, changes: Version) -> str:
    if more := list(_additions(plan, changes)):
        return _("It needs more than the box has now: {things}.").format(things=listed(more))
    return _("It needs no more cards or tokens than the box has.")
