"""Every test in this folder runs on a site that a release wrote and today's migrations upgraded.

A file's tests get the first release's site, unless it sets `RELEASE = second_release`.
Each upgrade is done once for the run. Each test is rolled back, so none may ask for `transactional_db`
or a server. The clock stands just after the data was saved, with its games still in play.
"""

from contextlib import contextmanager
from functools import cache

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from time_machine import travel

from tests.upgrade import release


@contextmanager
def _default_database(name):
    def switch(to):
        connection.close()
        connection.settings_dict["NAME"] = to
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    switch(name)
    try:
        yield
    finally:
        switch(usual)


@cache
def _upgraded_database(saved):
    # The name of a file in SQLite. Either kind goes with the run's temporary folder.
    name = f"{connection.settings_dict['NAME']}_{saved.commit}"
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {connection.ops.quote_name(name)}")
    with _default_database(name):
        saved.load()
        with travel(saved.SAVED_AT, tick=False):
            call_command("migrate", verbosity=0)
    return name


@pytest.fixture(scope="module")
def _saved_site(request, django_db_setup, django_db_blocker):
    saved = getattr(request.module, "RELEASE", release)
    with django_db_blocker.unblock():
        name = _upgraded_database(saved)
    with _default_database(name):
        yield saved


@pytest.fixture(autouse=True)
def _upgraded_site(_saved_site, db, time_machine):
    time_machine.move_to(_saved_site.SAVED_AT)
