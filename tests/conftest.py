from threading import Barrier
from zlib import crc32

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from hypothesis.internal.conjecture import providers

from accounts import this_site, throttle
from accounts.models import Site
from config.postgres import limits as time_limits
from games.api import limits
from games.markets import catalogue
from games.rooms import resource_errors, timers
from games.rooms.live.hub import hub
from games.rooms.threads import _database_threads, _reports_thread
from tests.support import chance, databases
from tests.support.browser import browse, chromium_browser  # noqa: F401
from tests.support.sites import _embedded_processes, _production_processes, production_site, site  # noqa: F401

# A test may import the web application, but its own long transaction must not get a server's time limits.
time_limits.enforce = lambda: None
# Only real servers are asked for static files, and each new test client would first list them all.
settings.SERVESTATIC_USE_FINDERS = settings.SERVESTATIC_USE_STATIC_ROOT = False


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    # Racing tests start more threads than the pool has connections. The servers they start do use it.
    connection.settings_dict["OPTIONS"].pop("pool", None)
    # A plan prepared in one test, on empty tables, must not be kept for a larger one.
    connection.settings_dict["OPTIONS"].pop("prepare_threshold", None)
    with django_db_blocker.unblock():
        databases.switch_to(databases.create("test", databases.migrate, depends_on=databases.MIGRATIONS))
        call_command("migrate", verbosity=0)


@pytest.fixture(autouse=True)
def _fresh_process_state():
    cache.clear()
    catalogue._listing.cache_clear()
    this_site.remember(Site())
    throttle.limiters.cache_clear()
    timers.run_on(None)
    resource_errors.forget()
    hub._checked_at = None
    limits.requests.allowances.clear()
    limits.new_rooms.allowances.clear()


@pytest.fixture(autouse=True)
def _no_luck(request, monkeypatch):
    # A server outlasts a test and remembers games by their ids, so its tests can't share any.
    has_server = {"site", "production_site"} & set(request.fixturenames)
    chance.fix_everything(monkeypatch, 1 + (crc32(request.node.name.encode()) << 16 if has_server else 0))
    # Even with a seed, Hypothesis draws on the literals of whichever modules earlier tests imported.
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)


@pytest.fixture(scope="module", autouse=True)
def _close_the_sockets_connections():
    """Their threads keep a connection each, and the next file may use another database."""
    yield
    if _database_threads.cache_info().currsize:
        everyone = Barrier(settings.DATABASE_THREADS)
        list(
            _database_threads().map(lambda _: (everyone.wait(), connection.close()), range(everyone.parties))
        )
    if _reports_thread.cache_info().currsize:
        _reports_thread().submit(lambda: connection.close()).result()
