"""The nRF9160's memory map, with as much of its peripherals as OpenOCD and the firmware use."""

import struct
import time
from pathlib import Path

from unicorn import unicorn_const as uc

from pairbench.deploy.simulator.core import DEMCR, PAGE, Core, asks_for_reset
from pairbench.deploy.simulator.meter import Meter, address_of

FICR, RAM = 0x00FF0000, 0x20000000
TIMER0, WDT, NVMC, PRIVATE_BUS = 0x5000F000, 0x50018000, 0x50039000, 0xE0000000
ERASE_SECONDS = 0.087

READY, CONFIG, ICACHECNF, IHIT, IMISS = (NVMC + n for n in (0x400, 0x504, 0x540, 0x548, 0x54C))
START, CAPTURE, BITMODE, PRESCALER, CC = (TIMER0 + n for n in (0, 0x40, 0x508, 0x510, 0x540))
DWT_CTRL, CYCCNT = 0xE0001000, 0xE0001004

_WRITE, _ERASE = 1, 2  # CONFIG
_WORD = 0xFFFFFFFF
_REGISTER_BLOCKS = {TIMER0: PAGE, WDT: PAGE, NVMC: PAGE, PRIVATE_BUS: 1 << 20}
# The part number twice, the variant, KB of RAM and of flash, the page's size and the pages.
_FICR_WORDS = {0x140: 0x9160, 0x20C: 0x9160, 0x148: 0x41434953, 0x218: 256, 0x21C: 1024}
_FICR_WORDS |= {0x220: PAGE, 0x224: 256}
# Bits that always read as set: DWT's comparators and architecture, and the breakpoint unit's.
_FIXED_BITS = {READY: 1, DWT_CTRL: 0x40000000, 0xE0001FBC: 0x47701A02, 0xE0002000: 0x10000080}


class BusError(Exception):
    """Nothing answers at that address, or not to that kind of access."""


class Chip:
    def __init__(self, meter_library: Path) -> None:
        self.flash, self.ram = bytearray(b"\xff" * (1 << 20)), bytearray(b"\x5a" * (256 << 10))
        self.ficr = bytearray(b"\xff" * PAGE)
        for offset, word in _FICR_WORDS.items():
            struct.pack_into("<I", self.ficr, offset, word)
        self.protected = False  # APPROTECT: the debugger reaches only the CTRL-AP
        self._stalled_until = 0.0
        self.core = Core()
        self.meter: Meter = self.core.meter
        self._memories = [
            (RAM, self.ram, uc.UC_PROT_ALL),
            (0, self.flash, uc.UC_PROT_READ | uc.UC_PROT_EXEC),
            (FICR, self.ficr, uc.UC_PROT_READ),
        ]
        engine = self.core.engine
        for start, memory, rights in self._memories:
            engine.mem_map_ptr(start, len(memory), rights, address_of(memory))
        for start, size in _REGISTER_BLOCKS.items():
            engine.mmio_map(start, size, self._core_reads, start, self._core_writes, start)
        engine.hook_add(uc.UC_HOOK_MEM_WRITE_PROT, self._core_programs)
        self.meter.attach(meter_library, engine, self.flash, self.ram)
        self.reset()

    def reset(self) -> None:
        self._registers: dict[int, int] = {}
        self._origins: dict[int, int] = {}  # of each counter: the total at which it read zero
        self.meter.switch_cache(False)
        self.core.reset()

    def erase_all(self) -> None:
        self.flash[:] = b"\xff" * len(self.flash)
        self.protected = False
        for page in range(0, len(self.flash), PAGE):
            self.core.forget_code(page)

    @property
    def cycles(self) -> int:
        """One an instruction: there is no pipeline, and there are no wait states."""
        return int(self.meter.instructions)

    def _total(self, counter: int) -> int:
        """What the counter has seen since power-on, or 0 while it is switched off."""
        if counter == CYCCNT:
            tracing = self.core.registers[DEMCR] >> 24 & 1
            return self.cycles if tracing & self._registers.get(DWT_CTRL, 0) else 0
        profiling = self._registers.get(ICACHECNF, 0) >> 8 & 1
        return int(self.meter.hits if counter == IHIT else self.meter.misses) * profiling

    def _timer(self) -> int:
        """It divides 16 MHz, a quarter of the core's clock."""
        cycles = self.cycles - self._origins.get(START, self.cycles)
        bits = (16, 8, 24, 32)[self._registers.get(BITMODE, 0) & 3]
        return (cycles // 4 >> self._registers.get(PRESCALER, 4)) % (1 << bits)

    def _read_register(self, address: int) -> int:
        if address in (CYCCNT, IHIT, IMISS):
            return self._total(address) - self._origins.get(address, 0) & _WORD
        if address & ~0xFFF == 0xE000E000:
            return self.core.read(address)
        return self._registers.get(address, 0) | _FIXED_BITS.get(address, 0)

    def _write_register(self, address: int, value: int) -> None:
        self._registers[address] = value
        if address in (CYCCNT, IHIT, IMISS):
            self._origins[address] = self._total(address) - value
        elif address == START:
            self._origins.setdefault(START, self.cycles)
        elif address == CAPTURE:
            self._registers[CC] = self._timer()
        elif address == ICACHECNF:
            self.meter.switch_cache(bool(value & 1))
        elif address & ~0xFFF == 0xE000E000:
            self.core.write(address, value)

    def program(self, address: int, value: int, size: int) -> None:
        """A write to flash. It can only clear bits, and only a whole word's."""
        mode = self._registers.get(CONFIG)
        if size == 4 and mode == _WRITE:
            (old,) = struct.unpack_from("<I", self.flash, address)
            struct.pack_into("<I", self.flash, address, old & value)
        elif size == 4 and mode == _ERASE and value == _WORD and address % PAGE == 0:
            self.flash[address : address + PAGE] = b"\xff" * PAGE
            self._stalled_until = time.monotonic() + ERASE_SECONDS  # erratum 2
        else:
            raise BusError
        self.core.forget_code(address)

    def _core_reads(self, _: object, offset: int, size: int, start: int) -> int:
        return self._read_register(start + offset)

    def _core_writes(self, _: object, offset: int, size: int, value: int, start: int) -> None:
        self._write_register(start + offset, value)

    def _core_programs(
        self, _: object, kind: int, at: int, size: int, value: int, __: None
    ) -> bool:
        if at >= len(self.flash) or at % 4:
            return False
        try:
            self.program(at, value & _WORD, size)
        except BusError:
            return False
        return True

    def _admit(self) -> None:
        if self.protected or time.monotonic() < self._stalled_until:
            raise BusError

    def read(self, address: int) -> int:
        """The debugger's read of an aligned word."""
        self._admit()
        for start, memory, _ in self._memories:
            if 0 <= address - start < len(memory):
                return int.from_bytes(memory[address - start : address - start + 4], "little")
        _expect_register(address)
        return self._read_register(address)

    def write(self, address: int, lanes: int, size: int) -> None:
        """The debugger's write. `lanes` has the bytes where they sit in their word."""
        self._admit()
        if 0 <= address - RAM <= len(self.ram) - size:
            data = lanes.to_bytes(4, "little")[address % 4 :][:size]
            self.ram[address - RAM : address - RAM + len(data)] = data
            self.core.forget_code(address)
        elif address < len(self.flash):
            self.program(address & ~3, lanes, size)
        elif asks_for_reset(address, lanes):
            self.reset()
        else:
            _expect_register(address)
            self._write_register(address, lanes)


def _expect_register(address: int) -> None:
    if not any(0 <= address - start < size for start, size in _REGISTER_BLOCKS.items()):
        raise BusError
