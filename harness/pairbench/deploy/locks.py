"""Locks between processes, which end with their holder however it ends."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pairbench.errors import PairbenchError

DEADLINE = 3600  # seconds


def lock_path() -> str:
    """The machine's lock. The names of the others start with it."""
    return os.environ.get("PAIRBENCH_LOCK") or "/tmp/pairbench.lock"


def _open(path: str) -> int:
    try:
        return os.open(path, os.O_RDWR)  # NFS gives an exclusive lock only to a writer
    except PermissionError:
        return os.open(path, os.O_RDONLY)  # it may be another user's, who made it first
    except FileNotFoundError:
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o444)


@contextmanager
def held(path: str, mode: int, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    descriptor, deadline = _open(path), time.monotonic() + DEADLINE
    try:
        while True:
            try:
                fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise PairbenchError(f"another run has held {path} for an hour") from None
                if on_wait and time.monotonic() > deadline - DEADLINE + 1:
                    on_wait()
                    on_wait = None
                time.sleep(0.05)
        yield
    finally:
        os.close(descriptor)
