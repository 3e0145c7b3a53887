"""The host's charts, drawn from the downloads' rows, less those of people who weren't at their round.

Each game registers a `Debrief` in its `debrief.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from games.groups.comparison import Measure, compare
from games.groups.hosting import hosting_of
from games.groups.models import Group, Round
from games.groups.results import Row, exports, rows_of
from games.rooms.concerns import Concern

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Share:
    label: str
    hits: int
    total: int

    @property
    def percent(self) -> int:
        return round(100 * self.hits / self.total)


@dataclass(frozen=True)
class Debrief:
    """One game's section. `measures` are what its experiments compare.

    `figures` is given the game's export rows, and the numbers of the rounds whose tables shared their lots.
    It returns the template's `figures`, or None.
    """

    template: str
    figures: Callable[[Sequence[Any], Container[int]], dict[str, Any] | None]
    measures: Sequence[Measure] = ()


debriefs = Concern[Debrief]("debrief")


def sections(group: Group) -> list[tuple[str, dict[str, Any]]]:
    """The template and the figures of each game that has something to show, and of its experiments."""
    found = []
    rounds = list(group.rounds.order_by("number"))
    same_lot_rounds = {round_.number for round_ in rounds if round_.same_lots}
    for game, debrief in debriefs.all():
        export = exports.get(game.key)
        rows = [row for row, counts in rows_of(group, game.key, export) if counts] if export else []
        if rows and (figures := debrief.figures(rows, same_lot_rounds)):
            found.append((debrief.template, figures))
            for round_ in rounds:
                if round_.game == game.key and (compared := _experiment(round_, debrief.measures, rows)):
                    found.append(("groups/experiment.html", compared))
    return found


def _experiment(round_: Round, measures: Sequence[Measure], rows: Sequence[Row]) -> dict[str, Any] | None:
    """Each round is compared by itself, since the next deals the same people again."""
    if not (experiment := hosting_of(round_.game).experiment(round_.experiment)):
        return None
    labels = [condition.label for condition in experiment.conditions]
    conditions = dict(round_.tables.values_list("number", "condition"))
    its_rows = [row for row in rows if row.round == round_.number]
    comparisons = [found for each in measures if (found := compare(each, its_rows, labels, conditions))]
    return {"round": round_.number, "title": experiment.title, "comparisons": comparisons}


def shares(
    rows: Iterable[Item], key: Callable[[Item], int], label: str, is_hit: Callable[[Item], bool]
) -> list[Share]:
    outcomes = defaultdict(list)
    for row in rows:
        outcomes[key(row)].append(is_hit(row))
    return [Share(label.format(each), sum(hits), len(hits)) for each, hits in sorted(outcomes.items())]
