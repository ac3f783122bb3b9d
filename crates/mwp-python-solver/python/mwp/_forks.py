"""Makes a fork wait for the native calls in progress, whose locks would stay held for ever in the child."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A waiting fork holds it, so that no new call starts.
_entry = threading.Lock()
_idle = threading.Condition(threading.Lock())
_calls: set[object] = set()


@contextmanager
def no_fork() -> Iterator[None]:
    call = object()
    try:
        with _entry:
            _calls.add(call)
        yield
    finally:
        with _idle:
            _calls.discard(call)
            _idle.notify()


def _close() -> None:
    _entry.acquire()
    _idle.acquire()
    _idle.wait_for(lambda: not _calls)


def _open() -> None:
    _idle.release()
    _entry.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close, after_in_parent=_open, after_in_child=_open)
