"""A rival library behind our driver, from its registry package at a pinned version."""

import json
import shutil
import tarfile
from pathlib import Path

from pairbench.build.cache import cached_file, digest
from pairbench.build.cells import driver_files
from pairbench.build.compiler import Binary, Builder, write_tree
from pairbench.build.toolchain import SECTION_FLAGS, find_compiler, run_tool
from pairbench.config.cells import Cell
from pairbench.config.peers import Crate, Peer
from pairbench.config.targets import host_has_adx
from pairbench.errors import StageError, UnsupportedError

_MANIFEST = """[package]
name = "peer"
version = "0.0.0"
edition = "2021"
[lib]
path = "lib.rs"
[dependencies]
{name} = "={version}"
[workspace]
"""


def _download(crate: Crate, archive: Path) -> None:
    if not shutil.which("cargo"):
        raise UnsupportedError(f"fetching {crate.name} needs cargo (Debian package cargo)")
    folder = archive.parent
    write_tree(folder, {"Cargo.toml": _MANIFEST.format(**crate.model_dump()), "lib.rs": ""})
    try:
        run_tool(["cargo", "vendor", "--quiet", "--respect-source-config"], "fetch", folder)
    except StageError as error:
        raise UnsupportedError(f"cargo could not fetch {crate.name}: {error.message}") from error
    package = folder / "vendor" / crate.name
    found = json.loads((package / ".cargo-checksum.json").read_text())["package"]
    if found != crate.sha256:
        raise StageError("fetch", f"{crate.name} has the checksum {found}, not the pinned one")
    with tarfile.open(archive, "w") as tar:
        tar.add(package, arcname=".")


def package_files(crate: Crate) -> dict[str, str]:
    """The package's C and assembly, by their paths within it."""
    archive = cached_file(
        digest("crate", crate.sha256), lambda path: _download(crate, path), ".tar"
    )
    files = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.endswith((".c", ".h", ".S", ".s")) and (file := tar.extractfile(member)):
                files[member.name.removeprefix("./")] = file.read().decode(errors="replace")
    return files


def peer_builder(cell: Cell, peer: Peer) -> Builder:
    if cell.target.driver != "local" or cell.target.emulator:
        raise UnsupportedError(f"{peer.name} runs only on the host")
    files = package_files(peer.crate)
    for folder in peer.includes:  # the adapter finds these headers as if they were its own
        inside = {path: text for path, text in files.items() if path.startswith(f"{folder}/")}
        files |= {path.removeprefix(f"{folder}/"): text for path, text in inside.items()}
    files |= driver_files(cell.workspace, cell.target, peer.adapter)
    flags = [*SECTION_FLAGS, *peer.cflags, *(peer.adx_cflags if host_has_adx() else ())]
    return Builder(files, find_compiler(cell.target, peer.cc), flags, cell.target.ldflags)


def build_peer(builder: Builder, cell: Cell, peer: Peer) -> Binary:
    return builder.link([peer.adapter, *peer.sources, *cell.target.sources])
