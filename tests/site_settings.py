"""For the servers behind the `site` and `production_site` fixtures."""

import os

from tests.settings import *  # noqa: F403
from tests.settings import CELERY_BEAT_SCHEDULE, INSTALLED_APPS, PERIODIC_JOBS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.patience.PatientServer"]
# A job's query could deadlock with the emptying of the database between two tests.
# A test that needs one names it in SITE_JOB, and stops the server before it ends.
PERIODIC_JOBS = {job: every for job, every in PERIODIC_JOBS.items() if job == os.environ.get("SITE_JOB")}
CELERY_BEAT_SCHEDULE = {"sweep": CELERY_BEAT_SCHEDULE["sweep"]}
