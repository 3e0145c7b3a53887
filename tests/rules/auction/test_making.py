from dataclasses import replace
from random import Random

import pytest

from games.bots.samples import sample_quotes
from games.rules.auction.game import deal_lot
from games.rules.auction.making import Quote, TooFewMarkets, is_usable, make_lot
from games.rules.auction.quality import measure


def quotes(events, earlier=30, current=45):
    return [
        Quote(f"Market {index}?", event, earlier, current, "Somewhere", "2026-05-01")
        for index, event in enumerate(events)
    ]


@pytest.fixture(scope="module")
def lots():
    catalogue, rng = sample_quotes(), Random(1)
    return [deal_lot(catalogue, 2, rng).lot for _ in range(2000)]


def test_made_lots_meet_every_figure(lots):
    assert measure(lots).shortfalls == []


def centred(lot):
    return replace(lot, low=lot.true_value * 2 // 3, high=lot.true_value * 4 // 3)


def best_card_first(lot):
    return replace(lot, positions=tuple(sorted(lot.positions, key=lambda card: -card.value)))


def no_losers(lot):
    gains = (replace(card, entry=min(card.entry, card.current)) for card in lot.positions)
    return replace(lot, positions=tuple(gains))


def one_market(lot):
    return replace(lot, positions=tuple(replace(card, market="Same?") for card in lot.positions))


def last_card_decides(lot):
    return replace(lot, positions=(*lot.positions[:6], replace(lot.positions[6], size=100_000)))


@pytest.mark.parametrize(
    ("spoil", "shortfall"),
    [
        (centred, "fifths"),
        (centred, "bad_ranges"),
        (best_card_first, "favour"),
        (no_losers, "with_a_loser"),
        (one_market, "repeated_markets"),
        (last_card_decides, "explained"),
    ],
)
def test_the_measure_notices_a_poor_lot_maker(lots, spoil, shortfall):
    assert shortfall in measure([spoil(lot) for lot in lots[:300]]).shortfalls


def test_cards_keep_their_markets_prices_on_the_side_held():
    rng = Random(2)
    cards = [card for _ in range(20) for card in make_lot("Tech", quotes("abcdefg"), rng).positions]
    assert {(card.side, card.entry, card.current) for card in cards} == {("YES", 30, 45), ("NO", 70, 55)}
    assert {(card.source, card.as_of) for card in cards} == {("Somewhere", "2026-05-01")}
    assert all(card.size > 0 and card.size % 5 == 0 for card in cards)


@pytest.mark.parametrize(("events", "different"), [("a" * 40 + "bcdefg", 7), ("a" * 40 + "bc", 3)])
def test_events_differ_as_far_as_the_catalogue_allows(events, different):
    catalogue = quotes(events)
    event_of = {quote.market: quote.event for quote in catalogue}
    for seed in range(20):
        markets = {card.market for card in make_lot("Tech", catalogue, Random(seed)).positions}
        assert (len(markets), len({event_of[market] for market in markets})) == (7, different)


@pytest.mark.parametrize(("earlier", "current"), [(1, 99), (99, 1), (50, 52)])
def test_the_largest_and_smallest_moves_make_lots(earlier, current):
    for seed in range(30):
        lot = make_lot("Tech", quotes("abcdefg", earlier, current), Random(seed))
        assert lot.low <= lot.true_value <= lot.high


@pytest.mark.parametrize("catalogue", [[], quotes("abcdef"), quotes("abcdef") * 2, quotes("abcdefg", 30, 31)])
def test_too_few_different_usable_markets(catalogue):
    with pytest.raises(TooFewMarkets, match="needs 7 markets"):
        make_lot("Tech", catalogue, Random(0))


@pytest.mark.parametrize(
    ("earlier", "current", "usable"),
    [(50, 52, True), (52, 50, True), (50, 51, False), (0, 50, False), (50, 100, False)],
)
def test_a_usable_market_moved_two_cents(earlier, current, usable):
    assert is_usable(earlier, current) == usable


def test_a_seed_repeats_its_lot():
    first, again, other = (make_lot("Tech", quotes("abcdefghij"), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other
