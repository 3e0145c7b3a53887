from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

import pytest

from games.api.reference import reference
from games.api.v1 import openapi
from games.rooms import game as registry
from games.rules.verify import CHECKERS

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def _registries_put_back(settings):
    engines = deepcopy(settings.TEMPLATES)
    for engine in engines:
        engine["DIRS"] += [HERE / "oddone" / "templates"]
    settings.TEMPLATES = engines
    _forget_the_api_documents()
    with patch.dict(registry._games), patch.dict(CHECKERS):
        yield
    _forget_the_api_documents()


def _forget_the_api_documents():
    openapi.cache_clear()
    reference.cache_clear()
