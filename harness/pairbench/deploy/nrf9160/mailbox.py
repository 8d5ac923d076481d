"""The debugger's side of targets/cortex-m33/nrf9160/mailbox.h."""

import struct
import time

from pairbench.deploy.nrf9160.chip import Chip
from pairbench.deploy.wire import Reply, Request, read_reply
from pairbench.errors import StageError

CAPACITY = 2048

_FROM_DEBUGGER, _REPLY = 8, 16 + CAPACITY  # offsets
_WANTS_REQUEST, _REPLY_IS_FULL, _STOPPED = 1, 2, 3


class Mailbox:
    def __init__(self, chip: Chip, address: int, *, cache: bool, timeout: float) -> None:
        """Starts the firmware, on a core that is halted at its reset vector."""
        self._chip, self._address, self._cache, self._timeout = chip, address, cache, timeout
        self._unsent = self._received = b""
        self._deadline = time.monotonic() + timeout
        self._run()

    def _run(self) -> None:
        link = self._chip.link
        if time.monotonic() > self._deadline or not self._chip.run_to_breakpoint(self._deadline):
            raise StageError("run", f"no reply within {self._timeout:g} s, the target's `timeout`")
        self._state, size = link.read(self._address, 2)
        if self._state not in (_WANTS_REQUEST, _REPLY_IS_FULL, _STOPPED) or size > CAPACITY:
            raise StageError("run", f"the core halted unexpectedly, at {link.run('reg pc')}")
        words = link.read(self._address + _REPLY, (size + 3) // 4)
        self._received += struct.pack(f"<{len(words)}I", *words)[:size]

    def _send_piece(self) -> None:
        piece, self._unsent = self._unsent[:CAPACITY], self._unsent[CAPACITY:]
        words = struct.unpack_from(f"<{(len(piece) + 3) // 4}I", piece + bytes(3))
        self._chip.link.write(self._address + _FROM_DEBUGGER, int(self._cache), len(piece), *words)

    def _read(self, size: int) -> bytes:
        while len(self._received) < size:
            if self._state == _WANTS_REQUEST and self._unsent:
                self._send_piece()
            elif self._state != _REPLY_IS_FULL:
                raise StageError("run", "the reply is cut short")
            self._run()
        taken, self._received = self._received[:size], self._received[size:]
        return taken

    def exchange(self, request: Request) -> Reply:
        self._unsent, self._deadline = bytes(request), time.monotonic() + self._timeout
        return read_reply(self._read)
