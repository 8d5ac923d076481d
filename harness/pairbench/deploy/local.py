"""Runs a binary as a process on this machine, which stays up for any number of requests."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress

from pairbench.build.compiler import Binary
from pairbench.config.targets import Target
from pairbench.deploy.driver import Basis, Driver, Finding
from pairbench.deploy.wire import Reply, Request, read_reply
from pairbench.errors import StageError, UnsupportedError

_KEPT_OUTPUT = 20_000  # bytes from the end of standard error


class LocalSession:
    """Starts the process when it is first needed, and again after a failure."""

    def __init__(self, target: Target, binary: Binary, core: int | None = None) -> None:
        self._target, self._binary, self._core = target, binary, core
        self._process: subprocess.Popen[bytes] | None = None
        self._resources = ExitStack()

    def _start(self) -> subprocess.Popen[bytes]:
        self._stderr = self._resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        command = [*self._target.emulator, str(self._binary.path)]
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr, bufsize=0
            )
        except OSError as error:
            raise StageError("deploy", f"{command[0]} cannot start: {error.strerror}") from None
        self._resources.enter_context(process)
        self._resources.callback(process.kill)
        assert process.stdin is not None
        os.set_blocking(process.stdin.fileno(), False)
        if self._core is not None:
            with suppress(OSError):
                os.sched_setaffinity(process.pid, {self._core})
        return process

    def _wait(self, descriptor: int, event: int, deadline: float) -> None:
        poller = select.poll()
        poller.register(descriptor, event)
        if not poller.poll(max(deadline - time.monotonic(), 0) * 1000):
            raise StageError("run", f"no reply within {self._target.timeout:g} s")

    def _exchange(self, process: subprocess.Popen[bytes], request: Request) -> Reply:
        assert process.stdin is not None and process.stdout is not None
        to, back = process.stdin.fileno(), process.stdout.fileno()
        deadline = time.monotonic() + self._target.timeout
        unsent, received = memoryview(bytes(request)), bytearray()
        with suppress(BrokenPipeError):  # the reply says why it stopped reading
            while unsent:
                self._wait(to, select.POLLOUT, deadline)
                unsent = unsent[os.write(to, unsent) :]

        def read(size: int) -> bytes:
            while len(received) < size:
                self._wait(back, select.POLLIN, deadline)
                if not (chunk := os.read(back, 1 << 16)):
                    raise StageError("run", _ending(process))
                received.extend(chunk)
            taken = bytes(received[:size])
            del received[:size]
            return taken

        return read_reply(read)

    def call(self, request: Request) -> Reply:
        self._process = self._process or self._start()
        try:
            reply = self._exchange(self._process, request)
            if reply.build != self._binary.id:
                raise StageError("run", f"build {reply.build} answered, not {self._binary.id}")
        except StageError as error:
            self._stderr.seek(max(self._stderr.seek(0, os.SEEK_END) - _KEPT_OUTPUT, 0))
            error.output = self._stderr.read().decode(errors="replace")
            self.close()
            raise
        except UnsupportedError:
            self.close()
            raise
        return reply

    def close(self) -> None:
        self._resources.close()
        self._process = None


def _ending(process: subprocess.Popen[bytes]) -> str:
    try:
        status = process.wait(timeout=5)
    except subprocess.TimeoutExpired:
        return "the binary closed its output"
    if status < 0:
        return f"the binary crashed: {signal.strsignal(-status)}"
    return f"the binary exited with status {status} before it had replied"


def _examine(target: Target) -> list[Finding]:
    if not target.emulator:
        return []
    program = shutil.which(target.emulator[0])
    missing = f"{target.emulator[0]} is not installed (Debian package qemu-user)"
    return [Finding(bool(program), f"emulator: {program}" if program else missing)]


def _exact_metrics(target: Target) -> dict[str, Basis]:
    """Time under an emulator is never a result."""
    return {"instructions": "counted"} if target.emulator else {}


DRIVER = Driver(LocalSession, _examine, _exact_metrics)
