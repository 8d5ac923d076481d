"""What the driver needs from a firmware's ELF file."""

from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from pairbench.errors import StageError

FLASH_BYTES = 1 << 20


@dataclass(frozen=True)
class Image:
    flash: bytes  # from address 0, in whole words
    mailbox: int  # its address


def read_image(path: Path) -> Image:
    flash = bytearray()
    with path.open("rb") as file:
        elf = ELFFile(file)
        for segment in elf.iter_segments("PT_LOAD"):
            if data := segment.data():
                start, end = segment["p_paddr"], segment["p_paddr"] + len(data)
                if end > FLASH_BYTES:  # such as the UICR, which only a mass erase can undo
                    raise StageError(
                        "deploy", f"the firmware has data outside flash, at {start:#x}"
                    )
                flash = flash.ljust(end + -end % 4, b"\xff")
                flash[start:end] = data
        table = elf.get_section_by_name(".symtab")
        found = isinstance(table, SymbolTableSection) and table.get_symbol_by_name("pb_mailbox")
    if not found:
        raise StageError("deploy", "the firmware has no symbol pb_mailbox; was it stripped?")
    return Image(bytes(flash), found[0]["st_value"])
