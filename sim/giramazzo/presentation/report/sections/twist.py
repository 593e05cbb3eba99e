"""What passing the decks changes, and whether spoiling a deck pays."""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, highest, share_mark
from giramazzo.presentation.plots.style import FAINT, Look, Plot
from giramazzo.presentation.report.findings.depends import what_depends
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks, given_name, line_up_label
from giramazzo.presentation.report.sections.common import plot_of
from giramazzo.presentation.text.names import SHARES, players_name
from giramazzo.presentation.text.phrases import by_players
from giramazzo.presentation.text.ranges import in_a_hundred, open_range, ranged, rounding_of, share
from giramazzo.stats.figure_definitions import Path
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.skill_levels import Level, level_of
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.twist import (
    FIGURES,
    PASSING_SHARE,
    Passing,
    Spoiling,
    twist,
)
from giramazzo.studies.report.findings.needs import PLAYED_OUT, Need
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number


def _words(figure: Path) -> tuple[str, str]:
    """A label, and a sentence."""
    return {
        "lead_changes": (
            _("Changes of lead"),
            _("The lead changes {passed} times a game, and {kept} times if the decks stay."),
        ),
        "margin": (
            _("Winning margin"),
            _("The winner is {passed} points ahead, and {kept} if the decks stay."),
        ),
        "comebacks": (
            _("Comebacks"),
            _("The half-time leader loses {passed} of the games, and {kept} if the decks stay."),
        ),
        "seat_gap": (
            _("Seat gap"),
            _("The gap between the best and worst seat is {passed}, and {kept} if the decks stay."),
        ),
        "rounds": (_("Rounds"), _("A game lasts {passed} rounds, and {kept} if the decks stay.")),
    }[str(figure[0])]


def _text(figure: Path, values: Sequence[Estimate]) -> str:
    known = [each for each in values if each.mean is not None]
    return ranged(known, rounding_of(str(figure[0]))) if known else _("not known")


def change_sentence(every: Sequence[Passing]) -> str:
    """Of the figure that moves at the most numbers of players, and among those the first."""
    moved = {f: [each for each in every if each.verdict(f) is Verdict.MATTERS] for f in FIGURES}
    figure = max(FIGURES, key=lambda each: len(moved[each]))
    if not moved[figure]:
        if any(each.is_cut_short for each in every):
            return _("Too many games did not finish, one way or the other, to compare them.")
        if any(each.figures(Verdict.DEPENDS) for each in every):
            return _("Whether passing the decks matters depends on how people play.")
        if any(each.figures(Verdict.TOO_CLOSE) for each in every):
            return _("It takes more games to tell whether passing the decks matters.")
        return _("Nothing that was measured changes enough to matter if the decks stay.")
    passed, kept = zip(*(each.sides(figure) for each in moved[figure]), strict=True)
    said = _words(figure)[1].format(passed=_text(figure, passed), kept=_text(figure, kept))
    if len(moved[figure]) < len(every):
        (said,) = by_players({each.players: said for each in moved[figure]})
    return said


def _answer(survey: Survey) -> str:
    every = [own[0] for own in survey.of(twist).passing.values()]
    said = [change_sentence(every)]
    if not any(each.matchup.scenario.settings.play.pass_every for each in every):
        said.insert(0, _("These rules never pass the decks, so passing every round was tried."))
    elif moved := [each.matchup.players for each in every if each.figures(Verdict.MATTERS)]:
        yes = _("It matters with {players}.").format(players=players_name(moved))
        said.insert(0, _("Yes.") if len(moved) == len(every) else yes)
    for each in what_depends(survey, "twist"):
        said += each.details if each.headline in said else [each.text]
    return " ".join(said)


def _with_and_without(look: Look, names: tuple[str, str]) -> tuple[Look, Look]:
    return look._replace(name=names[0]), look._replace(name=names[1], colour=FAINT, hatch="////")


def _plot(own: Passing, every: Sequence[Passing], look: Look) -> Plot:
    looks, rows = _with_and_without(look, (_("decks passed"), _("decks stay"))), []
    for figure in FIGURES:
        # Each figure has its own unit, so each is drawn against its largest value.
        most = max(side.high or 0 for each in every for side in each.sides(figure)) or 1
        marks = []
        for side, found in zip(looks, own.sides(figure), strict=True):
            scaled = Estimate(*(None if value is None else value / most for value in found))
            marks.append(Mark(side, scaled, _text(figure, [Estimate(*found)])))
        rows.append(ChartRow(_words(figure)[0], marks))
    return plot_of("twist", own.matchup, change_sentence([own]), bars(rows, "", 1.05))


def _spoiling_sentence(found: Mapping[int, Spoiling]) -> str:
    said, cut = [], [n for n, each in found.items() if each.is_cut_short]
    real = {n: each.gain for n, each in found.items() if each.verdict is Verdict.MATTERS}
    for sign, sentence in (
        (1, _("With {players} it pays: a player who spoils wins {amount} more games in 100.")),
        (-1, _("With {players} it costs: a player who spoils wins {amount} fewer games in 100.")),
    ):
        if own := {
            n: linear(gain, sign) for n, gain in real.items() if (gain.mean or 0) * sign > 0
        }:
            amount = ranged(own.values(), in_a_hundred)
            said.append(sentence.format(players=players_name(own), amount=amount))
    for players, each in found.items():
        if each.verdict is Verdict.DEPENDS:
            sentence = _(
                "With {players} it depends on how people play: spoiling changes a player's wins "
                "by {range}."
            )
            shown = open_range(each.gain, share)
            said.append(sentence.format(players=players_name(players), range=shown))
    for verdict, sentence in (
        (Verdict.TOO_SMALL, _("With {players} it makes next to no difference.")),
        (Verdict.TOO_CLOSE, _("With {players}, it takes more games to tell.")),
    ):
        if counts := [n for n, each in found.items() if each.verdict is verdict and n not in cut]:
            said.append(sentence.format(players=players_name(counts)))
    if cut:
        sentence = _("With {players}, too many of this test's games did not finish to tell.")
        said.append(sentence.format(players=players_name(cut)))
    return " ".join(said)


