"""A gauge's name and its values."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from giramazzo.presentation.report.findings.aims import aims
from giramazzo.presentation.text.goals import goal_figure, goal_name
from giramazzo.presentation.text.names import listed, players_name, tax_name, title_of
from giramazzo.presentation.text.ranges import ends, share, span, tenths
from giramazzo.studies.cure.cures import CureResults
from giramazzo.studies.cure.gauges import Gauge
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.translation import _, number, percent


def goal_title(found: CureResults, goal: str) -> str:
    """For a finding's id, or a typed figure. It is an order, without a full stop."""
    if figure := next((x for x in found.base.base.aims.figures if str(x) == goal), None):
        return goal_name(figure)
    key, about = key_of(goal)
    titles = [title_of(found.plan.catalogue.actions, action) for action in about]
    return aims().get(key, _("Let the game get going")).format(action="".join(titles))


def _of_a_probe(found: CureResults, finding: str) -> str:
    key, about = key_of(finding)
    return {
        "simple_strategy_wins": _("the wins of the best simple strategy"),
        "luck_decides": _("a good player's wins among weak ones"),
        "dominant_NAME": _("how often “{action}” is chosen"),
        "worthless_NAME": _("the wins of a player without “{action}”"),
        "neighbour_matters": _("the wins of a good player's neighbour"),
        "twist_changes_nothing": _("what passing the decks does to the changes of lead"),
    }[key].format(action="".join(title_of(found.plan.catalogue.actions, x) for x in about))


def gauge_name(found: CureResults, gauge: Gauge) -> str:
    """For the middle of a sentence."""
    (topic, subject, _players), catalogue = gauge.key, found.plan.catalogue
    match topic:
        case "goal":
            (goal,) = (x for x in found.base.base.aims.figures if str(x) == gauge.findings[0])
            return f"“{goal_figure(goal)}”"
        case "aim":
            return _of_a_probe(found, gauge.findings[0])
        case "tier":
            words = _("the share of games that reach the top tier of “{group}”")
            return words.format(group=title_of(catalogue.groups, subject))
        case "tax":
            group, coin = subject.split(".")
            return _("the part of “{tax}” that is paid").format(tax=tax_name((group, coin)))
        case "seldom" | "often":
            words = _("the share of turns that take “{action}”")
            return words.format(action=title_of(catalogue.actions, subject))
        case "event":
            words = _("the rounds that “{event}” adds or saves")
            return words.format(event=title_of(catalogue.events, subject))
    return {
        ("seats", ""): _("the gap between the best and the worst seat"),
        ("lead", ""): _("the wins of the half-time leader"),
        ("stalling", ""): _("the share of games that do not finish"),
        ("in_box", ""): _("the share of games inside the box's time"),
        ("minutes", ""): _("the average length in minutes"),
        ("rounds", ""): _("the average length in rounds"),
        ("start", ""): _("the number of rounds before anybody scores"),
        ("likeness", ""): _("how much longer one number of players takes than another"),
        ("prices", ""): _("the number of odd prices"),
        ("sold", ""): _("the share of auctions that sell a card"),
        ("choices", ""): _("the share of turns with a real choice"),
        ("rewards", "twos"): _("the part of the rewards that the 2s bring"),
        ("rewards", "threes"): _("the part of the rewards that the 3s bring"),
        ("stock", "ones"): _("the share of games in which the 1s are gone by half time"),
        ("stock", "twos"): _("the share of games in which the 2s are gone by half time"),
        ("stock", "threes"): _("the share of games in which the 3s are gone by half time"),
        ("stock", "gold"): _("the share of games in which the gold runs out"),
        ("stock", "points"): _("the share of games in which the point tokens run out"),
    }[topic, subject]


def value_text(gauge: Gauge, value: float | None) -> str:
    if value is None:
        return _("not known")
    if gauge.key[0] == "prices":
        return number(value)
    if not gauge.is_share:
        return tenths(max(value, 0))
    if gauge.key[0] == "likeness":
        return percent(value)
    return share(min(max(value, 0), 1))


def values_text(gauges: Sequence[Gauge]) -> str:
    """The averages of one figure, over some numbers of players."""
    means = [each.estimate.mean for each in gauges if each.estimate.mean is not None]
    return span(means, partial(value_text, gauges[0])) if means else _("not known")


def panel_range(gauge: Gauge) -> str:
    """Empty for a figure that is not a panel's."""
    both = ends([gauge.estimate])
    return span(both, partial(value_text, gauge)) if len(both) > 1 else ""


def by_figure(gauges: Iterable[Gauge]) -> list[list[Gauge]]:
    found = defaultdict(list)
    for each in gauges:
        topic, subject, _players = each.key
        found[topic, each.findings[0] if topic == "aim" else subject].append(each)
    return [sorted(own, key=lambda each: each.players) for own in found.values()]


def named_with_players(found: CureResults, gauges: Sequence[Gauge]) -> str:
    name, counts = gauge_name(found, gauges[0]), sorted({each.players for each in gauges})
    return name if counts in ([0], found.plan.player_counts) else f"{name} ({players_name(counts)})"


def standing_text(found: CureResults, figures: Iterable[Sequence[Gauge]]) -> str:
    """As in "the gap between the best and the worst seat (2 players) at 9%"."""
    words = _("{figure} at {value}")
    return listed(
        [words.format(figure=named_with_players(found, x), value=values_text(x)) for x in figures]
    )
