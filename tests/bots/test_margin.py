from games.bots.margin import expected_value, margins, rated_margins
from games.rules.auction.bidding import MAX_BID
from games.rules.auction.scores import price_floor
from tests.rules.auction.lots import lot_of, played

CARDS = [50_00, 40_00, -10_00, 70_00, 30_00, 60_00, 60_00]
WON_ON_THE_FLIP = ({0: 200_00, 1: 200_00}, {1: 250_00})


def with_card_raised(index):
    cards = [value + 30_00 * (place == index) for place, value in enumerate(CARDS)]
    return played(*WON_ON_THE_FLIP, seats=2, lot=lot_of(*cards))


def test_only_cards_dealt_to_a_seat_or_turned_move_the_expected_value():
    plain = expected_value(with_card_raised(None))
    assert [expected_value(with_card_raised(index)) > plain for index in range(3)] == [True] * 3
    assert [expected_value(with_card_raised(index)) for index in range(3, 7)] == [plain] * 4


def test_the_winners_margin_is_the_expected_value_less_the_price():
    auction = played(*WON_ON_THE_FLIP, seats=2)
    assert margins(auction) == rated_margins(auction) == (0, expected_value(auction) - 250_00)


def test_a_gift_counts_from_the_floor():
    auction = played({0: 1})
    assert margins(auction) == (expected_value(auction) - price_floor(auction), 0, 0)


def test_an_unclaimed_lot_has_no_margin():
    assert margins(played({}, {}, {})) == (0, 0, 0)


def test_a_wild_bid_is_rated_as_a_bid_of_the_ranges_top():
    wild = played({0: MAX_BID})
    assert margins(wild)[0] == expected_value(wild) - MAX_BID
    assert rated_margins(wild) == margins(played({0: wild.lot.high}))
