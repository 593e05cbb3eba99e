"""Playing a run into a folder, or finishing the one that is there."""

import time
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from giramazzo.atomic_write import remove, remove_leftovers
from giramazzo.errors import InputError
from giramazzo.policy.release_0_1 import players_kept
from giramazzo.runner.execution.executor import Executor
from giramazzo.runner.fingerprints import PlayFingerprint, digest_of, play_fingerprint
from giramazzo.runner.measure import Measurement, inputs_of
from giramazzo.runner.scenario import Scenario
from giramazzo.runner.storage.locked_folder import Folder, LockedFolder, elsewhere, entries
from giramazzo.runner.storage.run_parts import PartTask, footer_of
from giramazzo.runner.storage.run_reader import (
    FORMAT,
    GAMES,
    RECORD,
    files_of,
    is_sound,
    read_record,
    record_bytes,
    starts_of,
    whole_part,
)
from giramazzo.settings import Rules
from giramazzo.settings.output_files import COPY, as_near, keep_beside, say_copied
from giramazzo.stats.estimates import estimates_of, products_for
from giramazzo.stats.lazy_estimates import Estimates
from giramazzo.stats.sums_of_products import Sums
from giramazzo.translation import _, marked

# Large enough that a file's fixed costs are small, and small enough to keep every core busy.
GAMES_PER_PART = 50_000
# A policy that runs in Python is so much slower that such a part could take an hour.
_PARTS_IN_PYTHON, _MOST_GAMES_IN_PYTHON = 50, 1000
_SINCE_0_1 = {
    "play": ("last_round", "scoring_order"),
    "actions": (
        *("one_cost", "two_cost"),
        *("take_one", "take_two", "take_three", "sell_pair", "sell_hand"),
    ),
}


def _in_words() -> dict[str, str]:
    # Translators: each follows "This folder holds another run,".
    return {
        "rules": _("with other rules"),
        "players": _("with another number of players"),
        "policies": _("with other policies"),
        "seating": _("with another seating"),
        "games": _("with another number of games"),
        "seed": _("with another seed"),
        "playtests": _("with another pace from --playtests"),
        "seconds_per_turn": _("with another --seconds-per-turn"),
        "seconds_per_scoring": _("with another --seconds-per-scoring"),
    }


def _brought_up_to_date(rules: Any) -> Any:
    """A setting that is newer than the run had its default in it."""
    try:
        return Rules().replace(rules).to_dict()
    except InputError:
        return None


def _named_by(inputs: dict[str, Any]) -> dict[str, Any]:
    """Without the settings that release 0.1 lacked, while they change nothing, so that a run's
    parts have the names that they had then."""
    rules, rulebook = deepcopy(inputs["rules"]), Rules().to_dict()
    for table, keys in _SINCE_0_1.items():
        for key in keys:
            if rules[table][key] == rulebook[table][key]:
                del rules[table][key]
    return inputs | {"rules": rules}


@dataclass
class _StoredParts:
    """What an earlier attempt left in the folder."""

    done: bytearray  # 1 for each part that need not be played
    totals: Any = 0  # the sums of those parts
    spoilt: list[str] = field(default_factory=list)
    to_convert: list[str] = field(default_factory=list)


