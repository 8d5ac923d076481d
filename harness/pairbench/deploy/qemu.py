"""Runs firmware on QEMU's Cortex-M33, as a process that speaks through semihosting."""

import shutil

from pairbench.build.compiler import Binary
from pairbench.config.targets import Target
from pairbench.deploy.driver import Basis, Driver, Finding, Session
from pairbench.deploy.local import LocalSession

_MACHINE = (
    *("-M", "mps2-an505", "-display", "none", "-monitor", "none", "-serial", "none"),
    *("-icount", "shift=7", "-semihosting-config", "enable=on,target=native"),
)


def _open(target: Target, binary: Binary, core: int | None) -> Session:
    emulator = (*target.emulator, *_MACHINE, "-kernel")
    return LocalSession(target.model_copy(update={"emulator": emulator}), binary, core)


def _examine(target: Target) -> list[Finding]:
    program = shutil.which(target.emulator[0])
    missing = f"{target.emulator[0]} is not installed (Debian package qemu-system-arm)"
    return [Finding(bool(program), f"emulator: {program}" if program else missing)]


def _exact_metrics(target: Target) -> dict[str, Basis]:
    return {"instructions": "counted"}


DRIVER = Driver(_open, _examine, _exact_metrics)
