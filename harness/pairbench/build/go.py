"""A Go program of the workspace, on the modules that its go.mod and go.sum pin."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from pairbench.build.cache import cached_once, digest
from pairbench.build.compiler import Binary, write_tree
from pairbench.build.toolchain import run_tool
from pairbench.config.peers import GoModule
from pairbench.errors import StageError, UnsupportedError

_GO = ("env", "GOWORK=off", "CGO_ENABLED=0", "go")
_SETTINGS = ("GOVERSION", "GOARCH", "GOAMD64", "GOFLAGS", "GOEXPERIMENT")  # these change the code


def _download(module: GoModule, flags: Sequence[str], folder: Path) -> None:
    try:
        run_tool([*_GO, "list", "-mod=readonly", "-deps", *flags], "fetch", folder)
    except StageError as error:
        if "checksum mismatch" in error.output:
            message = f"a module has another checksum than the pinned one, for {module.name}"
            raise StageError("fetch", message, error.output) from error
        raise UnsupportedError(f"go could not fetch {module.name}: {error.message}") from error


def build_go(module: GoModule, files: dict[str, str], flags: Sequence[str]) -> tuple[Binary, int]:
    """The program, and 1 if it was not in the cache."""
    if not shutil.which("go"):
        raise UnsupportedError(f"building {module.name} needs go (Debian package golang-go)")
    if f"{module.name} {module.version}\n" not in files.get("go.mod", ""):
        raise StageError("fetch", f"go.mod does not require {module.name} {module.version}")
    settings = run_tool([*_GO, "env", *_SETTINGS], "build")
    key, compiled = digest("go", settings, flags, sorted(files.items())), 0

    def produce(output: Path) -> None:
        nonlocal compiled
        compiled = 1
        write_tree(output.parent, files)
        _download(module, flags, output.parent)
        options = ["-mod=readonly", "-trimpath", "-buildvcs=false", *flags]
        identity = f"-ldflags=-X main.buildID={key[:16]}"
        run_tool([*_GO, "build", *options, identity, "-o", output], "build", output.parent)

    path = cached_once(key, produce)
    return Binary(path, key[:16], settings.split()[0], " ".join(flags)), compiled
