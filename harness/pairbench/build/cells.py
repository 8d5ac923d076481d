"""A cell's binaries: the timed one, its counting twin, and the calibration workload."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from pairbench.build.cache import cached_value, digest
from pairbench.build.compiler import Binary, Builder
from pairbench.build.firmware import check_fit, linker_script
from pairbench.build.toolchain import COMMON_FLAGS, SECTION_FLAGS, Compiler, find_compiler, run_tool
from pairbench.codegen.catalog import Catalog, Entry
from pairbench.codegen.sources import source_tree
from pairbench.codegen.table import call_symbol, operation_table
from pairbench.codegen.variants import implementation
from pairbench.config.names import normal
from pairbench.config.targets import Target, load_target
from pairbench.config.workspace import Workspace
from pairbench.errors import StageError, UnsupportedError
from pairbench.files import read_text

CALIBRATION = "targets/linux/calibration.c"


def driver_files(workspace: Workspace, target: Target, *others: str) -> dict[str, str]:
    """The driver, the target's HAL and headers, and other files of the workspace."""
    headers = [r for r in workspace.files if r.startswith("targets/") and r.endswith(".h")]
    paths = [*target.sources, *headers, *others]
    driver = {
        path: implementation(workspace)[path] for path in ("bench/driver.c", "bench/driver.h")
    }
    return driver | {path: read_text(workspace.files[path]) for path in paths}


def build_calibration(workspace: Workspace, target: Target) -> Binary:
    files = driver_files(workspace, target, CALIBRATION)
    flags = [*COMMON_FLAGS, *target.cflags, "-O2", "-fno-tree-vectorize"]
    # Not $CC, where there is a choice: the yardstick must not change with what it measures.
    compiler = find_compiler(target, use_cc_variable=not shutil.which(target.cc[0]))
    builder = Builder(files, compiler, flags, target.ldflags)
    return builder.link([CALIBRATION, *target.sources])


def _check_libraries(target: Target, compiler: Compiler, backend: str) -> None:
    if target.linker_script and not compiler.has_header("string.h"):
        raise UnsupportedError("newlib is missing (Debian package libnewlib-arm-none-eabi)")
    if backend == "gmp" and target.linker_script:
        raise UnsupportedError("GMP needs an operating system, and this target is firmware")
    if backend == "gmp" and not compiler.has_header("gmp.h"):
        raise UnsupportedError("GMP's header is missing (Debian package libgmp-dev)")


def _kernel_symbols(config: str, names: Sequence[str]) -> list[str]:
    """The functions that config.h puts behind these kernels."""
    symbols = dict(re.findall(r"#define pb_kernel_(\w+) (\w+)", config))
    chosen = set(map(normal, names))
    return [symbol for name, symbol in symbols.items() if chosen & {normal(name), "all"}]


class CellBuilder(Builder):
    def __init__(self, catalog: Catalog, *, counting: bool = False) -> None:
        cell, options = catalog.cell, catalog.level.options
        # Counts do not depend on the machine, so the twin runs here, with the target's limb size.
        self.target = load_target(cell.workspace, "host") if counting else cell.target
        compiler = find_compiler(self.target, () if counting else options.cc)
        _check_libraries(self.target, compiler, options.backend)
        tree = source_tree(catalog, counting=counting)
        self.libraries = ["-lgmp"] if options.backend == "gmp" else []
        self.defines = [f"-D{name}={value}" for name, value in tree.defines.items()]
        # The twin keeps the level's macros, which may change what is counted, but compiles fast.
        macros = [flag for flag in options.cflags if flag.startswith(("-D", "-U"))]
        own = [*macros, "-O1"] if counting else options.cflags
        self.script: Path | None = None
        if self.target.linker_script:
            in_ram = _kernel_symbols(tree.files["generated/config.h"], options.kernels_in_ram)
            self.script = linker_script(cell.workspace, self.target.linker_script, in_ram)
        super().__init__(
            tree.files | driver_files(cell.workspace, self.target),
            compiler,
            [*COMMON_FLAGS, *SECTION_FLAGS, *self.defines, *self.target.cflags, *own],
            # The script goes by its name alone, so that a build's id does not depend on the cache.
            [
                *self.target.ldflags,
                *self.libraries,
                *(["-T", self.script.name] if self.script else []),
            ],
        )

    def link_command(self, objects: Sequence[Path], output: Path) -> list[str | Path]:
        command = super().link_command(objects, output)
        return [
            self.script if self.script and word == self.script.name else word for word in command
        ]

    def compile_entry(self, entry: Entry) -> None:
        """Raises StageError if what this operation needs does not compile."""
        assert entry.variant is not None
        self.closure(symbols=[entry.variant.symbol])

    def binary(self, entries: Sequence[Entry]) -> Binary:
        try:
            return self.link([self.add("table.c", operation_table(entries)), *self.target.sources])
        except StageError as error:
            check_fit(error)
            raise

    def sizes(self, entries: Sequence[Entry]) -> list[tuple[int, int]]:
        """Each operation's code and constants, and its static data, in bytes.

        They come from an image with that operation alone, less an empty one. In firmware that
        includes the library routines that it calls, and code placed in RAM counts as both.
        """
        table = self.add("table.c", operation_table(entries))
        objects = [self.object(path) for path in self.closure([table, "bench/driver.c"])]
        roots = ["pb_do_nothing", *map(call_symbol, range(len(entries)))]

        def measure() -> list[tuple[int, int]]:
            return [self._image_size(objects, root) for root in roots]

        names = [file.name for file in objects]
        key = digest("sizes", self.compiler.fingerprint, self.flags, self.link_flags, names)
        (code, data), *images = cached_value(key, measure)
        return [(image[0] - code, image[1] - data) for image in images]

    def _image_size(self, objects: Sequence[Path], root: str) -> tuple[int, int]:
        with tempfile.TemporaryDirectory() as folder:
            image = Path(folder) / "image"
            command = self.link_command(objects, image)
            if not self.script:  # a process shares its libraries
                command = [*self.compiler.command, *self.flags, "-nostdlib", *objects, "-o", image]
            run_tool(
                [*command, f"-Wl,--gc-sections,--unresolved-symbols=ignore-all,-e,{root}"], "link"
            )
            with image.open("rb") as file:
                sections = list(ELFFile(file).iter_sections())
        own = (".text", ".rodata", ".data", ".bss")  # not the dynamic linker's or the unwinder's
        loaded = [
            s for s in sections if s.name.startswith(own) and s["sh_flags"] & SH_FLAGS.SHF_ALLOC
        ]
        stored = sum(s["sh_size"] for s in loaded if s.name != ".bss")
        return stored, sum(s["sh_size"] for s in loaded if s.name in (".data", ".bss"))
