"""Attaches meter.c to a Unicorn engine."""

import ctypes
from ctypes import c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

from unicorn.unicorn_const import UC_HOOK_BLOCK
from unicorn.unicorn_py3.unicorn import Uc, uclib


def address_of(memory: bytearray) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class Meter(ctypes.Structure):
    _fields_ = (
        ("instructions", c_uint64),
        ("limit", c_uint64),
        ("hits", c_uint64),
        ("misses", c_uint64),
        ("flash", c_void_p),
        ("ram", c_void_p),
        ("flash_size", c_uint64),
        ("stop", c_void_p),
        ("cache_on", c_uint32),
        ("tags", c_uint32 * 256),
    )

    def attach(self, library: Path, engine: Uc, flash: bytearray, ram: bytearray) -> None:
        """Unicorn's Python class takes only Python hooks, so this calls the C library under it."""
        self.flash, self.ram, self.flash_size = address_of(flash), address_of(ram), len(flash)
        self.stop = ctypes.cast(uclib.uc_emu_stop, c_void_p)
        arguments = c_void_p, c_void_p, c_int, c_void_p, c_void_p, c_uint64, c_uint64
        add_hook = ctypes.CFUNCTYPE(c_int, *arguments)(("uc_hook_add", uclib))
        hook, handle = ctypes.CDLL(str(library)).meter_block, ctypes.byref(c_size_t())
        everywhere = 1, 0
        if add_hook(engine._uch, handle, UC_HOOK_BLOCK, hook, ctypes.byref(self), *everywhere):
            raise RuntimeError("Unicorn refused the hook that counts instructions")

    def switch_cache(self, on: bool) -> None:
        self.cache_on = on
        if not on:
            self.tags[:] = [0] * len(self.tags)
