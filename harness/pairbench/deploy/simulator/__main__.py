"""Serves a blank chip. The arguments are meter.c's library and the terminal's descriptor."""

import sys
from pathlib import Path

from pairbench.deploy.simulator.chip import Chip
from pairbench.deploy.simulator.probe import serve

if __name__ == "__main__":
    chip = Chip(Path(sys.argv[1]))
    print("ready", flush=True)
    serve(chip, int(sys.argv[2]))
