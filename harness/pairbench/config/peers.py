"""Peer files: a rival library's package, how to compile it, and what it can do."""

from typing import Annotated

from pydantic import Field

from pairbench.config.names import normal
from pairbench.config.values import Command, Flags, Names, Schema
from pairbench.config.workspace import Workspace

_Plain = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$")]


class Crate(Schema):
    name: _Plain
    version: _Plain
    sha256: _Plain


class PeerOperation(Schema):
    exponent: str = "1"
    constant_time: bool = False


class Peer(Schema):
    name: str
    description: str = ""
    crate: Crate
    cc: Command = ("cc",)
    cflags: Flags = ()
    adx_cflags: Flags = ()  # added where the CPU has MULX and ADX
    includes: Names = ()  # within the package
    sources: Names  # within the package
    adapter: str  # within the workspace
    tower: str
    curves: Names
    ops: dict[str, PeerOperation]


def load_peer(workspace: Workspace, name: str) -> Peer:
    return workspace.document("peer", name).validate(Peer, {"name": normal(name)})
