"""A server with every periodic job, which looks for mail to send often enough for a test to wait."""

from tests.settings import *  # noqa: F403
from tests.settings import CELERY_BEAT_SCHEDULE, PERIODIC_JOBS

for _job in "games.polyzoa.incidents.send_alerts", "games.notices.mail.send_due":
    PERIODIC_JOBS[_job] = CELERY_BEAT_SCHEDULE[_job]["schedule"] = 1
