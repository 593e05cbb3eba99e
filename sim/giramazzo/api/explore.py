"""`explore`: sliders for some settings, and what they do to the game beside the base."""

from dataclasses import replace
from types import ModuleType
from typing import Any, Unpack

from giramazzo.api.common.option_checks import games_from, players_from, rules_from, seed_from
from giramazzo.api.common.option_declarations import ExploreOptions, RulesGiven
from giramazzo.api.common.signatures import public
from giramazzo.api.common.table_learning import after_learning, will_learn
from giramazzo.api.explore_sliders import SettingsGiven, controls_for
from giramazzo.errors import InputError, RunError
from giramazzo.extras import require
from giramazzo.policy.line_up import line_up
from giramazzo.presentation.plots.notebook_html import plots_html
from giramazzo.presentation.run.plots import length_plot, named, seats_plot, tiers_plot
from giramazzo.presentation.text.blocks import Line, as_html
from giramazzo.presentation.text.matchup import line_up_sentence
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.measure import measure
from giramazzo.runner.scenario import Scenario
from giramazzo.settings import Rules
from giramazzo.settings.catalogue import names_of
from giramazzo.settings.keys import parse_key
from giramazzo.settings.rules import warn_of_idle_changes
from giramazzo.studies.common.catalogues import rewards_of, taxes_of
from giramazzo.translation import _, language, number, speaking


class Explorer:
    """Leave it last in a notebook's cell. `controls` has each setting's widget, by its key."""

    def __init__(
        self, widgets: ModuleType, controls: dict[str, Any], base: Scenario, games: int, seed: int
    ) -> None:
        self.controls, self._base, self._games, self._seed = controls, base, games, seed
        self._lang, self._before = language(), self._played(base)
        self._status, self._picture = widgets.Label(), widgets.HTML(self._drawn())
        self._box = widgets.VBox([*controls.values(), self._status, self._picture])
        for control in controls.values():
            control.observe(self._redraw, "value")

    def _moved(self) -> dict[str, Any]:
        # A rule that is "off" goes last, or one of its keys would bring it back.
        keys = sorted(self.controls, key=lambda key: parse_key(key).is_rule)
        values = {key: self.controls[key].value for key in keys}
        return {key: value for key, value in values.items() if value != self._base.rules[key]}

    @property
    def rules(self) -> Rules:
        """As the controls stand. Raises InputError if they are impossible."""
        with speaking(self._lang):
            return self._base.rules.replace(self._moved())

    def _played(self, scenario: Scenario) -> dict[str, Any]:
        with Executor(games=self._games) as executor:
            return measure(executor, [scenario], self._games, self._seed)[0].to_dict()

    def _drawn(self) -> str:
        summaries = {_("base"): self._before}
        if moved := self._moved():
            try:
                summaries[_("changed")] = self._played(replace(self._base, rules=self.rules))
            except (InputError, RunError) as error:
                refusal = Line(_("These rules cannot be played"), "subheading")
                return as_html([refusal, Line(str(error))])
        runs, changes = named(summaries), ", ".join(f"{k}={v}" for k, v in moved.items())
        played = _("Each version plays the same {games} games of {players} players.")
        said = [
            _("Changed: {settings}.").format(settings=changes)
            if moved
            else _("Move a control to see the change beside the base."),
            played.format(games=number(self._games), players=self._base.players),
            line_up_sentence(self._before["policies"], self._before["seating"]),
        ]
        groups = (of(self._base.catalogue) for of in (rewards_of, taxes_of))
        ladders = (tiers_plot(runs, names_of(each)) for each in groups)
        return (
            as_html([Line(" ".join(said))])
            + plots_html([seats_plot(runs), length_plot(runs)])
            + plots_html(filter(None, ladders))
        )

    def _redraw(self, _change: object) -> None:
        with speaking(self._lang):
            self._status.value = _("Playing…")
            # Plots of the values before must not stay as if they were of these.
            drawn = as_html([Line(_("The games were stopped. Move a control to play again."))])
            try:
                drawn = self._drawn()
            finally:
                self._status.value, self._picture.value = "", drawn

    def __repr__(self) -> str:
        return "\n".join(f"{key} = {control.value}" for key, control in self.controls.items())

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where widgets cannot run, as in a stored notebook, the plots still show."""
        still = {"text/plain": repr(self), "text/html": self._picture.value}
        return {**self._box._repr_mimebundle_(**options), **still}


@public
def explore(
    settings: SettingsGiven, *, rules: RulesGiven = None, **options: Unpack[ExploreOptions]
) -> Explorer:
    """Sliders for a notebook. Each move redraws seats, length and tiers beside those of `rules`.

    `settings` is a list of keys, or a dict of keys and the values to offer. A reading gets a
    dropdown, and a list such as "scoring.threes.at" a slider for each tier. Trained players first
    learn any new action, event or scoring group in `rules`, and not again for each move.
    """
    widgets = require("ipywidgets", "notebooks")
    count, seed = games_from(options["games"], None, 0), seed_from(options["seed"])
    seated = line_up(options["policies"], players_from(options["players"]), "all")
    base = Scenario(rules_from(rules), seated)
    warn_of_idle_changes(base.rules, [base.players])
    controls = controls_for(widgets, settings, base.rules, base.players)
    if will_learn(None, base):
        with Executor() as executor:
            base, _learning = after_learning(executor, base)
    return Explorer(widgets, controls, base, count, seed)
