"""How long games last, and how they end."""

from collections.abc import Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import bars
from giramazzo.presentation.plots.histogram import curves
from giramazzo.presentation.report.findings.depends import what_depends
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections.common import (
    MatchupSheet,
    box_fields,
    plot_of,
    share_rows,
)
from giramazzo.presentation.text.estimates import plain_number
from giramazzo.presentation.text.names import figure_name, players_name
from giramazzo.presentation.text.pace import pace_sentence
from giramazzo.presentation.text.phrases import (
    by_players,
    for_each_count,
    it_depends,
    last_round_hint,
    too_close_to_call,
)
from giramazzo.presentation.text.ranges import ranged, share, span, tenths
from giramazzo.settings import Rules
from giramazzo.settings.italian_names import localised
from giramazzo.studies.common.effects import UNFINISHED
from giramazzo.studies.common.plan import BoxMinutes, Matchup
from giramazzo.studies.report.answers.targets import Fit, TargetFit, target_fits
from giramazzo.studies.report.box_time import MOSTLY_INSIDE, share_of_games
from giramazzo.studies.report.experiments.game_course import course_of
from giramazzo.studies.report.findings import length
from giramazzo.studies.report.findings.registry import depending, find
from giramazzo.studies.report.survey import Survey, Surveyed, by_count, player_counts
from giramazzo.translation import _, number

_LIMIT = "play.max_rounds"


def average_sentence(judges: Sequence[Surveyed]) -> str:
    sentence = _("An average game lasts {rounds} rounds, about {minutes} minutes.")
    if any(each.stalls for each in judges):
        sentence = _("The true length is not known, since games were cut short at the round limit.")
    return sentence.format(
        rounds=ranged((each.estimate("rounds") for each in judges), tenths),
        minutes=ranged(each.estimate(*length.MINUTES) for each in judges),
    )


def inside_sentence(judges: Sequence[Surveyed], box: BoxMinutes) -> str:
    shares = {
        n: ranged((share_of_games(each, box).inside for each in own), share)
        for n, own in by_count(judges).items()
    }
    shown = for_each_count(shares) if len(shares) > 1 else "".join(shares.values())
    return _("Games inside the box's time: {shares}.").format(shares=shown)


def stalled_sentence(matchups: Sequence[Surveyed]) -> str:
    return _("After round {rounds}, {share} of the games were still going.").format(
        rounds=span(each.scenario.settings.play.max_rounds for each in matchups),
        share=span((own.mean(*UNFINISHED) for each in matchups for own in each.heard), share),
    )


def lowered_limit_sentence(matchups: Sequence[Surveyed]) -> list[str]:
    """Empty unless the round limit is below the rulebook's."""
    usual = Rules()[_LIMIT]
    limits = [each.scenario.settings.play.max_rounds for each in matchups]
    if not (lowered := [each for each in limits if each < usual]):
        return []
    sentence = _("The round limit stops them: {setting} is {value}, instead of {usual}.")
    said = sentence.format(setting=localised(_LIMIT), value=span(lowered), usual=number(usual))
    return [said, *last_round_hint(each.scenario.settings for each in matchups)]


def lengths_sentence(judges: Sequence[Surveyed]) -> str:
    minutes = {
        n: ranged(each.estimate(*length.MINUTES) for each in own)
        for n, own in by_count(judges).items()
    }
    return _("The average minutes are {minutes}.").format(minutes=for_each_count(minutes))


def stall_answer(matchups: Sequence[Surveyed], told: Sequence[Matchup] = ()) -> str:
    """Those `told` have their share of stalled games in another sentence."""
    stalling = (m for m in matchups if m.stalls and all(m is not each for each in told))
    if stalled := by_count(stalling):
        return " ".join(by_players({n: stalled_sentence(own) for n, own in stalled.items()}))
    plays = [each.scenario.settings.play for each in matchups]
    if all(0 < play.last_round <= play.max_rounds for play in plays):
        sentence = _("The game ends after round {round} at the latest.")
        return sentence.format(round=max(play.last_round for play in plays))
    matchups = [own for each in matchups for own in each.heard]
    games = sum(each.measured.games for each in matchups)
    sentence = _("Of {games} games, the round limit stopped {cut}.")
    if not (cut := games - sum(each.finished for each in matchups)):
        sentence = _("Of {games} games, not one reached the round limit.")
    return sentence.format(games=number(games), cut=number(cut))


