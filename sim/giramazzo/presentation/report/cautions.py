"""What the reader has to know before any figure: who played, and what the page cannot know."""

from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.panel import judges_cautions, learning_cautions
from giramazzo.presentation.text.phrases import left_out_caution
from giramazzo.studies.common.skill_levels import Level, is_weak, level_of
from giramazzo.studies.panel.learning import learns, trains_own_witness
from giramazzo.studies.panel.line_ups import judges_at
from giramazzo.studies.report.survey import Survey, player_counts
from giramazzo.studies.train.judges import knows
from giramazzo.translation import _, number

_ROUGH_BELOW = 50_000


def _who_played(survey: Survey) -> str:
    sentences = {
        Level.GOOD: _("Good players ({names}) play to win."),
        Level.CARELESS: _("Careless players ({names}) are good, but make some moves by chance."),
        Level.UNTAUGHT: _(
            "The new rules were not learnt by {names}, so no action, tier or event is judged on "
            "their word."
        ),
        Level.SIMPLE: _("Simple players ({names}) follow one fixed idea."),
        Level.WEAK: _("Weak players ({names}) move mostly by chance."),
        Level.UNKNOWN: _("This page does not know the skill of {names}."),
    }
    levels = dict.fromkeys((x.name, level_of(x)) for own in survey.matchups for x in own.heard)
    said = [
        sentence.format(names=listed(names))
        for level, sentence in sentences.items()
        if (names := [name for name, own in levels if own is level])
    ]
    return " ".join([_("Computers played these games."), *said])


def _witness(survey: Survey) -> list[str]:
    witness = survey.witnesses[0]
    if witness.members:
        return [
            _(
                "The numbers are those of four judges, who were trained apart. A range covers the "
                "numbers of players, luck, and the different ways in which the judges play, but "
                "not how real people play."
            )
        ]
    sentence = _("The numbers are those of {name}. A range covers the numbers of players.")
    if len(survey.judges(witness.players)) > 1:
        sentence = _(
            "The numbers are those of good players. A range covers the numbers of players, and "
            "the good players where they differ."
        )
    return [sentence.format(name=witness.name), *judges_cautions(survey.plan)]


def _learning(survey: Survey) -> list[str]:
    """Under the rulebook there is nothing to say, unless the user's own witness was trained."""
    plan, casts = survey.plan, [each.cast for each in survey.matchups]
    strange = [each for each in survey.matchups if not knows(each.scenario)]
    if trains_own_witness(plan):
        sentence = _(
            "{witness} was retrained for these rules. Retraining adds noise of its own, which the "
            "intervals do not cover: trust what another --seed finds too."
        )
        return [sentence.format(witness=survey.witnesses[0].heard[0].name)]
    if not strange:
        return []
    moving = player_counts(each.given for each in casts if each.ready.unsettled)
    learnt = any(each.ready.learnt for each in casts)
    how = _("The judges learnt these rules before they played them.") if learnt else ""
    said = learning_cautions(plan, learnt, [players_name(moving)] if moving else [], how)
    by_judges = judges_at(plan.matchups[0].scenario)
    unlearnt = [
        each.name
        for each in strange
        if level_of(each) is Level.GOOD
        and not each.cast.ready.learnt
        and not (by_judges and judges_at(each.cast.given.scenario))
    ]
    if unlearnt:
        sentence = _("These rules were not learnt by {names}, whose figures may be far off.")
        said.append(sentence.format(names=listed(list(dict.fromkeys(unlearnt)))))
    return said


def _remedies(survey: Survey) -> str:
    if learns(survey.plan, survey.plan.matchups[0]):
        return _(
            "The ideas were sifted by players who had not learnt them, so a good one may be "
            "missed. Only the first promising one is then learnt, and measured again. Try any "
            "change at a table before you print it."
        )
    return _(
        "The players were not trained again for any idea. Try any change at a table before you "
        "print it."
    )


def cautions_of(survey: Survey, own: str = "") -> list[str]:
    """Another study's `own` caution stands in the place of the one on remedies."""
    plan, cautions = survey.plan, [_who_played(survey), *_witness(survey)]
    if is_weak(survey.witnesses[0]):
        cautions.append(_("Good players may find a very different game."))
    cautions += _learning(survey)
    if len(survey.line_ups) == 1:
        cautions.append(_("Only one line-up played, so nothing was checked against others."))
    cautions.append(own or _remedies(survey))
    if plan.games < _ROUGH_BELOW:
        sentence = _("Few games were played ({games} for each matchup), so faults may be missed.")
        cautions.append(sentence.format(games=number(plan.games)))
    return cautions + left_out_caution(plan)
