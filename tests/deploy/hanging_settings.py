"""A site whose only jobs are those of `hanging_jobs`. The last is given little time."""

from config import jobs_worker
from config.settings.rooms import beat_schedule
from tests.settings import *  # noqa: F403

# So that three jobs fill them.
jobs_worker.PROCESSES = 3
PERIODIC_JOBS = {f"tests.deploy.hanging_jobs.{name}": 0.2 for name in ("first", "second", "third", "limited")}
CELERY_BEAT_SCHEDULE = beat_schedule(PERIODIC_JOBS)
CELERY_BEAT_SCHEDULE["tests.deploy.hanging_jobs.limited"]["options"]["soft_time_limit"] = 1
