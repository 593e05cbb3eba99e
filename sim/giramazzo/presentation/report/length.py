"""How long games last, and how they end."""

import math
from collections.abc import Callable, Mapping, Sequence

from giramazzo.kernel.state import ENDINGS
from giramazzo.presentation.charts import Band, Row, bars, curves
from giramazzo.presentation.digits import plain_number
from giramazzo.presentation.language import _, number
from giramazzo.presentation.names import ending_name, figure_name
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import by_players, players_name, share, span
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.report.changes import (
    for_each_count,
    moved,
    other_reading,
    targets_times,
)
from giramazzo.presentation.report.found import (
    GRAVE,
    HEALTHY,
    MINOR,
    SERIOUS,
    Found,
    holding,
    judging,
)
from giramazzo.presentation.report.marks import share_mark
from giramazzo.presentation.report.who import heading
from giramazzo.presentation.sheets import Sheet
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.studies.course import course_of
from giramazzo.studies.levels import is_weak
from giramazzo.studies.remedies import Aim, Change, Cure
from giramazzo.studies.survey import Survey, Surveyed, by_count
from giramazzo.studies.verdicts import FEWEST_GAMES

# What the game's box promises.
SHORTEST_MINUTES, LONGEST_MINUTES = 15, 30
_BOX = {"low": SHORTEST_MINUTES, "high": LONGEST_MINUTES}
_MINUTES_THAT_MATTER = 1
UNFINISHED_THAT_MATTERS = 0.01
# Lengths are unlike when the longest is this many times the shortest.
_UNLIKE = 4 / 3
_MINUTES, _UNFINISHED = ("minutes",), ("endings", "unfinished")


def stalls(matchup: Surveyed) -> bool:
    return matchup.mean(*_UNFINISHED) >= UNFINISHED_THAT_MATTERS


def _minutes(matchup: Surveyed) -> tuple[float, float]:
    """The least and the most that the average length could be."""
    _mean, low, high = matchup.estimate(*_MINUTES)
    if matchup.measured.games < FEWEST_GAMES or low is None or high is None:
        return 0, math.inf
    return low, math.inf if stalls(matchup) else high


def _average(judges: Sequence[Surveyed]) -> str:
    sentence = _("An average game lasts {rounds} rounds, about {minutes} minutes.")
    if any(map(stalls, judges)):
        sentence = _("The true length is not known, since games were cut short at the round limit.")
    return sentence.format(
        rounds=span(each.mean("rounds") for each in judges),
        minutes=span(each.mean(*_MINUTES) for each in judges),
    )


def _stalled(matchups: Sequence[Surveyed]) -> str:
    return _("After round {rounds}, {share} of the games were still going.").format(
        rounds=span(each.version.settings.play.max_rounds for each in matchups),
        share=span((each.mean(*_UNFINISHED) for each in matchups), share),
    )


def unfinished_games(survey: Survey) -> Found | None:
    """Whoever plays: a game has to end for beginners too."""
    if not (holds := [each for each in survey.matchups if stalls(each)]):
        return None
    rules, counts = survey.plan.rules, sorted({each.players for each in holds})
    changes = [
        other_reading(rules, "supply_end"),
        *(targets_times(rules, dict.fromkeys(counts, factor)) for factor in (0.75, 0.5, 0.25)),
    ]
    aims = [Aim(each, _UNFINISHED, high=UNFINISHED_THAT_MATTERS) for each in holds]
    cure = Cure(aims, changes, UNFINISHED_THAT_MATTERS, _("Unfinished games"))
    severity = SERIOUS if all(map(is_weak, holds)) else GRAVE
    headline, details = _("Some games do not finish."), [_stalled(holds)]
    return Found("unfinished_games", severity, holds, headline, details, "length", "endings", cure)


def _retargeted(survey: Survey, judges: Sequence[Surveyed], minutes: float) -> list[Change]:
    """Points come faster as a game goes on, so the target may have to move more than the time."""
    ratios = {each.players: minutes / max(each.mean(*_MINUTES), 0.1) for each in reversed(judges)}
    return [
        targets_times(survey.plan.rules, {n: ratios[n] ** power for n in sorted(ratios)})
        for power in (0.5, 1, 1.5, 2)
    ]


