"""Sets Python up for a process that must answer within milliseconds: a web server or a worker."""

import gc
import sys

ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def tune(switch_seconds: float) -> None:
    """Call this once the process has loaded its code."""
    # A move or a step waits for the GIL after each of its queries, by default 5 ms if another thread is busy.
    sys.setswitchinterval(switch_seconds)
    # A full collection walks every object with all rooms stopped, so make them rare and shorter.
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS, 50, 20)
