"""Notices a strategy that doesn't work at all, such as one written for another game."""

from pathlib import Path

from games.client.playing import Outcome

# One whole Polyzoa table, or a few lots.
TURNS_TO_BE_SURE = 6


class BrokenStrategy(Exception):
    """Says why every turn failed."""


class Health:
    def __init__(self, file: Path, game: str) -> None:
        self._file, self._game = file, game
        self._turns = self._failed = 0
        self._first_fault = ""

    def add(self, outcome: Outcome) -> None:
        self._turns += outcome.turns
        self._failed += outcome.failed_turns
        self._first_fault = self._first_fault or next(iter(outcome.faults), "")
        if self._turns >= TURNS_TO_BE_SURE:
            self.check()

    def check(self) -> None:
        """Raises BrokenStrategy if no turn so far was played."""
        if self._turns and self._failed == self._turns:
            raise BrokenStrategy(
                f"Stopped, because {self._file} failed on every turn ({self._turns} of {self._turns}).\n"
                f"{self._first_fault}\n"
                f"Is it written for {self._game}? The site's /agents/ page has a starter file for each game."
            )
