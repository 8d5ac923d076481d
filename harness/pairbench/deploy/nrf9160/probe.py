"""The J-Link on a DK: choosing it, having it alone, and what its failures mean."""

from collections.abc import Iterator
from contextlib import contextmanager
from fcntl import LOCK_EX, LOCK_SH

from pairbench.deploy.locks import held, lock_path

# What OpenOCD logs, the most telling first, and what the user can do about it.
_CAUSES = {
    "LIBUSB_ERROR_ACCESS": "no permission to open {probe}: install OpenOCD's udev rules",
    "Failed to open device": "{probe} cannot be opened: close any other program that uses it",
    "Multiple devices found": "several J-Links are plugged in: give the target a `serial`",
    "No J-Link device found": "{probe} was not found: plug in the DK's USB port, and switch it on",
    "Error connecting DP": "{probe} is there, but no chip answers it: check the DK's power",
}


@contextmanager
def claimed_probe(serial: str) -> Iterator[list[str]]:
    """Waits for the probe's turn, and gives the commands that lead OpenOCD to it."""
    commands = ["adapter driver jlink"]
    if not serial:  # it could be any of them
        with held(f"{lock_path()}.probes", LOCK_EX):
            yield commands
        return
    with (
        held(f"{lock_path()}.probes", LOCK_SH),
        held(f"{lock_path()}.probe-{int(serial)}", LOCK_EX),
    ):
        yield [*commands, f"adapter serial {serial}"]


def why_no_start(serial: str, log: str) -> str | None:
    probe = f"the J-Link probe with serial {serial}" if serial else "the J-Link probe"
    return next((text.format(probe=probe) for mark, text in _CAUSES.items() if mark in log), None)
