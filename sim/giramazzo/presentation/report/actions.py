"""Is each of the five actions worth having?"""

from collections.abc import Mapping, Sequence
from functools import partial

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, bars
from giramazzo.presentation.plots.style import Look, Plot
from giramazzo.presentation.report.changes import moved, other_reading, rewards_raised
from giramazzo.presentation.report.found import HEALTHY, MINOR, SERIOUS, Found, Test
from giramazzo.presentation.report.marks import highest, not_known, par, share_mark
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.text.language import _, number
from giramazzo.presentation.text.names import action_name, listed
from giramazzo.presentation.text.phrases import by_players, players_name, share, span
from giramazzo.settings import Rules
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import is_weak
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.action_value import CHOSEN, ActionValue, action_values
from giramazzo.studies.report.line_ups import wins_of
from giramazzo.studies.report.remedies import Aim, Change, Cure
from giramazzo.studies.report.survey import Survey, by_count

# What a remedy should make an action worth, in games won: clear of the test, and not on its edge.
_WORTH = 1.5 * WINS_THAT_MATTER


def _tables(survey: Survey) -> dict[int, list[ActionValue]]:
    return by_count(survey.of(action_values), lambda denial: denial.judge)


def _agreed(denials: Sequence[ActionValue], verdict: Verdict) -> list[str]:
    """The actions that have this verdict from every judge."""
    return [a for a in CHOSEN if all(d.verdict is verdict for d in denials if d.action == a)]


def _named(actions: Sequence[str]) -> str:
    return listed([_("“{action}”").format(action=action_name(each)) for each in actions])


def _sentence(denials: Sequence[ActionValue]) -> str:
    if idle := _agreed(denials, Verdict.TOO_SMALL):
        sentence = _("A player loses next to nothing without {actions}.")
        return sentence.format(actions=_named(idle))
    needed = _agreed(denials, Verdict.MATTERS)
    if len(needed) == len(CHOSEN):
        return _("Each one counts: a player who is denied it wins less.")
    if needed:
        sentence = _("It is not settled for {actions}. Without any other, a player wins less.")
        return sentence.format(actions=_named([each for each in CHOSEN if each not in needed]))
    return not_known([each.games for each in denials])


def _made_better(rules: Rules, action: str) -> list[Change]:
    pair = _("Pay {value} gold for selling two cards.")
    hand = _("Pay {value} gold for selling the hand.")
    deck = _("Set the smallest deck to {value} cards.")
    return {
        "take_one": [
            moved(rules, "scoring.deck.at", 3, _("Tax decks from {value} cards.")),
            moved(rules, "actions.sell_pair_gold", 1, pair),
            moved(rules, "actions.sell_hand_gold", 2, hand),
            other_reading(rules, "gifts"),
        ],
        "take_two": rewards_raised(rules, "twos"),
        "take_three": [
            moved(rules, "actions.three_cost", -1, _("Let a 3 cost {value} gold.")),
            *rewards_raised(rules, "threes"),
        ],
        "sell_pair": [
            *(moved(rules, "actions.sell_pair_gold", by, pair) for by in (1, 2, 3)),
            moved(rules, "play.min_deck", -1, deck),
        ],
        "sell_hand": [
            *(moved(rules, "actions.sell_hand_gold", by, hand) for by in (1, 3, 5)),
            moved(rules, "play.min_deck", -1, deck),
        ],
    }[action]


def _worthless(action: str, survey: Survey) -> Found | None:
    denials = [
        each
        for table in _tables(survey).values()
        if action in _agreed(table, Verdict.TOO_SMALL)
        for each in table
        if each.action == action and not is_weak(each.judge)
    ]
    if not denials:
        return None
    aims = [
        Aim(each.games, wins_of(each.games), high=1 / each.judge.players - _WORTH)
        for each in denials
    ]
    changes = _made_better(survey.plan.rules, action)
    cure = Cure(aims, changes, WINS_THAT_MATTER / 2, _("Wins of a player without it"))
    detail = _(
        "A player who is denied it loses less than {loss} games in a hundred. Those who may take "
        "it do so in {use} of their turns."
    ).format(loss=number(100 * WINS_THAT_MATTER), use=span((each.use for each in denials), share))
    headline = _("“{action}” is hardly worth having.").format(action=action_name(action))
    holds = [each.judge for each in denials]
    severity = SERIOUS if len(holds) == len(survey.all_judges) else MINOR + 0.25
    name = f"worthless_{action}"
    return Found(name, severity, holds, headline, [detail], "actions", "actions", cure)


