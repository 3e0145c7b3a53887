"""A bar for each labelled value, to the left of zero or to the right."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from games.charts.scale import Scale, Span


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    text: str
    span: Span
    is_best: bool
    is_yours: bool


@dataclass(frozen=True, slots=True)
class BarChart:
    title: str
    zero: str
    rows: list[Bar]


def bar_chart(
    title: str,
    values: Sequence[tuple[str, float]],
    say: Callable[[float], str],
    best: Container[int] = (),
    yours: int | None = None,
) -> BarChart:
    """`best` and `yours` are the indexes of the bars that get a badge. The `title` may be empty."""
    across = Scale.over([0, *(value for _, value in values)])
    rows = [
        Bar(label, value, say(value), across.span(0, value), index in best, index == yours)
        for index, (label, value) in enumerate(values)
    ]
    return BarChart(title, across.percent(0), rows)
