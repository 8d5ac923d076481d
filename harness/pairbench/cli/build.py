"""pairbench build"""

from pathlib import Path
from typing import Annotated

import typer

from pairbench.cli.options import Curve, Level, Target, Tower


def build(
    curve: Curve,
    emit: Annotated[Path, typer.Option(help="A new or empty directory for the sources.")],
    tower: Tower = None,
    level: Level = None,
    target: Target = None,
) -> None:
    """Write one cell as a standalone C library, with a Makefile and an example."""
    from pairbench.build.emit import emit_library
    from pairbench.config.workspace import current_workspace
    from pairbench.runner.evaluate import select_one
    from pairbench.runner.lock import machine_lock

    selection = select_one(current_workspace(), curve, tower, levels=level, targets=target)
    with machine_lock(timing=False):
        emit_library(selection.cell, emit)
    print(emit)
