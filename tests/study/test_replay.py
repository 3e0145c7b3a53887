import json
import re

import pytest

from games.archive.models import FinishedGame
from games.rooms import lifecycle
from games.rules.auction import record as records
from games.rules.auction.bidding import MAX_BID, Auction, close_street, place_bid
from games.rules.auction.lot import Lot, Position
from games.rules.polyzoa.table import STARTING_STACK
from tests.study.games import EXAMPLES, books_table, example, private_lot, words
from tests.support.play import guest, member, private_room

pytestmark = pytest.mark.one_database

LOT_ID = "00000000-0000-4000-8000-000000000001"


def lot_record(values, *streets):
    """Ana and Ben bid, in dollars, for cards of these values. The range is $200 to $500."""
    cards = tuple(
        Position(f"Market {index}?", "YES", 50, 51 if value > 0 else 49, abs(value) * 100)
        for index, value in enumerate(values)
    )
    auction = Auction(LOT_ID, "salt", "fingerprint", Lot("Tech", 20_000, 50_000, cards), seats=2)
    for bids in streets:
        for seat, amount in enumerate(bids):
            auction = place_bid(auction, seat, amount * 100)
        auction = close_street(auction)
    return records.build(auction, ["Ana", "Ben"])


TYPICAL = [50] * 7
BAD_BURN = [50, 50, 50, 50, 5, 5, -5]
GOOD_BURN = [50, 50, 50, 50, 99, 99, 99]
LEVEL = (250, 250)


