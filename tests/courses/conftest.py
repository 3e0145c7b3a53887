import pytest

from games.courses import marking
from tests.courses.classroom import Classroom


@pytest.fixture(autouse=True)
def _pages_wait_for_all_grading(monkeypatch):
    """So that what a page shows doesn't depend on the machine's speed."""
    monkeypatch.setattr(marking, "SECONDS_TO_CATCH_UP", 600)


@pytest.fixture
def classroom(db):
    return Classroom(["Ada Lovelace", "Blaise Pascal", "Carl Gauss"])
