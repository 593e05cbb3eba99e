"""The recipes of docs/architecture.md: a place that was forgotten fails here, under its name."""

import importlib
import inspect
import pkgutil
from pathlib import Path

import pytest

import giramazzo as gm
from games import measured, scenario_of
from giramazzo.kernel import rulebook
from giramazzo.policy.view import Events
from giramazzo.presentation.report.findings.wording import WORDINGS
from giramazzo.presentation.text.effects import figure_label, topic_name
from giramazzo.presentation.text.names import SHARES, figure_name
from giramazzo.settings import MEANINGS, model
from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.studies.common import effects
from giramazzo.studies.common.figure_names import is_share, paths_of
from giramazzo.studies.cure import probes
from giramazzo.studies.cure.aims import Aims
from giramazzo.studies.cure.checks import Checked
from giramazzo.studies.report import findings
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.findings.registry import FAULTS, TESTS, key_of
from surveys import surveyed
from twin import generated, table


def manual(page):
    return (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")


EVENTS = names_of(RULEBOOK_CATALOGUE.events)
LISTS_OF_EVENTS = {
    "settings/model.py": model.EventSettings.model_fields,
    "settings/meanings.py": [
        k.removeprefix("events.") for k in MEANINGS if k.startswith("events.")
    ],
    "policy/view.py": Events._fields,
    "tests/twin/table.py": table.EVENTS,
}


@pytest.mark.parametrize("place", LISTS_OF_EVENTS)
def test_the_kinds_of_event_are_the_kernels_in_its_order(place):
    assert tuple(LISTS_OF_EVENTS[place]) == EVENTS


@pytest.mark.parametrize("kind", EVENTS)
def test_a_kind_of_event_has_its_number_its_name_and_its_line_in_the_manual(kind):
    assert getattr(rulebook, kind.upper()) == EVENTS.index(kind)
    assert RULEBOOK_CATALOGUE.event(kind).title
    assert f"| `events.{kind}` |" in manual("rules.md")
    for page in ("policies.md", "python-policies.md"):
        assert f"`{kind}`" in manual(page), page


def test_the_twin_varies_every_amount_of_an_event():
    assert list(generated.RULEBOOK["effects"]) == list(model.EffectSettings.model_fields)
    assert tuple(generated.RULEBOOK["events"]) == EVENTS


@pytest.fixture(scope="module")
def base():
    return measured([scenario_of({}, 2, "greedy")], 40)[0]


def test_every_figure_has_its_names_and_a_change_that_matters(base):
    for path in paths_of(base.scenario):
        assert figure_name(path[0]) and figure_label(path, RULEBOOK_CATALOGUE)
        # `thresholds` repeats `reached`, so no comparison speaks of it.
        assert path[0] == "thresholds" or topic_name(effects.topic_of(path), RULEBOOK_CATALOGUE)
        assert effects.enough(path, base) > 0
        assert (path[0] in SHARES) == is_share(path, [base.scenario]), path


def test_every_figure_is_an_attribute_of_a_run_and_is_defined_in_the_manual(base):
    for figure in {path[0] for path in paths_of(base.scenario)}:
        assert hasattr(gm.Run, figure), figure
        assert f"`{figure}`" in manual("figures.md"), figure


def test_a_run_that_was_stored_earlier_shows_and_has_every_attribute(base):
    run = gm.load(Path(__file__).parent / "data" / "run-format-1")
    assert str(run) and run._repr_html_()
    for figure in {path[0] for path in paths_of(base.scenario)}:
        assert len(getattr(run, figure)), figure


def test_the_report_runs_every_test_that_was_written_for_it():
    written = {
        function
        for module in pkgutil.iter_modules(findings.__path__, f"{findings.__name__}.")
        for name, function in vars(importlib.import_module(module.name)).items()
        if inspect.isfunction(function) and not name.startswith("_")
        if function.__annotations__.keys() == {"survey", "return"}
        and function.__annotations__["return"] in (Finding | None, "Finding | None")
    }
    assert len(written) > len(TESTS) / 2
    assert [each.__name__ for each in written.difference(TESTS.values())] == []


def test_every_finding_has_its_words():
    assert WORDINGS.keys() == TESTS.keys()


def test_tune_can_aim_at_every_fault():
    checked = Checked((), surveyed({}, players=[2, 3], games=200), Aims())
    gauged = {key_of(name)[0] for each in checked.gauges.values() for name in each.findings}
    probed = {*probes.AIMED, "event_changes_nothing", "few_choices"}
    assert FAULTS.keys() - gauged - probed == set()
