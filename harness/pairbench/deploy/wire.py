"""The requests and replies of impl/bench/driver.c, as docs/protocol.md describes them."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pairbench.errors import StageError, UnsupportedError

MAX_RECORDS = 1_000_000

_WARM_UP, _MEASURE_STACK = 1, 2


def pack_integers(integers: Sequence[int], size: int) -> bytes:
    return b"".join(integer.to_bytes(size, "little") for integer in integers)


@dataclass(frozen=True)
class Request:
    operation: str
    inputs: Sequence[bytes]
    repeats: int = 1  # passes over all the inputs, measured as one
    warm_up: bool = False
    measure_stack: bool = False

    def __bytes__(self) -> bytes:
        name = self.operation.encode()
        flags = _WARM_UP * self.warm_up | _MEASURE_STACK * self.measure_stack
        counts = struct.pack("<III", len(self.inputs), self.repeats, flags)
        return b"".join([b"PBQ1", struct.pack("<I", len(name)), name, counts, *self.inputs])


@dataclass
class Reply:
    build: str = ""
    outputs: list[tuple[int, ...]] = field(default_factory=list)
    metrics: dict[str, int] = field(default_factory=dict)  # the largest, if one comes twice
    notes: dict[str, str] = field(default_factory=dict)

    def drop_clocks(self) -> None:
        """For a reply from under an emulator, where the HAL's counters say nothing of a chip."""
        for name in ("time", "ticks", "cycles", "instructions"):
            self.metrics.pop(name, None)
        self.notes.pop("counter", None)


def read_reply(read: Callable[[int], bytes]) -> Reply:
    """`read(n)` gives exactly n bytes, or raises."""
    reply, integers = Reply(), []
    for _ in range(MAX_RECORDS):
        tag, size = struct.unpack("<cH", read(3))
        if tag not in b"BIOMNUXE":
            raise StageError("run", "the reply is garbled")
        payload = read(size)
        match tag:
            case b"I":
                integers.append(int.from_bytes(payload, "little"))
            case b"O":
                reply.outputs.append(tuple(integers))
                integers = []
            case b"M":
                name, value = _text(payload[8:]), int.from_bytes(payload[:8], "little")
                reply.metrics[name] = max(value, reply.metrics.get(name, 0))
            case b"N":
                key, _, note = _text(payload).partition("\0")
                reply.notes[key] = note
            case b"B":
                reply.build = _text(payload)
            case b"U":
                raise UnsupportedError(_text(payload))
            case b"X":
                raise StageError("run", _text(payload))
            case _:
                return reply
    raise StageError("run", "the reply does not end")


def _text(payload: bytes) -> str:
    return payload.decode(errors="replace")
