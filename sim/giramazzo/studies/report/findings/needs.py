"""What the games must be like before each finding can be judged, whichever way it comes out."""

from collections.abc import Callable, Sequence
from enum import Enum

from giramazzo.settings.catalogue import RULEBOOK_CATALOGUE, names_of
from giramazzo.studies.common.catalogues import choices_of, points_in_play, rewards_of, taxes_of
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.event_impact import kinds_in_box
from giramazzo.studies.report.survey import Survey, Surveyed

# An average game of fewer rounds has barely begun: the decks are still much as they were dealt.
FEWEST_ROUNDS = 4
# What ends the id of a finding that there is one of for each action.
OF_AN_ACTION = "_NAME"
# The rulebook's two ways to score.
CARDS = names_of(rewards_of(RULEBOOK_CATALOGUE))


class Need(Enum):
    """Its value is the reason that `--json` gives where it is not met."""

    GAMES = "few_games"
    WINNERS = "none_finished"
    MOST_FINISH = "many_unfinished"
    ALL_FINISH = "some_unfinished"
    ROUNDS = "few_rounds"
    LEADER = "no_leader"
    MOVING_SEATS = "fixed_seats"
    NEIGHBOURS = "two_players"
    TIERS = "no_tiers"
    TAXES = "no_taxes"
    REWARDS = "no_rewards"
    EVENT_CARDS = "no_events"
    AUCTION_CARDS = "no_auctions"
    AUCTIONS = "few_auctions"
    PASSING = "decks_stay"
    ACTIONS = "few_actions"
    LEARNT = "not_learnt"
    PLAIN_REWARDS = "other_rewards"


def earns_rewards(matchup: Surveyed) -> bool:
    return any(
        points > 0 and matchup.mean("reached", group.name, tier)
        for group in rewards_of(matchup.catalogue)
        for tier, points in enumerate(group.points)
    )


def has_new_points(matchup: Surveyed) -> bool:
    """Whether a new rule can bring a player nearer to the target."""
    own = matchup.catalogue
    groups = (each for each in own.groups if each.is_new and each.when == "every_round")
    return max([*points_in_play(own), *(max(each.points) for each in groups)]) > 0


def _knows_every_action(matchup: Surveyed) -> bool:
    """A simple player takes a new action only when it has to."""
    level, has_new = level_of(matchup), any(each.is_new for each in matchup.catalogue.actions)
    return level is not Level.UNTAUGHT and not (has_new and level is Level.SIMPLE)


def _has_plain_rewards(matchup: Surveyed) -> bool:
    """No new group gives another reason to collect the 2s or the 3s."""
    new = (each for each in matchup.catalogue.groups if each.is_new)
    return not any({x.counts, x.who.partition("_")[2]} & {*CARDS, "sets"} for x in new)


_IS_MET: dict[Need, Callable[[Surveyed], object]] = {
    Need.GAMES: lambda each: each.measured.games >= FEWEST_GAMES,
    Need.WINNERS: lambda each: all(judge.finished for judge in each.heard),
    Need.MOST_FINISH: lambda each: not each.is_cut_short,
    Need.ALL_FINISH: lambda each: not each.stalls,
    Need.ROUNDS: lambda each: each.mean("rounds") >= FEWEST_ROUNDS,
    Need.LEADER: lambda each: each.estimate("comebacks").mean is not None,
    Need.MOVING_SEATS: lambda each: each.seats_are_comparable,
    Need.NEIGHBOURS: lambda each: each.players > 2,
    Need.TIERS: lambda each: any(group.at for group in each.catalogue.groups),
    Need.TAXES: lambda each: any(group.at for group in taxes_of(each.catalogue)),
    Need.REWARDS: earns_rewards,
    Need.EVENT_CARDS: lambda each: kinds_in_box(each.scenario),
    Need.AUCTION_CARDS: lambda each: each.catalogue.event("auction").cards,
    Need.AUCTIONS: lambda each: each.knows("sold"),
    Need.PASSING: lambda each: each.scenario.settings.play.pass_every,
    Need.ACTIONS: lambda each: len(choices_of(each.catalogue)) > 1,
    Need.LEARNT: _knows_every_action,
    Need.PLAIN_REWARDS: _has_plain_rewards,
}

