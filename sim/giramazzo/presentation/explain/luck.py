"""How much is luck, and how much is skill?"""

from collections.abc import Sequence

from giramazzo.presentation.explain.course_rounds import RoundSheet, by_round
from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import fair_share
from giramazzo.presentation.plots.charts import ChartRow, Mark, bars, share_mark
from giramazzo.presentation.plots.style import Look, Plot, looks_for
from giramazzo.presentation.report.line_up_names import given_name, looks_of
from giramazzo.presentation.report.sections import common
from giramazzo.presentation.text.estimates import interval_text
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.phrases import by_players, for_each_count, not_judged
from giramazzo.presentation.text.ranges import share, span
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import reach
from giramazzo.stats.series import LONGEST
from giramazzo.studies.explain.course import usual_rounds
from giramazzo.studies.explain.luck import SURELY, Luck
from giramazzo.studies.explain.luck_playouts import SOURCES
from giramazzo.studies.report.experiments.skill import Rung
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, ngettext, number, percent

# With a wider interval than this on either side, the shares are only a rough guide.
_ROUGH = 0.15


def _sources() -> dict[str, str]:
    names = _("The seat"), _("The draws"), _("The events"), _("The choices")
    return dict(zip(SOURCES, names, strict=True))


def _tables(luck: Luck) -> dict[str, Look]:
    own = given_name(luck.judge) if luck.judge.is_mixed else _("equal players")
    looks = looks_for(["own", "mixed"])
    names = {"own": own, "mixed": _("one among careless players")}
    return {table: looks[table]._replace(name=names[table]) for table in luck.splits}


def _parts(results: Sequence[Luck], table: str) -> dict[str, str]:
    return {
        source: span((each.part(table, "source", source).mean or 0 for each in results), percent)
        for source in _sources()
    }


def _split_sentences(results: Sequence[Luck]) -> list[str]:
    said = []
    if own := [each for each in results if "own" in each.splits]:
        sentence = _(
            "Among equal players the seat decides about {seat} of the result, the draws {draws}, "
            "the events {events} and the choices {choices}."
        )
        if own[0].judge.is_mixed:
            sentence = _(
                "In the line-up {name} the seat decides about {seat} of the result, the draws "
                "{draws}, the events {events} and the choices {choices}."
            )
        said.append(sentence.format(name=given_name(own[0].judge), **_parts(own, "own")))
    if mixed := [each for each in results if "mixed" in each.splits]:
        sentence = _("When all but one play carelessly, the choices decide about {choices}.")
        said.append(sentence.format(**_parts(mixed, "mixed")))
    return said


def _why_no_split(results: Sequence[Luck]) -> str:
    if any(each.judge.scenario.has_playouts for each in results):
        return not_judged(_("These players think for too long to replay their games."))
    if all(each.judge.mean("ties") > 0.5 for each in results):
        return not_judged(_("Most games end in a tie."))
    return common.not_known([each.judge for each in results])


def _split_plot(luck: Luck) -> Plot:
    looks = _tables(luck).items()
    rows = [
        ChartRow(name, [share_mark(x, luck.part(at, "source", source)) for at, x in looks])
        for source, name in _sources().items()
    ]
    chart = bars(rows, _("Share of the result"), 1.0)
    return common.plot_of("luck_sources", luck.judge, " ".join(_split_sentences([luck])), chart)


def _decided_plot(luck: Luck, sheet: RoundSheet) -> Plot:
    rounds, series = range(len(usual_rounds(luck.judge)) + 1), {}
    for table, look in _tables(luck).items():
        series[look] = [luck.part(table, "settled", each) for each in rounds]
        sheet.put(luck.players, table, look.name, rounds, series[look])
    (look, first), *_others = series.items()
    middle = len(rounds) // 2
    finding = _(
        "With {table}, about {start} of the result is decided before the first turn, and {middle} "
        "by the end of round {round}."
    ).format(
        table=look.name,
        start=percent(first[0].mean or 0),
        middle=percent(first[middle].mean or 0),
        round=number(middle),
    )
    chart = by_round(rounds, series, is_share=True)
    return common.plot_of("luck_decided", luck.judge, finding, chart)


def _field_name(rung: Rung) -> str:
    if not (more := rung.field.contestant.noise - rung.one.contestant.noise) > 0:
        return rung.field.name
    return _("1 slip in {count}").format(count=number(1 / more))


