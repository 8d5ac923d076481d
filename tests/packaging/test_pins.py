"""The pinned versions follow pyproject.toml, and the flake evaluates against a stub of nixpkgs."""

import json
import os
import shutil
import subprocess
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cells import ROOT
from support import require

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
NEEDED = [
    *PYPROJECT["build-system"]["requires"],
    *PYPROJECT["project"]["dependencies"],
    *EXTRAS["farm"],
    *EXTRAS["sim"],
]


def image_pins():
    lines = (ROOT / "packaging/requirements.txt").read_text().splitlines()
    pins = (line.split("==") for line in lines if not line.startswith("#"))
    return {canonicalize_name(name): version for name, version in pins}


def test_the_image_pins_every_requirement_within_its_range():
    pins = image_pins()
    for needed in map(Requirement, NEEDED):
        pin = pins.get(canonicalize_name(needed.name))
        assert pin and pin in needed.specifier, f"{needed} is not pinned; run make pins"


def test_the_flake_pins_the_wheels_that_the_image_does():
    wheels = tomllib.loads((ROOT / "packaging/nix/wheels.toml").read_text())
    versions = {name: wheel["version"] for name, wheel in wheels.items()}
    assert versions == {name: image_pins()[name] for name in ("python-flint", "typst")}


@pytest.fixture
def nix(tmp_path):
    """Runs offline, on a copy of the flake, with a store and a registry of its own."""
    shutil.copytree(ROOT / "packaging/nix", tmp_path / "flake/packaging/nix")
    for name in ("flake.nix", "flake.lock", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / "flake")
    (tmp_path / "registry.json").write_text('{"version": 2, "flakes": []}')
    command = [require("nix", "nix-bin"), "--offline", "--store", tmp_path / "store"]
    command += ["--extra-experimental-features", "nix-command flakes"]
    command += ["--option", "flake-registry", tmp_path / "registry.json"]

    def run(*arguments):
        done = subprocess.run(
            [*command, *arguments],
            cwd=tmp_path / "flake",
            env=os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_lock_is_that_of_the_flake(nix):
    found = json.loads(nix("flake", "metadata", "--json", "--no-update-lock-file", "path:."))
    assert found["locks"] == json.loads((ROOT / "flake.lock").read_text())


def test_every_output_evaluates_against_the_stub(nix):
    stub = ["--override-input", "nixpkgs", "path:./packaging/nix/stub", "--no-write-lock-file"]
    nix("flake", "check", "--no-build", *stub, "path:.")
    paths = "builtins.mapAttrs (_: it: it.default.drvPath or it.default.program)"
    for output in ("apps", "checks", "devShells", "packages"):
        found = json.loads(nix("eval", "--json", *stub, "--apply", paths, f"path:.#{output}"))
        assert found.keys() == {"aarch64-linux", "x86_64-linux"}
