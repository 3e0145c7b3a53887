"""Starts a stack, and points this process's Django at it."""

import multiprocessing
import os
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import django

from config.stack.process import HOST, Process
from config.stack.site import Stack

# Every simulated player comes from this machine's one address.
ONE_ADDRESS = {"BURNCARD_SOCKETS_PER_ADDRESS": "100000"}
BATCH = 25

# Calls a function on each batch of a list, and returns what the calls did.
InBatches = Callable[[Callable[[list[Any]], Any], list[Any]], list[Any]]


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

    def kill_all_but_the_stores(self) -> None:
        for process in (*self.webs, *self.workers, *self.others):
            if process.name not in ("postgres", "redis"):
                process.kill()


def new_stack(**env: str) -> Stack:
    return Stack({"SECRET_KEY": secrets.token_hex(32), **ONE_ADDRESS, **env})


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


def one_by_one(work: Callable[[list[Any]], Any], items: list[Any]) -> list[Any]:
    return list(map(work, _batches(items)))


def other_processes(count: int | None = None) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), django.setup)


@contextmanager
def on_every_core() -> Iterator[InBatches]:
    with other_processes() as pool:
        yield lambda work, items: list(pool.map(work, _batches(items)))


def _batches(items: list[Any]) -> list[list[Any]]:
    return [items[start : start + BATCH] for start in range(0, len(items), BATCH)]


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
