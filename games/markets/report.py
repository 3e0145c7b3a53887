"""What an import did, or would do."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from games.markets.models import Market, Status
from games.markets.reading.batch import Place, Skipped

NUMBERS_LISTED = 30


@dataclass(frozen=True, slots=True)
class Reason:
    """Why some markets were skipped. `places` has a line for each file, such as “a.csv: rows 3, 7”."""

    text: str
    count: int
    example: str
    places: list[str]


@dataclass(slots=True)
class Report:
    added: list[Market] = field(default_factory=list)
    updated: list[Market] = field(default_factory=list)
    retired: list[Market] = field(default_factory=list)
    unchanged: int = 0
    reworded: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    # The files that added a market, or had news of one that the catalogue holds.
    useful_files: set[str] = field(default_factory=set)
    # What staff should know of the import as a whole.
    warnings: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return (
            f"Added {len(self.added)}, updated {len(self.updated)}, retired {len(self.retired)}, "
            f"unchanged {self.unchanged}, skipped {len(self.skipped)}."
        )

    @property
    def reasons(self) -> list[Reason]:
        """The commonest comes first."""
        by_reason = defaultdict(list)
        for skipped in sorted(self.skipped, key=lambda skipped: skipped.place):
            by_reason[skipped.reason].append(skipped)
        reasons = [
            Reason(text, len(found), found[0].question, _by_file([each.place for each in found]))
            for text, found in by_reason.items()
        ]
        return sorted(reasons, key=lambda reason: -reason.count)

    @property
    def notes(self) -> list[str]:
        """What staff might not expect of the markets that were added or updated."""
        notes: Counter[str] = Counter()
        for market in self.added + self.updated:
            if market.status != Status.OPEN:
                notes[f"stored but not in play: {market.get_status_display().lower()}"] += 1
            elif not market.usable:
                notes["stored but not in play: moved under 2¢, or priced at 0¢ or 100¢"] += 1
        notes["given a different question under the same id"] = self.reworded
        return [f"{count} {note}" for note, count in notes.most_common() if count] + self.warnings


def _by_file(places: list[Place]) -> list[str]:
    lines = []
    for (file, unit), in_file in groupby(places, key=lambda place: (place.file, place.unit)):
        numbers = [str(place.number) for place in in_file]
        rest = f" and {len(numbers) - NUMBERS_LISTED:,} more" if len(numbers) > NUMBERS_LISTED else ""
        lines.append(f"{file}: {unit}{'s' * (len(numbers) > 1)} {', '.join(numbers[:NUMBERS_LISTED])}{rest}")
    return lines
