"""Make a market and the ladder."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from games.archive.models import FinishedGame
from games.auction.training import ladder
from games.bots.margin import margins
from games.polyzoa.training import crowd, market
from games.polyzoa.training.crowd import Market
from games.rooms.models import Room
from games.rules.books.house import quotes
from games.training import catalogue
from games.training.models import Run
from leaderboards.models import Entry
from tests.rules.auction.lots import lot_of
from tests.rules.auction.lots import played as bid_on
from tests.study.games import words
from tests.support.play import member
from tests.training.helpers import step, visitor

LADDER, MARKET = catalogue.exercises()["ladder"], catalogue.exercises()["market"]
# Blue is worth 4/16, or 25.
TURNED = ("red-ox", "green-man", "wild")


def without_token(response):
    return "".join(line for line in response.text.splitlines() if "csrfmiddlewaretoken" not in line)


def test_the_maker_takes_what_the_crowd_cannot_fill_among_itself():
    quote = Market(TURNED, "blue", 22, 29)
    for buyers in range(crowd.CARELESS + 1):
        for sellers in range(crowd.CARELESS + 1 - buyers):
            contracts = min(abs(buyers - sellers) * crowd.CARELESS_SIZE, crowd.MAKER_SIZE)
            assert quote.edge(quote.maker_fill(buyers, sellers)) == contracts * (4 if buyers > sellers else 3)


def test_counters_take_all_of_a_wrong_price():
    quote = Market(TURNED, "blue", 33, 37)
    assert quote.edge(quote.maker_fill(0, 0)) == quote.expected_profit() == -8 * crowd.MAKER_SIZE


def test_the_expected_profit_is_what_crowds_really_pay():
    quote, rng = Market(TURNED, "blue", 22, 29), Random(1)
    paid = fmean(quote.edge(quote.maker_fill(*quote.draw_careless(rng))) for _ in range(1500))
    assert paid == pytest.approx(quote.expected_profit(), abs=1.5)


@pytest.mark.parametrize("book", ["blue", "wild"])
def test_no_quote_on_offer_beats_the_best(book):
    offered = [
        Market.around(TURNED, book, middle, margin) for middle in range(6, 34) for margin in market.MARGINS
    ]
    assert max(quote.expected_profit() for quote in offered) == market.best_profit(TURNED, book)


@pytest.mark.django_db
def test_a_market_is_played_to_a_result_that_adds_up():
    client = visitor()
    client.post("/train/market/", {"variant": "open"})
    for _ in range(market.ROUNDS):
        session = MARKET.load(Run.objects.get().state)
        step(client, answer=round(quotes(session.turned)[session.books[len(session.rounds)]].fair), margin=4)
        page = step(client).text
    run = Run.objects.get()
    takings = market.takings(MARKET.load(run.state).rounds)
    assert run.score > 90 and takings.spread > 0 and takings.sharp == 0
    assert "Lost to the sharp ones" in page and f"Best {run.score}%" in page


@pytest.mark.django_db
def test_a_step_counts_once_and_bad_input_costs_nothing():
    client = visitor()
    client.post("/train/market/", {"variant": "open"})
    assert "whole number from 2 to 70" in step(client, answer="20.5", margin=4).text
    assert "margins shown" in step(client, answer="20", margin=40).text
    for answer in ("20", "30"):
        client.post(f"/train/market/{Run.objects.get().pk}/0/", {"answer": answer, "margin": 4})
    client.post("/train/market/", {"variant": "hard"})
    session = MARKET.load(Run.objects.get().state)
    assert session.is_reviewing and [each.market.bid for each in session.rounds] == [16]


@pytest.mark.django_db
@pytest.mark.parametrize("variant", ["open", "hard"])
def test_a_markets_page_holds_no_card_to_come_and_in_hard_mode_none_that_has_gone(variant):
    client = visitor()
    client.post("/train/market/", {"variant": variant})
    step(client, answer=20, margin=4)
    before = without_token(step(client))
    session = MARKET.load(Run.objects.get().state)
    kept = len(session.turned) if variant == "open" else 0
    changed = replace(session, deck=session.deck[:kept] + session.deck[kept:][::-1], books=session.books[:2])
    Run.objects.update(state=MARKET.dump(changed))
    assert without_token(client.get("/train/market/")) == before


@pytest.mark.django_db
def test_a_ladder_page_holds_no_unseen_card():
    client = visitor()
    before = without_token(client.post("/train/ladder/", {"variant": "novice"}))
    match = LADDER.load(Run.objects.get().state)
    cards = list(match.auction.lot.positions)
    cards = [
        card if seat == ladder.ME else replace(card, size=1, market="?") for seat, card in enumerate(cards)
    ]
    lot = replace(match.auction.lot, positions=tuple(cards))
    Run.objects.update(state=LADDER.dump(replace(match, auction=replace(match.auction, lot=lot, salt="0"))))
    assert without_token(client.get("/train/ladder/")) == before


def test_a_lot_scores_its_luck_free_margin_whatever_the_burn_cards_are():
    match = LADDER.start(Random(1), "steady")
    lot = match.auction.lot
    richer = replace(lot, positions=(*lot.positions[:-1], replace(lot.positions[-1], size=1)))
    played = ladder.bid(match, lot.high)
    other = ladder.bid(replace(match, auction=replace(match.auction, lot=richer)), lot.high)
    assert played.margins == other.margins == (margins(played.auction)[ladder.ME],)
    assert played.profits != other.profits


@pytest.mark.django_db
def test_a_margin_that_par_has_capped_can_be_checked_from_the_screen():
    client = visitor()
    client.post("/train/ladder/", {"variant": "novice"})
    auction = bid_on({ladder.ME: 1_00}, seats=2, lot=lot_of(*[50_00] * 7, low=200_00, high=500_00))
    match = ladder.Match("novice", auction, (margins(auction)[ladder.ME],), (auction.result.profit,))
    Run.objects.update(state=LADDER.dump(match))
    page = words(client.get("/train/ladder/"))
    assert "Par was $350, so the price counts as 80% of that, $280, and not as $1." in page
    assert "The winner scores $350 − $280 = $70." in page and "+$70 to your lead." in page


@pytest.mark.django_db
def test_passing_loses_a_match_which_leaves_no_record_and_opens_no_rung():
    client = visitor()
    client.post("/train/ladder/", {"variant": "novice"})
    for _ in range(2 * ladder.LOTS):
        page = step(client, **{"pass": "1"}).text
    assert "Novice wins this one" in page
    assert "open to you yet" in client.post("/train/ladder/", {"variant": "steady"}).text
    assert not (Room.objects.exists() or FinishedGame.objects.exists() or Entry.objects.exists())


@pytest.mark.django_db
def test_a_win_opens_the_next_rung_and_giving_up_does_not():
    client = visitor(member())
    client.post("/train/ladder/", {"variant": "novice"})
    run = Run.objects.get()
    ahead = replace(ladder.bid(LADDER.load(run.state), 0), margins=(100,) * ladder.LOTS)
    Run.objects.update(state=LADDER.dump(ahead))
    client.post(f"/train/ladder/{run.pk}/resign/")
    assert "Next: Novice" in client.get("/train/").text
    client.post("/train/ladder/", {"variant": "novice"})
    Run.objects.update(state=LADDER.dump(ahead))
    assert "You beat Novice" in step(client).text
    assert "against Steady" in client.post("/train/ladder/", {"variant": "steady"}).text