class RunWriter:
    """Making one raises InputError if the folder holds anything but this run, and changes nothing.

    Hold `locked` to call `finish`.
    """

    def __init__(
        self, path: Folder, scenario: Scenario, games: int, seed: int, retrain: bool
    ) -> None:
        self.locked, self._games, self._seed = LockedFolder(path), games, seed
        self._inputs = inputs_of(scenario, games, seed) | ({"retrain": True} if retrain else {})
        with self.locked.checking():
            self._earlier()

    def _another_run(self, why: str) -> InputError:
        message = _("{folder}: This folder holds another run, {why}.")
        return InputError(f"{message.format(folder=self.locked.shown, why=why)} {elsewhere()}")

    def _earlier(self) -> dict[str, Any] | None:
        locked = self.locked
        found = sorted(entry.name for entry in entries(locked.path))
        record = read_record(locked.path, locked.shown) if RECORD in found else None
        own = () if record is None else (RECORD, GAMES)
        for name in sorted(found, key=lambda each: each == GAMES):
            if name not in own or (name == GAMES and not (locked.path / name).is_dir()):
                raise locked.foreign(name, "run")
        if record is None:
            return None
        stored = record["inputs"] | {"rules": _brought_up_to_date(record["inputs"].get("rules"))}
        for key, words in _in_words().items():
            if stored.get(key) != self._inputs.get(key):
                raise self._another_run(words)
        if stored.get("retrain") != self._inputs.get("retrain"):
            with_it, without = _("played with --retrain"), _("played without --retrain")
            raise self._another_run(with_it if stored.get("retrain") else without)
        for name, number in files_of(locked.path, starts_of(record)):
            if number is None:
                raise locked.foreign(f"{GAMES}/{name}", "run")
        return record

    def _as_begun(self, executor: Executor, scenario: Scenario) -> tuple[Scenario, PlayFingerprint]:
        """Only its fingerprint tells that a run has release 0.1's trained players."""
        found = play_fingerprint(executor, scenario, self._games, self._seed)
        with self.locked.checking():
            earlier = self._earlier()
        if not earlier or earlier["fingerprint"].get("policies") == found.policies:
            return scenario, found
        then = replace(scenario, line_up=scenario.line_up.as_in_0_1())
        return then, play_fingerprint(executor, then, self._games, self._seed)

    def _record(self, found: PlayFingerprint) -> dict[str, Any]:
        fingerprint = {"policies": found.policies, "games": found.games}
        if earlier := self._earlier():
            if earlier["fingerprint"].get("policies") != found.policies:
                raise self._another_run(_("played before a policy or its parameters were changed"))
            if earlier["fingerprint"].get("games") != found.games:
                raise self._another_run(
                    _("whose games giramazzo and its policies now play otherwise")
                )
            return earlier
        small = min(-(-self._games // _PARTS_IN_PYTHON), _MOST_GAMES_IN_PYTHON)
        return {
            "format": FORMAT,
            "inputs": self._inputs,
            "fingerprint": fingerprint | {"run": digest_of([_named_by(self._inputs), fingerprint])},
            "games_per_part": small if found.in_python else GAMES_PER_PART,
            "summary": None,
        }

    def _stored_parts(self, starts: range, task: PartTask) -> _StoredParts:
        stored = _StoredParts(bytearray(len(starts)))
        for name, number in files_of(self.locked.path, starts):
            footer = footer_of(whole_part(self.locked.path, name))
            if number is None or (footer and footer["run"] != task.run):
                raise self._another_run(
                    _("or a part of one ({file})").format(file=f"{GAMES}/{name}")
                )
            if stored.done[number] or footer.get("layout") not in (task.layout, task.nan_layout):
                stored.spoilt.append(name)
                continue
            stored.done[number] = 1
            stored.totals += np.array(footer["sums"], object)
            if footer["layout"] == task.nan_layout:
                stored.to_convert.append(name)
        return stored

    def _put_record(self, record: dict[str, Any]) -> None:
        """An edited one is first copied beside the folder, which holds nothing but the run."""
        folder, typed = self.locked.path, Path(self.locked.shown)
        with self.locked.storing():
            if (folder / RECORD).exists() and not is_sound(read_record(folder, str(typed))):
                beside = folder.with_name(f"{folder.name}-{RECORD}")
                copy = keep_beside(beside, COPY, (folder / RECORD).read_bytes())
                say_copied(typed / RECORD, as_near(typed, copy))
        self.locked.put(RECORD, record_bytes(record), durable=True)

    def finish(self, executor: Executor, asked: Scenario, notes: Mapping[str, Any]) -> Measurement:
        """`asked` is the scenario after any learning, and `notes` join the summary."""
        games, locked, began = self._games, self.locked, time.perf_counter()
        scenario, found = self._as_begun(executor, asked)
        products = products_for(scenario.figures)
        with locked.checking():
            record = self._record(found)
            starts, run = starts_of(record), str(record["fingerprint"].get("run"))
            task = PartTask(run, self._seed, scenario.settings, products)
            stored = self._stored_parts(starts, task)

        def parts(finished: bool) -> Iterator[range]:
            chosen = (start for n, start in enumerate(starts) if stored.done[n] == finished)
            return (range(start, min(start + starts.step, games)) for start in chosen)

        if scenario is not asked:
            executor.progress.say(f"{locked.shown}: {players_kept()}")
        if kept := sum(map(len, parts(True))):
            counts = {"kept": marked(f"{kept:,}"), "games": marked(f"{games:,}")}
            note = _("{folder} already holds {kept} of the {games} games.")
            executor.progress.say(note.format(folder=locked.shown, **counts))
            executor.progress.expect(-kept)
        if stored.spoilt:
            note = _("Damaged or outdated parts, to be played again: {count}.")
            executor.progress.say(note.format(count=marked(f"{len(stored.spoilt):,}")))
        remove_leftovers(locked.path)
        if kept < games or stored.to_convert:
            self._put_record(record | {"summary": None})
        for name in stored.spoilt:
            with locked.storing():
                remove(locked.path / GAMES / name)
        for name in stored.to_convert:
            old = locked.path / GAMES / name
            part = task.converted(old.read_bytes())
            locked.put(f"{GAMES}/{part.name}", part.content, durable=True)
            with locked.storing():
                remove(old)
        for part in executor.each([scenario], task, parts(False)):
            locked.put(f"{GAMES}/{part.name}", part.content)
            stored.totals += part.sums
            executor.progress.advance(part.games)

        estimates = estimates_of(scenario.figures, Sums(products, stored.totals))
        timing = {"seconds": time.perf_counter() - began, "threads": executor.threads}
        measured = Measurement(scenario, self._seed, games, estimates, Estimates({}), timing)
        self._put_record(record | {"summary": {**measured.to_dict(), **notes}})
        executor.on_measured(measured)
        return measured
