"""Who the judges are, and whether they learnt the rules."""

from collections.abc import Iterable, Sequence

from giramazzo.presentation.plots.style import Look, looks_for
from giramazzo.presentation.text.names import listed
from giramazzo.settings.catalogue import Catalogue
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.common.skill_levels import ignores_new_rules
from giramazzo.studies.panel.learning import learns, trains_own_witness
from giramazzo.studies.panel.line_ups import has_panel, judges_at
from giramazzo.studies.train.judges import JUDGES
from giramazzo.studies.train.retrain import can_learn
from giramazzo.translation import _, number

# In a table's `line_up` column.
PANEL, PANEL_SCREENED = "panel", "panel_screened"
# Marks a figure whose players had not learnt its rules in full.
SCREENED = "~"
_MOST_NAMED = 4


def panel_name(line_up: str) -> str:
    return _("four judges") + f" ({line_up})" * (line_up != JUDGES[0])


def line_up_name(plan: Plan, name: str) -> str:
    """A witness that stands for the whole panel is called by that."""
    if name != plan.line_ups[0] or not has_panel(plan.matchups[0].scenario):
        return name
    return panel_name(name)


def witness_name(plan: Plan) -> str:
    return line_up_name(plan, plan.line_ups[0])


def line_up_looks(plan: Plan, more: Sequence[str] = ()) -> dict[str, Look]:
    looks = looks_for([*plan.line_ups, *more]).items()
    return {name: look._replace(name=line_up_name(plan, name)) for name, look in looks}


def judges_cautions(plan: Plan) -> list[str]:
    """What the witness's intervals cover. Empty if it is no judge."""
    witness = plan.matchups[0]
    if has_panel(witness.scenario):
        return [
            _(
                "The judges are four computer players, trained apart. Their intervals cover both "
                "luck and the different ways in which they play, but not how real people play."
            )
        ]
    sentence = _(
        "The intervals of {witness} cover only luck. To hear all four judges, name trained alone "
        "in the first --policies."
    )
    return [sentence.format(witness=witness.name)] if judges_at(witness.scenario) else []


def new_rules_cautions(plan: Plan, catalogue: Catalogue) -> list[str]:
    """Empty unless `catalogue` has new rules, and the witness has players who do not know them."""
    witness = plan.matchups[0]
    if not catalogue.has_new_rules or witness.typed is None:
        return []
    return ignorance_cautions(witness.typed.split(","), learns(plan, witness))


def learning_cautions(
    plan: Plan, learnt: bool, unsettled: Sequence[str] = (), how: str = ""
) -> list[str]:
    """`how` says what they learnt, if not every version. `unsettled` names versions."""
    witness = plan.matchups[0]
    if trains_own_witness(plan):
        sentence = _(
            "{witness} was retrained, on the base too. Retraining adds noise of its own, which the "
            "intervals do not cover: trust a change that another --seed finds too."
        )
        said = [sentence.format(witness=witness.name), how]
    elif not judges_at(witness.scenario):
        sentence = _("{witness} has not practised these changes. To let it, add --retrain.")
        said = [sentence.format(witness=witness.name)] * can_learn(witness.scenario.line_up)
    elif plan.retrain is False:
        said = [
            _(
                "The judges did not learn these rules, because of --no-retrain. They play as they "
                "learnt to for the rulebook, so the figures may be far off, even beyond their "
                "intervals."
            )
        ]
    elif learnt:
        said = [how or _("The judges learnt each version before they played it, the base too.")]
    else:
        said = [how or _("The judges knew these rules already, and had nothing to learn.")]
    if unsettled:
        sentence = _(
            "Take care: the figures had not settled when learning reached its limit, for "
            "{versions}. More practice may move them beyond their intervals."
        )
        more = len(unsettled) - _MOST_NAMED
        if more > 1:
            unsettled = [*unsettled[:_MOST_NAMED], _("{count} others").format(count=number(more))]
        said.append(sentence.format(versions=listed(unsettled)))
    return [each for each in said if each]


def ignorance_cautions(policies: Iterable[str], have_learnt: bool) -> list[str]:
    """For rules with something new. `have_learnt` is whether the trained ones among them have."""
    names = [each for each in dict.fromkeys(policies) if ignores_new_rules(each, have_learnt)]
    sentence = _(
        "The new rules are unknown to {names}. Such players do not aim to use them, so their "
        "figures cannot show what a new rule is worth."
    )
    return [sentence.format(names=listed(list(map(str.strip, names))))] if names else []


def panel_cautions(
    plan: Plan,
    learnt: bool,
    unsettled: Sequence[str],
    how: str = "",
    catalogue: Catalogue | None = None,
) -> list[str]:
    """For a study of several versions. `catalogue` has the new rules of all, if not the plan's."""
    learning = learning_cautions(plan, learnt, unsettled, how)
    return judges_cautions(plan) + learning + new_rules_cautions(plan, catalogue or plan.catalogue)
