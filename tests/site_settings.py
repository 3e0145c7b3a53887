"""For the servers behind the `site` and `production_site` fixtures."""

from tests.settings import *  # noqa: F403
from tests.settings import CELERY_BEAT_SCHEDULE, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.patience.PatientServer"]
# A job's query could deadlock with the emptying of the database between two tests.
PERIODIC_JOBS = {}
CELERY_BEAT_SCHEDULE = {"sweep": CELERY_BEAT_SCHEDULE["sweep"]}
