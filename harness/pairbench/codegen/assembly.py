"""What an instruction set's generator takes and gives.

Each is a subpackage named for its instruction set, with `generate(layout, tower) -> Assembly`.
One that has lesser multipliers too takes the level's choice as `multiplier`.
"""

import importlib
from dataclasses import dataclass, field
from pathlib import Path

from pairbench.codegen.layout import Layout
from pairbench.errors import UnsupportedError
from pairbench.model.tower import Tower

MAX_BITS = 768


@dataclass(frozen=True)
class Assembly:
    text: str  # for a .S file; each kernel is the global pb_asm_NAME, in a section of its own
    # Names from impl/field/kernel.h, such as "mul_wide", and functions of the tower, such as
    # "fp2_add" or "fp2_mul_karatsuba_wide".
    kernels: frozenset[str]
    defines: dict[str, int] = field(default_factory=dict)  # for the HAL, such as PB_NEEDS_ADX


def generate_assembly(
    instruction_set: str, layout: Layout, tower: Tower, multiplier: str = "best"
) -> Assembly:
    if not instruction_set.isidentifier() or not (Path(__file__).parent / instruction_set).is_dir():
        raise UnsupportedError(f"there are no assembly kernels for {instruction_set}")
    if layout.p.bit_length() > MAX_BITS:
        bits = layout.p.bit_length()
        raise UnsupportedError(f"assembly covers p up to {MAX_BITS} bits, and this has {bits}")
    generator = importlib.import_module(f"pairbench.codegen.{instruction_set}")
    options = {} if multiplier == "best" else {"multiplier": multiplier}
    assembly: Assembly = generator.generate(layout, tower, **options)
    return assembly
