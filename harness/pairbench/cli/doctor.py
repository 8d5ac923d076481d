"""pairbench doctor"""

from typing import Annotated

import typer

from pairbench.errors import ExitStatus


def doctor(
    target: Annotated[str | None, typer.Option(help="The targets that must be ready.")] = None,
) -> None:
    """Say whether each target is ready. Exits 4 if a named one, or else host, is not."""
    from pairbench.config.names import normal
    from pairbench.config.targets import load_target
    from pairbench.config.values import split_names
    from pairbench.config.workspace import current_workspace
    from pairbench.runner.doctor import diagnose

    workspace, named = current_workspace(), list(map(normal, split_names(target or "")))
    needed = workspace.names("target") if "all" in named else named or ["host"]
    shown = needed if named else dict.fromkeys([*needed, *workspace.names("target")])
    status = ExitStatus.FINE
    for each in [load_target(workspace, name) for name in shown]:
        diagnosis = diagnose(workspace, each)
        print(f"{each.name}: {'ready' if diagnosis.ready else 'not ready'}")
        for findings, lacking in ((diagnosis.required, "missing"), (diagnosis.optional, "note")):
            for finding in findings:
                print(f"  {'ok' if finding.fine else lacking:<8}{finding.text}", flush=True)
        if each.name in needed and not diagnosis.ready:
            status = ExitStatus.FAILED
    raise typer.Exit(status)
