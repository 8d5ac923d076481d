import os

import pytest

from pairbench.build.cache import cached_file

KEY = "ab" * 32


@pytest.mark.parametrize(
    "damage",
    [
        lambda file, pointer: file.write_bytes(b""),
        lambda file, pointer: file.write_bytes(b"prOgram"),
        lambda file, pointer: file.unlink(),
        lambda file, pointer: file.chmod(0o644),
        lambda file, pointer: pointer.write_bytes(b""),
        lambda file, pointer: pointer.write_bytes(b"\0" * 64),
        lambda file, pointer: pointer.write_bytes(b"\xff" * 64),
    ],
    ids=["empty", "changed", "gone", "mode", "empty key", "zeroed key", "garbled key"],
)
def test_a_damaged_entry_is_made_again_once(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PAIRBENCH_CACHE", str(tmp_path))
    made = []

    def produce(path):
        made.append(path)
        path.write_bytes(b"program")
        path.chmod(0o755)

    damage(cached_file(KEY, produce), next(tmp_path.glob("keys/*/*")))
    for _ in range(2):
        file = cached_file(KEY, produce)
        assert file.read_bytes() == b"program" and os.access(file, os.X_OK)
    assert len(made) == 2
