"""What the reader has to know before any figure: who played, and where the players disagree."""

from giramazzo.presentation.assumed import weak_policies
from giramazzo.presentation.language import _, number
from giramazzo.presentation.names import listed
from giramazzo.presentation.phrases import players_name
from giramazzo.presentation.report.events import disputes_events
from giramazzo.presentation.report.seats import disputes_seats
from giramazzo.presentation.report.tiers import tiers_of
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.survey import Survey, Surveyed
from giramazzo.studies.verdicts import FEWEST_GAMES

_ROUGH_BELOW = 10_000
_ROUNDS_APART, _SHARE_APART = 2, 0.25


def _apart(one: Estimate, other: Estimate) -> float:
    """The distance between two intervals."""
    return max((one.low or 0) - (other.high or 0), (other.low or 0) - (one.high or 0))


def _disputes_length(witness: Surveyed, check: Surveyed) -> bool:
    return _apart(witness.estimate("rounds"), check.estimate("rounds")) >= _ROUNDS_APART


def _disputes_tiers(witness: Surveyed, check: Surveyed) -> bool:
    paths = [("reached_in_game", *tier) for tier in tiers_of(witness)]
    return any(_apart(witness.estimate(*p), check.estimate(*p)) >= _SHARE_APART for p in paths)


def _disagreements(survey: Survey) -> str:
    if len(survey.plan.line_ups) == 1:
        return _("Only one line-up played, so nothing here was checked against other players.")
    if survey.plan.games < FEWEST_GAMES:
        return _("There are too few games to say whether the line-ups agree.")
    topics = {
        disputes_seats: _("the seats"),
        _disputes_length: _("the length"),
        disputes_events: _("the events"),
        _disputes_tiers: _("the tiers"),
    }
    disputed = [
        topic
        for disputes, topic in topics.items()
        if any(
            disputes(each[0], check) for each in survey.by_players().values() for check in each[1:]
        )
    ]
    sentence = _("The sentences describe {witness}, checked against {checks}.")
    sentence += " " + (
        _("They disagree about {topics}: there, the answer depends on who is playing.")
        if disputed
        else _("These games show no clear disagreement between them.")
    )
    witness, *others = survey.plan.line_ups
    return sentence.format(witness=witness, checks=listed(others), topics=listed(disputed))


def cautions_of(survey: Survey) -> list[str]:
    plan, cautions = survey.plan, []
    if weak := [name for name in plan.policies if name in weak_policies()]:
        advice = _("Good players may find a very different game, so try each finding at a table.")
        how = [weak_policies()[name] for name in weak]
        cautions.append(" ".join([_("Weak computer players played here."), *how, advice]))
    if unknown := [name for name in plan.policies if name not in weak]:
        sentence = _("This page does not know the skill of {names}. Other players may differ.")
        cautions.append(sentence.format(names=listed(unknown)))
    cautions.append(_disagreements(survey))
    if plan.games < _ROUGH_BELOW:
        sentence = _("Few games were played ({games} for each matchup), so faults may be missed.")
        cautions.append(sentence.format(games=number(plan.games)))
    if plan.left_out:
        sentence = _("The box cannot hold the set-up for {players}, so those games are left out.")
        cautions.append(sentence.format(players=players_name(plan.left_out)))
    return cautions