def _games(count: int | None) -> str:
    if count is None:
        return _("over {count} games").format(count=number(LONGEST))
    return ngettext("{count} game", "{count} games", count).format(count=number(count))


def _series_sentence(luck: Luck) -> str:
    needs = [
        _("{games} against “{field}”").format(
            games=_games(luck.games_needed(each)[0]), field=_field_name(each)
        )
        for each in luck.rungs
        if luck.is_better(each)
    ]
    if not needs:
        return _("This player is not clearly better than any of these.")
    return _("To come out on top, the better player needs {games}.").format(games=listed(needs[:2]))


def _series_plot(luck: Luck, look: Look) -> Plot:
    rows = []
    for rung in luck.rungs:
        text = share(rung.wins.mean or 0)
        if luck.is_better(rung):
            text += f" · {_games(luck.games_needed(rung)[0])}"
        rows.append(ChartRow(_field_name(rung), [Mark(look, rung.wins, text)]))
    axis = _("Wins, alone among these")
    chart = bars(rows, axis, 1.5, fair_share(luck.players), keyed=False)
    return common.plot_of("luck_series", luck.judge, _series_sentence(luck), chart)


def _games_sentence(results: Sequence[Luck]) -> list[str]:
    needed = {x.players: x.games_needed(x.careless)[0] for x in results if x.is_better(x.careless)}
    sentence = _("To come out on top against careless players, a better one needs {games}.")
    games = for_each_count({players: _games(count) for players, count in needed.items()})
    return [sentence.format(games=games)] if needed else []


def _sheets(results: Sequence[Luck]) -> list[Sheet]:
    sources = Sheet("luck_sources", _("What decides the result"), ("players", "table", "source"))
    title, keys = _("Games that the better player needs"), ("players", "field", "figure")
    series = Sheet("luck_series", title, keys)
    for luck in results:
        part = players_name(luck.players)
        for table, look in _tables(luck).items():
            for source, name in _sources().items():
                value = luck.part(table, "source", source)
                sources.add((luck.players, table, source), value)
                sources.show((part, name, look.name), value, share=True)
        for rung in luck.rungs:
            series.add((luck.players, rung.field.name, "wins"), rung.wins)
            series.show((part, _field_name(rung), _("Wins")), rung.wins, share=True)
            if not luck.is_better(rung):
                continue
            games = Estimate(*luck.games_needed(rung))
            series.add((luck.players, rung.field.name, "games"), games)
            mean, low, high = (f">{LONGEST}" if each is None else number(each) for each in games)
            series.show_text((part, _field_name(rung), _("Games")), mean, interval_text(low, high))
    return [sources, series]


def _notes(results: Sequence[Luck]) -> list[str]:
    notes = [
        _(
            "The method: games are played out again from before and after each event, each shuffle "
            "and each round’s moves, and each source gets its share of the swings in the chances "
            "of winning (squared, so that the shares add up to 100%)."
        ),
        _(
            "Equal players differ only where they pick among moves by chance, so the share of "
            "their choices does not measure skill. For that, look at the table with careless "
            "players."
        ),
        _(
            "A slip is a decision that is made by chance; careless players make one in five. To "
            "come out on top is to win more games of a series than anybody else, in {surely} of "
            "such series, with the seats drawn by lot."
        ).format(surely=share(SURELY)),
    ]
    parts = (x.part(table, "source", y) for x in results for table in x.splits for y in SOURCES)
    if max(map(reach, parts), default=0) > _ROUGH:
        notes.append(_("Some of these shares are rough. More --games would narrow them."))
    if any(each.splits for each in results):
        notes += by_players({x.players: _why_no_split([x]) for x in results if not x.splits})
    return notes


def luck_section(found: Survey, results: Sequence[Luck]) -> Section:
    split, looks = [each for each in results if each.splits], looks_of(found)
    title = _("How much of the result is decided, round by round")
    decided = RoundSheet("luck_decided", title, is_share=True, key="table")
    sources, series = _sheets(results)
    panels = [
        Panels([_split_plot(each) for each in split], sources.title),
        Panels([_decided_plot(each, decided) for each in split], title),
        Panels([_series_plot(x, looks[x.name]) for x in results if x.rungs], series.title),
    ]
    said = _split_sentences(results) or [_why_no_split(results)]
    answer = " ".join([*said, *_games_sentence(results)])
    question = _("How much is luck, and how much is skill?")
    return Section("luck", question, answer, _notes(results), panels, [sources, decided, series])
