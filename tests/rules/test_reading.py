from dataclasses import dataclass

import pytest

from games.rules.records import Discrepancy, read


@dataclass(frozen=True)
class Shape:
    count: int


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return {"count": 1, "more": value}


def circular():
    record = {"count": 1}
    record["more"] = record
    return record


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: nested(20_000), "nested too deeply"),
        (lambda: {"count": 10**5000}, "number too long"),
        (circular, "holds itself"),
        (lambda: {"count": "1"}, "^count: "),
    ],
)
def test_whatever_cannot_be_read_is_a_discrepancy(make, words):
    with pytest.raises(Discrepancy, match=words):
        read(Shape, make())