@pytest.mark.parametrize(
    ("values", "river", "headline"),
    [
        (TYPICAL, (295, 250), "Ana earned it"),
        (TYPICAL, (260, 250), "Ana bid too low, and got away with it"),
        (BAD_BURN, (295, 250), "A sound price, but the burn cards were unkind"),
        (TYPICAL, (480, 250), "Ana overpaid on what they knew"),
        (GOOD_BURN, (480, 250), "Ana overpaid, and the cards came to the rescue"),
        (TYPICAL, (200, 210), "Ana let a bargain go"),
        (TYPICAL, (0, 0), "Ana let a bargain go Everyone passed on the River"),
        (TYPICAL, (295, 480), "Ana did well to let it go"),
        (TYPICAL, (250, 480), "Ana bid too low for a lot worth having"),
        (TYPICAL, (470, 480), "Ana bid too much, and got away with it"),
        (TYPICAL, (MAX_BID // 100, 0), "Ana overpaid on what they knew"),
    ],
)
def test_the_coach_tells_the_price_from_the_cards(replay, values, river, headline):
    assert headline in words(replay(lot_record(values, LEVEL, LEVEL, river), seat=0, step="coach"))


def test_a_seat_that_lost_is_told_what_winning_would_have_been_worth(replay):
    lost = words(replay(lot_record(TYPICAL, LEVEL, LEVEL, (300, 310)), seat=0, step="coach"))
    won = words(replay(lot_record(TYPICAL, LEVEL, LEVEL, (300, 200)), seat=0, step="coach"))
    worth = re.search(r"paid \$300 for a lot that was worth about (\$\d+)", won)[1]
    assert f"Ana’s bid of $300, had it won, would have bought a lot worth about {worth}." in lost


def test_a_bid_that_was_too_low_leads_to_a_lesson_on_bidding_more(replay):
    page = replay(lot_record(TYPICAL, LEVEL, LEVEL, (200, 300)), seat=0, step="river").text
    assert "the-unseen-cards" in page and "the-winners-curse" not in page


def test_a_gauge_puts_each_figure_where_it_belongs(replay):
    page = replay(lot_record(TYPICAL, (200, 200), (0, 0), (500, 0)), seat=0, step="coach")
    peek, flip, river = page.context["gauges"]
    assert (peek.bid, flip.bid, river.bid) == ("9.0%", None, "91.0%")
    assert (peek.estimate, peek.true_value) == ("50.0%", "50.0%")
    assert "On the cards $35080%: $251–$449" in words(page)


@pytest.mark.parametrize(
    ("seat", "step", "shown"),
    [
        (0, "peek", [0]),
        (1, "flip", [1, 2]),
        (1, "river", [1, 2, 3]),
        ("all", "peek", range(7)),
        (0, "reveal", range(7)),
    ],
)
def test_a_seat_sees_the_cards_that_it_saw(replay, seat, step, shown):
    page = replay(lot_record(TYPICAL, LEVEL, LEVEL, LEVEL), seat=seat, step=step).text
    assert [index for index in range(7) if f"Market {index}?" in page] == list(shown)


def test_a_player_arrives_at_their_coach_and_a_stranger_at_a_refusal(client, markets):
    ana = member()
    lot = private_lot(guest("Río & Co"), ana)
    assert client.get(f"/games/{lot.pk}/").status_code == 404
    client.force_login(ana.user)
    page = client.get(f"/games/{lot.pk}/")
    assert page.context["here_link"] == "?seat=1&step=coach"
    assert "Río &amp; Co" in page.text
    assert "On what you knew" in words(page)


def test_a_wrong_link_says_so_and_starts_over(replay):
    page = replay(lot_record(TYPICAL, (300, 0)), seat=7, step="river")
    assert page.context["here_link"] == "?seat=all&step=peek"
    assert "a seat or a step that this game doesn't have" in words(page)


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.json")))
def test_every_example_replays_and_its_skill_and_luck_add_up(replay, name):
    record = example(name)
    page = replay(record, seat="all", step="coach")
    result = record["result"]
    if record["game"] == "auction":
        results = [result["profit"] * (seat == result["winner"]) for seat in range(len(record["seats"]))]
    else:
        results = [stack - STARTING_STACK for stack in result["stacks"]]
    assert [each["result"] for each in page.context["everyone"]] == results
    for seat, each in zip(("all", 0, 0), page.context["steps"][-3:], strict=True):
        assert replay(record, seat=seat, step=each["step"].key).context["here"] == each["step"]


def test_books_coach_splits_the_spread_from_what_players_paid(client, db):
    ana, ben = member("Ana"), member("Ben")
    table = books_table(ana, ben)
    client.force_login(ana.user)
    page = words(client.get(f"/games/{table.pk}/"))
    # 19 × 24 − 400 to the house, and 19 × 23 − 400 to Ben.
    assert "You paid the house 56 in spread, and gave other players 37" in page
    assert "Skill−93" in page
    assert "4 of the 19 cards left would win it, so fair value was 21.1. Bought from the house." in page
    assert "closed after 1 card." in page
    assert "Ben paid the house 0 in spread, and won 37" in words(client.get(f"/games/{table.pk}/?seat=1"))

    assert "YES on Red" not in words(client.get(f"/games/{table.pk}/?seat=1&step=1"))
    assert "19 YES on Red at 24" in words(client.get(f"/games/{table.pk}/?seat=all&step=1"))


def test_tickets_coach_grades_every_ticket_and_cash_out(replay):
    record = example("tickets-01")
    page = replay(record, seat=0, step="coach")
    mine = {
        key: [each for window in record["windows"] for each in window[key] if each["seat"] == 0]
        for key in ("tickets", "cash_outs")
    }
    text = words(page)
    assert text.count(" Risked ") == len(mine["tickets"]) > 0
    assert text.count("Riding would have paid") == len(mine["cash_outs"]) > 0
    assert all(f"took {each['amount']:,} for a ticket worth" in text for each in mine["cash_outs"])
    assert "Sage took it" in text
    (_, own), (title, sages) = page.context["charts"]
    assert title == "Sage’s skill and luck, card by card"
    assert own.grid == sages.grid
    assert own.lines != sages.lines


def test_a_void_table_says_so(replay):
    void = next(
        record
        for path in EXAMPLES.glob("*.json")
        if (record := example(path.stem))["result"].get("status") == "void"
    )
    text = words(replay(void, step="end"))
    assert "this table is void" in text
    assert "Unofficial stacks" in text


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_a_table_closed_before_its_first_card_replays(client, db, game):
    ana = member()
    room = private_room(ana, guest(), game=game)
    lifecycle.close(room.code)
    client.force_login(ana.user)
    assert "You sat this one out" in words(client.get(f"/games/{room.table.pk}/"))
    assert "What would have come next" in words(client.get(f"/games/{room.table.pk}/?step=end"))


def test_a_table_whose_record_is_wrong_leads_to_the_failed_check(client, db):
    ana = member()
    table = books_table(ana, guest())
    stored = json.loads(FinishedGame.objects.get().record_json)
    stored["windows"][0]["prices"] = {"blue": 22, "red": 24}
    FinishedGame.objects.update(record_json=json.dumps(stored))
    client.force_login(ana.user)
    assert "price for blue is 22" in words(client.get(f"/games/{table.pk}/", follow=True))
