"""A server process that can be stopped, killed and started again on the same port and data."""

import atexit
import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

HOST = "127.0.0.1"
START_SECONDS = 120
STOP_SECONDS = 15
POLL_SECONDS = 0.05


class StackError(Exception):
    """A server is not installed or did not start."""


def free_port() -> int:
    """The port is left in TIME_WAIT, so a server can bind it but nobody else is handed it meanwhile."""
    with socket.create_server((HOST, 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def unwind_on_signals() -> None:
    """Treat `kill` and a closed terminal like Ctrl-C, so that clean-up code runs."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)


def _children_of(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for listed in lists for child in listed.read_text().split()]


def _signal_all(pids: Sequence[int], number: signal.Signals) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@dataclass(eq=False)
class Process:
    name: str
    command: Sequence[str | Path]
    log: Path
    is_ready: Callable[[], bool]
    url: str = ""
    env: Mapping[str, str] | None = None
    stop_signal: signal.Signals = signal.SIGTERM
    popen_options: Mapping[str, Any] = field(default_factory=dict)
    _child: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _log_start: int = field(default=0, init=False)

    @property
    def pid(self) -> int:
        if self._child is None:
            raise StackError(f"{self.name} is not running.")
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def output(self) -> str:
        """What the process has printed since it last started."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def launch(self) -> None:
        """Start without waiting, unless it is running already."""
        if self.running:
            return
        self.kill()
        unwind_on_signals()
        atexit.register(self.stop)
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            # A session of its own lets one signal reach its children, and keeps the terminal's Ctrl-C out.
            self._child = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.popen_options,
            )

    def start(self) -> Self:
        """Start, and wait until it is ready for work."""
        self.launch()
        deadline = time.monotonic() + START_SECONDS
        while self.running and time.monotonic() < deadline:
            if self.is_ready():
                return self
            time.sleep(POLL_SECONDS)
        self.kill()
        raise StackError(f"{self.name} did not start:\n{self.output()[-4000:]}")

    def stop(self) -> int | None:
        """Ask it to finish, kill it if it won't, and return its exit status."""
        if (child := self._child) is None:
            return None
        child.send_signal(self.stop_signal)
        try:
            with suppress(subprocess.TimeoutExpired):
                child.wait(STOP_SECONDS)
        finally:
            self.kill()
        return child.returncode

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Stop it with SIGSTOP, and on Linux its children too, for the length of the block."""
        # PostgreSQL's children each lead a process group of their own.
        os.kill(self.pid, signal.SIGSTOP)
        family = [self.pid]
        try:
            family += _children_of(self.pid)
            _signal_all(family, signal.SIGSTOP)
            yield
        finally:
            _signal_all(family, signal.SIGCONT)

    def kill(self) -> None:
        """`kill -9`, with its children."""
        if (child := self._child) is None:
            return
        # macOS answers with a permission error when only zombies are left in the group.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
        self._child = None
        atexit.unregister(self.stop)