def _off_the_box(
    survey: Survey, name: str, headline: str, test: Callable[[Surveyed], bool], minutes: float
) -> Found | None:
    if not (holds := holding(survey, test)):
        return None
    judges, rules = judging(survey, holds), survey.plan.rules
    step = 1 if minutes > judges[0].mean(*_MINUTES) else -1
    changes = [
        *_retargeted(survey, judges, minutes),
        other_reading(rules, "supply_end"),
        moved(rules, "play.laps", step, _("Set the turns for each player in a round to {value}.")),
    ]
    aims = [Aim(each, _MINUTES, SHORTEST_MINUTES, LONGEST_MINUTES) for each in judges]
    cure = Cure(aims, changes, _MINUTES_THAT_MATTER, _("Minutes of an average game"), False)
    details = [_average(judges), _("The minutes rest on an assumed pace.")]
    far = any(not SHORTEST_MINUTES / 2 < m.mean(*_MINUTES) < LONGEST_MINUTES * 2 for m in judges)
    severity = GRAVE if far and not all(map(is_weak, holds)) else SERIOUS
    return Found(name, severity, holds, headline.format(**_BOX), details, "length", "length", cure)


def too_short(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        return _minutes(matchup)[1] < SHORTEST_MINUTES - _MINUTES_THAT_MATTER

    headline = _("Games are shorter than the {low} minutes on the box.")
    return _off_the_box(survey, "too_short", headline, test, SHORTEST_MINUTES + 2)


def too_long(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        return _minutes(matchup)[0] > LONGEST_MINUTES + _MINUTES_THAT_MATTER

    headline = _("Games are longer than the {high} minutes on the box.")
    return _off_the_box(survey, "too_long", headline, test, LONGEST_MINUTES - 3)


def fits_the_box(survey: Survey) -> Found | None:
    def test(matchup: Surveyed) -> bool:
        low, high = _minutes(matchup)
        return low >= SHORTEST_MINUTES and high <= LONGEST_MINUTES

    if not (holds := holding(survey, test, all)):
        return None
    headline = _("Games fit the {low} to {high} minutes on the box.").format(**_BOX)
    details = [_average(judging(survey, holds))]
    return Found("fits_the_box", HEALTHY, holds, headline, details, "length", "length")


def games_finish(survey: Survey) -> Found | None:
    highs = (each.estimate(*_UNFINISHED).high or 0 for each in survey.matchups)
    if max(highs) >= UNFINISHED_THAT_MATTERS:
        return None
    headline, details = _("Games do not stall."), [_stall_answer(survey)]
    return Found("games_finish", HEALTHY, survey.matchups, headline, details, "length", "endings")


def _unlike(table: Sequence[Surveyed]) -> bool:
    lows, highs = zip(*map(_minutes, table), strict=True)
    return bool(max(lows) > _UNLIKE * min(highs))


def _lengths(survey: Survey) -> str:
    minutes = {
        players: span(each.mean(*_MINUTES) for each in survey.judges(players))
        for players in survey.plan.player_counts
    }
    return _("The average minutes are {minutes}.").format(minutes=for_each_count(minutes))


def unlike_lengths(survey: Survey) -> Found | None:
    tables = [[m for m in survey.matchups if m.name == name] for name in survey.plan.line_ups]
    holds, judges = [each for table in tables if _unlike(table) for each in table], survey.witnesses
    if not _unlike(judges):
        return None
    ranked = sorted(each.mean(*_MINUTES) for each in judges)
    middle = min(max(ranked[len(ranked) // 2], SHORTEST_MINUTES + 1), LONGEST_MINUTES - 1)
    aims = [Aim(each, _MINUTES, middle / _UNLIKE**0.5, middle * _UNLIKE**0.5) for each in judges]
    changes = _retargeted(survey, judges, middle)
    cure = Cure(aims, changes, _MINUTES_THAT_MATTER, _("Minutes of an average game"), False)
    headline, details = _("The targets give games of unlike length."), [_lengths(survey)]
    return Found("unlike_lengths", MINOR, holds, headline, details, "length", "length", cure)


def _targets_answer(survey: Survey) -> str:
    judges = survey.witnesses
    if len(judges) == 1:
        return _("Only one number of players was played.")
    if any(math.isinf(_minutes(each)[1]) for each in judges):
        return _("Too few games were finished to say.")
    return " ".join([_("No.") if _unlike(judges) else _("Roughly, yes."), _lengths(survey)])


def _stall_answer(survey: Survey) -> str:
    if stalled := [each for each in survey.matchups if stalls(each)]:
        counts = by_count(stalled, lambda each: each)
        return " ".join(by_players({n: _stalled(each) for n, each in counts.items()}))
    cut = sum(each.measured.games - each.finished for each in survey.matchups)
    sentence = _("Of {games} games, the round limit stopped {cut}.")
    if not cut:
        sentence = _("Of {games} games, not one reached the round limit.")
    return sentence.format(games=number(survey.plan.games * len(survey.matchups)), cut=number(cut))


def _ending_sentence(judges: Sequence[Surveyed]) -> str:
    return _(
        "Someone reaches the target in {target} of the games, and the supply runs out in {supply}."
    ).format(**{end: span((m.mean("endings", end) for m in judges), share) for end in ENDINGS})


def _spread_sentence(survey: Survey, matchup: Surveyed) -> str:
    low, high = map(course_of(survey, matchup).rounds.quantile, (0.05, 0.95))
    sentence = _("At least nine games in ten last {low} to {high} rounds.")
    if low == high:
        sentence = _("At least nine games in ten stop in round {low}.")
    return sentence.format(low=number(low), high=number(high))


def _promised(matchup: Surveyed) -> Band | None:
    """The box's minutes, in rounds."""
    minutes = matchup.mean(*_MINUTES) / matchup.mean("rounds")
    label = _("{low}–{high} min").format(**_BOX)
    return Band(SHORTEST_MINUTES / minutes, LONGEST_MINUTES / minutes, label) if minutes else None


def _sheets(survey: Survey, looks: Mapping[str, Look]) -> list[Sheet]:
    means = Sheet("length", _("Average length"), ("players", "line_up", "unit"))
    spread = Sheet("rounds", _("Games of each length"), ("players", "line_up", "rounds"))
    endings = Sheet("endings", figure_name("endings"), ("players", "line_up", "ending"))
    for each in survey.matchups:
        part, keys = players_name(each.players), (each.players, each.name)
        for unit in ("rounds", "turns", "minutes"):
            means.add((*keys, unit), each.estimate(unit))
            means.show((part, figure_name(unit), looks[each.name].name), each.estimate(unit))
        for ending in ENDINGS:
            estimate = each.estimate("endings", ending)
            endings.add((*keys, ending), estimate)
            endings.show((part, ending_name(ending), looks[each.name].name), estimate, share=True)
        for rounds, estimate in course_of(survey, each).rounds.exactly().items():
            spread.add((*keys, rounds), estimate)
    for players, matchups in survey.by_players().items():
        lengths = {looks[each.name].name: course_of(survey, each).rounds for each in matchups}
        spread.show_tails(players_name(players), lengths)
    return [means, spread, endings]


def _panels(survey: Survey, looks: Mapping[str, Look]) -> list[Panels]:
    longest = max(course_of(survey, each).rounds.quantile(0.99) for each in survey.matchups)
    lengths, endings = [], []
    for players, matchups in survey.by_players().items():
        witness, judges = matchups[0], survey.judges(players)
        shown = [witness, *survey.others(players)]
        rounds = {looks[each.name]: course_of(survey, each).rounds for each in shown}
        labels = _("Rounds"), _("Share of the games")
        chart = curves(rounds, labels, (1, longest + 1), band=_promised(witness))
        finding = _spread_sentence(survey, witness)
        lengths.append(Plot(f"length_{players}", heading(witness), finding, chart))
        rows = [
            Row(
                ending_name(e), [share_mark(looks[m.name], m.estimate("endings", e)) for m in shown]
            )
            for e in ENDINGS
        ]
        chart = bars(rows, _("Share of the games"), 1.1)
        endings.append(
            Plot(f"endings_{players}", heading(witness), _ending_sentence(judges), chart)
        )
    return [Panels(lengths), Panels(endings, figure_name("endings"))]


def length_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    pace, rules, counts = survey.plan.pace, survey.plan.rules, survey.plan.player_counts
    note = _(
        "Minutes are an assumption: {turn} seconds for a turn and {scoring} for a scoring. Time a "
        "real game, and give your own with --seconds-per-turn."
    ).format(turn=plain_number(pace.turn), scoring=plain_number(pace.scoring))
    targets = _("The targets are {targets}.").format(
        targets=for_each_count({n: number(rules[f"target.{PLAYER_TABLES[n]}"]) for n in counts})
    )
    return Section(
        "length",
        _("Does it take the {low} to {high} minutes on the box?").format(**_BOX),
        _average(survey.all_judges),
        [note, targets],
        _panels(survey, looks),
        _sheets(survey, looks),
        also=[
            (_("How does it end?"), _ending_sentence(survey.all_judges)),
            (_("Can it stall?"), _stall_answer(survey)),
            (_("Do the targets give games of like length?"), _targets_answer(survey)),
        ],
    )
