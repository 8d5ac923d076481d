"""Targets, and runs, side by side."""

import pandas as pd

from pairbench.analysis.costs import Line, cheapest, lines
from pairbench.analysis.study import Study
from pairbench.report import wording
from pairbench.report.document import Cell, Dots, Table
from pairbench.report.topics import common


def _draw(first: Line, frame: pd.DataFrame) -> Dots:
    title = f"{first['task']} on {first['curve']}"
    return common.cost_dots(title, lines(frame), list(frame["platform"]))


def _table(study: Study, best: pd.DataFrame) -> Table:
    """A column for each platform, since each may have a measure of its own."""
    headings = {
        platform.name: f"{platform.name} ({wording.heading(platform.measure)})"
        for platform in study.platforms
    }
    records: dict[tuple[str, ...], dict[str, Cell]] = {}
    for line in lines(best):
        names = {"Operation": line["task"], "Curve": line["curve"], "Level": line["level"]}
        record = records.setdefault(
            tuple(names.values()), names | dict.fromkeys(headings.values(), "")
        )
        record[headings[line["platform"]]] = common.cost_cell(line["value"], line["metric"])
    note = "Compare two columns only where they name the same metric and basis."
    return Table.of("Each level on its fastest tower, by target", records.values(), note)


def topic(study: Study) -> common.Topic:
    title = "Targets side by side"
    if len(study.platforms) < 2:
        return common.Topic(title)
    frames = [platform.main.assign(platform=platform.name) for platform in study.platforms]
    best = cheapest(pd.concat(frames, ignore_index=True), ["platform", "curve", "level"])
    best = best.sort_values(["curve_rank", "level_rank"], kind="stable")

    ours = cheapest(best[~best["is_peer"] & (best["low"] > 0)], ["platform", "curve"])
    alike = ["task", "curve", "metric", "basis"]
    parts = common.split(ours[ours.duplicated(alike, keep=False)], *alike)
    caption = "Each target at its best level. Only targets with the same measure share a panel."
    blocks = common.chart(caption, parts, _draw, common.MOST_PANELS)
    return common.Topic(title, [*blocks, _table(study, best)])
