"""What the runner needs of a way to reach a target."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from pairbench.build.compiler import Binary
from pairbench.config.targets import Target
from pairbench.deploy.wire import Reply, Request

Basis = Literal["measured", "counted", "estimated"]


class Session(Protocol):
    def call(self, request: Request) -> Reply:
        """Raises StageError, or UnsupportedError. The session can be called again after either.

        The reply's notes `board`, `clock`, `governor`, `counter` and `cache` go to the provenance.
        """

    def close(self) -> None:
        """Leaves nothing running. A later call starts afresh."""


@dataclass(frozen=True)
class Finding:
    """One line of `pairbench doctor`."""

    fine: bool
    text: str  # if it is not fine: what to install or plug in


@dataclass(frozen=True)
class Driver:
    # The last argument is the core to pin the work to, on a target that has several.
    open: Callable[[Target, Binary, int | None], Session]
    examine: Callable[[Target], list[Finding]]
    # A target with an operating system is timed in interleaved rounds, and this is empty. Any other
    # repeats exactly, so each input runs once: these are the metrics that it gives, by basis.
    exact_metrics: Callable[[Target], dict[str, Basis]]
    round_trip: float = 0  # ns that a request costs beside its work; timed samples are no shorter
