"""What each fault asks of the designer, as a short order."""

from giramazzo.presentation.text.names import title_of
from giramazzo.studies.common.plan import Plan
from giramazzo.studies.report.findings.finding import Finding
from giramazzo.studies.report.findings.registry import key_of
from giramazzo.translation import _


def aims() -> dict[str, str]:
    """By the fault's key."""
    tiers = _("Bring every tier within reach")
    return {
        "unfinished_games": _("Make every game finish"),
        "seat_favoured": _("Even out the seats"),
        "too_short": _("Lengthen the game"),
        "too_long": _("Shorten the game"),
        "slow_start": _("Let players score sooner"),
        "unlike_lengths": _("Even out the games' lengths"),
        "runaway_leader": _("Hold the leader back"),
        "lead_counts_little": _("Make an early lead count"),
        "simple_strategy_wins": _("Weaken the simple strategy that wins"),
        "luck_decides": _("Make skill count for more"),
        "few_choices": _("Give players more to choose from"),
        "twos_not_viable": _("Make the 2s worth collecting"),
        "threes_not_viable": _("Make the 3s worth collecting"),
        "dominant_NAME": _("Weaken “{action}”"),
        "worthless_NAME": _("Make “{action}” worth taking"),
        "odd_prices": _("Put the prices in order"),
        "neighbour_matters": _("Make neighbours matter less"),
        "twist_changes_nothing": _("Make passing the decks matter"),
        "tier_never_reached": tiers,
        "tier_rarely_reached": tiers,
        "tax_unpaid": _("Make the taxes bite"),
        "box_short_of_points": _("Make the point tokens last"),
        "box_short_of_gold": _("Make the gold last"),
        "box_short_of_cards": _("Make the piles last"),
        "auctions_unsold": _("Make the auctions sell"),
        "event_changes_nothing": _("Make every event count"),
    }


def aim_of(fault: Finding, plan: Plan) -> str:
    """Without a full stop."""
    key, about = key_of(fault.id)
    titles = [title_of(plan.catalogue.actions, action) for action in about]
    return aims()[key].format(action="".join(titles))
