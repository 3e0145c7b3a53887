"""The ways to meet puzzles. Each mode decides what comes next, when a run is over, and what its page says."""

from games.training.models import Run
from games.training.modes.base import Mode
from games.training.modes.daily import Daily
from games.training.modes.lesson import LessonMode
from games.training.modes.mistakes import Mistakes
from games.training.modes.puzzles import Puzzles
from games.training.modes.sprint import Sprint

MODES: dict[str, type[Mode]] = {mode.name: mode for mode in (Puzzles, LessonMode, Sprint, Daily, Mistakes)}


def mode_of(run: Run) -> Mode:
    return MODES[run.mode](run.key, run.hard)
