"""The production stack notices a server that is gone, and recovers unaided when it is back."""

import psycopg
import pytest

from config.stack.site import Stack
from tests.support.eventually import eventually

pytestmark = [pytest.mark.postgres, pytest.mark.redis]

HEALTHY = {"database": "ok", "redis": "ok", "clock": "ok"}


@pytest.fixture(scope="module")
def production():
    with Stack({"DJANGO_SETTINGS_MODULE": "tests.settings"}) as stack:
        stack.named = {"database": stack.postgres(durable=False), "redis": stack.redis()}
        stack.worker()
        stack.beat()
        stack.url = stack.web().url
        stack.start()
        yield stack


def is_healthy(production, http):
    return http.get(f"{production.url}/healthz").json() == HEALTHY


@pytest.mark.parametrize("name", ["database", "redis"])
def test_health_fails_while_a_server_is_down(production, http, name):
    eventually(lambda: is_healthy(production, http))
    production.named[name].kill()
    response = http.get(f"{production.url}/healthz")
    assert response.status_code == 503
    assert response.json()[name] != "ok"
    production.named[name].start()
    eventually(lambda: is_healthy(production, http))


def test_workers_keep_their_connections(production, http):
    eventually(lambda: is_healthy(production, http))
    reused = """
        SELECT 1 FROM pg_stat_activity
        WHERE application_name = 'burncard worker' AND query_start > backend_start + interval '0.9 s'
    """
    with psycopg.connect(production.env["DATABASE_URL"], autocommit=True) as database:
        eventually(lambda: database.execute(reused).fetchone())
