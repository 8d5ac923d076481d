"""The correctness gate: the pool's inputs, and whether an output is the model's."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pairbench.model
from pairbench.build.cache import cached_value, digest
from pairbench.codegen.catalog import Entry
from pairbench.codegen.constants import integer_bytes
from pairbench.deploy.wire import Reply, pack_integers
from pairbench.errors import WrongResultError
from pairbench.model.kinds import POOL_SIZE, Value
from pairbench.model.setting import Setting


@cache
def _model_digest() -> str:
    sources = sorted(Path(pairbench.model.__file__).parent.rglob("*.py"))
    return digest(*(path.read_bytes() for path in sources))


class Gate:
    """The model's work is cached, since it takes far longer than the code that it checks."""

    def __init__(self, setting: Setting, entry: Entry) -> None:
        self._setting, self._entry, self._operation = setting, entry, entry.operation
        self._key = (_model_digest(), setting.identity, entry.spec.name, entry.own_params)

    def encode(self, values: Sequence[Value]) -> bytes:
        kinds = zip(self._operation.inputs.values(), values, strict=True)
        integers = [integer for kind, value in kinds for integer in kind.encode(value)]
        return pack_integers(integers, integer_bytes(self._setting))

    def pool(self, seed: int) -> list[bytes]:
        def sample(index: int) -> str:
            kinds = self._operation.inputs.items()
            return self.encode([kind.sample(seed, key, index) for key, kind in kinds]).hex()

        key = digest("pool", self._key, seed)
        return list(map(bytes.fromhex, cached_value(key, lambda: [*map(sample, range(POOL_SIZE))])))

    def _expected(self, given: bytes) -> Value:
        operation, size = self._operation, integer_bytes(self._setting)

        def compute() -> list[str]:
            starts = range(0, len(given), size)
            integers = (int.from_bytes(given[start : start + size], "little") for start in starts)
            values = [kind.decode(integers) for kind in operation.inputs.values()]
            answer = operation.normal(operation.reference(*values))
            return list(map(hex, operation.output.encode(answer)))

        stored = cached_value(digest("answer", self._key, given), compute)
        answer = operation.output.decode(int(integer, 16) for integer in stored)
        exponent = self._entry.exponent
        return answer if exponent == 1 else answer ** (exponent % self._setting.orders.r)

    def _is_right(self, given: bytes, output: tuple[int, ...]) -> bool:
        kind, expected = self._operation.output, self._expected(given)
        if len(output) != len(kind.encode(expected)):
            return False
        value = kind.decode(iter(output))
        canonical = tuple(kind.encode(value)) == output
        return canonical and kind.encode(self._operation.normal(value)) == kind.encode(expected)

    def check(self, given: bytes, output: tuple[int, ...]) -> None:
        """Raises WrongResultError unless this is the right output for that input."""
        exponent = self._entry.exponent
        if exponent % self._setting.orders.r == 0:
            raise WrongResultError("the declared exponent is a multiple of r, which checks nothing")
        key = digest("verdict", self._key, hex(exponent), given, list(map(hex, output)))
        if not cached_value(key, lambda: self._is_right(given, output)):
            power = "" if exponent == 1 else " to the declared power"
            raise WrongResultError(f"the result is not the model's{power}")

    def check_reply(self, inputs: Sequence[bytes], reply: Reply) -> None:
        if len(reply.outputs) != len(inputs):
            raise WrongResultError(f"{len(reply.outputs)} results came for {len(inputs)} inputs")
        for given, output in zip(inputs, reply.outputs, strict=True):
            self.check(given, output)
