"""The sentences of the findings on the actions."""

from collections.abc import Sequence

from giramazzo.presentation.report.findings.parts import Wording
from giramazzo.presentation.report.sections import actions
from giramazzo.presentation.text.ranges import in_a_hundred, ranged, share, span
from giramazzo.stats.panel import linear
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.report.experiments.action_value import ActionValue
from giramazzo.studies.report.findings.actions import Dominance
from giramazzo.translation import _, number


def worthless(values: Sequence[ActionValue]) -> Wording:
    headline = _("“{action}” is hardly worth having.").format(action=actions.title(values[0]))
    detail = _(
        "A player who is denied it loses less than {loss} games in a hundred. Those who may take "
        "it do so in {use} of their turns."
    ).format(loss=number(100 * WINS_THAT_MATTER), use=ranged((each.use for each in values), share))
    details, judge = [detail], values[0].judge
    if judge.catalogue.action(values[0].action).is_new and level_of(judge) is Level.UNKNOWN:
        details.append(_("Any action looks so to a policy that was not made to use it."))
    return Wording("actions", "actions", headline, details, _("Wins of a player without it"))


def dominant(found: Sequence[Dominance]) -> Wording:
    headline = _("“{action}” is too strong.").format(action=actions.title(found[0].value))
    detail = _(
        "Players take it in {chosen} of the turns in which it is legal. One who is denied it wins "
        "{wins} of the games, where {fair} is fair."
    ).format(
        chosen=ranged((each.chosen for each in found), share),
        wins=ranged((each.value.wins for each in found), share),
        fair=span((1 / each.value.players for each in found), share),
    )
    return Wording("actions", "chosen", headline, [detail], _("Taken, when it is legal"))


def actions_count(values: Sequence[ActionValue]) -> Wording:
    detail = _("A player who is denied one wins {loss} games in a hundred fewer.").format(
        loss=ranged((linear(each.change, -1) for each in values), in_a_hundred)
    )
    unused = _("The player has not learnt to do without it, so a person might lose less.")
    return Wording("actions", "actions", _("Every action is worth having."), [detail, unused])
