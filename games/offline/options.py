"""What the command lines of `simulate` and `league` share."""

import os
from collections.abc import Mapping
from typing import Any

MOST_JOBS = 256
INTERRUPTED = 130


class RunError(Exception):
    """Why a simulation or a league can't start or go on, in a sentence for its user."""


def usual_jobs() -> int:
    return min(os.cpu_count() or 1, MOST_JOBS)


def check_ranges(options: Mapping[str, Any], ranges: Mapping[str, tuple[float, float]]) -> None:
    for name, (least, most) in ranges.items():
        if not least <= options[name] <= most:
            raise RunError(f"--{name.replace('_', '-')} must be from {least} to {most:,}.")
