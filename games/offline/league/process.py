"""The league's end of one entry's process. Nothing that the process does can block it past a time limit."""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import games
from games.offline.league import pickling
from games.offline.league.limits import MOST_OUTPUT_A_MOVE
from games.offline.league.memory import MemoryGauge
from games.offline.league.worker import LONGEST_ANSWER

FILES_PER_PROCESS = 2
SECONDS_BETWEEN_MEMORY_CHECKS = 0.02
GARBLED = "sent the league something that isn't a move"
# The rest of the environment may hold the site's secrets.
INHERITED = ("HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PATH", "TMPDIR")


class Crash(Exception):
    """Says what a process did, after which it can't be asked again."""


class Process:
    def __init__(self, on_output: Callable[[bytes], None], memory_mb: int) -> None:
        self._on_output, self._memory_mb = on_output, memory_mb
        self._socket, theirs = socket.socketpair()
        with theirs:
            # -P keeps an entry called random.py in the working folder from replacing Python's own.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", "games.offline.league.worker", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[theirs.fileno()],
                env=_environment(),
                start_new_session=True,
            )
        assert self._child.stdout
        self._output = self._child.stdout
        self._memory = MemoryGauge(self._child.pid)
        self._poll = select.poll()
        self._poll.register(self._socket, select.POLLIN)
        self._poll.register(self._output, select.POLLIN)

    def ask(self, message: object, seconds: float) -> dict[str, Any]:
        try:
            self._socket.settimeout(seconds)
            self._socket.sendall(pickling.dumps(message))
            answer = json.loads(self._read_line(seconds))
        except TimeoutError:
            raise Crash(f"took more than {seconds:g} s") from None
        except ConnectionError:
            raise Crash(self._how_it_ended(seconds)) from None
        except (ValueError, RecursionError):
            raise Crash(GARBLED) from None
        if not isinstance(answer, dict):
            raise Crash(GARBLED)
        if "out_of_memory" in answer:
            raise self._out_of_memory()
        return answer

    def kill(self) -> None:
        """End the process, and any that it started. Any thread may call this."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._child.wait()
        self._socket.close()
        self._output.close()

    def _read_line(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        line, printed = b"", 0
        while not line.endswith(b"\n"):
            left = max(0, deadline - time.monotonic())
            ready = dict(self._poll.poll(min(left, SECONDS_BETWEEN_MEMORY_CHECKS) * 1000))
            if self._memory.read_mb() > self._memory_mb:
                raise self._out_of_memory()
            if not ready:
                if left:
                    continue
                raise TimeoutError
            # Output is read first, so that it counts against the move that printed it.
            if self._output.fileno() in ready:
                if output := os.read(self._output.fileno(), MOST_OUTPUT_A_MOVE):
                    self._on_output(output)
                else:
                    self._poll.unregister(self._output)
                if (printed := printed + len(output)) > MOST_OUTPUT_A_MOVE:
                    raise Crash(f"printed more than {MOST_OUTPUT_A_MOVE // 1024} KB at once")
            elif not (more := self._socket.recv(LONGEST_ANSWER)):
                raise ConnectionError
            elif len(line := line + more) > LONGEST_ANSWER:
                raise Crash(GARBLED)
        return line

    def _out_of_memory(self) -> Crash:
        return Crash(f"needed more than {self._memory_mb:,} MB of memory, which --memory-mb can raise")

    def _how_it_ended(self, seconds: float) -> str:
        try:
            status = self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            return "closed its connection to the league"
        return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"


def _environment() -> dict[str, str]:
    paths = [str(Path(games.__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
    return {name: os.environ[name] for name in INHERITED if name in os.environ} | {
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "PYTHONUTF8": "1",
        # The order of a set would otherwise differ from run to run.
        "PYTHONHASHSEED": "0",
        # Each thread of a numerical library reserves memory, and takes a core from the other entries.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
