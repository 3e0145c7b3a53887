"""Model-written files with invented markets, in shapes that people really save."""

from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.markets.models import Market

pytestmark = pytest.mark.django_db

CASES = Path(__file__).with_name("cases")
TWO_MARKETS = [("Macro", 55, 62, "open"), ("Crypto", 55, 62, "open")]


def import_files(*names):
    call_command("import_markets", *(CASES / name for name in names), stdout=StringIO())
    return list(Market.objects.order_by("pk").values_list("category", "earlier", "current", "status"))


@pytest.mark.parametrize(
    ("name", "markets"),
    [
        ("heading-with-recent.csv", [("World", 40, 65, "open")]),
        ("statuses.csv", [("World", 40, 60, "open"), *[("World", 40, 60, "closed")] * 3]),
        ("gamma-as-sheet.csv", TWO_MARKETS),
        ("snake-case.json", TWO_MARKETS),
        ("one-a-line.jsonl", TWO_MARKETS),
        ("blanks-and-short-offset.json", TWO_MARKETS),
        ("tags-as-text.json", TWO_MARKETS[:1]),
        ("leagues-without-tags.json", [("Sports", 55, 62, "open")] * 3),
    ],
)
def test_each_file_gives_its_markets(name, markets):
    assert import_files(name) == markets


@pytest.mark.parametrize("first", [["sheet-one.csv"], ["sheet-one.csv", "sheet-two.csv"]])
def test_two_sheets_that_both_number_from_one_both_stand(first):
    import_files(*first)
    assert import_files("sheet-two.csv") == [("World", 45, 30, "open"), ("Tech", 55, 70, "open")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sharp-s-category.csv", "row 2: category .* is longer than 40 characters"),
        ("another-exchange.json", "not a form we read. Burncard reads a CSV file .* and Polymarket's"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(name, message):
    with pytest.raises(CommandError, match=message):
        import_files(name)
    assert not Market.objects.exists()
