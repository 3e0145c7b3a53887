import pytest
from django.core.cache import cache
from django.db import connection

from tests.support.browser import browse, chromium_browser  # noqa: F401
from tests.support.sites import _embedded_processes, _production_processes, production_site, site  # noqa: F401


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix):
    # Racing tests start more threads than the pool has connections. The servers they start do use it.
    connection.settings_dict["OPTIONS"].pop("pool", None)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()
