"""What an import did, or would do."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from games.markets.models import Market, Status
from games.markets.reading.batch import Skipped


@dataclass(slots=True)
class Report:
    added: list[Market] = field(default_factory=list)
    updated: list[Market] = field(default_factory=list)
    retired: list[Market] = field(default_factory=list)
    unchanged: int = 0
    reworded: int = 0
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return (
            f"Added {len(self.added)}, updated {len(self.updated)}, retired {len(self.retired)}, "
            f"unchanged {self.unchanged}, skipped {len(self.skipped)}."
        )

    @property
    def reasons(self) -> list[tuple[str, list[str]]]:
        """The skipped questions under each reason, the commonest reason first."""
        questions = defaultdict(list)
        for skipped in self.skipped:
            questions[skipped.reason].append(skipped.question)
        return sorted(questions.items(), key=lambda item: -len(item[1]))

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
        return [f"{count} {note}" for note, count in notes.most_common() if count]
