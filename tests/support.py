"""Helpers that every test module may import."""

import os
import shutil
import time
from pathlib import Path

import pytest


def lacking(what, package):
    """Skips the test for want of a tool; in CI, where every tool is installed, fails it."""
    message = f"needs {what} (Debian package {package})"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


def long(*values):
    """A case that only `make test-long` runs."""
    return pytest.param(*values, marks=pytest.mark.long)


def require(tool, package):
    """The path of an outside program."""
    return shutil.which(tool) or lacking(tool, package)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
