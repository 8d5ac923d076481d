"""Target files: where a binary runs, and how it is compiled for that place."""

import platform
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from pairbench.config.names import normal
from pairbench.config.values import Command, Flags, Names, Schema, one_of
from pairbench.config.workspace import Workspace


class Target(Schema):
    name: str
    description: str = ""
    extends: str | None = None
    driver: Annotated[str, one_of("driver", ["local", "qemu", "ssh", "openocd"])]
    isa: str = "native"
    limb_bits: Annotated[str, one_of("limb size", ["32", "64"])] = "64"
    cc: Command = ("cc",)
    cflags: Flags = ()
    ldflags: Flags = ()
    sources: Names = ()  # the HAL and start-up code, by their paths in the workspace
    linker_script: str = ""  # by its path in the workspace; a target with one is firmware
    emulator: Command = ()  # put before the binary; with one, nothing is timed
    timeout: Annotated[float, Field(gt=0, le=86_400)] = 120  # seconds for one reply

    @property
    def instruction_set(self) -> str:
        native = platform.machine().lower().replace("arm64", "aarch64").replace("amd64", "x86_64")
        return native if self.isa == "native" else normal(self.isa).replace("-", "_")


@cache
def host_cpu() -> dict[str, str]:
    """What the kernel says of the first core."""
    try:
        lines = Path("/proc/cpuinfo").read_text().split("\n\n")[0].splitlines()
    except OSError:
        return {}
    return {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}


def host_has_adx() -> bool:
    return {"adx", "bmi2"} <= set(host_cpu().get("flags", "").split())


def best_level(target: Target) -> str:
    on_this_cpu = target.driver == "local" and not target.emulator
    lacks_adx = on_this_cpu and target.instruction_set == "x86_64" and not host_has_adx()
    return "tuned" if lacks_adx else "asm"


def load_target(workspace: Workspace, name: str) -> Target:
    inherited: dict[str, Any] = {}
    for document in workspace.ancestry("target", name):
        target = document.validate(Target, inherited | {"name": normal(name), "description": ""})
        for index, source in enumerate(target.sources):
            if source not in workspace.files:
                raise document.error(f"there is no file {source}", "sources", index)
        inherited = target.model_dump()
    return target
