"""One lock for the whole machine, so that timing never overlaps a build or another timing."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from pairbench.errors import PairbenchError

DEADLINE = 3600  # seconds


def _open(path: str) -> int:
    try:
        return os.open(path, os.O_RDONLY)  # it may be another user's, who made it first
    except FileNotFoundError:
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o444)


@contextmanager
def _held(path: str, mode: int, on_wait: Callable[[], None] | None) -> Iterator[None]:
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


@contextmanager
def machine_lock(*, timing: bool, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Builds share it; timing has it alone. A turnstile keeps new builds from starving a timing."""
    path = os.environ.get("PAIRBENCH_LOCK") or "/tmp/pairbench.lock"
    with ExitStack() as held:
        with _held(f"{path}.turn", fcntl.LOCK_EX, on_wait):
            held.enter_context(_held(path, fcntl.LOCK_EX if timing else fcntl.LOCK_SH, on_wait))
        yield
