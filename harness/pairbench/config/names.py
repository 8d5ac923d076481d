"""Names match whatever the letter case, and with _ for -."""

import difflib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pairbench.errors import InputError

_SHOWN = 12


@lru_cache(maxsize=4096)  # a paper looks up the same few names for each of its figures
def normal(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lower().replace("_", "-")


def unknown(what: str, name: str, valid: Iterable[str]) -> str:
    """The message for a name that is none of the valid ones."""
    by_normal = {normal(candidate): candidate for candidate in valid}
    nearest = difflib.get_close_matches(normal(name)[:100], by_normal, n=3, cutoff=0.5)
    if nearest:
        hint = "did you mean " + " or ".join(by_normal[match] for match in nearest) + "?"
    elif by_normal:
        names = list(by_normal.values())
        hint = "valid ones are " + ", ".join(names[:_SHOWN]) + (", .." if names[_SHOWN:] else "")
    else:
        hint = "there are none"
    return f"unknown {what} '{name[:100]}'; {hint}"


def lookup(what: str, name: str, valid: Iterable[str]) -> str:
    """The valid name's own spelling."""
    names = list(valid)
    for candidate in names:
        if normal(candidate) == normal(name):
            return candidate
    raise InputError(unknown(what, name, names))
