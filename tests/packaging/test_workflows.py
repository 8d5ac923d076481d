"""The GitHub workflows: linted, and the nightly's scripts run against a local remote."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from cells import ROOT
from support import require

WORKFLOWS = ROOT / ".github/workflows"
# Stands in for the image: it adds one night to the history that it finds.
DOCKER = """#!/bin/sh
echo "$@" >> results/nights
echo "night $(wc -l < results/nights)"
exit "$STATUS"
"""


def test_actionlint_accepts_the_workflows():
    beside_python = Path(sys.prefix) / "actionlint/bin/actionlint"
    program = shutil.which("actionlint") or shutil.which(beside_python)
    if not program:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs actionlint (conda-forge package actionlint)")
    done = subprocess.run([program, *WORKFLOWS.glob("*.yml")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def git(folder, *arguments):
    command = [require("git", "git"), "-c", "user.name=a", "-c", "user.email=a@invalid"]
    return subprocess.check_output([*command, *arguments], cwd=folder, text=True)


@pytest.fixture
def remote(tmp_path, monkeypatch):
    """A repository that ignores results/ as ours does, with the stand-in on the path."""
    (tmp_path / "docker").write_text(DOCKER)
    (tmp_path / "docker").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    folder = tmp_path / "remote"
    (folder / "results/reference").mkdir(parents=True)
    (folder / "results/reference/run.json").touch()
    shutil.copy(ROOT / ".gitignore", folder)
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", ".")
    git(folder, "commit", "--message=Start")
    return folder


def night(remote, name, status, accept=""):
    """Each script's exit status in a fresh clone, and the job's summary."""
    job = yaml.safe_load((WORKFLOWS / "nightly.yml").read_text())["jobs"]["measure"]
    clone, summary = remote.with_name(name), remote.with_name(f"{name}.md")
    git(remote, "clone", "--depth=1", remote.as_uri(), clone)
    given = {"STATUS": str(status), "ACCEPT": accept, "GITHUB_STEP_SUMMARY": str(summary)}
    statuses = {}
    for step in (step for step in job["steps"] if {"id", "run"} <= step.keys()):
        if not any(statuses.values()) or step.get("if", "").startswith("always()"):
            shell = ["bash", "-eo", "pipefail", "-c", step["run"]]  # what `shell: bash` means
            statuses[step["id"]] = subprocess.call(
                shell, cwd=clone, env=os.environ | job["env"] | given
            )
    return statuses, summary.read_text()


def test_every_night_is_saved_and_a_regression_fails_the_job(remote):
    fine = {"restore": 0, "nightly": 0, "save": 0}
    assert night(remote, "first", 0) == (fine, "night 1\n")
    assert night(remote, "slower", 1) == (fine | {"nightly": 1}, "night 2\n")
    assert night(remote, "accepted", 0, "--accept") == (fine, "night 3\n")

    assert git(remote, "ls-tree", "-r", "--name-only", "nightly-results") == "results/nights\n"
    commands = git(remote, "show", "nightly-results:results/nights").splitlines()
    assert [command.partition(" pairbench ")[2] for command in commands] == [
        "nightly --format markdown",
        "nightly --format markdown",
        "nightly --format markdown --accept",
    ]