def _target_answer(found: TargetFit) -> tuple[str, str]:
    question = _("Does the target of {target} suit {players}?")
    figures = _("It ends {reached} of the games, and {inside} are inside the box's time.")
    said = {
        Fit.SUITS: [_("Yes."), figures],
        Fit.TOO_HIGH: [_("No, it is too high: {above} of the games run over the box's time.")],
        Fit.TOO_LOW: [_("No, it is too low: {below} of the games end before the box's time.")],
        Fit.OUT_OF_REACH: [_("No, it is out of reach: it ends {reached} of the games.")],
        Fit.DEPENDS: [it_depends(), figures],
        Fit.TOO_CLOSE: [too_close_to_call(), figures],
        Fit.NOT_JUDGED: [_("This cannot be judged.")],
    }[found.fit]
    shares = found.in_box._asdict() | {"reached": found.reached}
    fields = {name: ranged([each], share) for name, each in shares.items()}
    return (
        question.format(target=number(found.target), players=players_name(found.players)),
        " ".join(each.format(**fields) for each in said),
    )


def _targets_answer(survey: Survey) -> str:
    if len(survey.witnesses) == 1:
        return _("Only one number of players was played.")
    return grounded(survey, "targets", _likeness)


def _likeness(survey: Survey) -> str:
    if len(survey.witnesses) == 1:
        return _("Only one number of players can be judged.")
    if depending("unlike_lengths", survey):
        return ""
    verdict = _("No.") if length.are_unlike(survey.witnesses) else _("Roughly, yes.")
    return f"{verdict} {lengths_sentence(survey.all_judges)}"


def _ending_sentence(judges: Sequence[Surveyed]) -> str:
    if not any(each.finished for each in judges):
        return _("No game finished, so nobody won.")
    shares = {
        end: [each.estimate("endings", end) for each in judges] for end in ("target", "supply")
    }
    sentence = _(
        "Someone reaches the target in {target} of the games, and the supply runs out in {supply}."
    )
    if not any(each.mean for each in shares["target"]):
        sentence = _("Nobody reaches the target, and the supply runs out in {supply} of the games.")
    elif not any(each.mean for each in shares["supply"]):
        sentence = _(
            "Someone reaches the target in {target} of the games, and none ends for lack of supply."
        )
    said = [sentence.format(**{end: ranged(own, share) for end, own in shares.items()})]
    if capped := [each for each in judges if each.scenario.settings.play.last_round]:
        last = _(
            "With {players}, {share} of the games end only because the last round has come, with "
            "nobody at the target and the supply not out."
        ).format(
            players=players_name(player_counts(capped)),
            share=ranged((each.estimate("endings", "last_round") for each in capped), share),
        )
        said = [*said, last] if any(x.mean for own in shares.values() for x in own) else [last]
    return " ".join(said)


def _spread_sentence(survey: Survey, matchup: Surveyed) -> str:
    every = [course_of(survey, each).rounds for each in matchup.heard]
    low, high = min(own.quantile(0.05) for own in every), max(own.quantile(0.95) for own in every)
    sentence = _("At least nine games in ten last {low} to {high} rounds.")
    if low == high:
        sentence = _("At least nine games in ten stop in round {low}.")
    return sentence.format(low=number(low), high=number(high))


def _promised(matchup: Surveyed, box: BoxMinutes) -> Band | None:
    """The box's minutes, in rounds."""
    minutes = matchup.mean(*length.MINUTES) / matchup.mean("rounds")
    label = _("{low}–{high} min").format(**box_fields(box))
    return Band(box.shortest / minutes, box.longest / minutes, label) if minutes else None


