"""A content-addressed cache of files, which any number of runs may share."""

import errno
import fcntl
import hashlib
import json
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pairbench.errors import PairbenchError, StageError
from pairbench.files import write_atomically

Json = TypeVar("Json")

_NO_ROOM = re.compile("no space left on device|quota exceeded|file size limit|file too large", re.I)
_LEAST_ROOM = 1 << 20  # bytes; below this, a tool that blames something else is not believed


def cache_root() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("PAIRBENCH_CACHE") or Path(home) / "pairbench").absolute()


def require_room() -> None:
    """Raises OSError on a full disk. A failure then says nothing about the cell that met it."""
    for folder in filter(Path.is_dir, (cache_root(), Path(tempfile.gettempdir()))):
        usage = shutil.disk_usage(folder)
        if usage.total and usage.free < _LEAST_ROOM:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))


@contextmanager
def _blaming_a_full_disk() -> Iterator[None]:
    """A quota does not show in the free space, so what the tool said counts too."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT) and not error.filename:
            error.filename = str(cache_root())
        raise
    except PairbenchError as error:
        require_room()
        outputs = [each.output for each in (error, error.__cause__) if isinstance(each, StageError)]
        if said := _NO_ROOM.search("\n".join([str(error), *outputs])):
            where = f"{cache_root()} or {tempfile.gettempdir()}"
            raise OSError(errno.ENOSPC, f"a tool could not write to {where}: {said[0]}") from error
        raise


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _checksum(path: Path) -> str:
    """A program that lost its mode, in a copy or an archive of the cache, is damaged too."""
    mark = b"x" if path.stat().st_mode & stat.S_IXUSR else b""
    return hashlib.sha256(path.read_bytes() + mark).hexdigest()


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
        with _blaming_a_full_disk():  # inside, while the tool's files still take their room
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
