"""The host's charts, drawn from the same rows as the downloads.

Each game registers a `Debrief` in its `debrief.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from games.groups.models import Group
from games.groups.results import exports, rows_of
from games.rooms.concerns import Concern
from games.rooms.web import charts

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Share:
    label: str
    hits: int
    total: int

    @property
    def percent(self) -> int:
        return round(100 * self.hits / self.total)


@dataclass(frozen=True, slots=True)
class Dot:
    x: str
    y: str
    is_above: bool
    text: str


@dataclass(frozen=True, slots=True)
class Scatter:
    """Both axes share one scale, so the diagonal is where the two figures are equal."""

    dots: list[Dot]
    ticks: list[charts.Point]


@dataclass(frozen=True)
class Debrief:
    """One game's section. `figures` turns the game's export rows into the template's `figures`, or None."""

    template: str
    figures: Callable[[Sequence[Any]], dict[str, Any] | None]


debriefs = Concern[Debrief]("debrief")


def sections(group: Group) -> list[tuple[str, dict[str, Any]]]:
    """The template and the figures of each game that has something to show."""
    found = []
    for game, debrief in debriefs.all():
        export = exports.get(game.key)
        if export and (figures := debrief.figures(list(rows_of(group, game.key, export)))):
            found.append((debrief.template, figures))
    return found


def shares(
    rows: Iterable[Item], key: Callable[[Item], int], label: str, is_hit: Callable[[Item], bool]
) -> list[Share]:
    outcomes = defaultdict(list)
    for row in rows:
        outcomes[key(row)].append(is_hit(row))
    return [Share(label.format(each), sum(hits), len(hits)) for each, hits in sorted(outcomes.items())]


def scatter(points: Sequence[tuple[float, float, str]], say: Callable[[float], str]) -> Scatter:
    steps = charts.round_steps(0, max(max(x, y) for x, y, _ in points))

    def across(value: float) -> str:
        return f"{100 * value / steps[-1]:.1f}%"

    def up(value: float) -> str:
        return across(steps[-1] - value)

    return Scatter(
        dots=[Dot(across(x), up(y), y > x, text) for x, y, text in points],
        ticks=[charts.Point(across(step), up(step), say(step)) for step in steps],
    )