WORTHLESS: tuple[Test, ...] = tuple(partial(_worthless, action) for action in CHOSEN)


def actions_count(survey: Survey) -> Found | None:
    tables = [t for t in _tables(survey).values() if all(d.verdict is Verdict.MATTERS for d in t)]
    if not (denials := [each for table in tables for each in table]):
        return None
    detail = _("A player who is denied one wins {loss} games in a hundred fewer.").format(
        loss=span(100 * each.loss for each in denials)
    )
    headline, holds = _("Every action is worth having."), [each.judge for each in denials]
    return Found("actions_count", HEALTHY, holds, headline, [detail], "actions", "actions")


def _sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    keys = "players", "line_up", "action"
    denied = Sheet("denied", _("Wins without an action"), (*keys, "verdict"))
    taken = Sheet("actions", _("Times a game that each action is taken"), keys)
    for each in survey.of(action_values):
        players, name = each.judge.players, each.judge.name
        denied.add((players, name, each.action, each.verdict.value), each.wins)
        cell = players_name(players), action_name(each.action), looks[name].name
        denied.show(cell, each.wins, share=True)
    for matchup in survey.matchups:
        for action in (*CHOSEN, "pass"):
            times = matchup.estimate("actions", action)
            taken.add((matchup.players, matchup.name, action), times)
            cell = players_name(matchup.players), action_name(action), looks[matchup.name].name
            taken.show(cell, times)
    return [denied, taken]


def _most_missed(denials: Sequence[ActionValue]) -> list[tuple[str, str]]:
    if not (needed := _agreed(denials, Verdict.MATTERS)):
        return []
    most = max(needed, key=lambda action: sum(d.loss for d in denials if d.action == action))
    answer = _("Without “{action}”, a player wins only {wins} of the games.").format(
        action=action_name(most),
        wins=span((each.wins.mean or 0 for each in denials if each.action == most), share),
    )
    return [(_("Which is missed most?"), answer)]


def actions_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    tables, plots = _tables(survey), []
    most = highest((each.wins for each in survey.of(action_values)), 1 / min(tables))
    for players, denials in tables.items():
        rows = [
            ChartRow(
                action_name(action),
                [share_mark(looks[d.judge.name], d.wins) for d in denials if d.action == action],
            )
            for action in CHOSEN
        ]
        chart = bars(rows, _("Wins without the action"), most, par(players))
        plots.append(
            Plot(f"actions_{players}", heading(denials[0].judge), _sentence(denials), chart)
        )
    idle = {n: table for n, table in tables.items() if _agreed(table, Verdict.TOO_SMALL)}
    answer = by_players({players: _sentence(denials) for players, denials in idle.items()})
    answer = [_("Not always."), *answer] if idle else [_sentence(survey.of(action_values))]
    if is_weak(survey.witnesses[0]):
        answer.append(_("These are no good players, so that says little about the rules."))
    notes = [
        _(
            "One player takes the action only when nothing else is legal. The shorter the bar, the "
            "more the action is worth; less than {loss} games in a hundred is next to nothing."
        ).format(loss=number(100 * WINS_THAT_MATTER)),
        _("The player has not learnt to do without it, so a person might lose less."),
    ]
    return Section(
        "actions",
        _("Is each of the five actions worth having?"),
        " ".join(answer),
        notes,
        [Panels(plots)],
        _sheets(survey, looks),
        also=_most_missed(survey.of(action_values)),
    )