# The first that is not met is given as the reason, so a cause comes before what follows from it.
Needs = Sequence[Need]
_ENDED = (Need.WINNERS, Need.MOST_FINISH)
FINISHED = (Need.GAMES, *_ENDED)
PLAYED_OUT = (*FINISHED, Need.ROUNDS)
_TIMED = (*FINISHED, Need.ALL_FINISH)


def _each(needs: Needs, *finding_ids: str) -> dict[str, Needs]:
    return dict.fromkeys(finding_ids, needs)


# By topic, and then by finding. A game that is over at once can show that luck decides, that
# an action dominates or that the box is short, but not the opposite.
TOPICS: dict[str, dict[str, Needs]] = {
    "stalling": {"unfinished_games": (), "games_finish": (Need.GAMES,)},
    "seats": _each((Need.MOVING_SEATS, *FINISHED), "seat_favoured", "seats_even"),
    "neighbours": _each((Need.NEIGHBOURS, *FINISHED), "neighbour_matters", "neighbours_even"),
    "length": {"too_long": FINISHED, **_each(_TIMED, "too_short", "fits_the_box")},
    "targets": {"unlike_lengths": (*_TIMED, Need.ROUNDS)},
    "skill": {"luck_decides": FINISHED, "skill_matters": PLAYED_OUT},
    "choices": {"few_choices": (Need.GAMES, Need.ROUNDS)},
    "strategies": {"simple_strategy_wins": FINISHED, "no_simple_strategy": PLAYED_OUT},
    "cards": _each(
        (Need.TIERS, Need.PLAIN_REWARDS, *PLAYED_OUT, Need.REWARDS),
        *(f"{group}_not_viable" for group in CARDS),
        "both_viable",
    ),
    "actions": {
        **_each((Need.ACTIONS, Need.LEARNT, *PLAYED_OUT), "worthless_NAME", "actions_count"),
        "dominant_NAME": (Need.ACTIONS, Need.LEARNT, *FINISHED),
    },
    "prices": {"odd_prices": ()},
    "start": {"slow_start": PLAYED_OUT},
    "race": _each((*PLAYED_OUT, Need.LEADER), "runaway_leader", "lead_counts_little", "race_open"),
    "tiers": _each(
        (Need.TIERS, *PLAYED_OUT), "tier_never_reached", "tier_rarely_reached", "tiers_in_use"
    ),
    "taxes": {"tax_unpaid": (Need.TIERS, Need.TAXES, *PLAYED_OUT)},
    "events": {"event_changes_nothing": (Need.EVENT_CARDS, *_TIMED, Need.ROUNDS)},
    "auctions": _each(
        (Need.EVENT_CARDS, Need.AUCTION_CARDS, *_ENDED, Need.ROUNDS, Need.AUCTIONS),
        "auctions_unsold",
        "auctions_sell",
    ),
    "twist": _each((Need.PASSING, *PLAYED_OUT), "twist_changes_nothing", "twist_matters"),
    "box": {
        **_each(FINISHED, "box_short_of_points", "box_short_of_gold", "box_short_of_cards"),
        "points_suffice": PLAYED_OUT,
    },
}
NEEDS = {name: needs for findings in TOPICS.values() for name, needs in findings.items()}


def meets(matchup: Surveyed, needs: Needs) -> bool:
    return all(_IS_MET[need](matchup) for need in needs)


def _cause(survey: Survey, judge: Surveyed, lacking: Need) -> Need:
    """Games that the round limit stopped are not short of their own accord."""
    if lacking is Need.ROUNDS:
        lacking = next((need for need in _ENDED if not _IS_MET[need](judge)), lacking)
    # That no game finished has to hold for every judge.
    heard = (own for each in survey.judges(judge.players) for own in each.heard)
    if lacking is Need.WINNERS and any(each.finished for each in heard):
        return Need.MOST_FINISH
    return lacking


def unmet(survey: Survey, needs: Needs) -> dict[int, Need]:
    """By number of players, the first need that some judge's games do not meet."""
    found: dict[int, Need] = {}
    for need in needs:
        for judge in survey.all_judges:
            if not _IS_MET[need](judge):
                found.setdefault(judge.players, _cause(survey, judge, need))
    return dict(sorted(found.items()))
