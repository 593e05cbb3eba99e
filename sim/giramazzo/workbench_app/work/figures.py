"""The figures beside the rules: a first estimate at once, and firm ones as the judges learn.

Each result is kept under a digest of the call that gave it, and a page asks by its own rules. So
it can never be shown the figures of others.
"""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from giramazzo.runner.execution.build_id import build_id
from giramazzo.runner.fingerprints import digest_of
from giramazzo.runner.storage import user_cache
from giramazzo.settings import Rules
from giramazzo.settings.keys import PLAYER_TABLES
from giramazzo.settings.rules import shortage_of, values_in_force
from giramazzo.translation import language, speaking
from giramazzo.workbench_app.folder import Folder
from giramazzo.workbench_app.work.calls import Call, call_of, run_call
from giramazzo.workbench_app.work.task import Task
from giramazzo.workbench_app.work.worker_process import Message, WorkerProcess

FIRST = {"games": 1500, "retrain": False}
_FIRST_CARD = {"games": 2000, "retrain": False}
# Seconds for which the rules must stay as they are before the judges start to learn them, and
# after which a page that has stopped asking is taken to be closed.
_QUIET, _GONE = 1.5, 150
_MOST_KEPT = 2000


def _key(call: Call) -> str:
    return digest_of([build_id(), call.model_dump_json()])


@dataclass(frozen=True)
class Question:
    """The rules have no name, so that renaming loses nothing."""

    rules: Rules
    base: Rules
    options: dict[str, Any]

    @cached_property
    def counts(self) -> list[int]:
        return [each for each in PLAYER_TABLES if not shortage_of(self.rules, each)]

    def is_compared(self, players: int) -> bool:
        if players not in self.counts or shortage_of(self.base, players):
            return False
        others = {f"target.{table}" for count, table in PLAYER_TABLES.items() if count != players}
        own, base = (values_in_force(each, players).items() for each in (self.rules, self.base))
        return any(setting not in others for setting, _value in own ^ base)

    def column(self, players: int, *, firm: bool) -> Call:
        base, effort = self.base if self.is_compared(players) else None, {} if firm else FIRST
        given = self.options | effort
        return call_of("key_figures", rules=self.rules, base=base, players=players, **given)

    def card(self, *, firm: bool, of_base: bool = False) -> Call:
        rules = self.base if of_base else self.rules
        return call_of("scorecard", rules=rules, **self.options | ({} if firm else _FIRST_CARD))


class Known(NamedTuple):
    value: Any
    is_firm: bool


@dataclass(eq=False)
class _Subscription:
    question: Question
    # Whether the judges are to learn for it.
    firmly: bool
    lang: str = field(default_factory=language)
    since: float = field(default_factory=time.monotonic)
    seen: float = field(default_factory=time.monotonic)
    error: str = ""


