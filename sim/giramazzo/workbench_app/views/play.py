"""Playing a game: the list of games, a new one, its moves, and its review."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from giramazzo.api.play_sitting import SAVED_GAMES
from giramazzo.errors import InputError
from giramazzo.presentation import play
from giramazzo.presentation.text.names import player_name, rules_name
from giramazzo.runner.interactive.decisions import BIDDING
from giramazzo.runner.interactive.saved_games import SavedGame
from giramazzo.settings import in_force
from giramazzo.settings.catalogue import catalogue_of
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.settings.rules import shortage_of
from giramazzo.translation import _
from giramazzo.workbench_app.form.differences import differences
from giramazzo.workbench_app.form.names import with_names
from giramazzo.workbench_app.play.files import GameFile, GameRecord
from giramazzo.workbench_app.play.games import OpenGame
from giramazzo.workbench_app.play.opponents import LEVELS, level_of
from giramazzo.workbench_app.play.table import Table
from giramazzo.workbench_app.routes import Reply, Visit, action, link, page
from giramazzo.workbench_app.versions import History, Step, Version, settings_of
from giramazzo.workbench_app.views.results import results_of
from giramazzo.workbench_app.views.rules import sound_version
from giramazzo.workbench_app.work.calls import call_of
from giramazzo.workbench_app.work.task import Task

# The review's title names the seed, so it is kept short enough to type.
_SEEDS = 10**9


class Listed(NamedTuple):
    file: GameFile
    note: GameRecord
    # The one that it began under, or else one that has its rules. None if there is neither.
    version: Version | None

    @property
    def rules_name(self) -> str:
        assert self.file.saved
        return self.version.name if self.version else rules_name(self.file.saved.rules.name)

    def has_rules_of(self, version: Version) -> bool:
        return bool(self.file.saved and settings_of(self.file.saved.rules) == version.settings)


def _listed(visit: Visit, file: GameFile) -> Listed:
    found = Listed(file, visit.bench.games.files.note_of(file), None)
    versions = visit.bench.versions.listed
    own = [each for each in versions if each.id == found.note.version]
    return found._replace(version=next(iter(own or filter(found.has_rules_of, versions)), None))


def _lobby(visit: Visit) -> dict[str, Any]:
    rules, games, problem = visit.version.rules, [], ""
    counts = [each for each in PLAYER_TABLES if not shortage_of(rules, each)]
    try:
        games = [_listed(visit, each) for each in visit.bench.games.files.listed()]
    except InputError as error:
        problem = str(error)
    return {
        "counts": counts,
        "has_new_rules": any(catalogue_of(in_force(rules, n)).has_new_rules for n in counts),
        "games": games,
        "problem": problem,
    }


def _game(visit: Visit) -> dict[str, Any]:
    bench, version = visit.bench, visit.version
    game = bench.games.opened(visit["game"])
    # The table is taken first: by then the task that made it has noted how the game stands.
    is_busy, table = game and game.task.is_running, game and game.table
    listed = _listed(visit, bench.games.files.get(visit["game"]))
    if (saved := listed.file.saved) is None:
        raise InputError(listed.file.problem)
    hint = game.hint_at(table) if game and table else None
    advice = ""
    if hint and table and table.decision:
        advice = play.advice(hint, table.seen, in_force(saved.rules, saved.players))
    review, is_same = listed.note.review, listed.has_rules_of(version)
    return {
        "game": listed.file.name,
        "rules_name": listed.rules_name,
        "own_version": listed.version,
        "has_other_rules": not is_same,
        "differences": [] if is_same else list(differences(saved.rules, version.rules)),
        "again": {"players": saved.players, "level": level_of(saved.policies[0]) or "good"},
        "learns": saved.retrain,
        "task": game and game.task,
        "is_busy": is_busy,
        "thinking": game and game.thinking,
        "table": table,
        "hint": hint,
        "advice": advice,
        "is_in_review": review in bench.jobs.active,
        "reviews": [each for each in results_of(bench, ["replay"]) if each.id == review],
    }


def _page(visit: Visit) -> dict[str, Any]:
    shown: dict[str, Any] = {"game": "", "player_name": player_name}
    try:
        return shown | (_game if visit["game"] else _lobby)(visit)
    except InputError as error:
        return shown | _lobby(visit) | {"problem": str(error)}


def _one_of(visit: Visit, name: str, numbers: range) -> int | None:
    typed = visit[name].strip()
    is_number = typed.isascii() and typed.isdecimal() and len(typed) < 10
    return int(typed) if is_number and int(typed) in numbers else None


def _start(visit: Visit) -> Reply:
    with visit.bench.lock:
        version, players = sound_version(visit), _one_of(visit, "players", range(2, 5))
        if players is None or visit["level"] not in LEVELS:
            raise InputError(_("The form has no such field."))
        if shortage := shortage_of(version.rules, players):
            raise InputError(with_names(shortage))
        seat = _one_of(visit, "seat", range(1, players + 1))
        if seat is None and visit["seat"]:
            message = _("A game of {players} players has no such seat. Choose another.")
            raise InputError(message.format(players=players))
        saved = SavedGame(
            version.rules,
            players,
            seat - 1 if seat else secrets.randbelow(players),
            secrets.randbelow(_SEEDS),
            (LEVELS[visit["level"]],) * (players - 1),
            retrain=bool(visit["learn"]),
        )
        file = visit.bench.games.start(saved, version.id)
        game = visit.bench.games.opened(file.name)
    assert game
    game.task.wait_a_moment()
    return Reply(go=link("/play", version, game=file.name))


def _at_the_table(do: Callable[[Visit, OpenGame, Table], Task]) -> Callable[[Visit], Reply]:
    """Only if the game still stands where the page showed it."""

    def view(visit: Visit) -> Reply:
        with visit.bench.lock:
            game = visit.bench.games.opened(visit["game"])
            is_ready = game and not game.task.is_running and not game.task.error
            if not (game and is_ready and (table := game.table) and table.at == visit["at"]):
                return Reply(_("The game had already moved on, so that click did nothing."))
            task = do(visit, game, table)
        task.wait_a_moment()
        return Reply()

    return view


def _move(visit: Visit, game: OpenGame, table: Table) -> Task:
    choices = table.decision.choices if table.decision else ()
    number = _one_of(visit, "choice", range(1, len(choices) + 1))
    if not (table.decision and number):
        raise InputError(_("The form has no such field."))
    answer, bids = choices[number - 1], table.decision.bids
    if answer not in BIDDING:
        return game.take(answer)
    if (bid := _one_of(visit, "bid", bids)) is None:
        message = _("That bid is not legal now. It can be from {low} to {high}.")
        raise InputError(message.format(low=bids[0], high=bids[-1]))
    return game.take(answer._replace(bid=bid))


def _hint(_visit: Visit, game: OpenGame, table: Table) -> Task:
    if not table.decision:
        raise InputError(_("The form has no such field."))
    return game.think(table)


def _stop(visit: Visit) -> None:
    if game := visit.bench.games.opened(visit["game"]):
        game.stop()


def _reopen(visit: Visit) -> None:
    """As it is saved, or else with other opponents, as `--policies` and `--no-retrain` do."""
    games = visit.bench.games
    file = games.files.get(visit["game"])
    if (saved := file.saved) is None:
        raise InputError(file.problem)
    if visit["level"] in LEVELS:
        policies = (LEVELS[visit["level"]],) * len(saved.policies)
        saved = replace(saved, policies=policies, of_0_1=False)
    games.reopen(file, replace(saved, retrain=False) if visit["untaught"] else saved)


def _review(visit: Visit) -> None:
    files = visit.bench.games.files
    listed = _listed(visit, file := files.get(visit["game"]))
    # Its page tells the seed, and with that every card to come.
    if not (file.saved and listed.note.outcome):
        raise InputError(_("A game is reviewed when it is over."))
    steps = [Step(why="start", settings=settings_of(file.saved.rules))]
    history = History(file="", name=listed.rules_name, steps=steps)
    as_it_was = Version(listed.version.id if listed.version else "", history)
    call = call_of(
        "replay", about=file.digest, saved=f"{SAVED_GAMES}/{file.name}", retrain=file.saved.retrain
    )
    job = visit.bench.jobs.ask(call, as_it_was, file.name)
    files.note(file.name, file.digest, review=job)


ROUTES = [
    page("/play", _page),
    action("/play/start", _start, is_slow=True),
    action("/play/move", _at_the_table(_move), is_slow=True),
    action("/play/undo", _at_the_table(lambda _visit, game, _table: game.undo()), is_slow=True),
    action("/play/hint", _at_the_table(_hint), is_slow=True),
    action("/play/stop", _stop),
    action("/play/reopen", _reopen),
    action("/play/review", _review),
]
