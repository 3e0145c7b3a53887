import logging
import random
import time

logger = logging.getLogger(__name__)

FIRST_PAUSE_SECONDS = 0.25
# Under a competition's shortest clock, so that an agent is back in time for the turn that an outage restarts.
LONGEST_PAUSE_SECONDS = 1


class Unreachable(Exception):
    """The site didn't answer. If a command was on its way, only a fresh view can say whether it counted."""


class Backoff:
    """Longer and longer pauses, until `patience` seconds of trouble in a row have gone by."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.reset()

    def reset(self) -> None:
        self._since: float | None = None
        self._pause = FIRST_PAUSE_SECONDS

    def pause_after(self, trouble: Unreachable) -> None:
        if self._since is None:
            self._since = time.monotonic()
        if time.monotonic() - self._since >= self._patience:
            raise trouble
        if self._pause == FIRST_PAUSE_SECONDS:
            logger.warning("%s Trying again.", trouble)
        # Uneven, so that the agents of a site that restarts don't all come back at once.
        time.sleep(self._pause * random.uniform(0.5, 1))
        self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
