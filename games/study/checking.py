"""What the verify page finds for a record, or for an id and a seed.

A game whose proof needs more than its list of checks registers a `Proof` in its `proof.py`.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from games.rooms.concerns import Concern
from games.rules.records import Record
from games.rules.verify import verify


class Details(NamedTuple):
    """A template to show under the checks, and what it gets as `proof`."""

    template: str
    proof: Any


@dataclass(frozen=True, slots=True)
class Findings:
    passed: tuple[str, ...] = ()
    discrepancy: str | None = None
    record: Record | None = None
    details: Details | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    """A copy against this site's own record. `difference` is the first key that differs, if any."""

    difference: str | None
    names_differ: bool


class Proof:
    def details(self, record: Record) -> Details | None:
        """For a record that has passed its checks."""
        return None

    def check_seed(self, record: Record, seed: str) -> Findings:
        """Hold a seed against this site's own record."""
        return Findings(discrepancy="that game has no seed. Check it by its id alone")

    def from_seed(self, game_id: UUID, seed: str) -> Details | None:
        """What follows from an id and a seed alone, in a game that has seeds."""
        return None

    def normalise(self, record: Record) -> Record:
        """One form for all the ways in which the format lets a record say the same thing."""
        return record


proofs = Concern[Proof]("proof")


def check_file(data: bytes) -> Findings:
    report = verify(data)
    details = _proof_of(report.record).details(report.record) if report.record else None
    return Findings(report.passed, report.discrepancy, report.record, details)


def check_seed(game_id: UUID, seed: str, record: Record | None) -> Findings:
    """`record` is this site's own, if the visitor may see one. Without it there is nothing to compare."""
    if record:
        return _proof_of(record).check_seed(record, seed)
    return Findings(
        details=next(filter(None, (proof.from_seed(game_id, seed) for proof in proofs.parts())), None)
    )


def compare(copy: Record, ours: Record) -> Comparison:
    """Names are compared apart from the rest, since players can change them after a game."""
    # Only the number of seats counts here.
    copy_facts, our_facts = (
        {**_proof_of(record).normalise(record), "seats": len(record["seats"])} for record in (copy, ours)
    )
    path = _first_difference(copy_facts, our_facts)
    return Comparison(".".join(map(str, path)) if path else None, names_differ=copy["seats"] != ours["seats"])


def _first_difference(copy: Any, ours: Any) -> list[str | int] | None:
    """The keys that lead to it. Keys that only the copy has are ignored, as the record format says."""
    children: list[tuple[str | int, Any, Any]]
    if isinstance(ours, dict) and isinstance(copy, dict):
        children = [(key, copy.get(key), value) for key, value in ours.items()]
    elif isinstance(ours, list) and isinstance(copy, list) and len(copy) == len(ours):
        children = [(index, copy[index], value) for index, value in enumerate(ours)]
    else:
        return None if copy == ours else []
    for key, copied, value in children:
        if (path := _first_difference(copied, value)) is not None:
            return [key, *path]
    return None


def _proof_of(record: Record) -> Proof:
    return proofs.get(record["game"]) or Proof()
