import pytest

from tests.courses.classroom import Classroom


@pytest.fixture
def classroom(db):
    return Classroom(["Ada Lovelace", "Blaise Pascal", "Carl Gauss"])
