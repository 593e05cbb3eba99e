"""The section on the pace, and what `--playtests` warns of."""

import math

from giramazzo.presentation.pages.estimate_tables import Sheet
from giramazzo.presentation.pages.page import Facts, Section
from giramazzo.presentation.text.estimates import estimate_text, plain_number
from giramazzo.presentation.text.names import listed, players_name
from giramazzo.presentation.text.pace import measured_in
from giramazzo.presentation.text.ranges import share
from giramazzo.stats.intervals import Estimate, quantile
from giramazzo.stats.pace_fit import PaceFit
from giramazzo.stats.table_pace import Pace
from giramazzo.studies.playtests.timing import Timing, turns_in
from giramazzo.translation import _, ngettext, number

# A round's length is known well enough within this part of itself.
_ENOUGH = 0.1


def far_sentences(timing: Timing) -> list[str]:
    slow = _(
        "The game in row {row} took {minutes} minutes, where the others would make it about "
        "{expected}. It is left out of the pace, as a game with teaching or a pause should be."
    )
    quick = _(
        "The game in row {row} took only {minutes} minutes, where the others would make it about "
        "{expected}. It is left out of the pace. Check its minutes and its rounds."
    )
    said = []
    for place, times in timing.fit.far.items() if timing.fit else ():
        row, minutes = timing.games[place].row, timing.games[place].minutes or 0
        lengths = {"minutes": number(minutes), "expected": number(minutes / times)}
        said.append((slow if times > 1 else quick).format(row=row, **lengths))
    return said


def unusable_sentences(timing: Timing) -> list[str]:
    sentence = _(
        "The game in row {row} is left out of the pace: it has no rounds, and the simulated games "
        "of its version do not finish."
    )
    return [sentence.format(row=each.row) for each in timing.unusable]


def _rounds(timing: Timing, fit: PaceFit) -> dict[tuple[int, int], Estimate]:
    """By players and turns, the seconds of a whole round."""
    found = {}
    for players, turns in sorted({(each.players, turns_in(each)) for each in timing.games}):
        seconds, by = fit.pace.seconds(turns), math.exp(fit.pace.doubt(turns))
        found[players, turns] = Estimate(seconds, seconds / by, seconds * by)
    return found


def _notes(timing: Timing, fit: PaceFit) -> list[str]:
    rounds = [
        _("{seconds} with {players}").format(
            seconds=estimate_text(each, most_decimals=0), players=players_name(players)
        )
        for (players, _turns), each in _rounds(timing, fit).items()
    ]
    notes = [_("In seconds, a whole round takes {rounds}.").format(rounds=listed(rounds))]
    if bare := sum(not each.rounds for each in timing.games):
        sentence = ngettext(
            "{count} timed game has no rounds, so it is taken to have had as many as the judges' "
            "games. If people need more, the pace comes out too slow.",
            "{count} timed games have no rounds, so they are taken to have had as many as the "
            "judges' games. If people need more, the pace comes out too slow.",
            bare,
        )
        notes.append(sentence.format(count=number(bare)))
    if len(timing.games) < 3:
        notes.append(
            _("With under three timed games, an unusual one cannot be told from the rest.")
        )
    return notes


def more_to_time(timing: Timing) -> list[str]:
    """What further games would do for the pace."""
    if not (fit := timing.fit):
        return []
    doubt = min(fit.pace.doubt(turns) for _players, turns in _rounds(timing, fit))
    said = [_("The length of a round is known within about {share}.").format(share=share(doubt))]
    if doubt > 1.05 * _ENOUGH:
        games = fit.pace.games + 1
        while quantile(games + 1) * fit.scatter / math.sqrt(games) > _ENOUGH:
            games += 1 + games // 20
        sentence = _("About {games} timed games in all would bring that to {share}.")
        said.append(sentence.format(games=number(games), share=share(_ENOUGH)))
    if fit.pace.is_held:
        said.append(_("To tell a turn from a scoring, time more games of 2 and of 4 players."))
    return [" ".join(said)]


def _sheet(timing: Timing, fit: PaceFit) -> Sheet:
    sheet = Sheet("pace", _("the pace, in seconds"), ["figure", "players", "turns"])
    names = {"seconds_per_turn": _("A turn"), "seconds_per_scoring": _("A scoring")}
    for name, each in fit.pace.intervals().items():
        sheet.add([name, "", ""], Estimate(**each))
        sheet.show(("", names[name], _("Seconds")), Estimate(**each))
    for (players, turns), seconds in _rounds(timing, fit).items():
        label = _("A round of {turns} turns").format(turns=turns)
        sheet.add(["seconds_per_round", players, turns], seconds)
        sheet.show(("", label, _("Seconds")), seconds)
    return sheet


def pace_section(timing: Timing, command: str) -> Section:
    """`command` uses the pace."""
    question = _("How fast do people play?")
    if not (fit := timing.fit):
        answer = _("No game in the log has minutes that give a pace, so it is still assumed.")
        return Section("pace", question, " ".join([answer, *unusable_sentences(timing)]))
    turn, scoring = (estimate_text(x, most_decimals=1) for x in fit.pace.intervals().values())
    seconds = _("A turn takes {turn} seconds, and a scoring {scoring}.")
    said = [seconds.format(turn=turn, scoring=scoring), measured_in(fit.pace.games)]
    if fit.pace.is_held:
        held = _(
            "These games cannot tell a turn from a scoring, so the scoring is held near the "
            "assumed {scoring} seconds, with a wide range."
        )
        if not Pace.scoring / 1.5 < fit.pace.scoring < Pace.scoring * 1.5:
            held = _(
                "These games can hardly tell a turn from a scoring, so the scoring is drawn "
                "towards the assumed {scoring} seconds, as far as they allow."
            )
        said.append(held.format(scoring=plain_number(Pace.scoring)))
    said += [*far_sentences(timing), *unusable_sentences(timing)]
    use = Facts(_("To use this pace in any command that speaks of minutes"), [], code=command)
    notes, sheets = _notes(timing, fit), [_sheet(timing, fit)]
    return Section("pace", question, " ".join(said), notes, sheets=sheets, facts=[use])
