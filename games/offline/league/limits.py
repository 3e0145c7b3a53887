from dataclasses import dataclass

# A process that hangs, dies or runs out of memory is started again, until it has done so this often.
MOST_CRASHES_IN_A_ROW = 3
MOST_CRASHES = 20
MOST_OUTPUT_A_MOVE = 64 * 1024


@dataclass(frozen=True)
class Limits:
    """What each entry may use. Times are by the wall clock."""

    move_seconds: float = 1
    load_seconds: float = 60
    memory_mb: int = 1024