def _answer(survey: Survey) -> str:
    judges, box = survey.all_judges, survey.plan.box
    said = [average_sentence(judges)]
    if not any(each.stalls for each in judges):
        said.append(inside_sentence(judges, box))
    faults = filter(None, (find(each, survey) for each in ("too_short", "too_long")))
    if off := player_counts(matchup for each in faults for matchup in each.holds):
        said.insert(0, _("Not with {players}.").format(players=players_name(off)))
    elif all(length.fits(each, box) for each in judges):
        said.insert(0, _("Yes."))
    return " ".join(said)


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    means = MatchupSheet("length", _("Average length"), looks, "unit")
    spread = Sheet("rounds", _("Games of each length"), ("players", "line_up", "rounds"))
    endings = MatchupSheet("endings", figure_name("endings"), looks, "ending")
    in_box = MatchupSheet("in_box", _("Games inside the box's time"), looks, "side")
    sides = {"below": _("Shorter"), "inside": _("Inside"), "above": _("Longer")}
    for each in survey.tabled(survey.matchups):
        for side, estimate in share_of_games(each, survey.plan.box)._asdict().items():
            in_box.put(each, [side], sides[side], estimate, share=True)
        for unit in ("rounds", "turns", "minutes"):
            means.put(each, [unit], figure_name(unit), each.estimate(unit))
        for end in each.catalogue.endings:
            endings.put(each, [end.name], end.title, each.estimate("endings", end.name), share=True)
        for rounds, estimate in course_of(survey, each).rounds.exactly().items():
            spread.add((each.players, each.name, rounds), estimate)
    for players, matchups in survey.by_players().items():
        lengths = {looks[each.name].name: course_of(survey, each).rounds for each in matchups}
        spread.show_tails(players_name(players), lengths)
    return [means, spread, endings, in_box]


def _panels(survey: Survey, looks: Looks) -> list[Panels]:
    longest = max(course_of(survey, each).rounds.quantile(0.99) for each in survey.witnesses)
    lengths, endings = [], []
    for players, matchups in survey.by_players().items():
        witness, judges = matchups[0], survey.judges(players)
        shown = [witness, *survey.others(players)]
        rounds = {looks[witness.name]: course_of(survey, witness).rounds}
        labels = _("Rounds"), _("Share of the games")
        chart = curves(rounds, labels, (1, longest + 1), band=_promised(witness, survey.plan.box))
        finding = _spread_sentence(survey, witness)
        lengths.append(plot_of("length", witness, finding, chart))
        names = {each.name: each.title for each in witness.catalogue.endings}
        rows = share_rows(names, shown, looks, lambda each, end: each.estimate("endings", end))
        chart = bars(rows, _("Share of the games"), 1.1)
        endings.append(plot_of("endings", witness, _ending_sentence(judges), chart))
    return [Panels(lengths), Panels(endings, figure_name("endings"))]


def length_section(survey: Survey, looks: Looks) -> Section:
    pace = survey.plan.pace
    note = _(
        "Minutes are an assumption: {turn} seconds for a turn and {scoring} for a scoring. Time a "
        "real game, and give your own with --seconds-per-turn."
    ).format(turn=plain_number(pace.turn), scoring=plain_number(pace.scoring))
    promise = _(
        "The box keeps its promise when the average game, and at least {share} of all games, lie "
        "inside its time. Give another time with --box-minutes."
    ).format(share=share(MOSTLY_INSIDE))
    told = [each.matchup for each in depending("unfinished_games", survey)]
    stalling = [each.text for each in what_depends(survey, "stalling")]
    return Section(
        "length",
        _("Does it take the {low} to {high} minutes on the box?").format(
            **box_fields(survey.plan.box)
        ),
        grounded(survey, "length", _answer),
        [pace_sentence(pace) if pace.games else note, promise],
        _panels(survey, looks),
        _sheets(survey, looks),
        also=[
            *map(_target_answer, target_fits(survey)),
            (_("How does it end?"), _ending_sentence(survey.all_judges)),
            (_("Can it stall?"), " ".join([stall_answer(survey.matchups, told), *stalling])),
            (_("Do the targets give games of like length?"), _targets_answer(survey)),
        ],
    )
