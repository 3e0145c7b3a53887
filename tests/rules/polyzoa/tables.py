"""Tables at any point of a chosen deck, for the tests of both games."""

import json
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

from games.rules.polyzoa.breakers import BOOKS_LIMITS
from games.rules.polyzoa.deck import NAMES, face
from games.rules.polyzoa.proof import publish
from games.rules.polyzoa.table import new_table
from games.rules.refusal import Refusal

EXAMPLES = Path(__file__).parents[2] / "examples"
SECRET = "5e" * 32
FACES = tuple(map(face, NAMES))

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def table_after(cards=(), *, seats=2, limits=BOOKS_LIMITS, sage=None, stack=10_000):
    table = new_table("table-1", publish("table-1", SECRET, [""] * seats), limits, sage)
    return replace(table, cards=tuple(cards), history=((stack,) * seats,) * (len(cards) + 1))


def all_but(*left):
    """The cards turned when only these are left."""
    turned = list(FACES)
    for card in left:
        turned.remove(card)
    return tuple(turned)


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def example_names(game):
    return sorted(path.stem for path in EXAMPLES.glob(f"{game}-*.json"))


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    assert caught.value.message.endswith(".")
