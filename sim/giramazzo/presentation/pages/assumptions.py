"""A page's last section: all that its figures rest on, and the command that makes it again."""

from collections.abc import Sequence

from giramazzo.policy.modifiers import split_modifiers
from giramazzo.presentation.pages.page import Facts, Section
from giramazzo.presentation.text.estimates import plain_number
from giramazzo.presentation.text.names import listed
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.phrases import left_out_reasons
from giramazzo.settings import ASSUMPTIONS, READINGS, Rules, changes, meaning_of, rulebook_value
from giramazzo.settings.italian_names import localised
from giramazzo.settings.keys import RULEBOOK, Value, parse_key
from giramazzo.settings.rules import new_rules_of
from giramazzo.settings.values import shown_value
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.panel.line_ups import has_panel, judges_at, panel_of
from giramazzo.studies.train.judges import JUDGES
from giramazzo.studies.train.policy_gradient.courses import COST_OF_A_ROUND, LEAD_WEIGHT
from giramazzo.translation import _, ngettext, number
from giramazzo.version import __version__


def weak_policies() -> dict[str, str]:
    """The built-in policies that are known to play badly, and how they play."""
    return {
        "greedy": _("The greedy player takes the highest card that it can, and never plans."),
        "random": _("The random player picks its moves by chance."),
    }


def _how_it_plays(plan: Plan, name: str) -> str | None:
    """It goes by what was typed, since a user's own policy may have any name."""
    if not any(name in map(str.strip, (each.typed or "").split(",")) for each in plan.matchups):
        return weak_policies().get(name)
    known = weak_policies() | {
        "trained": _(
            "It weighs every legal choice, and learnt how by playing the rulebook's game and "
            "others like it."
        ),
        **dict.fromkeys(JUDGES[1:], _("Like trained, but trained apart from it, from the start.")),
        **dict.fromkeys(
            ("trained_v1", "trained2_v1"),
            _("A trained player of release 0.1. It does not learn changed rules by itself."),
        ),
        "search": _("It plays each move out many times before it chooses."),
    }
    plain, modifiers = split_modifiers(name)
    if plain in known and [key for key, _value in modifiers] == ["noise"]:
        return _("Like {name}, but it makes some of its choices by chance.").format(name=plain)
    return known.get(name)


def _settings_changed(rules: Rules) -> dict[str, Value]:
    return {key: value for key, value in changes(rules).items() if key != "name"}


def _setting(rules: Rules, key: str) -> tuple[str, str]:
    setting, value = parse_key(key).setting, rules[key]
    text = meaning_of(setting)
    if reading := READINGS.get(setting.removeprefix("readings.")):
        text = _(reading.default_means if value == reading.default else reading.other_means)
    if (usual := rulebook_value(setting)) is not None and value != usual:
        text += " " + _("Changed: the rulebook has {value}.").format(
            value=shown_value(setting, usual)
        )
    return f"{localised(key)} = {shown_value(setting, value)}", text


def _new_rules(rules: Rules) -> list[tuple[str, str]]:
    return [(each.entry.title, each.sentence) for each in new_rules_of(rules)]


def _differences(settings: int, new_rules: int) -> str:
    differ = ngettext(
        "The rules differ from the rulebook in {count} setting.",
        "The rules differ from the rulebook in {count} settings.",
        settings,
    ).format(count=number(settings))
    added = ngettext(
        "The game has {count} new rule.", "The game has {count} new rules.", new_rules
    ).format(count=number(new_rules))
    same = _("The rules are the rulebook's, with its unclear passages read as listed.")
    return " ".join([differ] * bool(settings) + [added] * bool(new_rules)) or same


def _players(plan: Plan, has_judges: bool) -> list[tuple[str, str]]:
    own = _("This page does not know how well it plays.")
    players = [(name, _how_it_plays(plan, name) or own) for name in plan.policies]
    if has_judges:
        sentence = _(
            "Four players who were trained apart from the start: {names}. Each took the place of "
            "trained in the first line-up, and their figures are pooled."
        )
        players.append((_("Judges"), sentence.format(names=listed(JUDGES))))
    return players


