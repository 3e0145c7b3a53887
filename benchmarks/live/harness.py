"""Starts a stack, and points this process's Django at it."""

import os
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import django

from config.stack.process import HOST, Process
from config.stack.site import Stack

# Every simulated player comes from this machine's one address.
ONE_ADDRESS = {"BURNCARD_SOCKETS_PER_ADDRESS": "100000"}


@dataclass
class Servers:
    webs: list[Process]
    workers: list[Process]
    others: list[Process]

    def cpu_seconds(self) -> dict[str, float]:
        """So far, by kind of process. The simulated players run in this one."""
        used = {"players": time.process_time(), "stolen": stolen_seconds()}
        for process in (*self.webs, *self.workers, *self.others):
            used[process.name] = used.get(process.name, 0) + cpu_seconds(process.pid)
        return used


def new_stack() -> Stack:
    return Stack({"SECRET_KEY": secrets.token_hex(32), **ONE_ADDRESS})


def start(stack: Stack, *, embedded: bool, webs: int, workers: int) -> Servers:
    """Import nothing that uses Django's models before this returns."""
    if embedded:
        servers = Servers([stack.web()], [], [])
    else:
        others = [stack.postgres(), stack.redis(), stack.beat()]
        servers = Servers(
            [stack.web() for _ in range(webs)], [stack.worker() for _ in range(workers)], others
        )
    stack.start()
    adopt(stack)
    return servers


def adopt(stack: Stack) -> None:
    os.environ.clear()
    os.environ.update(stack.env, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()


@contextmanager
def throwaway_database(*, postgres: bool = False) -> Iterator[None]:
    """Set Django up in this process on an empty database, with no servers."""
    with Stack() as stack:
        if postgres:
            stack.postgres(durable=False).start()
        adopt(stack)
        yield


def resident_kb(process: Process) -> int:
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1024


def cpu_seconds(pid: int) -> float:
    """Of a process and its descendants, living or not."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (FileNotFoundError, ProcessLookupError):
        return 0  # It has just ended, as PostgreSQL's processes often do.
    own = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_seconds(int(child)) for child in children)


def stolen_seconds() -> float:
    """How long this virtual machine's cores have waited while its host ran something else."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
