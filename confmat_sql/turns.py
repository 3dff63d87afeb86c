"""Threads that share a database connection take turns on it."""

import threading
from weakref import WeakValueDictionary

_locks: "WeakValueDictionary[int, threading.RLock]" = WeakValueDictionary()
_guard = threading.Lock()


def turn_on(shared: object) -> "threading.RLock":
    """The lock of an object, for a `with` block. It lasts while any thread holds or awaits it."""
    with _guard:
        return _locks.setdefault(id(shared), threading.RLock())