def _principle(plan: Plan) -> list[tuple[str, str]]:
    """Empty unless a judge played."""
    if not any(judges_at(each.scenario) for each in plan.matchups):
        return []
    sentence = _(
        "Several ways to play can win equally often, and yet give different games. Among them, the "
        "trained players prefer to win sooner, and by more. In training, each round played costs "
        "them {cost} of a win, and a lead of the whole target counts as {lead} of a win. People "
        "with other tastes, such as for building slowly, will have other games."
    )
    cost, lead = (f"{plain_number(100 * each)}%" for each in (COST_OF_A_ROUND, LEAD_WEIGHT))
    return [("", sentence.format(cost=cost, lead=lead))]


def only_a_table_sentence() -> str:
    return _(
        "No simulated player can tell whether the game is fun, whether its rules are easy to "
        "learn, or how people will talk, bluff, gang up or hesitate. People may also find a way to "
        "play that no computer player did. Only games at a real table show these."
    )


def seed_sentence(seed: int) -> str:
    return _("Seed {seed}, giramazzo {version}.").format(seed=seed, version=__version__)


def _intervals(plan: Plan, has_judges: bool) -> list[tuple[str, str]]:
    luck = _(
        "A 95% interval is the range that the luck of the deal leaves open. It is drawn as a "
        "line or a pale band, often too thin to see. It does not cover how people play."
    )
    said = [luck]
    if has_judges:
        said = [
            _(
                "The judges' interval covers the luck of the deal, and how far equally good "
                "players differ: one more, trained in the same way, should fall inside it 19 times "
                "in 20. It is drawn as a line or a pale band. What does not hold across it is said "
                "to depend on how people play."
            )
        ]
        judges = {each.name for each in panel_of(plan.matchups[0])}
        if not judges.issuperset(plan.line_ups):
            said.append(_("Any other line-up's interval covers only luck."))
    return [("", line) for line in (*said, only_a_table_sentence())]


def assumed_section(
    plan: Plan, command: str | None, games: Sequence[str], *, hears_panel: bool = True
) -> Section:
    """`games` says what was played. There is no `command` for a policy made in Python. Without
    `hears_panel`, `trained` played for itself alone."""
    has_judges = hears_panel and has_panel(plan.matchups[0].scenario)
    rules, changed = plan.rules, _settings_changed(plan.rules)
    readings = [key for key in RULEBOOK if key.startswith("readings.")]
    numbers = [key for key in RULEBOOK if key not in (*readings, "name")]
    numbers += [key for key in changed if key not in RULEBOOK]
    method = [*games, pace_sentence(plan.pace), seed_sentence(plan.seed), *left_out_reasons(plan)]
    in_python = _("A policy was made in Python, so run the same Python code again.")
    altered = [key for key in changed if not parse_key(key).rule]
    answer = _differences(len(altered), len({each.rule for each in new_rules_of(rules)}))
    facts = [
        Facts(_("New rules"), _new_rules(rules)),
        Facts(_("Changes from the rulebook"), [_setting(rules, key) for key in altered]),
        Facts(_("The players"), _players(plan, has_judges)),
        Facts(_("How good players choose"), _principle(plan)),
        Facts(_("The games"), [("", line) for line in method]),
        Facts(_("What the figures cover"), _intervals(plan, has_judges)),
        Facts(
            _("To make this page again"), [] if command else [("", in_python)], code=command or ""
        ),
        Facts(_("Every setting"), [_setting(rules, key) for key in numbers], folded=True),
        Facts(
            _("How unclear rules were read"), [_setting(rules, k) for k in readings], folded=True
        ),
        Facts(_("Smaller assumptions"), [("", _(line)) for line in ASSUMPTIONS], folded=True),
    ]
    shown = [each for each in facts if each.items or each.code]
    return Section("assumed", _("What was assumed?"), answer, facts=shown)
