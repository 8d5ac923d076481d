"""Compiles and links a source tree through the cache, and only the files that are needed."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from pairbench.build.cache import cached_file, cached_value, digest
from pairbench.build.toolchain import ANY_DIRECTORY, Compiler, run_tool
from pairbench.codegen.sources import definitions
from pairbench.errors import StageError

_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Binary:
    path: Path
    id: str  # the driver echoes it in every reply
    compiler: str
    flags: str


def write_tree(folder: Path, files: dict[str, str]) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


def _undefined_symbols(file: Path) -> list[str]:
    with file.open("rb") as stream, suppress(ELFError):
        table = ELFFile(stream).get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        symbols = [table.get_symbol(i) for i in range(table["sh_info"], table.num_symbols())]
        if all(symbol.name != "__gnu_lto_slim" for symbol in symbols):
            return [symbol.name for symbol in symbols if symbol["st_shndx"] == "SHN_UNDEF"]
    return run_tool(["nm", "-u", file], "build").split()  # slower, but it reads LTO's objects


class Builder:
    def __init__(
        self,
        files: dict[str, str],
        compiler: Compiler,
        flags: Sequence[str],
        link_flags: Sequence[str] = (),
    ) -> None:
        self.files, self.compiler = dict(files), compiler
        self.flags, self.link_flags = tuple(flags), tuple(link_flags)
        self.compiled = 0  # how many files were not in the cache
        self._definitions = definitions(files)
        self._objects: dict[str, Path | StageError] = {}
        self._undefined: dict[Path, list[str]] = {}

    def with_headers(self, path: str) -> dict[str, str]:
        """A file and all that it may include from the tree."""
        found, pending = {}, [path]
        while pending:
            current = pending.pop()
            if current in self.files and current not in found:
                found[current] = self.files[current]
                for name in _INCLUDE.findall(found[current]):
                    beside = posixpath.normpath(posixpath.join(posixpath.dirname(current), name))
                    pending += [name, beside]
        return found

    def _compile(self, path: str) -> Path:
        inputs = self.with_headers(path)
        # Without a seed, -flto gives sections random names.
        arguments = [*self.flags, f"-frandom-seed={path}", "-I.", "-c", path]

        def produce(output: Path) -> None:
            self.compiled += 1
            write_tree(output.parent, inputs)
            command = [*self.compiler.command, *arguments, "-o", output.name]
            run_tool(command, "build", output.parent, PWD=ANY_DIRECTORY)

        key = digest(self.compiler.fingerprint, arguments, sorted(inputs.items()))
        return cached_file(key, produce, ".o")

    def object(self, path: str) -> Path:
        if path not in self._objects:
            try:
                self._objects[path] = self._compile(path)
            except StageError as error:
                self._objects[path] = error
        result = self._objects[path]
        if isinstance(result, StageError):
            raise result
        return result

    def add(self, name: str, text: str) -> str:
        """Puts one more generated file in the tree, and returns its path."""
        path = f"generated/{name}"
        self.files[path] = text
        self._objects.pop(path, None)
        return path

    def _needs(self, path: str) -> list[str]:
        file = self.object(path)
        if file not in self._undefined:
            key = digest("undefined", file.name)
            self._undefined[file] = cached_value(key, lambda: _undefined_symbols(file))
        return self._undefined[file]

    def closure(self, paths: Iterable[str] = (), symbols: Iterable[str] = ()) -> list[str]:
        """These files, those that define these symbols, and all that they need, compiled."""

        def defining(names: Iterable[str]) -> list[str]:
            return [self._definitions[name] for name in names if name in self._definitions]

        found, pending = set(), [*paths, *defining(symbols)]
        while pending:
            if (path := pending.pop()) not in found:
                found.add(path)
                pending += defining(self._needs(path))
        return sorted(found)

    def link_command(self, objects: Sequence[Path], output: Path) -> list[str | Path]:
        start = [*self.compiler.command, *self.flags, "-Wl,--gc-sections"]
        return [*start, *objects, *self.link_flags, "-o", output]

    def link(self, paths: Sequence[str]) -> Binary:
        """The driver with these files."""
        objects = [self.object(path) for path in self.closure(paths)]
        names = [file.name for file in objects]
        key = digest(self.compiler.fingerprint, self.flags, self.link_flags, names)
        objects.append(self.object(self.add("id.c", f'const char pb_build_id[] = "{key[:16]}";\n')))

        def produce(output: Path) -> None:
            run_tool(self.link_command(objects, output), "link", PWD=ANY_DIRECTORY)

        path = cached_file(key, produce)
        shown = (flag for flag in self.flags if not flag.startswith(("-W", "-DPB_", "-I")))
        return Binary(path, key[:16], self.compiler.version, " ".join(shown))
