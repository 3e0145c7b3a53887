"""Ready lesson plans, which a host runs round by round. A game registers its own in its `lesson_plans.py`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.groups.models import Group
from games.rooms.concerns import Concern
from games.rooms.game import all_games
from games.rooms.models import Pace


class Question(NamedTuple):
    text: str
    # For the host's eyes.
    answer: str


@dataclass(frozen=True)
class Step:
    """One round. The host reads out `say` before it, and puts the questions in `ask` after it."""

    title: str
    minutes: int
    # What differs from `default_setup`.
    setup: Mapping[str, Any]
    say: Sequence[str]
    ask: Sequence[Question]


@dataclass(frozen=True)
class Plan:
    key: str
    title: str
    summary: str
    steps: Sequence[Step]

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    def step(self, number: int | None) -> Step | None:
        """Steps count from 1."""
        return self.steps[number - 1] if number and 1 <= number <= len(self.steps) else None


plans = Concern[Sequence[Plan]]("lesson_plans")


def all_plans() -> list[Plan]:
    return [plan for part in plans.parts() for plan in part]


def plan_named(key: str) -> Plan | None:
    return next((plan for plan in all_plans() if plan.key == key), None)


def default_setup() -> dict[str, Any]:
    return {
        "game": all_games()[0].key,
        "pace": Pace.WHEN_READY,
        "clock_seconds": 30,
        "table_size": 4,
        "lots": 5,
        "same_lots": False,
        "asks_estimates": False,
        "experiment": "",
    }


def setup_of(step: Step) -> dict[str, Any]:
    return {**default_setup(), **step.setup}


def setup_for(key: str) -> dict[str, Any]:
    """What `create_group` needs to make a group for this plan, or for none if there is no such plan."""
    plan = plan_named(key)
    return {**setup_of(plan.steps[0]), "plan": key} if plan else default_setup()


def next_step(group: Group) -> int:
    """The number of the step after the one last played. It may be past the plan's end."""
    played = group.rounds.exclude(step=None).order_by("number").last()
    return (played.step or 0) + 1 if played else 1
