"""A strategy file, as a strategy that runs in its own process, and never raises, hangs or prints."""

from pathlib import Path
from typing import Any

from games.offline.league.conduct import Conduct, printable
from games.offline.league.limits import MOST_CRASHES, MOST_CRASHES_IN_A_ROW, Limits
from games.offline.league.process import GARBLED, Crash, Process


class IsolatedStrategy:
    def __init__(self, file: Path, commands: tuple[type, ...], seed: int, limits: Limits) -> None:
        self.conduct = Conduct()
        self._file, self._commands, self._seed, self._limits = file.absolute(), commands, seed, limits
        self._process: Process | None = None
        self._crashes = self._crashes_in_a_row = 0

    def start(self) -> None:
        self._process = Process(self.conduct.add_output, self._limits.memory_mb)
        # A new seed after each crash, or one that came by chance would come again at the same move.
        settings = self._file, self._commands, (self._seed + self._crashes) % 2**32, self._limits
        try:
            fault = self._process.ask(settings, self._limits.load_seconds).get("fault")
        except Crash as crash:
            fault = crash
        if fault:
            self._stop(f"failed to load: it {fault}")

    def __call__(self, view: object) -> list[Any]:
        self.conduct.turns += 1
        if not self._process and not self.conduct.stopped:
            self.start()
        if self.conduct.stopped or not self._process:
            self.conduct.faults[self.conduct.stopped] += 1
            return []
        try:
            commands = self._commands_in(self._process.ask(view, self._limits.move_seconds))
        except Crash as crash:
            self._crashed(str(crash))
            return []
        self._crashes_in_a_row = 0
        return commands

    def interrupt(self) -> None:
        """Cut short whatever another thread is waiting on this entry for."""
        self.conduct.stopped = "was interrupted"
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.close()

    def _commands_in(self, answer: dict[str, Any]) -> list[Any]:
        if "fault" in answer:
            self.conduct.add_fault(str(answer["fault"]))
            return []
        try:
            return [self._commands[kind](*values) for kind, values in answer["commands"]]
        except (LookupError, TypeError, ValueError):
            raise Crash(GARBLED) from None

    def _crashed(self, cause: str) -> None:
        self.close()
        self.conduct.add_fault(cause)
        self._crashes += 1
        self._crashes_in_a_row += 1
        if self._crashes_in_a_row == MOST_CRASHES_IN_A_ROW:
            self._stop(f"was stopped after {MOST_CRASHES_IN_A_ROW} crashes in a row")
        elif self._crashes == MOST_CRASHES:
            self._stop(f"was stopped after {MOST_CRASHES} crashes")

    def _stop(self, reason: str) -> None:
        self.close()
        self.conduct.stopped = printable(reason)
