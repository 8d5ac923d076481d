"""pairbench export"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pairbench.files import flushed_output


def export(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run directory, or `latest`.")],
    format: Annotated[str, typer.Option(metavar="csv|json", help="The output's format.")] = "csv",
    results: Annotated[Path, typer.Option(metavar="DIR", help="Where runs are kept.")] = Path(
        "results"
    ),
) -> None:
    """Print a run's summary rows."""
    from pairbench.analysis.summary import summarize
    from pairbench.report.export import write_rows
    from pairbench.store.rundir import find_run

    stored = find_run(run, results)
    with flushed_output():
        write_rows(summarize([stored]), format, sys.stdout)
    if advice := stored.resume_advice():
        print(f"pairbench: warning: {advice}", file=sys.stderr)
