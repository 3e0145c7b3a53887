import pytest

from tests.api.agents import agent
from tests.support import sites


@pytest.fixture(scope="package")
def _embedded_processes(django_db_setup, django_db_blocker):
    """One server for the whole package, since starting it takes longer than most of these tests."""
    yield from sites.processes(django_db_blocker, production=False)


@pytest.fixture
def ada(site):
    return agent()


@pytest.fixture
def http(site, ada):
    with ada.http(site) as client:
        yield client
