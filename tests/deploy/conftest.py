import httpx
import pytest

from config.stack.site import Stack


@pytest.fixture
def stack():
    with Stack() as stack:
        yield stack


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client
