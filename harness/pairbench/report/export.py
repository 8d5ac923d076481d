"""Summary rows as CSV or JSON."""

import csv
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TextIO

import pandas as pd

from pairbench.errors import InputError

# A spreadsheet would run the first kind of text, and round or respell the other two.
_NOT_LEFT_ALONE = re.compile(r"\s*[-=+@]|[\t\r]|\s*\d{16,}\s*$|\d+(\.\d*|[eE][-+]?\d+)$")


@lru_cache(maxsize=4096)
def _spreadsheet_text(text: str) -> str:
    return "'" + text if _NOT_LEFT_ALONE.match(text) else text


def _rows(frame: pd.DataFrame) -> Iterator[list[object]]:
    cells = frame.to_numpy(dtype=object, copy=True)
    cells[frame.isna().to_numpy()] = None
    return (row.tolist() for row in cells)


def _write_csv(frame: pd.DataFrame, stream: TextIO) -> None:
    writer = csv.writer(stream)
    writer.writerow(frame.columns)
    for row in _rows(frame):
        writer.writerow([_spreadsheet_text(x) if isinstance(x, str) else x for x in row])


def _write_json(frame: pd.DataFrame, stream: TextIO) -> None:
    columns = list(frame.columns)
    stream.write("[")
    for index, row in enumerate(_rows(frame)):
        record = dict(zip(columns, row, strict=True))
        stream.write((",\n" if index else "\n") + json.dumps(record, allow_nan=False))
    stream.write("\n]\n")


_WRITERS = {"csv": _write_csv, "json": _write_json}


def write_rows(frame: pd.DataFrame, format: str, stream: TextIO) -> None:
    """A missing value is an empty field in CSV and null in JSON."""
    if format.lower() not in _WRITERS:
        raise InputError(f"unknown format {format!r}; the formats are {', '.join(_WRITERS)}")
    _WRITERS[format.lower()](frame, stream)
