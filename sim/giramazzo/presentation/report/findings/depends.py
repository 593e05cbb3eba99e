"""The words for a fault that is there or not depending on how people play, with its range."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from giramazzo.presentation.pages.page import WordedFinding
from giramazzo.presentation.report.sections.common import box_fields
from giramazzo.presentation.text.names import lower_first, players_name, tax_name, title_of
from giramazzo.presentation.text.pace import pace_doubt
from giramazzo.presentation.text.ranges import Rounding, open_range, rounding_of, share
from giramazzo.studies.common.plan import BoxMinutes
from giramazzo.studies.report.findings.finding import Finding, Range
from giramazzo.studies.report.findings.length import IN_BOX
from giramazzo.studies.report.findings.needs import CARDS, TOPICS
from giramazzo.studies.report.findings.registry import DEPENDS, depending, find, ids_of, key_of
from giramazzo.studies.report.findings.tiers import RARE
from giramazzo.studies.report.survey import Survey, player_counts
from giramazzo.translation import _, number


class _Words(NamedTuple):
    section: str
    # The plot's name without its number of players. Empty if none shows it.
    plot: str
    headline: str
    # With {range}, and for a finding that is about several things {subject}. Or one for each.
    figure: str | Mapping[Any, str]
    subject: Callable[[Range], str] = lambda _range: ""
    # The rounding that its section gives that figure.
    text: Callable[[Any], Rounding] = lambda _subject: share


def _length(headline: str, box: BoxMinutes) -> _Words:
    figures = {
        None: _("an average game takes {range} minutes"),
        IN_BOX: _("{range} of the games are inside the box's time"),
    }
    headline = headline.format(**box_fields(box))
    return _Words(
        "length",
        "length",
        headline,
        figures,
        text=lambda of: share if of == IN_BOX else rounding_of("minutes"),
    )


def _race(headline: str) -> _Words:
    return _Words("race", "leader", headline, _("the half-time leader wins {range} of the games"))


def _box(headline: str) -> _Words:
    return _Words("box", "box", headline, _("it runs short in {range} of the games"))


def _tier(found: Range) -> str:
    group, tier = found.subject
    catalogue = found.matchup.catalogue
    title, at = title_of(catalogue.groups, group), catalogue.group(group).at[tier]
    return _("“{group}” at {counts}").format(group=title, counts=number(at))


def _beaten(found: Range) -> str:
    action, better = (title_of(found.matchup.catalogue.actions, x.name) for x in found.subject[:2])
    return _("“{action}” looks worse than “{better}”").format(action=action, better=better)


def _moved(figure: str) -> str:
    return {
        "rounds": _("Rounds"),
        "score": _("Final points"),
        "seat_gap": _("Seat gap"),
        "lead_changes": _("Changes of lead"),
        "margin": _("Winning margin"),
        "comebacks": _("Comebacks"),
    }[figure]


def _words(box: BoxMinutes, action: str = "") -> dict[str, _Words]:
    """By the fault's key. `action` is the title of the one that it is about, if any."""
    piles = {"ones": _("the 1s"), "twos": _("the 2s"), "threes": _("the 3s")}
    cards = _("Whether {subject} are worth collecting depends on how people play.")
    return {
        "unfinished_games": _Words(
            "length",
            "endings",
            _("Whether good players' games stall depends on how people play."),
            _("the round limit stops {range} of the games"),
        ),
        "seat_favoured": _Words(
            "seats",
            "seats",
            _("Whether a seat is favoured depends on how people play."),
            _("the gap between the best and the worst seat is {range} of the games"),
        ),
        "too_short": _length(
            _("Whether too many games last under {low} minutes depends on how people play."), box
        ),
        "too_long": _length(
            _("Whether too many games last over {high} minutes depends on how people play."), box
        ),
        "unlike_lengths": _length(
            _("Whether the targets give games of like length depends on how people play."), box
        ),
        "runaway_leader": _race(_("Whether the leader runs away depends on how people play.")),
        "lead_counts_little": _race(_("Whether an early lead counts depends on how people play.")),
        "simple_strategy_wins": _Words(
            "skill",
            "matrix",
            _("Whether a simple strategy beats good players depends on how people play."),
            _("{subject}, alone among them, wins {range} of the games"),
            lambda found: str(found.subject),
        ),
        "luck_decides": _Words(
            "skill",
            "skill",
            _("Whether skill matters depends on how people play."),
            _("a good player among weak ones wins {range} of the games"),
        ),
        "few_choices": _Words(
            "skill",
            "",
            _("Whether most turns offer a real choice depends on how people play."),
            _("two or more actions are open in {range} of the turns"),
        ),
        **{
            f"{group}_not_viable": _Words(
                "skill",
                "",
                cards.format(subject=piles[group]),
                _("they bring {range} of the reward points"),
            )
            for group in CARDS
        },
        "dominant_NAME": _Words(
            "actions",
            "chosen",
            _("Whether “{action}” is too strong depends on how people play.").format(action=action),
            "{subject} {range}",
            lambda found: {
                "chosen": _("of the turns in which it is legal, it is taken in"),
                "wins": _("a player who is denied it wins"),
            }[found.subject],
        ),
        "worthless_NAME": _Words(
            "actions",
            "actions",
            _("Whether “{action}” is worth having depends on how people play.").format(
                action=action
            ),
            _("a player who is denied it wins {range} of the games"),
        ),
        "odd_prices": _Words(
            "actions",
            "chosen",
            _("Whether an action is worth its price depends on how people play."),
            _("{subject}, and is still taken in {range} of the turns that allow it"),
            _beaten,
        ),
        "slow_start": _Words(
            "race",
            "",
            _("Whether the start is slow depends on how people play."),
            _("nobody scores in the first {range} rounds"),
            text=lambda _subject: rounding_of("rounds"),
        ),
        "neighbour_matters": _Words(
            "seats",
            "neighbours",
            _("Whether it matters whom you sit next to depends on how people play."),
            _("the gap between the best and the worst place is {range} of the games"),
        ),
        "twist_changes_nothing": _Words(
            "twist",
            "twist",
            _("Whether passing the decks matters depends on how people play."),
            _("keeping the decks changes “{subject}” by {range}"),
            lambda found: _moved(found.subject[0]),
            lambda figure: rounding_of(figure[0]),
        ),
        "tax_unpaid": _Words(
            "tiers",
            "",
            _("Whether a tax goes mostly unpaid depends on how people play."),
            _("{range} of “{subject}” is paid"),
            lambda found: tax_name(found.subject),
        ),
        "box_short_of_points": _box(
            _("Whether the box's stock of point tokens suffices depends on how people play.")
        ),
        "box_short_of_gold": _box(_("Whether the box's gold suffices depends on how people play.")),
        "box_short_of_cards": _Words(
            "box",
            "box",
            _("Whether a pile runs out early depends on how people play."),
            _("{subject} are gone by half-time in {range} of the games"),
            lambda found: piles[found.subject],
        ),
        "auctions_unsold": _Words(
            "events",
            "",
            _("Whether most auctions sell depends on how people play."),
            _("a card is sold in {range} of the auctions"),
        ),
        "event_changes_nothing": _Words(
            "events",
            "events",
            _("Whether every event changes something depends on how people play."),
            _("{subject} by {range}"),
            lambda found: _("“{event}” changes “{figure}”").format(
                event=title_of(found.matchup.catalogue.events, found.subject[0]),
                figure=_moved(found.subject[1][0]),
            ),
            lambda subject: rounding_of(subject[1][0]),
        ),
        "tier_rarely_reached": _Words(
            "tiers",
            "tiers",
            _(
                "Whether some tiers come up in under {limit} of the games depends on how people "
                "play."
            ).format(limit=share(RARE)),
            _("{subject} comes up in {range} of the games"),
            _tier,
        ),
    }


