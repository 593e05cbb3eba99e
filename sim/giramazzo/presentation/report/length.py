"""How long games last, and how they end."""

from collections.abc import Mapping, Sequence

from giramazzo.kernel.state import ENDINGS
from giramazzo.presentation.charts import Band, Mark, Row, bars, curves
from giramazzo.presentation.digits import plain_number
from giramazzo.presentation.language import _, number
from giramazzo.presentation.names import ending_name, figure_name
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import heading_for, players_name, share, span, tenths
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.sheets import Sheet
from giramazzo.studies.survey import Survey, Surveyed

# What the game's box promises.
SHORTEST_MINUTES, LONGEST_MINUTES = 15, 30
UNFINISHED_THAT_MATTERS = 0.01


def stalls(matchup: Surveyed) -> bool:
    return matchup.mean("endings", "unfinished") >= UNFINISHED_THAT_MATTERS


def length_sentence(matchup: Surveyed) -> str:
    sentence = _("A game lasts {rounds} rounds on average, about {minutes} minutes.")
    if stalls(matchup):
        sentence = _("The average is at least {rounds} rounds, since games were cut short.")
    return sentence.format(
        rounds=tenths(matchup.mean("rounds")), minutes=number(matchup.mean("minutes"))
    )


def _spread_sentence(matchup: Surveyed) -> str:
    low, high = (matchup.scorings.rounds.quantile(each) for each in (0.05, 0.95))
    sentence = _("At least nine games in ten last {low} to {high} rounds.")
    if low == high:
        sentence = _("At least nine games in ten stop in round {low}.")
    return sentence.format(low=number(low), high=number(high))


def _ending_sentence(matchup: Surveyed) -> str:
    usual = max(ENDINGS, key=lambda ending: matchup.mean("endings", ending))
    return {
        "target": _("Someone reaches the target in {share} of the games."),
        "supply": _("The supply runs out in {share} of the games."),
        "unfinished": _("The round limit stops {share} of the games."),
    }[usual].format(share=share(matchup.mean("endings", usual)))


def _promised(matchup: Surveyed) -> Band | None:
    """The box's minutes, in rounds."""
    minutes = matchup.mean("minutes") / matchup.mean("rounds")
    label = _("{low}–{high} min").format(low=SHORTEST_MINUTES, high=LONGEST_MINUTES)
    return Band(SHORTEST_MINUTES / minutes, LONGEST_MINUTES / minutes, label) if minutes else None


def _answer(witnesses: Sequence[Surveyed]) -> str:
    sentence = _(
        "When {name} plays, an average game lasts {rounds} rounds, about {minutes} minutes, and "
        "{target} of the games end by reaching the target."
    )
    if any(map(stalls, witnesses)):
        sentence = _(
            "The true length is not known: when {name} plays, {unfinished} of the games were "
            "still going at the round limit."
        )
    return sentence.format(
        name=witnesses[0].name,
        rounds=span(each.mean("rounds") for each in witnesses),
        minutes=span(each.mean("minutes") for each in witnesses),
        target=span((each.mean("endings", "target") for each in witnesses), share),
        unfinished=span((each.mean("endings", "unfinished") for each in witnesses), share),
    )


def _sheets(survey: Survey) -> list[Sheet]:
    means = Sheet("length", _("Average length"), ("players", "line_up", "unit"))
    spread = Sheet("rounds", _("Games of each length"), ("players", "line_up", "rounds"))
    endings = Sheet("endings", figure_name("endings"), ("players", "line_up", "ending"))
    for each in survey.matchups:
        part, keys = players_name(each.players), (each.players, each.name)
        for unit in ("rounds", "turns", "minutes"):
            means.add((*keys, unit), each.estimate(unit))
            means.show((part, figure_name(unit), each.name), each.estimate(unit))
        for ending in ENDINGS:
            estimate = each.estimate("endings", ending)
            endings.add((*keys, ending), estimate)
            endings.show((part, ending_name(ending), each.name), estimate, share=True)
        for rounds, estimate in each.scorings.rounds.exactly().items():
            spread.add((*keys, rounds), estimate)
    for players, matchups in survey.by_players().items():
        lengths = {each.name: each.scorings.rounds for each in matchups}
        spread.show_tails(players_name(players), lengths)
    return [means, spread, endings]


def length_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    longest = max(each.scorings.rounds.quantile(0.995) for each in survey.matchups)
    lengths, endings = [], []
    for players, matchups in survey.by_players().items():
        witness, heading = matchups[0], heading_for(matchups[0])
        rounds = {looks[each.name]: each.scorings.rounds for each in matchups}
        labels = _("Rounds"), _("Share of the games")
        chart = curves(rounds, labels, (1, longest + 1), band=_promised(witness))
        lengths.append(Plot(f"length_{players}", heading, _spread_sentence(witness), chart))
        rows = [
            Row(
                ending_name(end),
                [
                    Mark(looks[m.name], m.estimate("endings", end), share(m.mean("endings", end)))
                    for m in matchups
                ],
            )
            for end in ENDINGS
        ]
        chart = bars(rows, _("Share of the games"), 1.1)
        endings.append(Plot(f"endings_{players}", heading, _ending_sentence(witness), chart))
    pace = survey.plan.pace
    note = _(
        "The box says {low} to {high} minutes. Minutes here are an assumption: {turn} seconds for "
        "a turn and {scoring} for a scoring. Time a real game, and give your own with "
        "--seconds-per-turn."
    ).format(
        low=SHORTEST_MINUTES,
        high=LONGEST_MINUTES,
        turn=plain_number(pace.turn),
        scoring=plain_number(pace.scoring),
    )
    return Section(
        "length",
        _("How long is a game, and how does it end?"),
        _answer(survey.witnesses),
        [note],
        [Panels(lengths, _("Length")), Panels(endings, figure_name("endings"))],
        _sheets(survey),
    )
