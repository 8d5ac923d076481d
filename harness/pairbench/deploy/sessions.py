"""What the runner needs of a driver, and the choice of one for a target."""

from typing import Protocol

from pairbench.build.compiler import Binary
from pairbench.config.targets import Target
from pairbench.deploy.local import LocalSession
from pairbench.deploy.wire import Reply, Request


class Session(Protocol):
    def call(self, request: Request) -> Reply:
        """Raises StageError, or UnsupportedError. The session can be called again after either."""

    def close(self) -> None:
        """Leaves nothing running. A later call starts afresh."""


_DRIVERS = {"local": LocalSession}


def open_session(target: Target, binary: Binary, core: int | None = None) -> Session:
    """`core` is the one to pin the work to, on a target that has several."""
    return _DRIVERS[target.driver](target, binary, core)
