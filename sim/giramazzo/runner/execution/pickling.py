"""Pickling work for a machine that has giramazzo, and none of the user's files."""

import io
import sys
import threading
import types
from typing import Any

import cloudpickle

from giramazzo.policy.installed import is_users

# cloudpickle's list of the modules that go by value is the whole process's.
_registry_lock = threading.Lock()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends the user's own modules by value, as it meets them."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.registered: list[types.ModuleType] = []

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.ModuleType | types.FunctionType | type):
            name = value.__name__ if isinstance(value, types.ModuleType) else value.__module__
            known = name in cloudpickle.list_registry_pickle_by_value()
            if not known and is_users(name) and name != "__main__":
                cloudpickle.register_pickle_by_value(sys.modules[name])
                self.registered.append(sys.modules[name])
        return super().reducer_override(value)


def pickled(value: Any) -> bytes:
    with _registry_lock:
        pickler = _Pickler(file := io.BytesIO())
        try:
            pickler.dump(value)
        finally:
            for module in pickler.registered:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()
