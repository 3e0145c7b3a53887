import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.agents import new_agent
from accounts.models import Player
from leaderboards.boards import (
    board_page,
    champions,
    lines_of,
    monthly_finishes,
    page_of,
    past_months,
    player_line,
)
from leaderboards.histogram import PROFITS
from leaderboards.periods import CAREER, Period
from tests.leaderboards.scoring import NOON, member, score

pytestmark = pytest.mark.django_db
NOVEMBER = NOON - timedelta(days=30)


@pytest.fixture(autouse=True)
def _in_december(time_machine):
    time_machine.move_to(NOON)


def field(*profits, prefix="Player", **options):
    players = [member(f"{prefix} {number}") for number in range(len(profits))]
    for player, profit in zip(players, profits, strict=True):
        score(player, profit, **options)
    return players


def sit_through(lots, *players, **options):
    for _ in range(lots):
        score(None, 0, *players, **options)


def test_equal_totals_share_a_place_across_pages_and_below_zero():
    players = field(90, 50, 50, 50, 0, -20, -20, -75)
    lines = [line for number in (1, 2, 3) for line in board_page("ranked", CAREER, number, size=3).lines]
    assert [line.rank for line in lines] == [1, 2, 2, 2, 5, 6, 6, 8]
    assert [player_line(player, "ranked", CAREER) for player in players] == lines
    assert [page_of(line, size=3) for line in lines] == [1, 1, 1, 2, 2, 2, 3, 3]


def test_bands_tile_all_profits_with_no_gap_or_overlap():
    for profit in (*range(-600, 600), -(10**11), 10**11):
        band = PROFITS.band_of(profit)
        assert profit in band and PROFITS.band_of(band.start) == PROFITS.band_of(band.stop - 1) == band
        assert PROFITS.band_of(band.stop).start == band.stop


def test_ranks_equal_a_plain_count_as_players_move_within_and_between_bands():
    rng = random.Random(1)
    profits = dict.fromkeys(field(*[0] * 15), 0)
    for player in list(profits) * 3:
        gain = rng.choice([-10_000, -3, 0, 2, 10_000])
        score(player, gain)
        profits[player] += gain
    expected = {
        player: 1 + sum(other > mine for other in profits.values()) for player, mine in profits.items()
    }
    pages = [board_page("ranked", CAREER, number, size=2) for number in range(1, 9)]
    assert {line.player: line.rank for page in pages for line in page.lines} == expected
    assert {line.player: line.rank for line in lines_of(profits, "ranked", CAREER)} == expected


def test_profit_per_lot_is_rounded_to_a_cent():
    [ana] = field(-200)
    score(None, 0, ana), score(None, 0, ana)
    assert player_line(ana, "ranked", CAREER).profit_per_lot == -67


def test_champions_are_named_once_their_month_is_over(client, time_machine):
    ana, bea, cal = field(4001, 4001, 4000, at=NOVEMBER)
    score(cal, 5)
    sit_through(9, ana, bea, cal, at=NOVEMBER), sit_through(9, cal)

    def named():
        return {
            str(month): [line.player for line in tied]
            for month, tied in champions("ranked", past_months("ranked")).items()
        }

    assert named() == {"November 2026": [ana, bea]}
    november = client.get("/leaderboards/2026/11/")
    assert "Champions of November 2026" in november.text
    assert (november.context["earlier"], november.context["later"]) == (None, Period.month(2026, 12))
    assert "Champion of" not in client.get("/leaderboards/2026/12/").text
    assert [(str(line.period), line.rank) for line in monthly_finishes(cal)] == [
        ("December 2026", 1),
        ("November 2026", 3),
    ]

    time_machine.move_to(NOON.replace(year=2027, month=1, day=1, hour=0))
    assert named() == {"December 2026": [cal], "November 2026": [ana, bea]}
    assert client.get("/leaderboards/").context["period"] == Period.month(2027, 1)


@pytest.mark.parametrize(("profit", "lots"), [(-39_596_00, 10), (0, 1), (0, 10), (500, 9)])
def test_a_month_has_no_champion_without_a_profit_over_ten_lots(client, profit, lots):
    [ana] = field(profit, at=NOVEMBER)
    sit_through(lots - 1, ana, at=NOVEMBER)
    november = client.get("/leaderboards/2026/11/")
    assert "November 2026 has no champion" in november.text and november.context["crowned"] == []
    december = client.get("/leaderboards/")
    assert "Past champions" not in december.text and december.context["earlier"] == Period.month(2026, 11)
    assert ">Champion<" not in client.get(ana.get_absolute_url()).text


def test_the_champion_is_the_first_on_the_board_who_qualifies(client):
    lucky, steady, third = field(900, 500, 100, at=NOVEMBER)
    sit_through(9, steady, third, at=NOVEMBER)
    november = client.get("/leaderboards/2026/11/").context
    assert [total.player for total in november["winners"]] == november["crowned"] == [steady]
    crowns = [">Champion<" in client.get(each.get_absolute_url()).text for each in (lucky, steady, third)]
    assert crowns == [False, True, False]


def test_my_row_is_shown_wherever_i_rank_in_the_same_number_of_queries(client):
    [me] = field(-1234, prefix="Me")
    client.force_login(me.user)
    with CaptureQueriesContext(connection) as alone:
        client.get("/leaderboards/")
    queries = len(alone)
    first, *_ = field(*range(60, 0, -1))
    with CaptureQueriesContext(connection) as crowded:
        page = client.get("/leaderboards/")
    assert len(crowded) == queries
    assert [line.rank for line in page.context["mine_below"]] == [61]
    assert f'<tr id="player-{me.pk}" class="me">' in page.text and "−$12.34" in page.text
    assert client.get("/leaderboards/?page=2").text.count(f'id="player-{me.pk}"') == 1

    client.force_login(first.user)
    assert [line.rank for line in client.get("/leaderboards/?page=2").context["mine_above"]] == [1]


def test_my_agents_are_labelled_and_marked_as_mine(client):
    owner = member("Ana").user
    score(new_agent(owner, "<b>Deep</b>")[0], 5, pool="agents")
    client.force_login(owner)
    page = client.get("/leaderboards/career/?pool=agents").text
    assert '&lt;b&gt;Deep&lt;/b&gt;</bdi></a> <span class="badge">agent</span>' in page
    assert ">yours<" in page and "<b>Deep" not in page


def test_a_guest_sees_the_place_that_signing_up_would_give(client):
    field(10, 1, pool="practice")
    client.post("/name/", {"name": "Cal"})
    score(Player.objects.get(name="Cal"), 5, pool="practice")
    page = client.get("/leaderboards/?pool=practice")
    assert (page.context["best"].rank, page.context["page"].players) == (2, 2)
    assert "Yours once you sign up" in page.text


def test_an_empty_board_says_how_to_get_on_it_and_points_to_a_full_one(client):
    page = client.get("/leaderboards/").text
    assert "or one in a public Auction room" in page and "See the" not in page
    field(5, pool="practice", at=NOVEMBER)
    assert '<a href="/leaderboards/career/?pool=practice">See the' in client.get("/leaderboards/").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *((path, 404) for path in ("2026/13/", "2026/0/", "0000/01/", "?pool=private")),
        *(
            (path, 200)
            for path in ("2026/1/", "0001/01/", "9999/12/", "?page=x", "?page=-1", f"?page={10**30}")
        ),
    ],
)
def test_odd_addresses(client, path, status):
    field(5)
    assert client.get(f"/leaderboards/{path}").status_code == status
