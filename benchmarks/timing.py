"""What the benchmarks of pages share."""

import time
from collections.abc import Callable
from statistics import median

from django.db import connection

RUNS = 21


def execute(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def measure(work: Callable[[], object]) -> dict[str, float]:
    queries = 0

    def count(run: Callable[..., object], *arguments: object) -> object:
        nonlocal queries
        queries += 1
        return run(*arguments)

    with connection.execute_wrapper(count):
        work()
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return {"median_ms": round(median(times), 1), "worst_ms": round(max(times), 1), "queries": queries}
