"""What each kind of event changes."""

from collections.abc import Mapping, Sequence

from giramazzo.presentation.charts import Band, Mark, Row, dots
from giramazzo.presentation.language import _, number
from giramazzo.presentation.names import event_name, listed
from giramazzo.presentation.page import Panels, Section
from giramazzo.presentation.phrases import by_players, heading_for, players_name, span, tenths
from giramazzo.presentation.plots import Look, Plot
from giramazzo.presentation.report.length import stalls
from giramazzo.presentation.sheets import Sheet
from giramazzo.stats.figures import SEAT_GAP, Path, typed_name
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.event_impact import ENOUGH, ROUNDS, SCORE
from giramazzo.studies.survey import Survey, Surveyed
from giramazzo.studies.verdicts import Verdict

# Seats are shown in games out of a hundred.
_UNIT = {ROUNDS: 1, SCORE: 1, SEAT_GAP: 100}


def _words(figure: Path) -> tuple[str, str, str, str]:
    """The title, the axis, and the sentences for a rise and for a fall."""
    return {
        ROUNDS: (
            _("Length, without each event"),
            _("Change in rounds"),
            _("Without “{event}”, games are {amount} rounds longer."),
            _("Without “{event}”, games are {amount} rounds shorter."),
        ),
        SCORE: (
            _("Final scores, without each event"),
            _("Change in a player's points"),
            _("Without “{event}”, players end with {amount} points more."),
            _("Without “{event}”, players end with {amount} points less."),
        ),
        SEAT_GAP: (
            _("The gap between the best and worst seat, without each event"),
            _("Change, in wins out of 100"),
            _("Without “{event}”, the gap grows by {amount} wins in 100."),
            _("Without “{event}”, the gap shrinks by {amount} wins in 100."),
        ),
    }[figure]


def _change(matchup: Surveyed, kind: str, figure: Path) -> Estimate:
    found = matchup.events.muted[kind].differences[figure]
    return Estimate(*(None if value is None else value * _UNIT[figure] for value in found))


def _largest(matchup: Surveyed, figure: Path) -> tuple[str, float] | None:
    """The largest effect that matters."""
    real = [
        (kind, _change(matchup, kind, figure).mean or 0)
        for kind in matchup.events.muted
        if matchup.events.verdict(kind, figure) is Verdict.MATTERS
    ]
    return max(real, key=lambda effect: abs(effect[1]), default=None)


def _effect_sentence(matchup: Surveyed, figure: Path) -> str:
    verdicts = {kind: matchup.events.verdict(kind, figure) for kind in matchup.events.muted}
    if not verdicts:
        return _("The box has no events.")
    if largest := _largest(matchup, figure):
        kind, change = largest
        sentence = _words(figure)[2 if change > 0 else 3]
        return sentence.format(event=event_name(kind), amount=tenths(abs(change)))
    if figure == SEAT_GAP and not matchup.finished:
        return _("No game finished, so nobody won.")
    if figure == ROUNDS and stalls(matchup):
        return _("Games were cut short, so the events' effect on their length is not known.")
    if Verdict.TOO_CLOSE in verdicts.values():
        return _("It is too close to call without more games.")
    return {
        ROUNDS: _("No event changes the length enough to matter."),
        SCORE: _("No event changes the scores enough to matter."),
        SEAT_GAP: _("No event changes the gap enough to matter."),
    }[figure]


def disputes_events(witness: Surveyed, check: Surveyed) -> bool:
    """Some event matters to both, in opposite directions."""
    return any(
        (_change(witness, kind, figure).mean or 0) * (_change(check, kind, figure).mean or 0) < 0
        for kind in witness.events.muted
        for figure in ENOUGH
        if all(each.events.verdict(kind, figure) is Verdict.MATTERS for each in (witness, check))
    )


