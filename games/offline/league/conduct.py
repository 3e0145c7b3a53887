"""What an entry did wrong, kept to a size that doesn't grow with the league."""

from collections import Counter
from dataclasses import dataclass, field

from games.offline.league.worker import LONGEST_FAULT

MOST_KINDS_OF_FAULT = 10
OTHER_FAULTS = "had other faults"
OUTPUT_KEPT = 1000


@dataclass
class Conduct:
    """`faults` counts the turns lost, by cause. `stopped` says why an entry's process was given up."""

    turns: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    stopped: str = ""
    printed_bytes: int = 0
    first_output: bytes = b""

    def add_fault(self, message: str, turns: int = 1) -> None:
        message = printable(message[:LONGEST_FAULT])
        is_listed = message in self.faults or len(self.faults) < MOST_KINDS_OF_FAULT
        self.faults[message if is_listed else OTHER_FAULTS] += turns

    def add_output(self, output: bytes) -> None:
        self.printed_bytes += len(output)
        self.first_output += output[: OUTPUT_KEPT - len(self.first_output)]

    @property
    def output(self) -> str:
        return "\n".join(map(printable, self.first_output.decode(errors="replace").splitlines()))


def printable(text: str) -> str:
    """One line, with escapes such as \\x1b in place of characters that a terminal would obey."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
