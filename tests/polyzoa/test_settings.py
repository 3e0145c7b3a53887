import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.settings import games


def breakers():
    return runpy.run_path(games.__file__)["POLYZOA_BREAKERS"]


def test_each_breaker_can_be_set_from_the_environment(monkeypatch):
    monkeypatch.setenv("BURNCARD_TICKETS_CARD_LIMIT", " 20000 ")
    monkeypatch.setenv("BURNCARD_BOOKS_TABLE_LIMIT", "")
    assert breakers() == {"books": (5_000, 10_000), "tickets": (20_000, 30_000)}


@pytest.mark.parametrize("text", ["-1", "5,000", "lots", "10000000000"])
def test_a_bad_limit_names_its_variable(monkeypatch, text):
    monkeypatch.setenv("BURNCARD_BOOKS_CARD_LIMIT", text)
    with pytest.raises(ImproperlyConfigured, match="BURNCARD_BOOKS_CARD_LIMIT"):
        breakers()
