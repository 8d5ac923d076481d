import subprocess

import pytest

from cells import ROOT
from support import require

_LAST_STEP = "    pb_final_exp(r, r);\n"
_EXTRA_PRODUCT = "    pb_fp unused;\n    pb_fp_mul(&unused, &p->x, &p->y);\n"


class Project:
    """A workspace under git, whose pairing can be given extra products in Fp."""

    def __init__(self, shell):
        self.shell = shell
        self.git("init", "--quiet")
        shell.write(".gitignore", "/results\n/reports\n")

    def git(self, *arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = [require("git", "git"), *author, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.check_output(command, cwd=self.shell.root, text=True).strip()

    def commit(self, message, products=0, more=""):
        source = (ROOT / "impl/pairing/pairing.c").read_text()
        extra = f"{{\n{_EXTRA_PRODUCT}}}\n" * products + more
        changed = source.replace(_LAST_STEP, _LAST_STEP + extra, 1)
        self.shell.write("impl/pairing/pairing.c", changed)
        self.git("add", "impl", ".gitignore")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def project(pairbench):
    return Project(pairbench)
