from typing import TextIO


class Progress:
    """A terminal gets one line that counts up. A log gets a line for each quarter."""

    def __init__(self, stream: TextIO, total: int) -> None:
        self._stream, self._total = stream, total
        self._done = 0

    def add(self, games: int) -> None:
        before, self._done = self._done, self._done + games
        live = self._stream.isatty() and self._done < self._total
        if live or 4 * before // self._total < 4 * self._done // self._total:
            self._stream.write(f"Played {self._done:,} of {self._total:,}" + ("\r" if live else "\n"))
            self._stream.flush()
