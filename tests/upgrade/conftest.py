"""Every test in this folder runs on a site that the release wrote and today's migrations upgraded.

The upgrade is done once for the run. Each test is rolled back, so none may ask for `transactional_db` or a
server. The clock stands just after the data was saved, with its games still in play.
"""

from contextlib import contextmanager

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


@pytest.fixture(scope="session")
def _upgraded_database(django_db_setup, django_db_blocker):
    # The name of a file in SQLite. Either kind goes with the run's temporary folder.
    name = f"{connection.settings_dict['NAME']}_upgraded"
    with django_db_blocker.unblock():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"CREATE DATABASE {connection.ops.quote_name(name)}")
        with _default_database(name):
            release.load()
            with travel(release.SAVED_AT):
                call_command("migrate", verbosity=0)
    return name


@pytest.fixture(scope="module")
def _on_the_upgraded_database(_upgraded_database):
    with _default_database(_upgraded_database):
        yield


@pytest.fixture(autouse=True)
def _upgraded_site(_on_the_upgraded_database, db, time_machine):
    time_machine.move_to(release.SAVED_AT)
