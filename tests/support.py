"""Helpers that every test module may import."""

import os
import shutil

import pytest


def lacking(what, package):
    """Skips the test for want of a tool; in CI, where every tool is installed, fails it."""
    message = f"needs {what} (Debian package {package})"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


def require(tool, package):
    """The path of an outside program."""
    return shutil.which(tool) or lacking(tool, package)
