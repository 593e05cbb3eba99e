"""Is there a strategy that always wins? Are 2s and 3s both viable?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from giramazzo.kernel.rulebook import REWARDS
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels
from giramazzo.presentation.plots.style import Look
from giramazzo.presentation.report.changes import moved, other_reading, rewards_raised
from giramazzo.presentation.report.found import HEALTHY, SERIOUS, Found, Test
from giramazzo.presentation.report.marks import not_known
from giramazzo.presentation.text.language import _
from giramazzo.presentation.text.names import group_name, listed
from giramazzo.presentation.text.phrases import by_players, players_name, share, span
from giramazzo.presentation.tournament.plots_and_tables import matrix_plot, matrix_sheet
from giramazzo.presentation.tournament.sentences import outcome_sentence
from giramazzo.studies.common.effects import WINS_THAT_MATTER
from giramazzo.studies.common.skill_levels import Level, is_weak, level_of
from giramazzo.studies.common.verdicts import FEWEST_GAMES
from giramazzo.studies.report.experiments.skill import Contest, contests, rewards
from giramazzo.studies.report.line_ups import first_of
from giramazzo.studies.report.remedies import Aim, Cure
from giramazzo.studies.report.survey import Played, Survey, by_count

# A kind of card is hardly worth collecting when it brings less of all the rewards than this.
_LEAST_PART = 0.15


def _top(contest: Contest) -> str:
    return first_of(contest.witness).name


def _among_the_good(survey: Survey) -> list[Contest]:
    return [each for each in survey.of(contests) if level_of(each.witness) is Level.GOOD]


def _upstarts(contest: Contest) -> list[str]:
    return [name for name in contest.order.names if contest.order.beats(name, _top(contest))]


def _best_style(found: Sequence[Contest]) -> str:
    best = [
        max(
            c.order.wins[name, _top(c)].share.mean or 0 for name in c.order.names if name != _top(c)
        )
        for c in found
    ]
    return _("Alone among good players, the best simple strategy wins {wins} of the games.").format(
        wins=span(best, share)
    )


def simple_strategy_wins(survey: Survey) -> Found | None:
    if not (beaten := [each for each in _among_the_good(survey) if _upstarts(each)]):
        return None
    rules, aims = survey.plan.rules, []
    for each in beaten:
        name, fair = _upstarts(each)[0], 1 / each.witness.players
        aims.append(Aim(each.tables[name, _top(each)], ("win_by_policy", name), high=fair))
    changes = [
        *(other_reading(rules, name) for name in ("supply_end", "reward_tiers", "penalty_tiers")),
        moved(rules, "actions.three_cost", 1, _("Let a 3 cost {value} gold.")),
        moved(rules, "scoring.twos.at", 1, _("Reward the 2s from {value} cards.")),
    ]
    cure = Cure(aims, changes, WINS_THAT_MATTER, _("Wins of that strategy"))
    names = listed(list(dict.fromkeys(name for each in beaten for name in _upstarts(each))))
    details = [
        _best_style(beaten),
        _("They lose to {names}, and may need training for these rules.").format(names=names),
    ]
    headline, holds = _("A simple strategy beats good players."), [each.witness for each in beaten]
    return Found("simple_strategy_wins", SERIOUS, holds, headline, details, "skill", "matrix", cure)


def no_simple_strategy(survey: Survey) -> Found | None:
    if not (won := [c for c in _among_the_good(survey) if c.order.champion == _top(c)]):
        return None
    headline, holds = _("No simple strategy beats good play."), [each.witness for each in won]
    details = [_best_style(won)]
    return Found("no_simple_strategy", HEALTHY, holds, headline, details, "skill", "matrix")


def strategy_answer(survey: Survey) -> str:
    every, found = survey.of(contests), no_simple_strategy(survey)
    if found and len(found.holds) == len(every):
        return " ".join([_("None of the simple ones that were tried."), *found.details])
    return " ".join(by_players({c.witness.players: outcome_sentence(c.order) for c in every}))


def _judged(survey: Survey) -> list[Played]:
    names = {each.name for each in survey.all_judges}
    return [each for each in survey.of(rewards) if each.name in names]


def _parts(judges: Sequence[Played]) -> str:
    known = [each for each in judges if each.estimate("rewards", "twos").mean is not None]
    if not known:
        return _("Nobody earned a reward for 2s or 3s.")
    return _("The 2s bring {twos} of the reward points, and the 3s {threes}.").format(
        **{group: span((each.mean("rewards", group) for each in known), share) for group in REWARDS}
    )


def _is_idle(matchup: Played, group: str) -> bool:
    high = matchup.estimate("rewards", group).high
    return matchup.measured.games >= FEWEST_GAMES and high is not None and high < _LEAST_PART


def _are_viable(matchup: Played) -> bool:
    lows = (matchup.estimate("rewards", group).low or 0 for group in REWARDS)
    return matchup.measured.games >= FEWEST_GAMES and min(lows) >= _LEAST_PART


def _tables(survey: Survey) -> list[list[Played]]:
    return list(by_count(_judged(survey), lambda each: each).values())


def _not_viable(group: str, survey: Survey) -> Found | None:
    tables = [t for t in _tables(survey) if all(_is_idle(m, group) and not is_weak(m) for m in t)]
    if not (judges := [each for table in tables for each in table]):
        return None
    headline, label = {
        "twos": (_("The 2s are hardly worth collecting."), _("The 2s' part of the rewards")),
        "threes": (_("The 3s are hardly worth collecting."), _("The 3s' part of the rewards")),
    }[group]
    aims = [Aim(each, ("rewards", group), _LEAST_PART, 1 - _LEAST_PART) for each in judges]
    cure = Cure(aims, rewards_raised(survey.plan.rules, group), 0.03, label)
    counts = {each.players for each in judges}
    holds = [m for m in survey.of(rewards) if m.players in counts and _is_idle(m, group)]
    return Found(
        f"{group}_not_viable", SERIOUS, holds, headline, [_parts(judges)], "skill", "", cure
    )


NOT_VIABLE: tuple[Test, ...] = tuple(partial(_not_viable, group) for group in REWARDS)


def both_viable(survey: Survey) -> Found | None:
    if not (holds := [each for t in _tables(survey) if all(map(_are_viable, t)) for each in t]):
        return None
    headline = _("Both 2s and 3s are worth collecting.")
    return Found("both_viable", HEALTHY, holds, headline, [_parts(holds)], "skill")


def cards_answer(survey: Survey) -> str:
    judges = _judged(survey)
    if judges[0].measured.games < FEWEST_GAMES:
        return not_known(judges)
    said = [_("Yes.")] * all(map(_are_viable, judges)) + [_parts(judges)]
    duels = [each.order.wins.get(("twos", "threes")) for each in survey.of(contests)]
    if wins := [each.share.mean for each in duels if each and each.share.mean is not None]:
        sentence = _("A simple collector of 2s among collectors of 3s wins {wins} of the games.")
        said.append(sentence.format(wins=span(wins, share)))
    return " ".join(said)


def strategies_panels(survey: Survey) -> Panels:
    plots = []
    for each in survey.of(contests):
        plot = matrix_plot(each.order)
        if level_of(each.witness) is Level.GOOD and each.order.champion == _top(each):
            plot = replace(plot, finding=_("Good play beats every simple strategy."))
        plots.append(plot)
    return Panels(plots, _("Which strategy beats which"))


def strategies_sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    parts = Sheet("rewards", _("Parts of the reward points"), ("players", "line_up", "group"))
    for each in survey.of(rewards):
        for group in REWARDS:
            part = each.estimate("rewards", group)
            parts.add((each.players, each.name, group), part)
            cell = players_name(each.players), group_name(group), looks[each.name].name
            parts.show(cell, part, share=True)
    matrix = matrix_sheet([each.order for each in survey.of(contests)])
    return [replace(matrix, title=_("Which strategy beats which")), parts]
