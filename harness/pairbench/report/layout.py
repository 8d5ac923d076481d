"""Fitting tables and tool output on a page of fixed width."""

import dataclasses
import textwrap
from collections.abc import Sequence

from pairbench.report.document import Cell, Number, Table
from pairbench.report.escaping import BREAK, breakable
from pairbench.report.wording import printable, shorten

MOST_PRINTED_ROWS = 300
_LONGEST_CELL = 600  # a row must fit on a page
GUTTER = 2  # in characters, as are the widths below


def text_of(cell: Cell) -> str:
    return cell.text if isinstance(cell, Number) else cell


def abridged(table: Table) -> Table:
    """For the outputs that cannot fold, filter or scroll a long table."""
    rows = [
        [cell if isinstance(cell, Number) else shorten(cell, _LONGEST_CELL) for cell in row]
        for row in table.rows[:MOST_PRINTED_ROWS]
    ]
    note = table.note
    if len(rows) < len(table.rows):
        note += f" The first {len(rows)} of {len(table.rows):,} rows; the HTML report has them all."
    return dataclasses.replace(table, rows=rows, note=note.strip())


def _longest_word(text: str) -> int:
    return max(map(len, breakable(text).replace(BREAK, " ").split()), default=1)


def column_widths(table: Table, line: int) -> list[int]:
    """In characters, gutter included: the widest text gives way until the sum is at most `line`.

    Numbers and words stay whole, so a table of many columns may still come out wider.
    """
    widths, floors = [], []
    for index, (heading, numeric) in enumerate(zip(table.headings, table.numeric, strict=True)):
        texts = {text_of(row[index]) for row in table.rows}
        width = max([_longest_word(heading) + 1, *map(len, texts)])
        floor = width if numeric else max([_longest_word(heading) + 1, *map(_longest_word, texts)])
        widths.append(min(max(width, len(heading) + 1), line) + GUTTER)
        floors.append(floor + GUTTER)
    for _ in range(sum(widths) - line):
        slack = [i for i, floor in enumerate(floors) if widths[i] > floor]
        if not slack:
            break
        widths[max(slack, key=lambda i: widths[i] - floors[i])] -= 1
    return widths


def pages(table: Table, widths: Sequence[int], height: int) -> list[list[Sequence[Cell]]]:
    """The rows in parts of about `height` lines."""
    parts: list[list[Sequence[Cell]]] = [[]]
    used = 0
    for row in table.rows:
        sizes = zip(map(text_of, row), widths, strict=True)
        lines = max(len(textwrap.wrap(text or ".", width - GUTTER)) for text, width in sizes)
        if used + lines > height and parts[-1]:
            parts.append([])
            used = 0
        parts[-1].append(row)
        used += lines
    return parts


def folded(text: str, width: int) -> list[str]:
    """The lines of a tool's output, with long ones continued and every space kept."""
    lines = printable(text).expandtabs().split("\n")
    return [
        line[start : start + width] for line in lines for start in range(0, len(line) or 1, width)
    ]
