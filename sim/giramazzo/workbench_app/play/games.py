"""The games that are open. The file decides what a game is, so one that has changed is opened anew.

Call everything with the bench's lock held. None of it waits: the playing is done by tasks, and a
page is drawn from the table that the last one left.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from giramazzo.api.play_sitting import SAVED_GAMES, Sitting, learns, seated_in, unused_path
from giramazzo.errors import InputError
from giramazzo.runner.interactive.decisions import Answer
from giramazzo.runner.interactive.saved_games import SavedGame, write_game
from giramazzo.runner.scenario import Scenario
from giramazzo.translation import MARKS, language, speaking
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.play.files import GameFile, GameFiles, digest_at, refusals
from giramazzo.workbench_app.play.opponents import built_in_opponents
from giramazzo.workbench_app.play.table import Table, table_of
from giramazzo.workbench_app.work.task import Task

_MOST_OPEN = 8


def _outcome(table: Table) -> str:
    if table.decision:
        return ""
    if table.seen.seat not in table.winners:
        return "lost" if table.winners else "unfinished"
    return "won" if len(table.winners) == 1 else "shared"


class OpenGame:
    def __init__(self, path: Path, file: GameFile, saved: SavedGame, files: GameFiles) -> None:
        """`saved` is the file's game, with opponents that are built in."""
        self.saved, self.digest, self._path, self._files = saved, file.digest, path, files
        self._tables: dict[str, Table] = {}
        self._hints: dict[str, Answer] = {}
        self._is_as_filed = saved == file.saved
        self.thinking: Task | None = None
        self.task = Task(self._open)

    @property
    def table(self) -> Table | None:
        """None until it is open."""
        return self._tables.get(language())

    def hint_at(self, table: Table) -> Answer | None:
        return self._hints.get(table.at)

    def _open(self) -> None:
        seated = seated_in(self.saved, list(map(str, self.saved.policies)))
        retrain = learns(None, self.saved, Scenario(self.saved.rules, seated))
        saved = replace(self.saved, retrain=retrain)
        self._sitting = Sitting(saved, seated, self._path, refusals())
        # Learning takes long enough for the game to have gone on elsewhere.
        if digest_at(self._path) == self.digest:
            if self._sitting.game.decision and not self._is_as_filed:
                write_game(self._path, saved)
            self._play_on()

    def _play_on(self, step: Callable[[], object] = lambda: None) -> None:
        step()
        self._sitting.own_decision()
        tables = {}
        for lang in MARKS:
            with speaking(lang):
                table = tables[lang] = table_of(self._sitting)
        self.digest, outcome = digest_at(self._path), _outcome(table)
        self._files.note(self._path.name, self.digest, round=table.seen.round, outcome=outcome)
        self._tables, self._hints = tables, {}

    def take(self, answer: Answer) -> Task:
        self.task = Task(partial(self._play_on, partial(self._sitting.take, answer)))
        return self.task

    def undo(self) -> Task:
        self.task = Task(partial(self._play_on, self._sitting.undo))
        return self.task

    def think(self, table: Table) -> Task:
        """The game can go on meanwhile. The hint is shown only at the position that it is for."""
        made = list(self._sitting.game.made)

        def advise() -> None:
            answer = self._sitting.hint(made)
            self._hints[table.at] = answer

        if not (self.thinking and self.thinking.is_running):
            self.thinking = Task(advise)
        return self.thinking

    @property
    def tasks(self) -> list[Task]:
        return [each for each in (self.task, self.thinking) if each and each.is_running]

    def stop(self) -> None:
        for task in self.tasks:
            task.stop()


class Games:
    def __init__(self, folder: Folder) -> None:
        self._folder, self.files = folder, GameFiles(folder)
        # By the file's name, the last used last.
        self._open: dict[str, OpenGame] = {}

    def start(self, saved: SavedGame, version: str) -> GameFile:
        path = unused_path(self._folder.inside(SAVED_GAMES))
        write_game(path, saved)
        self.files.note(path.name, digest_at(path), version=version)
        return self.files.get(path.name)

    def opened(self, name: str) -> OpenGame | None:
        """None if its opponents are not built in."""
        game = self._open.get(name)
        # A task that ended after the file was read may have written it since.
        is_busy = game and game.task.is_running
        file = self.files.get(name)
        if game and (is_busy or game.digest == file.digest):
            self._open[name] = self._open.pop(name)
            return game
        if file.saved is None:
            raise InputError(file.problem)
        return self.reopen(file, file.saved)

    def reopen(self, file: GameFile, saved: SavedGame) -> OpenGame | None:
        if earlier := self._open.pop(file.name, None):
            earlier.stop()
        if built_in_opponents(saved) is None:
            return None
        if len(self._open) >= _MOST_OPEN:
            self._open.pop(next(iter(self._open))).stop()
        path = self._folder.inside(SAVED_GAMES, file.name)
        self._open[file.name] = OpenGame(path, file, saved, self.files)
        return self._open[file.name]

    @property
    def is_learning(self) -> bool:
        return any(task.is_learning for game in self._open.values() for task in game.tasks)

    def close(self) -> None:
        for game in list(self._open.values()):
            game.stop()
