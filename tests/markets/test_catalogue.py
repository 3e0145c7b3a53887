import json
from datetime import UTC, datetime
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games.bots.samples import sample_quotes
from games.markets import catalogue
from games.markets.catalogue import ENOUGH, Catalogue, deal_lot, shelves
from games.markets.models import CATEGORIES, Market, Status
from games.markets.samples import load_samples
from games.rules.auction.making import is_usable

pytestmark = pytest.mark.django_db


def stock(count, category="Tech", **fields):
    fields = {"earlier": 40, "current": 50, "usable": True, "source": "Polymarket"} | fields
    start = Market.objects.count()
    Market.objects.bulk_create(
        Market(
            **{"key": str(n), "question": f"Real question {n}?", "category": category} | fields,
            as_of=datetime(2026, 5, 1, 23, 59, tzinfo=UTC),
        )
        for n in range(start, start + count)
    )


def sources_dealt(lots=60):
    rng = Random(1)
    in_play = Catalogue()
    dealt = [in_play.deal(rng) for _ in range(lots)]
    return {(lot.category, card.source) for lot in dealt for card in lot.positions}


def test_the_samples_fill_every_category_with_different_usable_markets():
    quotes = sample_quotes()
    everything = [quote for category in CATEGORIES for quote in quotes[category]]
    assert len({quote.market for quote in everything}) == len(everything) >= 210
    assert all(len({quote.event for quote in quotes[category]}) >= 30 for category in CATEGORIES)
    assert all(is_usable(quote.earlier, quote.current) and quote.source == "Sample" for quote in everything)
    assert max(len(quote.market) for quote in everything) <= 60


def test_loading_the_samples_again_changes_nothing_and_keeps_a_retirement():
    assert load_samples() == Market.objects.count() > 0
    Market.objects.filter(key="sample-tech-01").update(status=Status.RETIRED)
    assert load_samples() == 0
    assert Market.objects.get(key="sample-tech-01").status == Status.RETIRED


def test_an_empty_database_deals_samples():
    assert sources_dealt() == {(category, "Sample") for category in CATEGORIES}


@pytest.mark.parametrize("loaded", [True, False])
def test_imported_markets_replace_the_samples_only_where_there_are_enough(loaded):
    if loaded:
        load_samples()
    stock(ENOUGH, "Tech")
    stock(ENOUGH - 1, "Macro")
    stock(ENOUGH, "Sports", question="The same question?")
    stock(ENOUGH, "World", status=Status.CLOSED)
    stock(ENOUGH, "Crypto", usable=False)
    assert sources_dealt() == {(name, "Polymarket" if name == "Tech" else "Sample") for name in CATEGORIES}


def test_a_category_of_ones_own_is_dealt_with_its_source_and_date():
    stock(ENOUGH, "Weather", source="Almanac")
    lot = next(lot for seed in range(99) if (lot := deal_lot(Random(seed))).category == "Weather")
    assert {(card.source, card.as_of) for card in lot.positions} == {("Almanac", "2026-05-01")}


def test_a_category_whose_samples_staff_retired_is_not_dealt():
    load_samples()
    Market.objects.filter(category="Politics").update(status=Status.RETIRED)
    assert [shelf.category for shelf in shelves()] == list(CATEGORIES[1:])


def test_a_wholly_retired_catalogue_still_deals():
    load_samples()
    Market.objects.update(status=Status.RETIRED)
    assert len(deal_lot(Random(1)).positions) == 7


def test_markets_retired_in_the_middle_of_a_deal_do_not_stop_it():
    load_samples()
    counted = Catalogue()
    Market.objects.update(status=Status.RETIRED)
    assert len(counted.deal(Random(1)).positions) == 7


def test_a_retirement_counts_at_the_next_deal_and_an_import_within_seconds(monkeypatch):
    def dealt():
        return {card.market for seed in range(40) for card in deal_lot(Random(seed)).positions}

    monkeypatch.setattr(catalogue, "monotonic", lambda: 0)
    load_samples()
    retired = min(dealt())
    Market.objects.filter(question=retired).update(status=Status.RETIRED)
    assert retired not in dealt()
    stock(ENOUGH, "Weather")
    monkeypatch.setattr(catalogue, "monotonic", lambda: catalogue.LISTING_SECONDS)
    assert dealt() & set(Market.objects.filter(category="Weather").values_list("question", flat=True))
    Market.objects.exclude(category="Weather").update(status=Status.RETIRED)
    assert {deal_lot(Random(seed)).category for seed in range(10)} == {"Weather"}


def test_one_huge_event_does_not_crowd_out_the_others():
    load_samples()
    Market.objects.update(status=Status.RETIRED)
    stock(600, event="huge")
    stock(6)
    events = dict(Market.objects.values_list("question", "event"))
    for seed in range(5):
        assert [events[card.market] for card in deal_lot(Random(seed)).positions].count("huge") == 1


def test_preview_lots_prints_lots_as_in_a_record_and_stores_nothing():
    out = StringIO()
    call_command("preview_lots", "--count", "3", stdout=out)
    lots = [json.loads(line) for line in out.getvalue().splitlines()]
    assert len(lots) == 3
    for lot in lots:
        assert set(lot) == {"category", "range", "positions"}
        assert [set(card) for card in lot["positions"]] == [
            {"market", "side", "entry", "current", "size"}
        ] * 7
        value = sum((card["current"] - card["entry"]) * card["size"] for card in lot["positions"])
        assert lot["range"][0] <= value <= lot["range"][1]
    assert not Market.objects.exists()
