"""For the servers behind the `site` and `production_site` fixtures."""

import os

from tests.settings import *  # noqa: F403
from tests.settings import CELERY_BEAT_SCHEDULE, INSTALLED_APPS, PERIODIC_JOBS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.patience.PatientServer"]
# A server outlasts the test that changed the row.
SITE_KEPT_SECONDS = 0
# A job's query could deadlock with the emptying of the database between two tests.
# A test that needs some names them in SITE_JOBS, and stops the server before it ends.
PERIODIC_JOBS = {
    job: every for job, every in PERIODIC_JOBS.items() if job in os.environ.get("SITE_JOBS", "").split()
}
CELERY_BEAT_SCHEDULE = {"sweep": CELERY_BEAT_SCHEDULE["sweep"]}