class Figures:
    def __init__(self, folder: Folder, lock: threading.RLock) -> None:
        self._folder, self._lock, self._news = folder, lock, threading.Condition(lock)
        self._known: dict[str, Any] = {}
        # By whatever shows them, such as a version. A newer one takes the older one's place.
        self._subscriptions: dict[str, _Subscription] = {}
        self._firming: tuple[_Subscription, WorkerProcess] | None = None
        self._estimating: tuple[_Subscription, Task] | None = None
        self._is_closed = False
        threading.Thread(target=self._keep_estimating, daemon=True).start()

    @property
    def note(self) -> str:
        """What the first estimate is waiting for, such as compiling."""
        return self._estimating[1].note if self._estimating else ""

    def subscribe(self, place: str, question: Question, *, firmly: bool) -> str:
        """A page calls it whenever it is drawn. It returns why the figures failed, if they did."""
        asked = self._subscriptions.get(place)
        if asked is None or asked.question != question:
            asked = self._subscriptions[place] = _Subscription(question, firmly)
            if self._firming and self._firming[0] not in self._subscriptions.values():
                self._stop_firming()
            if self._estimating and self._estimating[0] not in self._subscriptions.values():
                self._estimating[1].stop()
        asked.seen = time.monotonic()
        self._news.notify()
        return asked.error

    def _recall(self, call: Call) -> Any:
        if (key := _key(call)) not in self._known:
            self._remember(key, user_cache.recall(key))
        return self._known[key]

    def _remember(self, key: str, value: Any) -> None:
        if len(self._known) >= _MOST_KEPT:
            del self._known[next(iter(self._known))]
        self._known[key] = value

    def _best(self, firm: Call, first: Call) -> Known | None:
        found = (Known(self._recall(call), call is firm) for call in (firm, first))
        return next((each for each in found if each.value), None)

    def column(self, question: Question, players: int) -> Known | None:
        return self._best(*(question.column(players, firm=each) for each in (True, False)))

    def card(self, question: Question, *, of_base: bool = False) -> Known | None:
        return self._best(*(question.card(firm=each, of_base=of_base) for each in (True, False)))

    def firming(self, question: Question) -> WorkerProcess | None:
        return self._firming[1] if self._firming and self._firming[0].question == question else None

    def _active(self) -> list[_Subscription]:
        """The newest first."""
        now = time.monotonic()
        self._subscriptions = {
            at: x for at, x in self._subscriptions.items() if now - x.seen < _GONE
        }
        sound = (each for each in self._subscriptions.values() if not each.error)
        return sorted(sound, key=lambda each: (not each.firmly, -each.since))

    def _next_estimate(self) -> tuple[_Subscription, Call] | None:
        for asked in self._active():
            for players in asked.question.counts:
                if not self.column(asked.question, players):
                    return asked, asked.question.column(players, firm=False)
        return None

    def _estimate(self, call: Call) -> None:
        value = run_call(call, self._folder.path)
        with self._lock:
            self._remember(_key(call), value)

    def _keep_estimating(self) -> None:
        """One at a time, and in this process, where all is loaded already."""
        while not self._is_closed:
            with self._news:
                self._estimating = None
                asked, call = self._news.wait_for(self._next_estimate)  # type: ignore[misc]
                with speaking(asked.lang):
                    task = Task(partial(self._estimate, call))
                self._estimating = asked, task
            task.wait()
            asked.error = task.error or asked.error

    def _steps(self, question: Question, may_firm_up: bool) -> list[Call]:
        columns = [question.column(each, firm=True) for each in question.counts]
        cards = [question.card(firm=True, of_base=each) for each in (False, True)]
        first = [question.card(firm=False)] * (not self.card(question))
        return first + [
            each for each in (*columns, *cards) if may_firm_up and not self._recall(each)
        ]

    def _on_message(self, asked: _Subscription, message: Message) -> None:
        with self._lock:
            if "key" in message:
                self._remember(message["key"], message["value"])
                with suppress(OSError):
                    user_cache.keep(message["key"], message["value"])
            elif self._firming and self._firming[0] is asked:
                self._firming, asked.error = None, message.get("error", "")

    def tick(self, *, may_firm_up: bool) -> None:
        firm = (each for each in self._active() if each.firmly)
        asked = next((each for each in firm if self._steps(each.question, may_firm_up)), None)
        if self._firming and (asked is None or self._firming[0].question != asked.question):
            self._stop_firming()
        is_quiet = asked and time.monotonic() - asked.since > _QUIET and not self._next_estimate()
        if asked and is_quiet and not self._firming:
            calls = {_key(x): x.model_dump() for x in self._steps(asked.question, may_firm_up)}
            request, on_message = {"calls": list(calls.items())}, partial(self._on_message, asked)
            self._firming = asked, WorkerProcess(self._folder.path, request, on_message)

    def _stop_firming(self) -> None:
        if firming := self._firming:
            self._firming = None
            firming[1].stop()

    def close(self) -> None:
        self._is_closed = True
        if estimating := self._estimating:
            estimating[1].stop()
        self._stop_firming()
