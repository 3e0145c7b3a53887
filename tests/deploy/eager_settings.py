"""A server with every periodic job, which looks for incidents often enough for a test to wait."""

from tests.settings import *  # noqa: F403
from tests.settings import CELERY_BEAT_SCHEDULE, PERIODIC_JOBS

_ALERTS = "games.polyzoa.incidents.send_alerts"
PERIODIC_JOBS[_ALERTS] = CELERY_BEAT_SCHEDULE[_ALERTS]["schedule"] = 1
