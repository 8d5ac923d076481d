"""An OpenOCD process, and its Tcl RPC on a loopback port."""

import re
import socket
import time
from collections.abc import Sequence
from contextlib import suppress

from pairbench.deploy.process import Process
from pairbench.errors import StageError

_END = b"\x1a"  # of every request and reply
_MAX_REPLY = 1 << 20
# Port 0 lets the system choose, so that two boards never collide. The log then names the port.
_SERVERS = ("bindto 127.0.0.1", "gdb_port disabled", "telnet_port disabled", "tcl_port 0")
_LISTENING = re.compile(r"Listening on port (\d+) for tcl connections")
_WORD = re.compile(r"(0x)?[0-9a-fA-F]{1,8}")


class CommandError(StageError):
    """OpenOCD is there, but could not do what was asked."""


class GoneError(StageError):
    """OpenOCD has ended, or is silent."""


def quoted(text: object) -> str:
    """One Tcl word, whatever it holds."""
    return re.sub(r"[^\w/.\x80-\U0010ffff-]", lambda found: f"\\u{ord(found[0]):04x}", str(text))


class OpenOcd:
    def __init__(self, commands: Sequence[str], patience: float) -> None:
        """`patience` is the seconds allowed for the start, and then for each command."""
        arguments = [word for command in (*_SERVERS, *commands, "init") for word in ("-c", command)]
        self._process = Process(["openocd", *arguments], detached=True, tied=True)
        self._socket, self._patience = socket.socket(), patience

    def log(self) -> str:
        return self._process.errors()

    def connect(self) -> None:
        deadline = time.monotonic() + self._patience
        while not (listening := _LISTENING.search(self.log())):
            if (status := self._process.status(0.02)) is not None:
                cause = "".join(re.findall(r"Error(: .*)", self.log())[:1])
                raise GoneError("deploy", f"OpenOCD exited with status {status}{cause}")
            if time.monotonic() > deadline:
                raise GoneError("deploy", f"OpenOCD did not start within {self._patience:g} s")
        try:
            self._socket.settimeout(self._patience)
            self._socket.connect(("127.0.0.1", int(listening[1])))
        except OSError as error:
            raise GoneError("deploy", f"OpenOCD's port does not answer: {error}") from None

    def _exchange(self, script: str) -> str:
        deadline, received = time.monotonic() + self._patience, b""
        try:
            self._socket.sendall(script.encode() + _END)
            while not received.endswith(_END) and len(received) < _MAX_REPLY:
                self._socket.settimeout(max(deadline - time.monotonic(), 0.001))
                if not (chunk := self._socket.recv(1 << 16)):
                    raise ConnectionError
                received += chunk
        except TimeoutError:
            raise GoneError("run", f"OpenOCD was silent for {self._patience:g} s") from None
        except OSError:
            raise GoneError("run", "OpenOCD has ended") from None
        return received[:-1].decode(errors="replace")

    def run(self, command: str) -> str:
        # A bare reply does not tell an error from a result.
        reply = self._exchange(f'format "%d %s" [catch {{{command}}} result] $result')
        status, _, result = reply.partition(" ")
        if status != "0":
            raise CommandError("run", f"OpenOCD's `{command[:60]}` failed")
        return result.strip()

    def succeeds(self, command: str) -> bool:
        try:
            self.run(command)
        except CommandError:
            return False
        return True

    def numbers(self, command: str, count: int) -> list[int]:
        words = self.run(command).split()
        if len(words) == count and all(map(_WORD.fullmatch, words)):
            return [int(word, 16) for word in words]
        raise CommandError("run", f"OpenOCD's answer to `{command}` is garbled")

    def read(self, address: int, count: int) -> list[int]:
        return self.numbers(f"read_memory {address:#x} 32 {count}", count) if count else []

    def write(self, address: int, *words: int) -> None:
        self.run(f"write_memory {address:#x} 32 {{{' '.join(map(hex, words))}}}")

    def close(self) -> None:
        """Gives OpenOCD a moment to release the probe in good order."""
        patience = 0
        with self._socket, suppress(OSError):
            self._socket.sendall(b"shutdown" + _END)
            patience = 1
        self._process.close(patience)
