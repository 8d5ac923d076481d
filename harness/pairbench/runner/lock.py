"""One lock for the whole machine, so that timing never overlaps a build or another timing."""

import fcntl
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from pairbench.deploy.locks import held, lock_path


@contextmanager
def machine_lock(*, timing: bool, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
    """Builds share it; timing has it alone. A turnstile keeps new builds from starving a timing."""
    path = lock_path()
    with ExitStack() as stack:
        with held(f"{path}.turn", fcntl.LOCK_EX, on_wait):
            stack.enter_context(held(path, fcntl.LOCK_EX if timing else fcntl.LOCK_SH, on_wait))
        yield