def _panels(survey: Survey, looks: Mapping[str, Look], figure: Path) -> Panels:
    title, axis, *_sentences = _words(figure)
    enough = ENOUGH[figure] * _UNIT[figure]
    changes = [
        _change(each, kind, figure) for each in survey.matchups for kind in each.events.muted
    ]
    ends = [-enough, enough, *(end or 0 for change in changes for end in change)]
    band, plots = Band(-enough, enough, _("too small")), []

    def mark(matchup: Surveyed, kind: str) -> Mark:
        change = _change(matchup, kind, figure)
        text = _("not known") if change.mean is None else ""
        if matchup.events.verdict(kind, figure) is Verdict.MATTERS:
            text = number(change.mean or 0, 1, signed=True)
        return Mark(looks[matchup.name], change, text)

    for players, matchups in survey.by_players().items():
        kinds = matchups[0].events.muted
        if rows := [Row(event_name(k), [mark(each, k) for each in matchups]) for k in kinds]:
            chart = dots(rows, axis, (min(ends), max(ends)), band)
            finding = _effect_sentence(matchups[0], figure)
            plots.append(
                Plot(f"events_{figure[0]}_{players}", heading_for(matchups[0]), finding, chart)
            )
    return Panels(plots, title)


def _sheets(survey: Survey) -> list[Sheet]:
    keys = "players", "line_up", "muted", "figure", "verdict"
    sheets = {figure: Sheet(f"events_{figure[0]}", _words(figure)[0], keys) for figure in ENOUGH}
    for each in survey.matchups:
        for kind in each.events.muted:
            changes = each.events.muted[kind].differences
            place = players_name(each.players), event_name(kind), each.name
            for figure, sheet in sheets.items():
                verdict = each.events.verdict(kind, figure).value
                sheet.add(
                    (each.players, each.name, kind, typed_name(figure), verdict), changes[figure]
                )
                sheet.show(place, _change(each, kind, figure))
            for seat in range(each.players):
                wins = "win_by_seat", seat
                row = each.players, each.name, kind, typed_name(wins), ""
                sheets[SEAT_GAP].add(row, changes[wins])
    return list(sheets.values())


def _answer(witnesses: Sequence[Surveyed]) -> str:
    largest = [effect for each in witnesses if (effect := _largest(each, ROUNDS))]
    directions = {(kind, change > 0) for kind, change in largest}
    if len(largest) < len(witnesses) or len(directions) > 1:
        return " ".join(by_players({m.players: _effect_sentence(m, ROUNDS) for m in witnesses}))
    kind, longer = directions.pop()
    event, amount = event_name(kind), span((abs(change) for _kind, change in largest), tenths)
    sentences = (
        _("When {name} plays, “{event}” showed the largest effect on length."),
        _words(ROUNDS)[2 if longer else 3],
    )
    return " ".join(sentences).format(name=witnesses[0].name, event=event, amount=amount)


def events_section(survey: Survey, looks: Mapping[str, Look]) -> Section:
    question, sheets = _("What do the events change?"), _sheets(survey)
    with_events = [each for each in survey.matchups if each.events.muted]
    if not with_events:
        answer = _("The box has no events that do anything, so there is nothing to measure.")
        return Section("events", question, answer, sheets=sheets)
    notes = [
        _(
            "The same {games} games were played again for each kind of event, with its cards "
            "still turned but doing nothing. A dot has a number only when the change is both "
            "real and large enough to matter."
        ).format(games=number(survey.paired))
    ]
    loud = {
        kind
        for each in with_events
        for kind in each.events.muted
        if any(each.events.verdict(kind, figure) is not Verdict.TOO_SMALL for figure in ENOUGH)
    }
    kinds = dict.fromkeys(kind for each in with_events for kind in each.events.muted)
    if quiet := [f"“{event_name(kind)}”" for kind in kinds if kind not in loud]:
        sentence = _("For these players, nothing measured here depends much on {events}.")
        notes.insert(0, sentence.format(events=listed(quiet)))
    panels = [_panels(survey, looks, figure) for figure in ENOUGH]
    return Section("events", question, _answer(survey.witnesses), notes, panels, sheets)
