"""The example units."""

import os
import subprocess
import sys

from cells import ROOT
from support import require


def test_systemd_accepts_the_units(tmp_path):
    (tmp_path / "pairbench/.venv/bin").mkdir(parents=True)
    (tmp_path / "pairbench/.venv/bin/pairbench").symlink_to(sys.executable)
    units = (ROOT / "packaging/systemd").iterdir()
    done = subprocess.run(
        [require("systemd-analyze", "systemd"), "--user", "verify", *units],
        env=os.environ | {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "pairbench-nightly" not in done.stderr  # an unknown key is only a warning