def _another(key: str) -> str | None:
    """For a fault that surely holds of one thing, and may of another."""
    return {
        "tax_unpaid": _("Another tax may go mostly unpaid too: it depends on how people play."),
        "tier_rarely_reached": _(
            "Other tiers may be seldom reached too: it depends on how people play."
        ),
        "box_short_of_cards": _(
            "Another pile may run out early too: it depends on how people play."
        ),
        "event_changes_nothing": _(
            "Another event may change next to nothing too: it depends on how people play."
        ),
        "odd_prices": _("An action may have an odd price too: it depends on how people play."),
        "simple_strategy_wins": _(
            "Another simple strategy may beat good players too: it depends on how people play."
        ),
    }.get(key)


def _worded(
    box: BoxMinutes, finding_id: str, ranges: Sequence[Range], fault: Finding | None = None
) -> WordedFinding:
    """`fault` is the same one, where it surely holds."""
    key, about = key_of(finding_id)
    titles = (title_of(ranges[0].matchup.catalogue.actions, action) for action in about)
    words = _words(box, *titles)[key]
    counts = player_counts(each.matchup for each in ranges)

    def figure(found: Range) -> str:
        shown = open_range(found.estimate, words.text(found.subject))
        form = words.figure if isinstance(words.figure, str) else words.figure[found.subject]
        return form.format(range=shown, subject=words.subject(found))

    details = [
        _("With {players}, {figures}.").format(
            players=players_name(players),
            figures="; ".join(figure(each) for each in ranges if each.matchup.players == players),
        )
        for players in counts
    ]
    if key in (*TOPICS["length"], *TOPICS["targets"]):
        details += pace_doubt(ranges[0].matchup.scenario.pace)
    plot = words.plot and f"{words.plot}_{counts[0]}"
    headline = words.headline
    if fault and set(counts) & set(fault.players) and (another := _another(key)):
        headline = another
    elif fault:
        headline = _("With {players}, {sentence}").format(
            players=players_name(counts), sentence=lower_first(headline)
        )
    return WordedFinding(finding_id, counts, headline, details, words.section, plot)


def what_depends(survey: Survey, topic: str | None = None) -> list[WordedFinding]:
    """Of one of `TOPICS`, or of all."""
    asked = ids_of(
        (each for each in DEPENDS if topic is None or each in TOPICS[topic]), survey.plan
    )
    found = {each: ranges for each in asked if (ranges := depending(each, survey))}
    box = survey.plan.box
    return [_worded(box, each, found[each], find(each, survey)) for each in found]