def _among_witnesses(found: Mapping[int, Spoiling]) -> str:
    if not all(each.is_outclassed and not each.is_cut_short for each in found.values()):
        return _spoiling_sentence(found)
    spoiling, twin = (ranged((s.wins[k] for s in found.values()), share) for k in (0, 1))
    return _(
        "This test cannot tell. Its simple player is outplayed either way: it wins {spoiling} if "
        "it spoils, and {twin} if not. A better player might gain more by spoiling."
    ).format(spoiling=spoiling, twin=twin)


def _spoiling_tables(survey: Survey) -> dict[str, tuple[str, dict[int, Spoiling]]]:
    """By who sits around the spoiler: a title, and the games."""
    title, found = _("The rest of the table: {others}"), survey.of(twist)
    return {
        "twins": (title.format(others=_("twins")), found.among_twins),
        "witness": (title.format(others=line_up_label(survey.witnesses[0])), found.among_witnesses),
    }


def _spoiling_answer(survey: Survey, among: str) -> str:
    sentence = _spoiling_sentence if among == "twins" else _among_witnesses
    needs = (Need.PASSING, *PLAYED_OUT)
    return grounded(survey, needs, lambda own: sentence(_spoiling_tables(own)[among][1]))


def _spoiling_panels(survey: Survey, look: Look) -> Panels:
    looks, plots = _with_and_without(look, (_("spoiler"), _("its twin"))), []
    for among, name in (("twins", "spoiling"), ("witness", "spoiling_witness")):
        title, tables = _spoiling_tables(survey)[among]
        rows = [
            ChartRow(players_name(players), list(map(share_mark, looks, each.wins)))
            for players, each in tables.items()
        ]
        if rows:
            most = highest((mark.estimate for row in rows for mark in row.marks), 0.6)
            chart = bars(rows, _("Games won"), most)
            plots.append(Plot(name, title, _spoiling_answer(survey, among), chart))
    return Panels(plots, _("Spoiling, against not spoiling"))


def _sheets(survey: Survey, looks: Looks) -> list[Sheet]:
    keys = "players", "line_up", "figure", "decks"
    passing = Sheet("twist", _("With the decks passed, and if they stay"), keys)
    sides = {"passed": _("decks passed"), "kept": _("decks stay"), "difference": _("difference")}
    for each in survey.tabled(each for own in survey.of(twist).passing.values() for each in own):
        for figure in FIGURES:
            values = *each.sides(figure), each.change(figure)
            for (side, column), own in zip(sides.items(), values, strict=True):
                passing.add((each.players, each.name, str(figure[0]), side), own)
                if look := looks.get(each.name):
                    place = f"{players_name(each.players)} · {look.name}", _words(figure)[0], column
                    passing.show(place, own, share=figure[0] in SHARES)
    spoiling = Sheet(
        "spoiling", _("Wins with and without spoiling"), ("players", "among", "player")
    )
    sides = {"spoiler": _("spoiler"), "twin": _("its twin"), "difference": _("difference")}
    for key, (part, tables) in _spoiling_tables(survey).items():
        for players, own_games in tables.items():
            figures = *own_games.wins, own_games.gain
            for (side, column), wins in zip(sides.items(), figures, strict=True):
                spoiling.add((players, key, side), wins)
                spoiling.show((part, players_name(players), column), wins, share=True)
    return [passing, spoiling]


def twist_section(survey: Survey, looks: Looks) -> Section:
    found, look = survey.of(twist), looks[survey.witnesses[0].name]
    witnesses = [every[0] for every in found.passing.values()]
    notes = [
        _(
            "The same {games} games were played with the decks passed and with the decks never "
            "passed. The simulated players did not learn the second game. People would adapt to it."
        ).format(games=number(survey.sample(PASSING_SHARE)))
    ]
    pays = _("Does spoiling a deck pay?")
    also = [(pays, _("Nobody gets another's deck, so there is nothing to spoil."))]
    if found.among_twins:
        there = _("And among good players?")
        if level_of(survey.witnesses[0]) is not Level.GOOD:
            there = _("And against {name}?").format(name=given_name(survey.witnesses[0]))
        here = _("Does spoiling a deck pay, among simple players?")
        also = [
            (here, _spoiling_answer(survey, "twins")),
            (there, _spoiling_answer(survey, "witness")),
        ]
        notes.append(
            _(
                "The spoiler is a simple player that strips its deck of spare 2s and 3s, and sends "
                "some to the deck that it gets next. Its twin goes for the same tiers and does "
                "neither. Each sat in the same seats, first among twins. This tests one way of "
                "spoiling, and not every way."
            )
        )
    return Section(
        "twist",
        _("Does passing the decks matter?"),
        grounded(survey, PLAYED_OUT, _answer),
        notes,
        [
            Panels([_plot(each, witnesses, look) for each in witnesses]),
            _spoiling_panels(survey, look),
        ],
        _sheets(survey, looks),
        also=also,
    )
