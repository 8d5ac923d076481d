"""Every operation that can be measured, with its right answer. Each module defines some."""

import importlib
import pkgutil

from pairbench.model.operations.definition import DEFINITIONS, Definition, Operation

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["DEFINITIONS", "Definition", "Operation"]
