"""A content-addressed cache of files, which any number of runs may share."""

import fcntl
import hashlib
import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pairbench.files import write_atomically

Json = TypeVar("Json")


def cache_root() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("PAIRBENCH_CACHE") or Path(home) / "pairbench").absolute()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def cached_file(key: str, produce: Callable[[Path], object], suffix: str = "") -> Path:
    """The file for this key. If it is absent or damaged, `produce` writes it to a given path.

    The key leads to a checksum, and the checksum names the file. So an entry is whole or absent,
    and two runs that produce it at once do not disturb each other.
    """
    root = cache_root()
    pointer = root / "keys" / key[:2] / key

    def content(checksum: str) -> Path:
        return root / "files" / checksum[:2] / f"{checksum}{suffix}"

    try:
        checksum = pointer.read_text()
        if _checksum(content(checksum)) == checksum:
            return content(checksum)
    except (OSError, ValueError):
        pass
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root, prefix="making-") as folder:
        made = Path(folder) / f"output{suffix}"
        produce(made)
        checksum = _checksum(made)
        content(checksum).parent.mkdir(parents=True, exist_ok=True)
        made.replace(content(checksum))
    write_atomically(pointer, checksum)
    return content(checksum)


def cached_once(key: str, produce: Callable[[Path], object], suffix: str = "") -> Path:
    """As `cached_file`, for slow work: whoever else wants the file waits, and reuses it."""
    lock = cache_root() / "locks" / key
    lock.parent.mkdir(parents=True, exist_ok=True)
    with lock.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        return cached_file(key, produce, suffix)


def cached_value(key: str, compute: Callable[[], Json]) -> Json:
    path = cached_file(key, lambda path: path.write_text(json.dumps(compute())), ".json")
    value: Json = json.loads(path.read_text())
    return value
