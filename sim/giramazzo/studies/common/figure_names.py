"""The figures that a user can name, found by the name that is typed."""

import difflib
from collections.abc import Iterable, Sequence

from giramazzo.errors import InputError
from giramazzo.runner.scenario import Scenario
from giramazzo.settings.error_wording import listed, shortened, suggestion
from giramazzo.settings.keys import tidy
from giramazzo.stats.figure_definitions import SEAT_GAP, Path, typed_name
from giramazzo.translation import _

_LONGEST = 100


def paths_of(scenario: Scenario) -> list[Path]:
    return [SEAT_GAP, *scenario.figures]


def is_share(path: Path, scenarios: Iterable[Scenario]) -> bool:
    """Whether it runs from 0 to 1, and is shown as a percentage."""
    found = (each.figures[path].is_share for each in scenarios if path in each.figures)
    return path == SEAT_GAP or any(found)


def figure_named(typed: object, scenarios: Sequence[Scenario]) -> Path:
    """One that at least one of the scenarios has. Otherwise the message lists those that work."""
    known = {typed_name(path): path for scenario in scenarios for path in paths_of(scenario)}
    tidied = {tidy(name): path for name, path in known.items()}
    word = tidy(typed) if isinstance(typed, str) else ""
    if word in tidied:
        return known.get(str(typed).strip(), tidied[word])
    advice = _advice(word[:_LONGEST], [*known])
    raise InputError(
        _("There is no figure {typed}. {advice}").format(typed=shortened(typed), advice=advice)
    )


def _advice(word: str, known: list[str]) -> str:
    group = word
    while group and not any(name.startswith(group + ".") for name in known):
        group = group.rpartition(".")[0]
    inside = [name for name in known if name.startswith(group + ".")]
    if group and len(inside) <= 8:
        return _("Choose {names}.").format(names=listed(inside, "or"))
    near = [name for name in known if name.endswith("." + word)][:3]
    near = near or difflib.get_close_matches(word, known, 1, 0.75) or inside[:1]
    examples = {name.partition(".")[0]: name for name in reversed(known)}
    single = [name for name in known if "." not in name]
    grouped = [name for name in reversed(examples.values()) if "." in name]
    figures = _("The figures are {single}, and others such as {grouped}.").format(
        single=listed(single), grouped=listed(grouped)
    )
    return f"{suggestion(near)} {figures}".lstrip()
