"""What each kind of event changes, and whom it helps."""

from collections.abc import Sequence
from typing import Any

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Panels, Section
from giramazzo.presentation.plots.chart_parts import Band
from giramazzo.presentation.plots.charts import ChartRow, Mark, dots
from giramazzo.presentation.plots.style import Plot
from giramazzo.presentation.plots.tile_chart import LESS, MORE, Tile, tiles
from giramazzo.presentation.report.grounds import grounded
from giramazzo.presentation.report.line_up_names import Looks
from giramazzo.presentation.report.sections import auctions, event_places
from giramazzo.presentation.report.sections.common import new_rules, plot_of
from giramazzo.presentation.text.names import players_name, title_of
from giramazzo.presentation.text.phrases import it_depends, too_close_to_call
from giramazzo.presentation.text.ranges import ranged
from giramazzo.stats.figure_definitions import typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.stats.panel import linear
from giramazzo.studies.common.effects import ROUNDS
from giramazzo.studies.common.verdicts import Verdict
from giramazzo.studies.report.experiments.event_catch_up import PLACES
from giramazzo.studies.report.experiments.event_experiments import (
    CARD_SHARE,
    EFFECTS,
    KIND_SHARE,
    EventsTried,
    events_tried,
)
from giramazzo.studies.report.experiments.event_impact import ENOUGH
from giramazzo.studies.report.findings.needs import PLAYED_OUT, Need
from giramazzo.studies.report.survey import Survey
from giramazzo.translation import _, number


def _title(tried: EventsTried, kind: str) -> str:
    return title_of(tried.matchup.catalogue.events, kind)


def _shown(estimate: Estimate, effect: str) -> Estimate:
    return linear(estimate, 100 if effect in event_places.IN_WINS else 1)


def _largest(every: Sequence[EventsTried], effect: str, sign: int = 0) -> dict[str, Any] | None:
    """The kind with the largest effect that matters, as a sentence's fields."""
    real = [
        (kind, found.mean or 0, found, each.players)
        for each in every
        for kind in each.kinds
        for found, verdict in [each.effect(kind, effect)]
        if verdict is Verdict.MATTERS and (found.mean or 0) * sign >= 0
    ]
    if not real:
        return None
    kind, most, *_rest = max(real, key=lambda each: abs(each[1]))
    alike = {n: found for own, change, found, n in real if own == kind and change * most > 0}
    title = next(_title(each, kind) for each in every if kind in each.kinds)
    sizes = (linear(each, 1 if most > 0 else -1) for each in alike.values())
    fields = {"event": title, "amount": ranged(sizes, event_places.effect_rounding(effect))}
    return fields | {"players": players_name(alike), "rises": most > 0}


def _any(verdict: Verdict, every: Sequence[EventsTried], *effects: str) -> bool:
    return verdict in (each.effect(k, e)[1] for each in every for k in each.kinds for e in effects)


def _length_sentence(every: Sequence[EventsTried]) -> str:
    if largest := _largest(every, "rounds"):
        sentence = _("“{event}” changes the length most: with {players}, it saves {amount} rounds.")
        if largest["rises"]:
            sentence = _(
                "“{event}” changes the length most: with {players}, it adds {amount} rounds."
            )
        return sentence.format(**largest)
    if _any(Verdict.DEPENDS, every, "rounds"):
        return _("Whether an event changes the length depends on how people play.")
    if _any(Verdict.TOO_CLOSE, every, "rounds"):
        return _("It takes more games to tell whether an event changes the length.")
    return _("No event changes the length enough to matter.")


def _lead_sentence(every: Sequence[EventsTried]) -> str:
    more = _("“{event}” adds the most: {amount} changes of lead in a game, with {players}.")
    fewer = _("“{event}” prevents the most: {amount} changes of lead in a game, with {players}.")
    largest = (
        (form, _largest(every, "lead_changes", way)) for form, way in ((more, 1), (fewer, -1))
    )
    if said := [form.format(**fields) for form, fields in largest if fields]:
        return " ".join(said)
    if _any(Verdict.DEPENDS, every, "lead_changes"):
        return it_depends()
    if _any(Verdict.TOO_CLOSE, every, "lead_changes"):
        return too_close_to_call()
    return _("No event changes the lead enough to matter.")


def _help_sentence(every: Sequence[EventsTried]) -> str:
    sentences = {
        "leader": _(
            "“{event}” helps the leader most: with {players}, one card adds {amount} wins in 100."
        ),
        "last": _(
            "“{event}” helps the last player most: with {players}, one card adds {amount} wins "
            "in 100."
        ),
    }
    nobody = {
        "leader": _("No event clearly helps the leader."),
        "last": _("No event clearly helps the last player."),
    }
    helped = {place: _largest(every, place, 1) for place in PLACES}
    if not any(helped.values()) and _any(Verdict.TOO_CLOSE, every, *PLACES):
        return _("No event clearly helps the leader or the last, but more games might show one.")
    return " ".join(sentences[p].format(**f) if (f := helped[p]) else nobody[p] for p in PLACES)


def _tile(tried: EventsTried, kind: str, effect: str) -> Tile:
    found, verdict = tried.effect(kind, effect)
    change = _shown(found, effect).mean or 0
    if verdict is Verdict.MATTERS:
        text = number(change, int(effect not in event_places.IN_WINS), signed=True)
        return Tile(text, text, MORE if change > 0 else LESS)
    if verdict is Verdict.TOO_SMALL:
        return Tile("·", _("too small to matter"))
    if verdict is Verdict.DEPENDS:
        return Tile("~", _("depends on how people play"))
    return Tile("?", _("too close to call"))


