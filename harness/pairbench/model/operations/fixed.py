"""Pairings with a table for one argument. Each has the inputs and the answer of a plain one.

So has a precomputation: its table is checked by the pairing that uses it.
"""

from dataclasses import replace

from pairbench.model.operations import pairings, tate  # noqa: F401 (they define the plain ones)
from pairbench.model.operations.definition import DEFINITIONS, Operation
from pairbench.model.setting import Setting


def _define(name: str, plain: str, description: str) -> None:
    def make(setting: Setting, **params: int) -> Operation:
        return replace(DEFINITIONS[plain].make(setting, **params), staged=True)

    DEFINITIONS[name] = replace(DEFINITIONS[plain], description=description, make=make)


for _plain, _group in (("tate", "G1"), ("pairing", "G2")):
    _fixed, _multi = f"fixed_{_plain}", f"multi_{_plain}"
    _define(_fixed, _plain, f"{_plain}, from a table for its point in {_group}")
    _define(f"{_fixed}_precompute", _plain, f"making the table of {_fixed}")
    _define(f"fixed_{_multi}", _multi, f"{_multi}, from a table for each point in {_group}")
