"""A run's figures as tables for people. They are made from the object that `run --json` prints."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from giramazzo.invocation import our_command
from giramazzo.presentation.text import names
from giramazzo.presentation.text.blocks import Block, Line, TextTable
from giramazzo.presentation.text.estimates import estimate_text, plain_number
from giramazzo.presentation.text.matchup import learning_lines, line_up_sentence, rules_blocks
from giramazzo.presentation.text.pace import measured_pace_sentence
from giramazzo.presentation.text.panel import ignorance_cautions
from giramazzo.presentation.text.phrases import last_round_hint
from giramazzo.presentation.text.ranges import share
from giramazzo.settings import Rules, Settings, in_force
from giramazzo.settings.catalogue import Catalogue, Entry, catalogue_of, names_of
from giramazzo.stats.intervals import Estimate
from giramazzo.studies.common.catalogues import PASS
from giramazzo.studies.common.verdicts import MOST_UNFINISHED
from giramazzo.translation import _, ngettext, number, percent

Summary = Mapping[str, Any]
_FEW_GAMES = 100


def estimate_at(run: Summary, figure: str, *path: str | int) -> Estimate:
    found = reduce(getitem, path, run[figure])
    return Estimate(found["mean"], found["low"], found["high"])


def _cell(run: Summary, figure: str, *path: str | int) -> str:
    # Minutes rest on a guess, which no number of games makes more exact.
    most, estimate = 1 if figure == "minutes" else 12, estimate_at(run, figure, *path)
    return estimate_text(estimate, share=figure in names.SHARES, most_decimals=most)


def _singles(run: Summary, *figures: str) -> list[list[str]]:
    # A stored run lacks any figure that is newer than it.
    return [[names.figure_name(figure), _cell(run, figure)] for figure in figures if figure in run]


def _by_kind(run: Summary, figure: str, entries: Sequence[Entry]) -> list[list[str]]:
    return [[names.title_of(entries, x.name), _cell(run, figure, x.name)] for x in entries]


def _introduction(run: Summary) -> Iterator[Line]:
    games = run["games"]
    title = ngettext(
        "{games} game of {players} players, seed {seed}",
        "{games} games of {players} players, seed {seed}",
        games,
    )
    yield Line(
        title.format(games=number(games), players=run["players"], seed=run["seed"]), "heading"
    )
    yield Line(line_up_sentence(run["policies"], run["seating"]))
    yield Line(
        _(
            "In brackets is each figure's 95% interval: where it would likely settle after "
            "endless games. It holds for these players; better ones may play quite differently."
        )
    )
    if games < _FEW_GAMES:
        yield Line(_("So few games say little, and even the intervals are rough. Play more."))


def _seats(run: Summary, any_finished: bool) -> TextTable:
    figures, columns = ["points_by_seat", "gold_by_seat"], [_("Seat")]
    note = _("No game finished, so nobody won. “{command}” looks for a remedy.").format(
        command=our_command("report")
    )
    if any_finished:
        columns.append(_("Wins"))
        note = _("With equal chances each seat would win {par}.").format(
            par=percent(1 / run["players"], run["players"] % 2)
        )
        if run["endings"]["unfinished"]["mean"]:
            note += " " + _("Wins are shares of the games that finished.")
    columns += map(names.figure_name, figures)
    figures = ["win_by_seat"] * any_finished + figures
    rows = [
        [number(seat + 1), *(_cell(run, figure, seat) for figure in figures)]
        for seat in range(run["players"])
    ]
    return TextTable(_("Seats"), note, columns, rows)


def _policies(run: Summary) -> TextTable:
    rows = [
        [name, number(run["policies"].count(name)), _cell(run, "win_by_policy", name)]
        for name in run["win_by_policy"]
    ]
    columns = [_("Policy"), _("Seats played"), _("Wins for each seat")]
    return TextTable(names.figure_name("win_by_policy"), "", columns, rows)


def _length(run: Summary, settings: Settings) -> TextTable:
    note = _(
        "Minutes are not measured: they assume {turn} seconds a turn and {scoring} a scoring."
    ).format(
        turn=plain_number(run["seconds_per_turn"]), scoring=plain_number(run["seconds_per_scoring"])
    )
    if "playtests" in run:
        note = measured_pace_sentence(run["playtests"])
    if unfinished := run["endings"]["unfinished"]["mean"]:
        cut = _("The round limit cut short {share} of the games, so the true length is greater.")
        note += " " + cut.format(share=share(unfinished))
        if unfinished > MOST_UNFINISHED:
            note = " ".join([note, *last_round_hint([settings])])
    rows = _singles(run, "rounds", "rounds_spread", "turns", "minutes")
    return TextTable(_("Length of a game"), note, ["", _("Average")], rows)


def _tier_table(
    run: Summary, catalogue: Catalogue, title: str, note: str, *figures: str
) -> TextTable:
    rows: list[list[str]] = []
    for group in names_of(catalogue.groups):
        tiers = catalogue.group(group).at
        rows += [[names.title_of(catalogue.groups, group)]] * bool(tiers)
        for tier in range(len(tiers)):
            label = f"{number(tier + 1)}: {names.tier_name(catalogue.group(group), tier)}"
            rows.append([label, *(_cell(run, figure, group, tier) for figure in figures)])
    return TextTable(title, note, [_("Tier"), *map(names.figure_name, figures)], rows)


def _tiers(run: Summary, catalogue: Catalogue) -> Iterator[TextTable]:
    title = _("How often each tier is reached")
    if not any(run["reached"].values()):
        yield TextTable(title, _("These rules have no tiers."), [], [])
        return
    note = _("Beside each tier's number is the amount that a player must hold to reach it.")
    yield _tier_table(run, catalogue, title, note, "reached", "reached_in_game")
    note = _("Here a scoring counts only for the highest tier reached. All seats are added up.")
    yield _tier_table(run, catalogue, _("Where players stop"), note, "thresholds")


def _actions(run: Summary, catalogue: Catalogue) -> TextTable:
    rows = _by_kind(run, "actions", [each for each in catalogue.actions if each.is_on])
    moved = any(found["mean"] for name, found in run["actions"].items() if name != PASS)
    note = "" if moved else _("Nobody could ever move, so every turn was a pass.")
    columns = [_("Action"), _("Times in a game, all seats together")]
    return TextTable(names.figure_name("actions"), note, columns, rows)


def _events(run: Summary, catalogue: Catalogue) -> TextTable:
    rows = [
        [names.title_of(catalogue.events, x.name), number(x.cards), _cell(run, "events", x.name)]
        for x in catalogue.events
        if x.cards or x.is_new
    ]
    note = "" if rows else _("These rules have no event cards.")
    columns = [_("Event"), _("Cards in the box"), _("Times turned in a game")]
    return TextTable(names.figure_name("events"), note, columns, rows)


def run_blocks(run: Summary, rules: Rules, unlearnt: bool = False) -> Iterator[Block]:
    """`unlearnt`: whether trained players met rules that they do not know."""
    settings = in_force(rules, run["players"])
    catalogue = catalogue_of(settings)
    any_finished = run["seat_gap"]["mean"] is not None
    yield from _introduction(run)
    yield from rules_blocks(rules, run["players"])
    yield from learning_lines(run)
    if unlearnt:
        yield Line(_("The trained players have not learnt these rules. With --retrain they do."))
    if catalogue.has_new_rules:
        yield from map(Line, ignorance_cautions(run["policies"], have_learnt=True))
    if any_finished and len(run["win_by_policy"]) > 1:
        yield _policies(run)
    yield _seats(run, any_finished)
    race = ("seat_gap", "margin", "ties", "comebacks") * any_finished + ("lead_changes",)
    yield TextTable(_("How close the race is"), "", ["", _("Value")], _singles(run, *race))
    yield _length(run, settings)
    endings = _by_kind(run, "endings", catalogue.endings)
    yield TextTable(names.figure_name("endings"), "", [_("Ending"), _("Share of games")], endings)
    yield from _tiers(run, catalogue)
    yield _actions(run, catalogue)
    yield _events(run, catalogue)
