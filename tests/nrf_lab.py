"""Simulated DKs that stay plugged in between sessions, and firmware that misbehaves on request."""

import os
import sys
import threading
import tty
from functools import cache

import pytest

from cells import WORKSPACE
from pairbench.build.cells import CellBuilder
from pairbench.codegen.catalog import catalog_of
from pairbench.config.cells import load_cell
from pairbench.config.targets import load_target
from pairbench.deploy.nrf9160.image import read_image
from pairbench.deploy.simulator.launch import meter_library
from pairbench.deploy.wire import Request, pack_integers
from support import is_alive, require

try:
    from pairbench.deploy.simulator.chip import Chip
    from pairbench.deploy.simulator.probe import serve
except ModuleNotFoundError:
    if os.environ.get("CI") == "true":
        raise
    pytest.skip("needs Unicorn (the extra `sim`)", allow_module_level=True)

SERIAL, OTHER_SERIAL = "000760012345", "000960054321"

# Stands before the real OpenOCD, and leads it to the simulator with the serial that was asked for.
# Given a serial that is not on USB, OpenOCD would search the network, so where there is no such
# simulator it is sent to a USB port that cannot exist.
_SWITCHBOARD = """#!{python} -IS
import os, sys
lab, words = os.path.dirname(sys.argv[0]), sys.argv[1:]
with open(lab + "/calls", "a") as calls:
    print(os.getpid(), *words, file=calls)
at = words.index("adapter driver jlink")
terminal = lab + "/" + words[at + 2].removeprefix("adapter serial ")
if os.path.islink(terminal):
    words[at : at + 3] = "adapter driver buspirate", "-c", "buspirate port " + os.readlink(terminal)
else:
    assert words[at + 2].startswith("adapter serial ")
    words[at + 2] = "adapter usb location 255-255"
os.execv({openocd!r}, ["openocd", *words])
"""

_OPERATIONS = r"""
#include "bench/driver.h"

typedef struct {
    uint32_t count, words[1500];
} slot;

static void *read_count(void) {
    slot *s = pb_allocate(sizeof *s);
    pb_read_integer((uint8_t *)&s->count, 4);
    return s;
}
static void *read_words(void) {
    slot *s = read_count();
    pb_read_integer((uint8_t *)s->words, 4 * s->count);
    return s;
}
static void write_words(void *p) {
    const slot *s = p;
    for (uint32_t i = 0; i < s->count; i++)
        pb_write_integer((const uint8_t *)&s->words[i], 4);
}
static void invert(void *p) {
    slot *s = p;
    for (uint32_t i = 0; i < s->count; i++)
        s->words[i] = ~s->words[i];
}
/* 2 count + 1 instructions more than an empty function. */
__attribute__((naked)) static void spin(__attribute__((unused)) void *p) {
    __asm__("ldr r0, [r0]; 1: subs r0, #1; bne 1b; bx lr");
}
__attribute__((naked)) static void overflow(__attribute__((unused)) void *p) {
    __asm__("1: push {r0, r1}; b 1b");
}
static void trap(__attribute__((unused)) void *p) { __builtin_trap(); }
static void stray(__attribute__((unused)) void *p) { __asm__("bkpt 1"); }

const pb_operation pb_operations[] = {
    {"invert", read_words, invert, write_words},
    {"spin", read_count, spin, pb_do_nothing},
    {"overflow", read_count, overflow, pb_do_nothing},
    {"trap", read_count, trap, pb_do_nothing},
    {"stray", read_count, stray, pb_do_nothing},
    {0},
};
"""


def request(operation, *words):
    return Request(operation, [pack_integers(words or [0], 4)])


FOR_EVER = request("spin", 2**32 - 1)


def require_tools():
    require("arm-none-eabi-gcc", package="gcc-arm-none-eabi")
    return require("openocd", package="openocd")


@cache
def firmware():
    builder = CellBuilder(catalog_of(load_cell(WORKSPACE, "f-71", "2-3-2", "tuned", "nrf9160")))
    return builder.link([builder.add("table.c", _OPERATIONS), *builder.target.sources])


def dk(**keys):
    return load_target(WORKSPACE, "nrf9160").model_copy(update={"serial": SERIAL} | keys)


class Board(Chip):
    """Counts what is done to it. `meanwhile` is called once, in the middle of a long operation."""

    meanwhile = None
    mass_erases = programmed = 0
    goes_silent = False  # rather than hanging up, when its cable is pulled

    def erase_all(self):
        self.mass_erases += 1
        super().erase_all()

    def program(self, *access):
        self.programmed += 1
        super().program(*access)

    def read(self, address):
        if self.meanwhile and self.core.running and self.meter.instructions > 2_000_000:
            event, self.meanwhile = self.meanwhile, None
            event()
        return super().read(address)

    def pull_cable(self):
        raise OSError


class Lab:
    def __init__(self, folder):
        self.folder, self._plugged = folder, []
        script = folder / "openocd"
        script.write_text(_SWITCHBOARD.format(python=sys.executable, openocd=require_tools()))
        script.chmod(0o755)
        (folder / "calls").touch()

    def plug_in(self, serial=SERIAL, kind=Board, *, flashed=True):
        board = kind(meter_library())
        if flashed:
            image = read_image(firmware().path).flash
            board.flash[: len(image)] = image
        board.core.halted = True
        chip_side, debugger_side = os.openpty()
        tty.setraw(debugger_side)
        (self.folder / serial).symlink_to(os.ttyname(debugger_side))
        unplugged = threading.Event()

        def run():
            serve(board, chip_side)
            if board.goes_silent:
                unplugged.wait()
            os.close(chip_side)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._plugged.append((thread, unplugged, debugger_side))
        return board

    def calls(self):
        return (self.folder / "calls").read_text().splitlines()

    def running(self):
        """The ids of its OpenOCD processes that are still there."""
        return [pid for pid in (call.split()[0] for call in self.calls()) if is_alive(pid)]

    def close(self):
        for thread, unplugged, terminal in self._plugged:
            os.close(terminal)
            unplugged.set()
            thread.join(30)
