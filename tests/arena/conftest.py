import pytest

from games.markets.samples import load_samples


@pytest.fixture
def arena(transactional_db):
    """Tables wake each other after a commit, so these tests need real ones."""
    load_samples()
