"""Sets Python's garbage collector and threads up for our processes."""

import gc
import sys

import django

ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def load_django() -> None:
    """Collections would walk all the code again and again, as it loads and as a command exits."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    django.setup()
    gc.freeze()


def tune(switch_seconds: float) -> None:
    """For a web server or a worker, which must answer within milliseconds, once it has loaded its code."""
    # A move or a step waits for the GIL after each of its queries, by default 5 ms if another thread is busy.
    sys.setswitchinterval(switch_seconds)
    # A collection stops every room. The young are few if they are collected often, and the old can wait.
    gc.freeze()
    gc.set_threshold(2000, 2000, 10)
