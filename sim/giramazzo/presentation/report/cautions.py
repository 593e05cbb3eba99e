"""What the reader has to know before any figure: who played, and what the page cannot know."""

from giramazzo.invocation import our_command
from giramazzo.presentation.text.names import listed
from giramazzo.presentation.text.phrases import left_out_caution
from giramazzo.settings import changes
from giramazzo.studies.common.skill_levels import Level, is_weak, level_of
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number

_ROUGH_BELOW = 50_000


def _who_played(survey: Survey) -> str:
    sentences = {
        Level.GOOD: _("Good players ({names}) play to win."),
        Level.CARELESS: _("Careless players ({names}) are good, but make some moves by chance."),
        Level.SIMPLE: _("Simple players ({names}) follow one fixed idea."),
        Level.WEAK: _("Weak players ({names}) move mostly by chance."),
        Level.UNKNOWN: _("This page does not know the skill of {names}."),
    }
    levels = {each.name: level_of(each) for each in survey.matchups}
    said = [
        sentence.format(names=listed(names))
        for level, sentence in sentences.items()
        if (names := [name for name, own in levels.items() if own is level])
    ]
    return " ".join([_("Computers played these games."), *said])


def _witness(survey: Survey) -> str:
    witness = survey.witnesses[0]
    if len(survey.judges(witness.players)) > 1:
        return _(
            "The numbers are those of good players. A range covers the numbers of players, and "
            "the good players where they differ."
        )
    sentence = _("The numbers are those of {name}. A range covers the numbers of players.")
    return sentence.format(name=witness.name)


def cautions_of(survey: Survey) -> list[str]:
    plan, cautions = survey.plan, [_who_played(survey), _witness(survey)]
    if is_weak(survey.witnesses[0]):
        cautions.append(_("Good players may find a very different game."))
    if changes(plan.rules).keys() - {"name"} and "trained" in plan.policies:
        sentence = _(
            "The good players learnt the rulebook's rules, and may misjudge these. "
            "The command “{command}” lets them practise."
        )
        cautions.append(sentence.format(command=our_command("train")))
    if len(plan.line_ups) == 1:
        cautions.append(_("Only one line-up played, so nothing was checked against others."))
    cautions.append(
        _(
            "Each remedy was tried alone, and the players were not trained again for it. Try it at "
            "a table before you print it."
        )
    )
    if plan.games < _ROUGH_BELOW:
        sentence = _("Few games were played ({games} for each matchup), so faults may be missed.")
        cautions.append(sentence.format(games=number(plan.games)))
    return cautions + left_out_caution(plan)
