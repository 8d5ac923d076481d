"""A rival library behind our driver, from its registry package at a pinned version."""

import shlex
import shutil
from pathlib import Path

from pairbench.build.cache import cached_once, digest
from pairbench.build.cells import driver_files
from pairbench.build.compiler import Binary, write_tree
from pairbench.build.crates import crate_archive, pack, unpack
from pairbench.build.go import build_go
from pairbench.build.toolchain import SECTION_FLAGS, find_compiler, run_tool
from pairbench.codegen.constants import integer_bytes
from pairbench.config.cells import Cell
from pairbench.config.peers import Crate, Peer
from pairbench.config.targets import Target, host_cpu, host_has_adx
from pairbench.errors import StageError, UnsupportedError
from pairbench.files import read_text

_SHARED_HEADER = "peers/adapter.h"


def check_needs(target: Target, peer: Peer) -> None:
    """Raises UnsupportedError for what this machine lacks to build the peer."""
    if target.driver != "local" or target.emulator:
        raise UnsupportedError(f"{peer.name} runs only on the host")
    if peer.needs.adx and not host_has_adx():
        raise UnsupportedError(f"this build of {peer.name} needs an x86-64 CPU with ADX")
    for program, package in peer.needs.programs.items():
        if not shutil.which(program):
            raise UnsupportedError(f"{peer.name} needs {program} (Debian package {package})")
    for header, package in peer.needs.headers.items():
        if not find_compiler(target, peer.cc).has_header(header):
            raise UnsupportedError(f"{peer.name} needs {header} (Debian package {package})")


class _CrateBuilder:
    """Two cached steps, so that the slow library outlasts a change of adapter, driver or curve."""

    def __init__(self, cell: Cell, peer: Peer, crate: Crate) -> None:
        self._cell, self._peer, self._crate = cell, peer, crate
        self._curve = peer.curves[cell.curve.name]
        self._compiler = find_compiler(cell.target, peer.cc)
        adx = peer.adx_cflags if host_has_adx() else ()
        self._flags = [*SECTION_FLAGS, *peer.cflags, *adx, *self._curve.cflags]
        self._cc = [*self._compiler.command, *self._flags, *(f"-I{f}" for f in peer.includes)]
        self._steps = [step for step in (self._curve.configure, peer.make) if step]
        self.compiled = 0  # how many of the steps were not in the cache

    def _make_library(self, output: Path) -> None:
        """Archives the package together with what was built in it."""
        folder = unpack(crate_archive(self._crate), output.parent / "package")
        self.compiled += 1
        for step in self._steps:
            run_tool(step, "build", folder)
        for source in self._peer.sources:
            run_tool([*self._cc, "-c", source, "-o", f"{source}.o"], "build", folder)
        pack(folder, output)

    def binary(self) -> Binary:
        cell, peer = self._cell, self._peer
        features = host_cpu().get("flags")  # a package may build itself for this very CPU
        recipe = (self._compiler.fingerprint, self._cc, self._steps, peer.sources, features)
        library_key = digest("library", self._crate.model_dump(), recipe)
        files = driver_files(cell.workspace, cell.target, peer.adapter, _SHARED_HEADER)
        arguments = [
            *("-I.", f"-DPB_INTEGER_BYTES={integer_bytes(cell.setting)}"),
            *self._curve.adapter_flags,
            *(peer.adapter, "bench/driver.c", "id.c", *cell.target.sources),
            *(f"{source}.o" for source in peer.sources),
            *("-Wl,--gc-sections", *peer.ldflags, *cell.target.ldflags),
        ]
        key = digest(library_key, arguments, sorted(files.items()))

        def link(output: Path) -> None:
            library = cached_once(library_key, self._make_library, ".tar")
            folder = unpack(library, output.parent / "package")
            self.compiled += 1
            write_tree(folder, files | {"id.c": f'const char pb_build_id[] = "{key[:16]}";\n'})
            run_tool([*self._cc, *arguments, "-o", output], "build", folder)

        shown = "; ".join([*map(shlex.join, self._steps), " ".join(self._flags)])
        return Binary(cached_once(key, link), key[:16], self._compiler.version, shown)


def build_peer(cell: Cell, peer: Peer) -> tuple[Binary, int]:
    """The peer's driver for this cell's curve, and how many steps were not in the cache."""
    check_needs(cell.target, peer)
    if peer.module:
        folder = f"{peer.adapter}/"
        files = {
            name.removeprefix(folder): read_text(path)
            for name, path in cell.workspace.files.items()
            if name.startswith(folder) and name.endswith((".go", "go.mod", "go.sum"))
        }
        return build_go(peer.module, files, peer.curves[cell.curve.name].adapter_flags)
    if peer.adapter not in cell.workspace.files:
        raise StageError("build", f"{peer.name}'s adapter {peer.adapter} does not exist")
    assert peer.crate is not None
    builder = _CrateBuilder(cell, peer, peer.crate)
    return builder.binary(), builder.compiled
