import pytest

from accounts.agents import new_agent
from games.rooms import lifecycle, seating
from games.rooms.models import Kind
from games.rules.room import RatingView
from leaderboards.ratings import reading, tabs
from tests.leaderboards.rated import established, finish, points
from tests.study.games import play_lot, public_lot, words
from tests.support.play import fresh, member, private_room, public_room, run_out, seen_by

pytestmark = pytest.mark.django_db


def test_the_list_is_paged_and_equal_points_share_a_place(client, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 2)
    players = [member() for _ in range(5)]
    for player, rating in zip(players, (1700, 1600, 1600, 1600, 1400), strict=True):
        established(player, rating)
    established(member("Away"), 1900, days_listed=-1)
    established(new_agent(players[0].user, "Robot")[0], 1800, "agents")
    pages = [client.get(f"/ratings/?page={number}").context["page"] for number in ("x", 2, 99)]
    assert [(line.rank, line.player) for page in pages for line in page.lines] == list(
        zip((1, 2, 2, 2, 5), players, strict=True)
    )
    assert "Robot" in client.get("/ratings/?pool=agents").text
    assert client.get("/ratings/?pool=practice").status_code == 404
    client.force_login(players[3].user)
    reply = client.get("/ratings/")
    assert "2nd of 5" in words(reply)
    assert (reply.context["best_page"], reply.text.count('class="me"')) == (2, 1)


def test_a_provisional_player_sees_their_own_rating_and_nobody_else_does(client):
    ana = member("Ana")
    public_lot(ana, member())
    [mine] = points(ana)
    assert "Ana" not in client.get("/ratings/").text
    assert f"Rating: {mine}?" in words(client.get(ana.get_absolute_url()))
    client.force_login(ana.user)
    assert f"{mine}? Your rating Provisional" in words(client.get("/ratings/"))


def test_a_long_history_is_thinned_and_ends_at_the_present_rating(monkeypatch):
    monkeypatch.setattr(reading, "MOST_POINTS", 3)
    ana, bea = member(), member()
    for _ in range(7):
        finish(ana, bea)
    points()
    assert [step.lots for step in reading.history(ana.rating)] == [3, 6, 7]


def test_another_app_can_add_a_tab(client, monkeypatch):
    monkeypatch.setattr(tabs, "_added", {})
    tabs.add_tab("Careers", "leaderboards:career")
    assert "People Agents Careers" in words(client.get("/ratings/"))


def test_the_boards_link_to_how_they_work(client):
    assert "/leaderboards/how/" in client.get("/leaderboards/").text
    assert "of which $50 counts" in words(client.get("/leaderboards/how/"))


def test_a_public_room_shows_ratings_and_their_change_during_the_reveal(
    client, django_capture_on_commit_callbacks
):
    ana, bea = member(), member()
    room = public_room(ana, bea)
    assert seen_by(room, ana).me.rating == RatingView(1500, provisional=True)
    play_lot(room, {ana: 5000_00})
    version = fresh(room).version
    with django_capture_on_commit_callbacks(execute=True):
        [mine] = points(ana)
    assert fresh(room).version == version + 1
    assert seen_by(room, ana).me.rating == RatingView(mine, provisional=True, change=mine - 1500)
    assert f"{mine}? −{1500 - mine}" in words(client.get(room.get_absolute_url()))
    assert seen_by(run_out(room), ana).me.rating == RatingView(mine, provisional=True)


def test_private_rooms_and_other_games_show_no_ratings():
    ana, bea = member(), member()
    for room in (private_room(ana, bea), public_room(ana, bea, game="books")):
        assert seen_by(room, ana).me.rating is None


def room_of(*ratings):
    players = [established(member(), rating).player for rating in ratings]
    room = lifecycle.create_room("auction", Kind.PUBLIC, players[0])
    for player in players[1:]:
        seating.join(room.code, player)
    return run_out(room) if players[1:] else room


def test_quick_join_prefers_near_ratings_but_first_joins_whoever_is_waiting():
    low, high = room_of(1200, 1250), room_of(1800, 1850)
    assert lifecycle.quick_join("auction", established(member(), 1790).player) == high
    assert lifecycle.quick_join("auction", established(member(), 1300).player) == low
    lonely = room_of(900)
    assert lifecycle.quick_join("auction", established(member(), 1800).player) == lonely
