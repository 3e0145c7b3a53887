"""Compares the two conditions of a round's experiment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import pluralize

from games.charts.intervals import IntervalChart, IntervalRow, interval_chart
from games.charts.scale import UNBOUNDED, Bounds
from games.groups.results import Row
from games.rules.intervals import Interval, difference, interval_of, unit_means


@dataclass(frozen=True)
class Measure:
    """Something to compare. `value` is given an export's row, and returns None to leave it out."""

    title: str
    value: Callable[[Any], float | None]
    unit: str = "%"
    signed: bool = True
    bounds: Bounds = UNBOUNDED


@dataclass(frozen=True, slots=True)
class Comparison:
    """`gap` is the second condition's mean less the first's."""

    measure: Measure
    labels: Sequence[str]
    gap: Interval
    chart: IntervalChart


def compare(
    measure: Measure, rows: Sequence[Row], labels: Sequence[str], conditions: Mapping[int, str]
) -> Comparison | None:
    """`rows` are one round's, and `conditions` is by table. None until both conditions have a value."""
    values = [(row.table, value) for row in rows if (value := measure.value(row)) is not None]
    first, second = (unit_means(pair for pair in values if conditions[pair[0]] == label) for label in labels)
    if not (first and second):
        return None
    gap = difference(first, second)
    lines = [
        IntervalRow(
            label,
            interval_of(tables),
            is_faint=True,
            note=f"{len(tables)} table{pluralize(len(tables))}",
            bounds=measure.bounds,
        )
        for label, tables in zip(labels, (first, second), strict=True)
    ]
    widest = measure.bounds[1] - measure.bounds[0]
    lines.append(IntervalRow("The difference", gap, bounds=(-widest, widest)))
    chart = interval_chart(lines, measure.unit, signed=measure.signed)
    return Comparison(measure, labels, gap, chart)