def _plot(tried: EventsTried) -> Plot:
    columns = [_("Rounds"), _("Final points"), _("Seat gap"), _("Lead changes")]
    columns += [_("Leader wins"), _("Last wins")]
    rows = [
        (_title(tried, k), [_tile(tried, k, effect) for effect in EFFECTS]) for k in tried.kinds
    ]
    chart = tiles(columns, rows, _("· is too small to matter, ? is too close to call"))
    return plot_of("events", tried.matchup, _length_sentence([tried]), chart)


def _length_panels(found: Sequence[Sequence[EventsTried]], looks: Looks) -> Panels:
    def mark(tried: EventsTried, kind: str) -> Mark:
        change, verdict = tried.effect(kind, "rounds")
        text = number(change.mean or 0, 1, signed=True) if verdict is Verdict.MATTERS else ""
        return Mark(looks[tried.matchup.name], change, text)

    least, plots = ENOUGH[ROUNDS], []
    band = Band(-least, least, _("too small"))
    marks = [mark(each, kind) for every in found for each in every for kind in each.kinds]
    ends = [-least, least, *(end or 0 for each in marks for end in each.estimate)]
    for every in found:
        witness = every[0].matchup
        rows = [
            ChartRow(_title(every[0], k), [mark(each, k) for each in every]) for k in every[0].kinds
        ]
        chart = dots(rows, _("Rounds that it adds"), (min(ends), max(ends)), band)
        finding = _length_sentence(every[:1])
        plots.append(plot_of("events_rounds", witness, finding, chart))
    return Panels(plots, _("The events and the length, with intervals"))


def _sheets(every: Sequence[EventsTried], looks: Looks) -> list[Sheet]:
    titles = (
        _("Rounds that each event adds"),
        _("Final points that each event adds"),
        _("What each event adds to the seat gap, in wins out of 100"),
        _("Changes of lead that each event adds"),
        _("What one card adds to the leader's wins, out of 100"),
        _("What one card adds to the last player's wins, out of 100"),
    )
    keys = "players", "line_up", "event", "figure", "verdict"
    sheets = {e: Sheet(f"events_{e}", t, keys) for e, t in zip(EFFECTS, titles, strict=True)}
    for each in every:
        players, name = each.players, each.name
        for kind in each.kinds:
            for effect, sheet in sheets.items():
                found, verdict = each.effect(kind, effect)
                sheet.add((players, name, kind, effect, verdict.value), found)
                if name in looks:
                    place = players_name(players), _title(each, kind), looks[name].name
                    sheet.show(place, _shown(found, effect))
            for wins in (("win_by_seat", seat) for seat in range(players)):
                row = players, name, kind, typed_name(wins), ""
                sheets["seat_gap"].add(row, each.impact.effect(kind, wins))
    return list(sheets.values())


def not_adapted() -> str:
    return _(
        "The simulated players did not learn the game without the event. People would adapt to it, "
        "so the real effect may differ."
    )


def _witnesses(survey: Survey) -> list[EventsTried]:
    return [every[0] for every in survey.of(events_tried).values()]


def events_section(survey: Survey, looks: Looks) -> Section:
    question = _("Does each event earn its place?")
    found = [every for every in survey.of(events_tried).values() if every[0].kinds]
    sheets = _sheets(survey.tabled(each for every in found for each in every), looks)
    sheets.append(auctions.sheet(survey, looks))
    answer = grounded(survey, "events", event_places.summary)
    facts = new_rules(survey, _("The new events"), "new_events")
    if not found:
        return Section("events", question, answer, sheets=sheets, facts=facts)
    reading = [
        _(
            "A number is what the event adds, against the same games with its cards doing nothing. "
            "The seat gap and the last two columns are in wins out of 100, and those two are for a "
            "single card."
        ),
        not_adapted(),
    ]
    if any(_any(Verdict.DEPENDS, every[:1], *EFFECTS) for every in found):
        reading.append(_("A ~ depends on how people play, and the tables give its range."))
    notes = [
        " ".join(reading),
        _(
            "An event earns its place when it clearly moves the length, the scores or the lead, "
            "evens the seats or helps a player to catch up, with some number of players. How much "
            "fun it is cannot be measured here."
        ),
        _(
            "For each kind, {kinds} games were played again with its cards turned to no effect. "
            "Another {cards} were played with and without the effect of one card in mid-game, "
            "following whoever led and whoever was last just before it."
        ).format(kinds=number(survey.sample(KIND_SHARE)), cards=number(survey.sample(CARD_SHARE))),
    ]
    needs = (Need.EVENT_CARDS, *PLAYED_OUT)
    helped = grounded(survey, needs, lambda own: _help_sentence(_witnesses(own)))
    leads = grounded(survey, needs, lambda own: _lead_sentence(_witnesses(own)))
    return Section(
        "events",
        question,
        answer,
        notes,
        [Panels([_plot(every[0]) for every in found]), _length_panels(found, looks)],
        sheets,
        facts,
        also=[
            *event_places.answers(survey),
            (_("Do they change who leads?"), leads),
            (_("Whom do they help?"), helped),
            (_("Do the auctions sell?"), grounded(survey, "auctions", auctions.answer)),
        ],
    )
