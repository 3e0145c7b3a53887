from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.markets import feed, polymarket
from games.markets.feed import refresh, refresh_if_enabled
from games.markets.importing import store
from games.markets.models import FeedRun, Market, Status
from games.markets.samples import load_samples
from tests.markets.builders import event, market, read, row, sheet

pytestmark = pytest.mark.django_db


def page(*markets, cursor=None):
    return {"events": [event(*markets)] if markets else []} | ({"next_cursor": cursor} if cursor else {})


def run_feed(gamma, *replies):
    gamma.replies += replies
    waits = []
    refresh(FeedRun.objects.create(), waits.append)
    return FeedRun.objects.first(), waits


def statuses():
    return dict(Market.objects.exclude(source="Sample").values_list("key", "status"))


def test_a_feed_that_is_off_asks_for_nothing(gamma, settings):
    settings.LIVE_MARKETS = False
    assert refresh_if_enabled() is None
    assert not gamma.requests
    assert not FeedRun.objects.exists()


def test_it_pages_by_cursor_and_records_the_outcome(gamma, subjects):
    gamma.replies += [
        page(market("1"), market("2", outcomePrices="oops"), None, cursor="a=="),
        page(market("3"), market("4", question="Will the king die?")),
    ]
    refresh_if_enabled()
    query = {"closed": "false", "limit": "100", "volume_min": "100000"}
    assert gamma.requests == [("/events/keyset", query), ("/events/keyset", query | {"after_cursor": "a=="})]
    assert statuses() == {"1": "open", "3": "open", "4": "tasteless"}
    run = FeedRun.objects.get()
    assert (run.outcome, run.pages, run.added) == ("complete", 2, 3)
    assert run.skipped == {"malformed outcomePrices": 1, "malformed": 1}


def test_a_whole_listing_retires_closed_and_stale_markets_of_its_own_only(gamma):
    samples = load_samples()
    store(read([event(*map(market, ["kept", "closed", "stale", "recent"]))]))
    store(read(sheet(row("csv"))))
    Market.objects.filter(key="recent").update(as_of=timezone.now() - timedelta(days=2))
    run, _ = run_feed(gamma, page(market("kept"), market("closed", closed=True), cursor="a"), page())
    assert statuses() == {
        "kept": "open",
        "closed": "closed",
        "stale": "stale",
        "recent": "open",
        "csv": "open",
    }
    assert (run.outcome, run.updated, run.retired) == ("complete", 1, 2)
    assert Market.objects.filter(source="Sample", status=Status.OPEN).count() == samples


@pytest.mark.parametrize(
    ("replies", "problem"),
    [
        ([(429, {})] * 3, "status 429"),
        ([(429, {"Retry-After": "3600"})], "a wait of 3600 s"),
        ([(503, {})] * 3, "status 503"),
        ([(422, {})], "status 422"),
        ([b"<html>"] * 3, "not JSON"),
        ([{"error": "no"}], "no list of events"),
        ([page(cursor="b")], "an empty page"),
        ([page(market("new"), cursor="a")], "repeated a cursor"),
    ],
)
def test_trouble_keeps_the_pages_before_it_and_retires_nothing(gamma, replies, problem):
    store(read([event(market("old"))]))
    run, _ = run_feed(gamma, page(market("new"), cursor="a"), *replies)
    assert run.outcome == "partial"
    assert problem in run.problem
    assert statuses() == {"old": "open", "new": "open"}
    assert not gamma.replies


@pytest.mark.parametrize("reply", [page(), page(market(outcomePrices="?"))])
def test_a_listing_with_nothing_readable_retires_nothing(gamma, reply):
    store(read([event(market("old"))]))
    assert run_feed(gamma, reply)[0].outcome == "failed"
    assert statuses() == {"old": "open"}


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", 2)])
def test_a_429_is_retried_after_the_wait_it_asks_for(gamma, header, wait):
    run, waits = run_feed(gamma, (429, {"Retry-After": header}), page(market()))
    assert (run.outcome, waits) == ("complete", [wait])


@pytest.mark.parametrize(
    ("limit", "value", "replies", "problem"),
    [
        ("TIMEOUT", 0.05, ["hang"] * 3, "did not answer in time"),
        ("MOST_PAGE_BYTES", 10, [page(market())], "too large"),
        ("LONGEST_RUN", -1, [page(market())], "ran past"),
        ("MOST_PAGES", 1, [page(market(), cursor="a")], "more than 1 pages"),
    ],
)
def test_a_refresh_is_bounded(gamma, monkeypatch, limit, value, replies, problem):
    monkeypatch.setattr(polymarket, limit, value)
    assert problem in run_feed(gamma, *replies)[0].problem


def test_one_refresh_runs_at_a_time_and_an_abandoned_one_gives_way(gamma):
    running = FeedRun.objects.create()
    assert refresh_if_enabled() is None
    FeedRun.objects.update(started_at=timezone.now() - feed.ABANDONED_AFTER)
    gamma.replies.append(page(market()))
    assert refresh_if_enabled().outcome == "complete"
    running.refresh_from_db()
    assert running.outcome == "failed"


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_during_a_request(gamma, monkeypatch):
    get, in_transaction = polymarket._get, []
    monkeypatch.setattr(
        polymarket, "_get", lambda *args: in_transaction.append(connection.in_atomic_block) or get(*args)
    )
    gamma.replies += [page(market("1"), cursor="a"), page(market("2"))]
    refresh_if_enabled()
    assert in_transaction == [False, False]
