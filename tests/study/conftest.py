import pytest

from games.markets.samples import load_samples


@pytest.fixture
def markets(db):
    load_samples()
