"""How much memory an entry's process uses, on Linux."""

import re
from pathlib import Path

_FIGURE = re.compile(rb"^(VmHWM|VmRSS|RssFile):\s+(\d+) kB", re.MULTILINE)


class MemoryGauge:
    """Counts only what the process has filled itself.

    A library such as PyTorch reserves far more than it fills, and its code is shared between processes.
    """

    def __init__(self, pid: int) -> None:
        self._status = Path(f"/proc/{pid}/status")
        self._peak_kb = 0

    def read_mb(self) -> float:
        """What it uses now or, if it has set a new peak since the last reading, what it used then."""
        try:
            kb = {name: int(figure) for name, figure in _FIGURE.findall(self._status.read_bytes())}
            used = kb[b"VmHWM"] if kb[b"VmHWM"] > self._peak_kb else kb[b"VmRSS"]
            self._peak_kb = kb[b"VmHWM"]
            return (used - kb[b"RssFile"]) / 1024
        except (OSError, KeyError):
            return 0  # The process has ended, or this isn't Linux.
